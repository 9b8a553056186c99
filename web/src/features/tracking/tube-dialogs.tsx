import { Button, Group, NativeSelect, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { IconBarcode } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';

import { answer, api } from '@/shared/api/client';
import type { RejectionReason, Tube } from '@/shared/api/types';
import { useIdentify } from '@/shared/orders/names';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { Dialog } from '@/shared/ui/dialog';
import { Failure } from '@/shared/ui/failure';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';
import { assignBarcode, tubeName } from './tubes';

const REASONS: RejectionReason[] = [
  'unlabelled',
  'mismatched',
  'leaking',
  'wrongTube',
  'tooLittle',
  'tooOld',
  'clotted',
  'contaminated',
];

interface Props {
  tube: Tube;
  /** With the tube that the order has now. */
  onDone: (tube: Tube) => void;
  onClose: () => void;
}

function Whose({ tube }: { tube: Tube }) {
  const name = useIdentify()(tube);
  return <TwoLines main={<b>{name}</b>} sub={[tube.orderId, tube.barcode].filter(Boolean).join(' · ')} />;
}

export function AssignDialog({ tube, onDone, onClose }: Props) {
  const t = useTexts();
  const [barcode, setBarcode] = useState('');
  const assign = useMutation({
    mutationFn: (given?: string) => assignBarcode(tube, given),
    onSuccess(labelled) {
      onDone(labelled);
      onClose();
    },
  });
  return (
    <Dialog title={t('assign')} onClose={() => assign.isPending || onClose()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (barcode.trim() && !assign.isPending) assign.mutate(barcode.trim());
        }}
      >
        <Stack>
          <Whose tube={tube} />
          <TextInput
            label={t('assign.scan')}
            data-autofocus
            autoComplete="off"
            spellCheck={false}
            leftSection={<IconBarcode size={18} />}
            value={barcode}
            onChange={(event) => setBarcode(event.currentTarget.value)}
            // If this one is refused, the next scan must replace it, not add to it.
            onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.select()}
          />
          <Failure error={assign.error} />
          <Group justify="space-between" gap="xs">
            <Button variant="default" disabled={assign.isPending} onClick={() => assign.mutate(undefined)}>
              {t('make', { count: 1 })}
            </Button>
            <Button type="submit" loading={assign.isPending} disabled={!barcode.trim()}>
              {t('assign.confirm')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

export function DeallocateDialog({ tube, onDone, onClose }: Props) {
  const t = useTexts();
  return (
    <ConfirmDialog
      title={t('deallocate')}
      confirmLabel={t('deallocate')}
      danger
      action={() => answer(api.POST('/deallocateBarcode', { body: tubeName(tube) })).then(onDone)}
      onClose={onClose}
    >
      <Whose tube={tube} />
      {t('deallocate.text')}
    </ConfirmDialog>
  );
}

export function RejectDialog({ tube, onDone, onClose }: Props) {
  const t = useTexts();
  const [reason, setReason] = useState<RejectionReason>();
  const [note, setNote] = useState('');
  async function reject() {
    if (reason) onDone(await answer(api.POST('/rejectSample', { body: { ...tubeName(tube), reason, note } })));
  }
  return (
    <ConfirmDialog
      title={t('reject')}
      confirmLabel={t('reject.confirm')}
      danger
      disabled={!reason}
      action={reject}
      onClose={onClose}
    >
      <Whose tube={tube} />
      {t('reject.text')}
      {tube.state === 'genotyped' && (
        <Text size="sm" c="orange" fw={500}>
          {t('reject.genotyped')}
        </Text>
      )}
      <NativeSelect
        label={t('reject.reason')}
        required
        data-autofocus
        data={[{ value: '', label: t('choose') }, ...REASONS.map((value) => ({ value, label: t(`reason.${value}`) }))]}
        value={reason ?? ''}
        onChange={(event) => setReason(REASONS.find((value) => value === event.currentTarget.value))}
      />
      <Textarea
        label={t('reject.note')}
        description={t('reject.note.hint')}
        rows={2}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
    </ConfirmDialog>
  );
}
