/** A heart model's clinical inputs as a form holds them: as typed, and unanswered until someone answers. */

import type { CholesterolUnit, HeartFactors, HeartModel, Race } from '@/shared/api/types';
import { type Complaints, parseDecimal } from '@/shared/ui/form-values';

type YesNo = '' | 'yes' | 'no';

export const BLANK_HEART_VALUES = {
  heartModel: 'pce' as HeartModel,
  race: '' as Race | '',
  unit: 'mg/dL' as CholesterolUnit,
  totalCholesterol: '',
  hdl: '',
  systolic: '',
  treated: '' as YesNo,
  smoker: '' as YesNo,
  diabetes: '' as YesNo,
  statin: '' as YesNo,
  egfr: '',
  bmi: '',
  uacr: '',
  hba1c: '',
  sdiDecile: '',
};

export type HeartValues = typeof BLANK_HEART_VALUES;

/** A query string has no null. */
type GivenFactors = { [Name in keyof HeartFactors]: NonNullable<HeartFactors[Name]> };

export const MEASUREMENTS = ['totalCholesterol', 'hdl', 'systolic'] as const;
export const QUESTIONS = ['treated', 'smoker', 'diabetes'] as const;
/** The 2023 AHA model reads these if they are given. */
export const OPTIONAL = ['bmi', 'hba1c', 'uacr', 'sdiDecile'] as const;

export const UNITS = {
  systolic: 'mmHg',
  egfr: 'mL/min/1.73 m²',
  bmi: 'kg/m²',
  hba1c: '%',
  uacr: 'mg/g',
  sdiDecile: '',
};

/** What is missing or unreadable. Whether a value is in range is for the server to say. */
export function checkHeartValues(values: HeartValues): Complaints {
  const complaints: Complaints = {};
  const isAha = values.heartModel === 'aha2023';
  for (const field of [isAha ? 'statin' : 'race', ...QUESTIONS] as const) {
    if (!values[field]) complaints[field] = 'choose';
  }
  // An optional value that cannot be read must not quietly count as not given.
  const further = isAha ? (['egfr', ...OPTIONAL.filter((field) => values[field].trim())] as const) : [];
  for (const field of [...MEASUREMENTS, ...further]) {
    if (parseDecimal(values[field]) === undefined) complaints[field] = 'number';
  }
  return complaints;
}

/** Nothing, unless every value is there: an unanswered question is not a "no". What the form hides is left out. */
export function toHeartFactors(values: HeartValues): GivenFactors | undefined {
  const [totalCholesterol, hdl, systolic] = MEASUREMENTS.map((field) => parseDecimal(values[field]));
  if (totalCholesterol === undefined || hdl === undefined || systolic === undefined) return undefined;
  if (Object.keys(checkHeartValues(values)).length > 0) return undefined;
  const shared = {
    unit: values.unit,
    totalCholesterol,
    hdl,
    systolic,
    treated: values.treated === 'yes',
    smoker: values.smoker === 'yes',
    diabetes: values.diabetes === 'yes',
  };
  if (values.heartModel !== 'aha2023') return { ...shared, race: values.race || undefined };
  return {
    ...shared,
    statin: values.statin === 'yes',
    egfr: parseDecimal(values.egfr),
    bmi: parseDecimal(values.bmi),
    hba1c: parseDecimal(values.hba1c),
    uacr: parseDecimal(values.uacr),
    sdiDecile: parseDecimal(values.sdiDecile),
  };
}
