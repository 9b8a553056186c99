import { Alert, SimpleGrid } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';

import type { HeartResult as Result } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { HeartRiskView } from '@/shared/risk/heart-risk-view';
import { MEASUREMENTS, QUESTIONS } from '@/shared/risk/heart-values';
import { useRiskTexts } from '@/shared/risk/texts';
import { Facts } from '@/shared/ui/facts';
import { Section } from '@/shared/ui/section';

import { useResultTexts } from './result-texts';

const RANGED = ['sex', 'age', ...MEASUREMENTS] as const;

export function HeartResult({ heart: { inputs, estimate, outOfRange, combinedWith } }: { heart: Result }) {
  const t = useResultTexts();
  const riskText = useRiskTexts();
  const { number } = useFormat();
  const unit = inputs.unit ?? 'mg/dL';
  const nameOf = (field: string) => {
    const known = RANGED.find((name) => name === field);
    return known ? riskText(`field.${known}`) : field;
  };

  return (
    <Section title={t('heart.title')}>
      {estimate ? (
        <HeartRiskView estimate={estimate} race={inputs.race} />
      ) : (
        <Alert color="orange" icon={<IconAlertTriangle />} role="note">
          {t('heart.none', { fields: outOfRange.map(nameOf).join(', ') })}
        </Alert>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '520px': 2 }}>
        <Facts
          facts={[
            [riskText('field.age'), number(inputs.age, 1)],
            [riskText('field.race'), riskText(`race.${inputs.race}`)],
            [riskText('field.totalCholesterol'), `${number(inputs.totalCholesterol, 2)} ${unit}`],
            [riskText('field.hdl'), `${number(inputs.hdl, 2)} ${unit}`],
            [riskText('field.systolic'), `${number(inputs.systolic, 1)} mmHg`],
          ]}
        />
        <div>
          <Facts
            facts={[
              ...QUESTIONS.map((name): [string, string] => [
                riskText(`field.${name}`),
                riskText(inputs[name] ? 'yes' : 'no'),
              ]),
              [t('heart.combinedWith'), estimate && (combinedWith ?? t('heart.notCombined'))],
            ]}
          />
        </div>
      </SimpleGrid>
    </Section>
  );
}
