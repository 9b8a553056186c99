import { expect, test } from 'vitest';

import { birthDate } from './visit';

test.each([
  ['3', '4', '1967', '1967-04-03'],
  [' 03 ', '12', '1967 ', '1967-12-03'],
  ['29', '2', '1968', '1968-02-29'],
  ['29', '2', '1967', undefined],
  ['31', '4', '1967', undefined],
  ['3', '4', '67', undefined],
  ['3', '', '1967', undefined],
  ['', '4', '1967', undefined],
  ['x', '4', '1967', undefined],
  ['3', '4', '1867', undefined],
  ['3', '4', '2967', undefined],
])('day "%s", month "%s" and year "%s" make %s', (day, month, year, iso) => {
  expect(birthDate({ day, month, year })).toBe(iso);
});
