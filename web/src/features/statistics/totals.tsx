import { Paper, SimpleGrid, Text } from '@mantine/core';

import type { Statistics } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';

import { useTexts } from './texts';
import { useDays } from './use-days';

export function Totals({ statistics: { total, openAges } }: { statistics: Statistics }) {
  const t = useTexts();
  const { number } = useFormat();
  const days = useDays();
  const overdue = openAges.reduce((sum, band) => sum + band.overdue, 0);
  const tiles = [
    [t('registered'), number(total.registered), t('totals.cancelled', { orders: number(total.cancelled) })],
    [t('signed'), number(total.signed), t('totals.onTime', { orders: number(total.onTime) })],
    [t('open'), number(total.open), t('totals.overdue', { orders: number(overdue) })],
    [t('totals.median'), days(total.medianDays), t('totals.p90', { days: days(total.p90Days) })],
    [t('actionable'), number(total.actionable), t('totals.actionable')],
  ];
  return (
    <section aria-label={t('totals')}>
      <SimpleGrid component="dl" cols={{ base: 2, sm: 3, md: 5 }} spacing="sm" m={0}>
        {tiles.map(([name, figure, note]) => (
          <Paper key={name} px="md" py="xs">
            <Text component="dt" size="sm">
              {name}
            </Text>
            <Text component="dd" fz={24} fw={600}>
              {figure}
            </Text>
            <Text component="dd" size="xs" c="dimmed">
              {note}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
    </section>
  );
}
