/** The proposed matches of an upload, with a person's corrections on top. */

import type { Assignment, MatchedOrder, UploadSample } from '@/shared/api/types';

export type Target = Omit<MatchedOrder, 'held' | 'replacesGenotypes'>;

/** By the sample's id. Null takes the sample's order away. */
export type Corrections = Record<string, Target | null>;

export interface Match {
  sample: UploadSample;
  order: Target | null;
  corrected: boolean;
  /** Another sample goes to the same order, or to the same tube. */
  clashes: boolean;
}

export const awaitsConfirmation = ({ state }: UploadSample) => state === 'unmatched' || state === 'matched';

const tube = (order: Target) => order.barcode ?? order.orderId;

export function plan(samples: UploadSample[], corrections: Corrections) {
  const chosen = samples.map((sample) => {
    const correction = corrections[sample.uploadSampleId];
    return {
      sample,
      corrected: correction !== undefined,
      order: correction === undefined ? (sample.order ?? null) : correction,
    };
  });
  const tubes = chosen.flatMap(({ order }) => (order ? [tube(order)] : []));
  const matches = chosen.map((match): Match => ({
    ...match,
    clashes: match.order !== null && tubes.indexOf(tube(match.order)) !== tubes.lastIndexOf(tube(match.order)),
  }));
  return {
    matches,
    toStart: tubes.length,
    leftOver: samples.length - tubes.length,
    needsBuild: matches.some(({ order, sample }) => order && !sample.build && !sample.unreadable),
    lacksRegions: matches.some(({ order, sample }) => order && sample.coverage !== 'callable' && !sample.unreadable),
    // Every row, not only the corrected ones: what is confirmed is what the screen showed.
    assignments: matches.map(({ sample, order }): Assignment => ({
      uploadSampleId: sample.uploadSampleId,
      orderId: order?.orderId ?? null,
    })),
  };
}
