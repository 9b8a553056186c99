import { expect, test } from 'vitest';

import type { Patient } from '@/shared/api/types';

import { changesPerson, startEdit, takeTheirs } from './edit-values';

const ugo: Patient = {
  patientId: 'P1',
  firstName: 'Ugo',
  lastName: 'Rossi',
  dateOfBirth: '1970-01-31',
  sex: 'male',
  phone: '1',
  revision: 1,
  hasGenotypes: false,
};

test('a conflict loads their record, and keeps aside what was typed or cleared', () => {
  const typed = { ...startEdit(ugo), lastName: 'Russo', phone: '', reason: 'A typo' };
  expect(takeTheirs(typed, { ...ugo, email: 'u@example.org', revision: 2 })).toMatchObject({
    lastName: 'Rossi',
    email: 'u@example.org',
    reason: 'A typo',
    revision: 2,
    contested: { lastName: 'Russo', phone: '', email: null },
  });
});

test('a second conflict keeps what was set aside at the first', () => {
  const once = takeTheirs({ ...startEdit(ugo), lastName: 'Russo' }, { ...ugo, revision: 2 });
  const twice = takeTheirs({ ...once, phone: '2' }, { ...ugo, lastName: 'Rosso', revision: 3 });
  expect(twice.contested).toEqual({ lastName: 'Russo', phone: '2' });
});

test('contacts are not printed on a report', () => {
  expect(changesPerson({ ...startEdit(ugo), phone: '2' })).toBe(false);
  expect(changesPerson({ ...startEdit(ugo), sex: 'unknown' })).toBe(true);
});
