import { Alert, Badge, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';

import type { Ancestry } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Facts } from '@/shared/ui/facts';
import { Section } from '@/shared/ui/section';

import { useAncestryTexts } from './ancestry-texts';
import { PcPlot } from './pc-plot';

export function AncestryResult({ ancestry }: { ancestry: Ancestry }) {
  const t = useAncestryTexts();
  const { number } = useFormat();
  const { pcs, sitesUsed, sitesTotal, group, betweenGroups, doubt, groups } = ancestry;
  // A place that rests on too few sites, or on biased ones, would be read as if it were true.
  const plotted = pcs.length >= 2 && (!doubt || doubt === 'farFromGroups');
  return (
    <Section title={t('title')} aside={doubt && <Badge color="orange">{t('notPlaced')}</Badge>}>
      {doubt && (
        <Alert color="orange" icon={<IconAlertTriangle />} title={t('doubt.title')} role="note">
          {t(`doubt.${doubt}`)}
        </Alert>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '640px': plotted ? 2 : 1 }}>
        <Stack gap="sm">
          {group && (
            <div>
              <Text size="sm" c="dimmed">
                {t('group')}
              </Text>
              <Text fz={betweenGroups ? 18 : 24} fw={600} lh={1.2}>
                {betweenGroups ? t('between', { group }) : group}
              </Text>
            </div>
          )}
          {group && betweenGroups && <Text size="sm">{t('between.text')}</Text>}
          {plotted && doubt && <Text size="sm">{t('plot.far')}</Text>}
          <Text size="sm">{t('meaning')}</Text>
          <Facts
            facts={[
              [t('sites'), t('sitesOf', { used: number(sitesUsed), total: number(sitesTotal) })],
              [t('people'), number(groups.reduce((sum, { people }) => sum + people, 0))],
            ]}
          />
        </Stack>
        {plotted && <PcPlot ancestry={ancestry} />}
      </SimpleGrid>
    </Section>
  );
}
