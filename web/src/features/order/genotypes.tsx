import { Badge, Group, Stack, Text } from '@mantine/core';

import type { GenotypeAttempt, OrderDetails } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { IdentityFacts } from '@/shared/orders/identity';
import { useReportTexts } from '@/shared/orders/report-texts';
import { useOrderTexts } from '@/shared/orders/texts';
import { Facts } from '@/shared/ui/facts';
import { Section } from '@/shared/ui/section';

import { useMethodTexts } from './method-texts';
import { useTexts } from './texts';

/** Whether the genotypes in use are this patient's. */
export function Identity({ order }: { order: OrderDetails }) {
  const reportText = useReportTexts();
  const inUse = order.genotypes.find(({ active }) => active);
  if (!inUse) return null;
  return (
    <Section title={reportText('identity')}>
      <IdentityFacts check={inUse.identity} orderedSex={order.sex} />
    </Section>
  );
}

/** Each time that the sample's genotypes were read, newest first. */
export function Genotypes({ attempts }: { attempts: GenotypeAttempt[] }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const methodText = useMethodTexts();
  const { number, dateTime } = useFormat();
  if (attempts.length === 0) return null;
  return (
    <Section title={t('genotypes')}>
      {attempts.map(({ uploadId, uploadedAt, fileNames, state, problem, summary, active }) => (
        <Stack key={uploadId + fileNames.join()} gap={6}>
          <Group gap="xs" justify="space-between">
            <Text size="sm" fw={500} style={{ overflowWrap: 'anywhere' }}>
              {fileNames.join(', ')}
            </Text>
            {active ? (
              <Badge>{t('genotypes.active')}</Badge>
            ) : (
              <Badge color={state === 'failed' ? 'red' : 'gray'}>{orderText(`sample.${state}`)}</Badge>
            )}
          </Group>
          {problem && (
            <Text size="xs" lang="en">
              {problem}
            </Text>
          )}
          <Facts
            facts={[
              [t('genotypes.uploaded'), dateTime(uploadedAt)],
              [t('genotypes.sample'), summary?.sample],
              [t('genotypes.build'), summary?.build],
              [methodText('absence'), summary && t(`genotypes.${summary.absence}`)],
              [
                t('genotypes.called'),
                summary &&
                  t('genotypes.calledOf', { called: number(summary.qc.called), sites: number(summary.qc.sites) }),
              ],
            ]}
          />
        </Stack>
      ))}
    </Section>
  );
}
