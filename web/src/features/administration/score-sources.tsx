import { Anchor, Code, Stack, Text } from '@mantine/core';

import { useReferenceTexts } from './reference-texts';

const CATALOG = 'https://www.pgscatalog.org';
const FILE_PATTERN =
  'https://ftp.ebi.ac.uk/pub/databases/spot/pgs/scores/{id}/ScoringFiles/Harmonized/{id}_hmPOS_{build}.txt.gz';

export function ScoreSources() {
  const t = useReferenceTexts();
  return (
    <Stack gap={2} align="flex-start">
      <Text size="sm" fw={600}>
        {t('sources')}
      </Text>
      <Text size="sm">
        {t('sources.catalog')}{' '}
        <Anchor href={CATALOG} target="_blank" rel="noreferrer" underline="always">
          pgscatalog.org
        </Anchor>
      </Text>
      <Code style={{ overflowWrap: 'anywhere' }}>{FILE_PATTERN}</Code>
      <Text size="sm">{t('sources.terms')}</Text>
    </Stack>
  );
}
