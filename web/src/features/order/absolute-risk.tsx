import { SimpleGrid, Stack, Text } from '@mantine/core';

import type { AbsoluteRisk } from '@/shared/api/types';

import { RiskCurve } from './risk-curve';
import { useAbsoluteRiskTexts } from './risk-texts';
import { useRiskWords } from './risk-words';

interface Props {
  risk: AbsoluteRisk;
  /** The product's, for the risk to age 80. */
  threshold?: number | null;
  /** What the figures rest on. */
  basis?: string;
}

export function AbsoluteRiskView({ risk, threshold, basis }: Props) {
  const t = useAbsoluteRiskTexts();
  const words = useRiskWords(threshold);
  const { fromAge: from, lifetime, tenYears, curve, population, citation } = risk;
  return (
    <>
      <SimpleGrid type="container" cols={{ base: 1, '640px': 2 }}>
        <Stack gap="sm">
          <RiskFigure label={t('span', { from, to: lifetime.age })} at={lifetime} threshold={threshold} />
          {tenYears && tenYears.age < lifetime.age && (
            <RiskFigure label={t('span', { from, to: tenYears.age })} at={tenYears} />
          )}
        </Stack>
        <RiskCurve
          curve={curve}
          threshold={threshold}
          description={t('curve', {
            age: lifetime.age,
            risk: words(lifetime.risk).people,
            average: words(lifetime.population).people,
          })}
        />
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        {t('means')} {basis} {t('rates', { population, citation })}
      </Text>
    </>
  );
}

interface FigureProps {
  label: string;
  at: { risk: number; population?: number | null };
  threshold?: number | null;
}

export function RiskFigure({ label, at, threshold }: FigureProps) {
  const t = useAbsoluteRiskTexts();
  const words = useRiskWords(threshold);
  const own = words(at.risk);
  return (
    <div>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text fz={24} fw={600} lh={1.2}>
        {own.people}{' '}
        <Text span size="sm" c="dimmed">
          ({own.percent})
        </Text>
      </Text>
      {at.population != null && <Text size="sm">{t('average', words(at.population))}</Text>}
    </div>
  );
}
