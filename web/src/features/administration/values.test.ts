import { expect, test } from 'vitest';

import { isPercentage, percentText, toCents, toFraction } from './numbers';
import { startingValues, toMeaning, toSettings } from './score-values';

test('a percentage comes back as it was typed', () => {
  expect(toFraction('98,7')).toBe(0.987);
  expect(percentText(0.07)).toBe('7');
});

test('a fraction is not taken for a percentage', () => {
  expect(['0.98', '1', '98', '100', '101', 'x'].filter(isPercentage)).toEqual(['98', '100']);
});

test('a price with a thousands separator is refused rather than misread', () => {
  expect(['19,99', '1200', '1.200', '1,200.50', '-1'].map(toCents)).toEqual([
    1999,
    120_000,
    undefined,
    undefined,
    undefined,
  ]);
});

test('what is left empty in a score is left to the server', () => {
  expect(toSettings(startingValues())).toMatchObject({ minOverlap: null, ambiguous: null, build: null });
  expect(toMeaning({ ...startingValues(), sex: 'all', perSd: '1.5' })).toMatchObject({ sex: null, effect: null });
});
