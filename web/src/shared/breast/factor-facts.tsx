import { SimpleGrid, Text } from '@mantine/core';

import type { BreastFactors } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Facts } from '@/shared/ui/facts';

import { FACTOR_NAMES, useFactorTexts } from './factor-texts';

const NAMES: Record<keyof BreastFactors, unknown> = FACTOR_NAMES;
const FACTORS = Object.keys(NAMES) as (keyof BreastFactors)[];

/** The factors that are known, as they were recorded. */
export function FactorFacts({ factors }: { factors: BreastFactors }) {
  const t = useFactorTexts();
  const { number } = useFormat();
  const { gailGroup, ethnicity, contraceptives, menopause, hrt, hrtKind, density } = factors;
  const worded: Partial<Record<keyof BreastFactors, string | null>> = {
    gailGroup: gailGroup && t(`group.${gailGroup}`),
    ethnicity,
    contraceptives: contraceptives && t(`use.${contraceptives}`),
    menopause: menopause && t(`menopause.${menopause}`),
    hrt: hrt && t(`use.${hrt}`),
    hrtKind: hrtKind && t(`hrtKind.${hrtKind}`),
    density:
      density &&
      t(`density.${density.method}`, {
        value: density.method === 'birads' ? 'abcd'.charAt(density.value - 1) : number(density.value, 1),
      }),
  };
  const facts = FACTORS.flatMap((name): [string, string][] => {
    const value = factors[name];
    if (typeof value === 'boolean') return [[t(name), t(value ? 'yes' : 'no')]];
    const text = typeof value === 'number' ? number(value, 1) : worded[name];
    return text ? [[t(name), text]] : [];
  });
  if (facts.length === 0) return <Text size="sm">{t('none')}</Text>;

  const half = Math.ceil(facts.length / 2);
  return (
    <div>
      <SimpleGrid type="container" cols={{ base: 1, '600px': 2 }} verticalSpacing={5}>
        <div>
          <Facts facts={facts.slice(0, half)} />
        </div>
        <div>
          <Facts facts={facts.slice(half)} />
        </div>
      </SimpleGrid>
      <Text size="xs" c="dimmed" mt={6}>
        {t('rest')}
      </Text>
    </div>
  );
}
