/** The time axis. Days are ISO dates in UTC and weeks start on Monday, as on the server. */

import type { Figures, Period } from '@/shared/api/types';

export const PERIODS: Period[] = ['day', 'week', 'month'];

/** More than can be drawn or read. */
export const MAX_PERIODS = 400;

const NO_ORDERS = {
  registered: 0,
  signed: 0,
  onTime: 0,
  open: 0,
  cancelled: 0,
  failed: 0,
  rejected: 0,
  held: 0,
  amended: 0,
  actionable: 0,
};

const iso = (day: Date) => day.toISOString().slice(0, 10);

function startOf(period: Period, date: string): Date {
  const day = new Date(date);
  if (period === 'month') day.setUTCDate(1);
  if (period === 'week') day.setUTCDate(day.getUTCDate() - ((day.getUTCDay() + 6) % 7));
  return day;
}

function advance(period: Period, day: Date) {
  if (period === 'month') day.setUTCMonth(day.getUTCMonth() + 1);
  else day.setUTCDate(day.getUTCDate() + (period === 'week' ? 7 : 1));
}

export interface Span {
  period: Period;
  from?: string;
  to?: string;
}

/**
 * A row for every period from the span's start (or the first order) to its end (or today): the server leaves out
 * those without orders. Undefined when there would be too many.
 */
export function everyPeriod(rows: Figures[], { period, from, to }: Span, now = new Date()): Figures[] | undefined {
  const today = iso(now);
  const first = from ?? rows[0]?.key ?? today;
  const end = to && to < today ? to : today;
  // This computer's clock may be behind the server's.
  const newest = rows.at(-1)?.key ?? end;
  const last = new Date(newest > end ? newest : end);

  const byKey = new Map(rows.map((row) => [row.key, row]));
  const all: Figures[] = [];
  for (const day = startOf(period, first); day.getTime() <= last.getTime(); advance(period, day)) {
    if (all.length === MAX_PERIODS) return undefined;
    all.push(byKey.get(iso(day)) ?? { ...NO_ORDERS, key: iso(day) });
  }
  return all;
}
