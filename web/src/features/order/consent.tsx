import { Badge, Button, FileButton, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';

import { answer, api } from '@/shared/api/client';
import { saveFile } from '@/shared/api/download';
import { asForm, filePart } from '@/shared/api/form';
import type { OrderDetails } from '@/shared/api/types';
import { useOrderChange } from '@/shared/orders/use-order-change';
import { useCan } from '@/shared/session/user';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { Failure } from '@/shared/ui/failure';
import { Section } from '@/shared/ui/section';

import { useSharingTexts } from './sharing-texts';

export function Consent({ order }: { order: OrderDetails }) {
  const t = useSharingTexts();
  const can = useCan();
  const state = (
    <Badge color={order.hasConsent ? 'petrol' : 'orange'}>
      {t(order.hasConsent ? 'consent.onFile' : 'consent.missing')}
    </Badge>
  );
  return (
    <Section title={t('consent')} aside={state}>
      {can('CONSENT') && <ConsentFile order={order} />}
    </Section>
  );
}

const sendConsent = (orderId: string, file: File) =>
  api.POST('/uploadTestPatientConsent', { body: { orderId, file: filePart(file) }, bodySerializer: asForm });

function ConsentFile({ order: { orderId, hasConsent } }: { order: OrderDetails }) {
  const t = useSharingTexts();
  const change = useOrderChange();
  const resetPicker = useRef<() => void>(null);
  const [replacement, setReplacement] = useState<File>();
  const [deleting, deletion] = useDisclosure();
  const upload = useMutation({ mutationFn: (file: File) => change(sendConsent(orderId, file)) });
  const download = useMutation({
    mutationFn: () => answer(api.GET('/getTestPatientConsent', { params: { query: { orderId } }, parseAs: 'blob' })),
    onSuccess: (content) => saveFile(content, `${orderId}_consent.pdf`),
  });

  function pick(file: File | null) {
    // Or the same file, chosen again after a refusal, would not count as a change.
    resetPicker.current?.();
    if (file && hasConsent) setReplacement(file);
    else if (file) upload.mutate(file);
  }

  return (
    <>
      {!hasConsent && (
        <Text size="xs" c="dimmed">
          {t('consent.hint')}
        </Text>
      )}
      <Group gap="xs">
        {hasConsent && (
          <Button size="xs" variant="default" loading={download.isPending} onClick={() => download.mutate()}>
            {t('consent.download')}
          </Button>
        )}
        <FileButton
          accept="application/pdf,.pdf"
          resetRef={resetPicker}
          inputProps={{ 'aria-label': t('consent.file') }}
          onChange={pick}
        >
          {(picker) => (
            <Button {...picker} size="xs" variant="default" loading={upload.isPending}>
              {t(hasConsent ? 'consent.replace' : 'consent.upload')}
            </Button>
          )}
        </FileButton>
        {hasConsent && (
          <Button size="xs" variant="default" c="red" onClick={deletion.open}>
            {t('consent.delete')}
          </Button>
        )}
      </Group>
      <Failure error={hasConsent ? download.error : upload.error} />
      {replacement && (
        <ConfirmDialog
          title={t('consent.replace.title')}
          confirmLabel={t('consent.replace.title')}
          action={() => change(sendConsent(orderId, replacement))}
          onClose={() => setReplacement(undefined)}
        >
          {t('consent.replace.text', { file: replacement.name })}
        </ConfirmDialog>
      )}
      {deleting && (
        <ConfirmDialog
          title={t('consent.delete.title')}
          confirmLabel={t('consent.delete.title')}
          danger
          action={() => change(api.POST('/deleteTestPatientConsent', { body: { orderId } }))}
          onClose={deletion.close}
        >
          {t('consent.delete.text')}
        </ConfirmDialog>
      )}
    </>
  );
}
