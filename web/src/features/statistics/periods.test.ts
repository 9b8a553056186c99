import { expect, test } from 'vitest';

import type { Figures } from '@/shared/api/types';

import { everyPeriod, type Span } from './periods';

const NOW = new Date('2026-04-02T23:30:00Z');

const axis = (keys: string[], span: Span) =>
  everyPeriod(
    keys.map((key) => ({ key, registered: 1 }) as Figures),
    span,
    NOW,
  )?.map(({ key, registered }) => `${key}:${registered}`);

test('months without orders stay on the axis, up to today', () => {
  expect(axis(['2025-12-01', '2026-02-01'], { period: 'month' })).toEqual([
    '2025-12-01:1',
    '2026-01-01:0',
    '2026-02-01:1',
    '2026-03-01:0',
    '2026-04-01:0',
  ]);
});

test('a span that starts on the 31st skips no month', () => {
  expect(axis([], { period: 'month', from: '2026-01-31', to: '2026-02-28' })).toEqual(['2026-01-01:0', '2026-02-01:0']);
});

test('weeks start on Monday, also across a change of the clocks', () => {
  expect(axis(['2026-03-30'], { period: 'week', from: '2026-03-22' })).toEqual([
    '2026-03-16:0',
    '2026-03-23:0',
    '2026-03-30:1',
  ]);
});

test('the future is left out, but never a row of the server', () => {
  expect(axis([], { period: 'day', from: '2026-04-02', to: '2027-01-01' })).toEqual(['2026-04-02:0']);
  expect(axis(['2026-04-03'], { period: 'day', from: '2026-04-02' })).toEqual(['2026-04-02:0', '2026-04-03:1']);
});

test('too many periods are refused, not cut short', () => {
  expect(axis([], { period: 'day', from: '2020-01-01' })).toBeUndefined();
});
