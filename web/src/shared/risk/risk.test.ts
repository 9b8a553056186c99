import { renderHook } from '@testing-library/react';
import { expect, test } from 'vitest';

import { FORMATS } from '@/shared/i18n/format';
import { parseDecimal } from '@/shared/ui/form-values';

import { checkHeartValues, type HeartValues, toHeartFactors } from './heart-values';
import { riskPercent, useInHundred } from './wording';

test.each([
  [0.05379, '5.4%'],
  [0.0746, '7.4%'],
  [0.075, '7.5%'],
  [0.19999, '19.9%'],
])('the risk %f reads %s, inside its own category', (risk, text) => {
  expect(riskPercent(risk, FORMATS.en)).toBe(text);
});

test.each([
  [0.004, 'Fewer than 1 in 100'],
  [0.0462, '4.6 in 100'],
  [0.118, '12 in 100'],
  [0.997, 'More than 99 in 100'],
])('the risk %f is worded "%s"', (risk, text) => {
  expect(renderHook(useInHundred).result.current(risk)).toBe(text);
});

test.each([
  ['5,2', 5.2],
  [' 213 ', 213],
  ['', undefined],
  ['1.200,5', undefined],
  ['12o', undefined],
])('%j is read as %s', (text, value) => {
  expect(parseDecimal(text)).toBe(value);
});

test('an unanswered question is not a "no"', () => {
  const values: HeartValues = {
    race: 'white',
    unit: 'mmol/L',
    totalCholesterol: '5,5',
    hdl: '1.3',
    systolic: '120',
    treated: 'yes',
    smoker: '',
    diabetes: 'no',
  };
  expect(checkHeartValues(values)).toEqual({ smoker: 'choose' });
  expect(toHeartFactors(values)).toBeUndefined();
  expect(toHeartFactors({ ...values, smoker: 'no' })).toMatchObject({
    totalCholesterol: 5.5,
    treated: true,
    smoker: false,
  });
});
