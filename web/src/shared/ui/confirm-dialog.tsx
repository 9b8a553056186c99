import { Button, Group, Stack, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

import { Dialog } from './dialog';
import { Failure } from './failure';
import { useUiTexts } from './texts';

interface Props {
  title: string;
  confirmLabel: string;
  danger?: boolean;
  /** Asks for a reason, which goes on record. */
  needsReason?: boolean;
  disabled?: boolean;
  action: (reason: string) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Says what an action will do, runs it, and stays open with the cause if it fails. */
export function ConfirmDialog({
  title,
  confirmLabel,
  danger,
  needsReason,
  disabled,
  action,
  onClose,
  children,
}: Props) {
  const t = useUiTexts();
  const [reason, setReason] = useState('');
  const run = useMutation({ mutationFn: () => action(reason.trim()), onSuccess: onClose });
  return (
    <Dialog title={title} onClose={() => run.isPending || onClose()} closeOnClickOutside={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          run.mutate();
        }}
      >
        <Stack fz="sm">
          {children}
          {needsReason && (
            <Textarea
              label={t('reason')}
              required
              data-autofocus
              rows={3}
              value={reason}
              onChange={(event) => setReason(event.currentTarget.value)}
            />
          )}
          <Failure error={run.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose} disabled={run.isPending}>
              {t('back')}
            </Button>
            <Button
              type="submit"
              color={danger ? 'red.9' : undefined}
              loading={run.isPending}
              disabled={disabled || (needsReason && !reason.trim())}
            >
              {confirmLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
