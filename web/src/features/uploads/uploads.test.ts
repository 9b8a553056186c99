import { expect, test } from 'vitest';

import type { MatchedOrder, UploadSample } from '@/shared/api/types';

import { plan } from './matching';
import { sendFiles } from './transport';

const order = (orderId: string, barcode: string | null = null) => ({ orderId, barcode }) as MatchedOrder;

const sample = (id: string, more: Partial<UploadSample>): UploadSample => ({
  uploadSampleId: id,
  name: id,
  fileNames: ['plate.vcf'],
  state: 'matched',
  build: 'GRCh38',
  ...more,
});

test('corrections replace and remove proposals, and every row is confirmed as shown', () => {
  const samples = [sample('a', { order: order('T1') }), sample('b', { order: order('T2') }), sample('c', {})];
  expect(plan(samples, { b: null, c: order('T3') })).toMatchObject({
    toStart: 2,
    leftOver: 1,
    assignments: [
      { uploadSampleId: 'a', orderId: 'T1' },
      { uploadSampleId: 'b', orderId: null },
      { uploadSampleId: 'c', orderId: 'T3' },
    ],
  });
});

test('two samples clash on one tube, even through two orders', () => {
  const samples = [sample('a', { order: order('T1', 'B1') }), sample('b', {}), sample('c', { order: order('T3') })];
  expect(plan(samples, { b: order('T2', 'B1') }).matches.map(({ clashes }) => clashes)).toEqual([true, true, false]);
});

test('the build is asked for only where a readable sample with an order lacks it', () => {
  const samples = [
    sample('a', { build: null }),
    sample('b', { build: null, unreadable: 'Empty.', order: order('T2') }),
  ];
  expect(plan(samples, {}).needsBuild).toBe(false);
  expect(plan(samples, { a: order('T1') }).needsBuild).toBe(true);
});

test('files over 1,000,000,000 bytes in all are refused before they are sent', async () => {
  const half = { name: 'half.vcf', size: 500_000_001 } as File;
  const sent = sendFiles({
    kind: 'vcf',
    files: [half, half],
    onProgress: () => undefined,
    signal: new AbortController().signal,
  });
  await expect(sent).rejects.toMatchObject({ kind: 'requestTooLarge' });
});
