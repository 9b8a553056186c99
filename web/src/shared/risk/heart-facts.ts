import type { OrderDetails } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';

import { MEASUREMENTS, OPTIONAL, QUESTIONS, UNITS } from './heart-values';
import { useRiskTexts } from './texts';

type Fact = [label: string, value: string];

/** The heart inputs that were given, with their labels and units. */
export function useHeartFacts(inputs: OrderDetails['clinical']): Record<'shared' | 'further' | 'answers', Fact[]> {
  const t = useRiskTexts();
  const { number } = useFormat();
  const units = { ...UNITS, totalCholesterol: inputs.unit ?? 'mg/dL', hdl: inputs.unit ?? 'mg/dL' };
  const measured = (name: keyof typeof units): Fact[] => {
    const value = inputs[name];
    return value == null ? [] : [[t(`field.${name}`), `${number(value, 2)} ${units[name]}`.trim()]];
  };
  const race: Fact[] = inputs.race ? [[t('field.race'), t(`race.${inputs.race}`)]] : [];
  const answers = ([...QUESTIONS, 'statin'] as const).flatMap((name): Fact[] =>
    inputs[name] == null ? [] : [[t(`field.${name}`), t(inputs[name] ? 'yes' : 'no')]],
  );
  return {
    shared: MEASUREMENTS.flatMap(measured),
    further: (['egfr', ...OPTIONAL] as const).flatMap(measured),
    answers: [...race, ...answers],
  };
}
