/** The score form's values, and what the server is sent for them. */

import type { Build, ScoreReference } from '@/shared/api/types';
import { parseDecimal } from '@/shared/ui/form-values';

import { percentText, toFraction } from './numbers';
import type { ScoreChoices, ScoreMeaning } from './types';

type OrUnset<Choice> = NonNullable<Choice> | '';

export interface ScoreValues {
  file: File | null;
  name: string;
  conditionEn: string;
  conditionIt: string;
  sex: 'all' | 'female' | 'male' | '';
  highPercentile: string;
  coronary: boolean;
  measure: NonNullable<ScoreMeaning['effect']>['measure'] | '';
  perSd: string;
  citation: string;
  minOverlap: string;
  ambiguous: OrUnset<ScoreChoices['ambiguous']>;
  haploid: NonNullable<ScoreChoices['haploid']>;
  build: Build | '';
  population: string;
  ratioWeights: OrUnset<ScoreChoices['ratioWeights']>;
}

/** A new version starts from the last, but for what was said of that file alone: its build and its weights. */
export function startingValues(previous?: ScoreReference): ScoreValues {
  const { meaning, settings } = previous ?? {};
  const sex = meaning?.sex;
  return {
    file: null,
    name: previous?.name ?? '',
    conditionEn: meaning?.conditionEn ?? '',
    conditionIt: meaning?.conditionIt ?? '',
    sex: sex === 'female' || sex === 'male' ? sex : previous ? 'all' : '',
    highPercentile: String(meaning?.highPercentile ?? ''),
    coronary: meaning?.coronary ?? false,
    measure: meaning?.effect?.measure ?? '',
    perSd: String(meaning?.effect?.perSd ?? ''),
    citation: meaning?.effect?.citation ?? '',
    minOverlap: settings ? percentText(settings.minOverlap) : '',
    ambiguous: settings?.ambiguous ?? '',
    haploid: settings?.haploid ?? 'doubled',
    build: '',
    population: settings?.population ?? '',
    ratioWeights: '',
  };
}

export const toSettings = (values: ScoreValues): ScoreChoices => ({
  minOverlap: values.minOverlap.trim() ? toFraction(values.minOverlap) : null,
  ambiguous: values.ambiguous || null,
  haploid: values.haploid,
  build: values.build || null,
  population: values.population.trim() || null,
  ratioWeights: values.ratioWeights || null,
});

export function toMeaning({ sex, measure, citation, ...values }: ScoreValues): ScoreMeaning {
  const perSd = parseDecimal(values.perSd);
  return {
    conditionEn: values.conditionEn.trim() || null,
    conditionIt: values.conditionIt.trim() || null,
    sex: sex === 'female' || sex === 'male' ? sex : null,
    coronary: values.coronary,
    highPercentile: parseDecimal(values.highPercentile) ?? null,
    effect: measure && perSd !== undefined ? { measure, perSd, citation: citation.trim() } : null,
  };
}
