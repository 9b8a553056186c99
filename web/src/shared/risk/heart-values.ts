/** The PCE's clinical inputs as a form holds them: as typed, and unanswered until someone answers. */

import type { CholesterolUnit, HeartFactors, Race } from '@/shared/api/types';
import { type Complaints, parseDecimal } from '@/shared/ui/form-values';

type YesNo = '' | 'yes' | 'no';

export interface HeartValues {
  race: Race | '';
  unit: CholesterolUnit;
  totalCholesterol: string;
  hdl: string;
  systolic: string;
  treated: YesNo;
  smoker: YesNo;
  diabetes: YesNo;
}

export const BLANK_HEART_VALUES: HeartValues = {
  race: '',
  unit: 'mg/dL',
  totalCholesterol: '',
  hdl: '',
  systolic: '',
  treated: '',
  smoker: '',
  diabetes: '',
};

export const MEASUREMENTS = ['totalCholesterol', 'hdl', 'systolic'] as const;
export const QUESTIONS = ['treated', 'smoker', 'diabetes'] as const;

/** What is missing or unreadable. Whether a value is in range is for the server to say. */
export function checkHeartValues(values: HeartValues): Complaints {
  const complaints: Complaints = {};
  for (const field of ['race', ...QUESTIONS] as const) {
    if (!values[field]) complaints[field] = 'choose';
  }
  for (const field of MEASUREMENTS) {
    if (parseDecimal(values[field]) === undefined) complaints[field] = 'number';
  }
  return complaints;
}

/** Nothing, unless every value is there: an unanswered question is not a "no". */
export function toHeartFactors(values: HeartValues): HeartFactors | undefined {
  const [totalCholesterol, hdl, systolic] = MEASUREMENTS.map((field) => parseDecimal(values[field]));
  if (totalCholesterol === undefined || hdl === undefined || systolic === undefined) return undefined;
  if (!values.race || QUESTIONS.some((field) => !values[field])) return undefined;
  return {
    race: values.race,
    unit: values.unit,
    totalCholesterol,
    hdl,
    systolic,
    treated: values.treated === 'yes',
    smoker: values.smoker === 'yes',
    diabetes: values.diabetes === 'yes',
  };
}
