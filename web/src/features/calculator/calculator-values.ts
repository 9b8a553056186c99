import type { paths } from '@/shared/api/schema';
import { BLANK_HEART_VALUES, checkHeartValues, toHeartFactors } from '@/shared/risk/heart-values';
import { type Complaints, parseDecimal } from '@/shared/ui/form-values';

export type RiskQuestion = paths['/riskCalculator']['get']['parameters']['query'];

export const BLANK = {
  ...BLANK_HEART_VALUES,
  sex: '' as 'female' | 'male' | '',
  age: '',
  percentile: '',
  hazardRatio: '',
};

type Values = typeof BLANK;

export function check(values: Values): Complaints {
  const complaints = checkHeartValues(values);
  if (!values.sex) complaints.sex = 'choose';
  // Half a score, or an unreadable one, must not quietly give the plain risk.
  const usesScore = values.percentile.trim() || values.hazardRatio.trim();
  for (const field of usesScore ? (['age', 'percentile', 'hazardRatio'] as const) : (['age'] as const)) {
    if (parseDecimal(values[field]) === undefined) complaints[field] = 'number';
  }
  return complaints;
}

export function toQuestion(values: Values): RiskQuestion | undefined {
  const factors = toHeartFactors(values);
  const age = parseDecimal(values.age);
  if (!factors || !values.sex || age === undefined || Object.keys(check(values)).length > 0) return undefined;
  return {
    model: values.heartModel,
    sex: values.sex,
    age,
    ...factors,
    percentile: parseDecimal(values.percentile),
    hazardRatio: parseDecimal(values.hazardRatio),
  };
}
