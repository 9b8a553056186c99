import { Alert, SimpleGrid } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';

import type { HeartResult as Result } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useHeartFacts } from '@/shared/risk/heart-facts';
import { HeartRiskView } from '@/shared/risk/heart-risk-view';
import { useHeartTexts } from '@/shared/risk/heart-texts';
import { MEASUREMENTS, OPTIONAL } from '@/shared/risk/heart-values';
import { useRiskTexts } from '@/shared/risk/texts';
import { Facts } from '@/shared/ui/facts';
import { Section } from '@/shared/ui/section';

const RANGED = ['sex', 'age', 'egfr', ...MEASUREMENTS, ...OPTIONAL] as const;

export function HeartResult({ heart: { inputs, estimate, outOfRange, combinedWith } }: { heart: Result }) {
  const t = useHeartTexts();
  const riskText = useRiskTexts();
  const { number } = useFormat();
  const { shared, further, answers } = useHeartFacts(inputs);
  const model = inputs.model ?? 'pce';
  const nameOf = (field: string) => {
    const known = RANGED.find((name) => name === field);
    return known ? riskText(`field.${known}`) : field;
  };

  return (
    <Section title={t('title')}>
      {estimate ? (
        <HeartRiskView model={model} estimate={estimate} race={inputs.race} />
      ) : (
        <Alert color="orange" icon={<IconAlertTriangle />} role="note">
          {t('none', { model: t(`model.${model}`), fields: outOfRange.map(nameOf).join(', ') })}
        </Alert>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '520px': 2 }}>
        <div>
          <Facts facts={[[riskText('field.age'), number(inputs.age, 1)], ...shared, ...further]} />
        </div>
        <div>
          <Facts facts={[...answers, [t('combinedWith'), estimate && (combinedWith ?? t('notCombined'))]]} />
        </div>
      </SimpleGrid>
    </Section>
  );
}
