import { Button, Group, Progress, Text } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';

import { ApiError } from '@/shared/api/api-error';
import { useFormat } from '@/shared/i18n/format';
import { useUser } from '@/shared/session/user';
import { sendAll } from '@/shared/transfers/send-all';
import type { FileProgress } from '@/shared/transfers/transfer';
import { unfinishedTransfers } from '@/shared/transfers/unfinished';

import { useReferenceTexts } from './reference-texts';

/** Sends a reference's files resumably, and shows how far that is. */
export function useSendFiles() {
  const t = useReferenceTexts();
  const { bytes } = useFormat();
  // Apart from the genetic uploads, whose screen offers to resume whatever it finds.
  const unfinished = unfinishedTransfers(`references ${useUser().email}`);
  const [progress, setProgress] = useState<FileProgress & { total: number }>();
  const transfer = useRef<AbortController>(undefined);
  useEffect(() => () => transfer.current?.abort(), []);

  function send<T>(files: File[], handIn: (transferIds: string) => Promise<T>) {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    transfer.current = new AbortController();
    const onProgress = (now: FileProgress) => setProgress({ ...now, total });
    return sendAll({ files, unfinished, onProgress, signal: transfer.current.signal }, handIn).finally(() =>
      setProgress(undefined),
    );
  }

  function stop() {
    transfer.current?.abort(new ApiError('refused', 0, { title: '', status: 0, detail: t('stopped'), errors: [] }));
  }

  if (!progress) return { send, status: null };
  const { sent, total, reconnecting } = progress;
  const doing = sent < total ? t('sending', { sent: bytes(sent), total: bytes(total) }) : t('checking');
  const status = (
    <Group gap="sm" wrap="nowrap">
      <Text size="sm">{reconnecting ? t('reconnecting') : doing}</Text>
      <Progress flex={1} value={total > 0 ? Math.round((sent / total) * 100) : 100} aria-label={doing} />
      {sent < total && (
        <Button size="xs" variant="default" onClick={stop}>
          {t('stop')}
        </Button>
      )}
    </Group>
  );
  return { send, status };
}
