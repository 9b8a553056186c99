import { Button, Group, Progress, Text } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useDropzone } from 'react-dropzone';

import type { UploadKind } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Failure } from '@/shared/ui/failure';
import { Section } from '@/shared/ui/section';

import classes from './file-drop.module.css';
import { KINDS } from './kinds';
import { LeaveGuard } from './leave-guard';
import { useTexts } from './texts';
import { sendFiles } from './transport';

interface Props {
  kind: UploadKind;
  orderId?: string;
  onSent: (uploadId: string) => void;
}

export function FileDrop({ kind, orderId, onSent }: Props) {
  const t = useTexts();
  const { bytes } = useFormat();
  const [fraction, setFraction] = useState(0);
  const [skipped, setSkipped] = useState<string[]>([]);
  const transfer = useRef<AbortController>(undefined);
  useEffect(() => () => transfer.current?.abort(), []);

  const send = useMutation({
    mutationFn: (files: File[]) => {
      transfer.current = new AbortController();
      setFraction(0);
      return sendFiles({ kind, files, orderId, onProgress: setFraction, signal: transfer.current.signal });
    },
  });
  const start = (files: File[]) => send.mutate(files, { onSuccess: onSent });
  const stop = () => {
    transfer.current?.abort();
    send.reset();
  };

  const { getRootProps, getInputProps, isDragActive } = useDropzone({
    // The label opens the chooser, and the input inside it takes the keyboard.
    noClick: true,
    noKeyboard: true,
    onDrop(dropped) {
      const files = dropped.filter(({ name }) => !KINDS[kind].companions.test(name));
      setSkipped(dropped.filter((file) => !files.includes(file)).map(({ name }) => name));
      if (files.length > 0) start(files);
    },
  });
  const total = send.variables?.reduce((sum, { size }) => sum + size, 0) ?? 0;
  const doing = fraction < 1 ? t('sending', { sent: bytes(total * fraction), total: bytes(total) }) : t('checking');

  return (
    <Section title={t('files')}>
      {send.isPending ? (
        <>
          <Group justify="space-between">
            <Text size="sm">{doing}</Text>
            <Button size="xs" variant="default" onClick={stop}>
              {t('stop')}
            </Button>
          </Group>
          <Progress value={Math.round(fraction * 100)} animated={fraction === 1} aria-label={doing} />
          <LeaveGuard />
        </>
      ) : (
        <label {...getRootProps({ className: classes.zone })} role={undefined} data-dragging={isDragActive}>
          <input {...getInputProps({ tabIndex: 0, 'aria-label': t('drop') })} />
          <IconUpload size={28} stroke={1.5} color="var(--aps-chart)" />
          <Text component="span" fw={500}>
            {t('drop')}
          </Text>
          <Text component="span" size="xs" c="dimmed">
            {t(`formats.${kind}`)}
          </Text>
        </label>
      )}
      {skipped.length > 0 && <Text size="xs">{t('indexesSkipped', { names: skipped.join(', ') })}</Text>}
      <Failure error={send.error} title={t('notSent')} onRetry={() => start(send.variables ?? [])} />
    </Section>
  );
}
