import { answer, api } from '@/shared/api/client';
import type { Draft, OrderRow } from '@/shared/api/types';

export type Queued = OrderRow & {
  draft: Draft;
  /** An order of this patient is on an identity hold, and either of the two samples may be the wrong one. */
  patientInDoubt: boolean;
};

export interface Refusal {
  order: Queued;
  problem: string;
}

export interface Tally {
  signed: number;
  refusals: Refusal[];
}

/** Each signature renders the documents again, so a call stays short and its progress can be shown. */
const CHUNK = 10;

export const isClean = ({ draft, holds, patientInDoubt }: Queued) =>
  draft.routine && holds.length === 0 && !patientInDoubt;

/** What is held comes first, then what is due soonest. */
export function toQueue(rows: OrderRow[]): Queued[] {
  const held = ({ holds }: Queued) => Number(holds.length > 0);
  const inDoubt = new Set(
    rows.filter(({ holds }) => holds.some(({ kind }) => kind === 'identity')).map(({ patientId }) => patientId),
  );
  return rows
    .flatMap(({ draft, ...row }) => (draft ? { ...row, draft, patientInDoubt: inDoubt.has(row.patientId) } : []))
    .toSorted((a, b) => held(b) - held(a) || Date.parse(a.dueAt) - Date.parse(b.dueAt));
}

/** In percent, rounded down as a hold's reason is, so that it never seems to meet a limit that it misses. */
export const callRatePercent = (rate: number) => Math.floor(rate * 1000) / 10;

/** Signs each draft as it was shown. A stop takes effect between chunks, so that every outcome is known. */
export async function signInChunks(orders: Queued[], stop: AbortSignal, onProgress: (tally: Tally) => void) {
  let tally: Tally = { signed: 0, refusals: [] };
  for (let start = 0; start < orders.length && !stop.aborted; start += CHUNK) {
    const chunk = orders.slice(start, start + CHUNK);
    const reports = chunk.map(({ orderId, draft }) => ({ orderId, checksum: draft.checksum }));
    const outcomes = await answer(api.POST('/signReports', { body: { reports } }));
    const refusals = chunk.flatMap((order) => {
      const outcome = outcomes.find(({ orderId }) => orderId === order.orderId);
      return outcome?.signed ? [] : [{ order, problem: outcome?.problem ?? '' }];
    });
    tally = { signed: tally.signed + chunk.length - refusals.length, refusals: [...tally.refusals, ...refusals] };
    onProgress(tally);
  }
}
