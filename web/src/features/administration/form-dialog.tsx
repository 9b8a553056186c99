import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';

import { Dialog } from '@/shared/ui/dialog';
import { Failure } from '@/shared/ui/failure';

import classes from './form-dialog.module.css';
import { useTexts } from './texts';
import { useSave } from './use-save';

interface Props<Values> {
  title: string;
  size?: number;
  form: UseFormReturnType<Values>;
  save: (values: Values) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog<Values extends object>({ title, size, form, save, onClose, children }: Props<Values>) {
  const t = useTexts();
  const { submit, saving, failure } = useSave(form, save, onClose);
  return (
    <Dialog title={title} size={size} closeOnClickOutside={false} onClose={() => saving || onClose()}>
      <form noValidate onSubmit={submit}>
        <Stack gap="sm" fz="sm">
          {children}
        </Stack>
        <Stack gap="xs" className={classes.footer}>
          <Failure error={failure} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose} disabled={saving}>
              {t('cancel')}
            </Button>
            <Button type="submit" loading={saving}>
              {t('save')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
