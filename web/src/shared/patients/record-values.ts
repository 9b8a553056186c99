/** A patient's record as a form holds it. */

import type { PatientRecord, Sex } from '@/shared/api/types';
import { type Complaints, isPastDate } from '@/shared/ui/form-values';

export const BLANK_RECORD = {
  firstName: '',
  lastName: '',
  dateOfBirth: '',
  sex: '' as Sex | '',
  fiscalCode: '',
  email: '',
  phone: '',
};

export type RecordValues = typeof BLANK_RECORD;

export type RecordField = keyof RecordValues;

export const RECORD_FIELDS = Object.keys(BLANK_RECORD) as RecordField[];

export function fromRecord({
  firstName,
  lastName,
  dateOfBirth,
  sex,
  fiscalCode,
  email,
  phone,
}: PatientRecord): RecordValues {
  return {
    firstName,
    lastName,
    dateOfBirth,
    sex,
    fiscalCode: fiscalCode ?? '',
    email: email ?? '',
    phone: phone ?? '',
  };
}

/** The server checks the codice fiscale. */
export function checkRecord({ firstName, lastName, dateOfBirth, sex, email }: RecordValues): Complaints {
  const complaints: Complaints = {};
  if (!firstName.trim()) complaints.firstName = 'required';
  if (!lastName.trim()) complaints.lastName = 'required';
  if (!isPastDate(dateOfBirth)) complaints.dateOfBirth = 'pastDate';
  if (!sex) complaints.sex = 'choose';
  if (email.trim() && !/^[^\s@]+@[^\s@]+$/.test(email.trim())) complaints.email = 'email';
  return complaints;
}

/** From values that passed `checkRecord`. */
export function toRecord({
  firstName,
  lastName,
  dateOfBirth,
  sex,
  fiscalCode,
  email,
  phone,
}: RecordValues): PatientRecord {
  return {
    firstName,
    lastName,
    dateOfBirth,
    sex: sex || 'unknown',
    fiscalCode: fiscalCode.trim() || undefined,
    email: email.trim() || undefined,
    phone: phone.trim() || undefined,
  };
}
