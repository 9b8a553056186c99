import { Alert, List } from '@mantine/core';
import { IconCopy } from '@tabler/icons-react';

import type { Upload } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';

import { useTexts } from './texts';

const SHOWN = 5;

/** Names the files whose very bytes were uploaded before, perhaps under another name or for another patient. */
export function RepeatNotice({ files }: Pick<Upload, 'files'>) {
  const t = useTexts();
  const { dateTime } = useFormat();
  const repeats = files.flatMap(({ name, firstUploadedAt }) =>
    firstUploadedAt ? [t('repeat.file', { name, first: dateTime(firstUploadedAt) })] : [],
  );
  if (repeats.length === 0) return null;
  return (
    <Alert color="yellow" icon={<IconCopy />} title={t('repeat.title', { count: repeats.length })}>
      <List size="sm" listStyleType="none" p={0}>
        {[...new Set(repeats)].slice(0, SHOWN).map((text) => (
          <List.Item key={text}>{text}</List.Item>
        ))}
        {repeats.length > SHOWN && <List.Item>{t('repeat.more', { more: repeats.length - SHOWN })}</List.Item>}
      </List>
    </Alert>
  );
}
