/** A correction in the making. */

import type { Patient } from '@/shared/api/types';
import { fromRecord, RECORD_FIELDS, type RecordValues } from '@/shared/patients/record-values';

export type EditValues = RecordValues & {
  reason: string;
  /** The record that the edit started from. Polling never moves it, or a colleague's change would be overwritten. */
  base: RecordValues;
  revision: number;
  /** After a conflict: the fields that either side changed, with what was typed here. */
  contested: Partial<Record<keyof RecordValues, string | null>> | null;
};

export function startEdit(patient: Patient): EditValues {
  const base = fromRecord(patient);
  return { ...base, reason: '', base, revision: patient.revision, contested: null };
}

/** Starts again from the record that someone else saved, and keeps aside what was typed. */
export function takeTheirs(values: EditValues, theirs: Patient): EditValues {
  const next = startEdit(theirs);
  const contested = { ...values.contested };
  for (const field of RECORD_FIELDS) {
    if (values[field] !== values.base[field]) contested[field] = values[field];
    else if (next[field] !== values.base[field]) contested[field] ??= null;
  }
  return { ...next, reason: values.reason, contested };
}

export const isChanged = (values: EditValues) => RECORD_FIELDS.some((field) => values[field] !== values.base[field]);

/** Whether it changes what a report prints. */
export const changesPerson = (values: EditValues) =>
  (['firstName', 'lastName', 'dateOfBirth', 'sex'] as const).some(
    (field) => values[field].trim() !== values.base[field],
  );
