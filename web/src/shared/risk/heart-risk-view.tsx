import { Badge, Group, SimpleGrid, Stack, Text } from '@mantine/core';

import type { HeartRisk, Race, RiskCategory } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';

import { useRiskTexts } from './texts';
import { CATEGORY_COLORS, riskPercent, useInHundred } from './wording';

/** The ten-year risk. The plain PCE always stands beside the combination. */
export function HeartRiskView({ estimate, race }: { estimate: HeartRisk; race: Race }) {
  const t = useRiskTexts();
  const { risk, category, combinedRisk, combinedCategory } = estimate;
  return (
    <Stack gap="sm">
      <Text size="sm">{t('outcome')}</Text>
      <SimpleGrid type="container" cols={{ base: 1, '460px': 2 }}>
        <Figure label={t('pce')} risk={risk} category={category} />
        {combinedRisk != null && <Figure label={t('combined')} risk={combinedRisk} category={combinedCategory} />}
      </SimpleGrid>
      {race === 'other' && (
        <Text size="sm" c="yellow">
          {t('caveat.race')}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {t('categories')} {combinedRisk != null && t('caveat.combined')}
      </Text>
    </Stack>
  );
}

function Figure({ label, risk, category }: { label: string; risk: number; category?: RiskCategory | null }) {
  const t = useRiskTexts();
  const format = useFormat();
  const inHundred = useInHundred();
  return (
    <Group component="figure" aria-label={label} m={0} gap="sm" wrap="nowrap" align="flex-end">
      <HundredPeople affected={Math.round(risk * 100)} />
      <div>
        <Text size="xs" c="dimmed">
          {label}
        </Text>
        <Text fz={24} fw={600} lh={1.3}>
          {inHundred(risk)}
        </Text>
        <Group gap={6}>
          <Text size="sm">{riskPercent(risk, format)}</Text>
          {category && <Badge color={CATEGORY_COLORS[category]}>{t(`category.${category}`)}</Badge>}
        </Group>
      </div>
    </Group>
  );
}

const PEOPLE = Array.from({ length: 100 }, (_, person) => person);

function HundredPeople({ affected }: { affected: number }) {
  return (
    <svg viewBox="0 0 100 100" width={80} height={80} style={{ flexShrink: 0 }} aria-hidden>
      {PEOPLE.map((person) => (
        <circle
          key={person}
          cx={(person % 10) * 10 + 5}
          cy={Math.floor(person / 10) * 10 + 5}
          r={person < affected ? 4.2 : 3}
          fill={person < affected ? 'var(--aps-chart)' : 'var(--mantine-color-default-border)'}
        />
      ))}
    </svg>
  );
}
