import bwip from 'bwip-js/browser';
import { expect, test, vi } from 'vitest';

import type { Receipt } from '@/shared/api/types';

import { layOut, type Printer } from './label-layout';
import { createScanQueue } from './scan-queue';
import { drawSymbol } from './symbols';

test('scans are sent one at a time and in order, and a failure stays until its tube is received', async () => {
  const [known, seen] = [new Set(['A', 'C']), new Set<string>()];
  let open = 0;
  const tell = vi.fn();
  const queue = createScanQueue(async (barcode) => {
    expect(++open).toBe(1);
    await Promise.resolve();
    open--;
    if (!known.has(barcode.toUpperCase())) throw new Error('unknown');
    const alreadyReceived = seen.has(barcode);
    seen.add(barcode);
    return { barcode, alreadyReceived } as Receipt;
  }, tell);

  ['A', 'B', 'A', 'C'].forEach(queue.add);
  await vi.waitFor(() => expect(tell.mock.calls.flat()).toEqual(['received', 'failed', 'repeated', 'received']));
  expect(queue.read()).toMatchObject({ received: 2, waiting: [], failed: [{ barcode: 'B' }] });

  known.add('B');
  queue.add('b');
  await vi.waitFor(() => expect(queue.read()).toMatchObject({ received: 3, failed: [] }));
});

test('scans that a session left unanswered come back as not received', () => {
  const never = vi.fn(() => new Promise<Receipt>(vi.fn()));
  ['A', 'B'].forEach(createScanQueue(never, vi.fn()).add);
  expect(createScanQueue(never, vi.fn()).read().failed).toEqual([{ barcode: 'A' }, { barcode: 'B' }]);
});

// oxlint-disable-next-line import/no-named-as-default-member -- the named export is a symbology, not this function
const encode = bwip.raw;

test.each(['1234567897', 'LAB-2026-000123', 'a ^b(01)'])('the bars and spaces of %s are the encoder’s', (text) => {
  const { boxes, width } = drawSymbol('code128', text);
  const edges = boxes.flatMap(([left, , bar]) => [left, left + bar]);
  const [encoded] = encode('code128', text);
  expect(encoded).toMatchObject({ sbs: edges.slice(1).map((edge, at) => edge - Number(edges[at])) });
  expect([edges[0], edges.at(-1)]).toEqual([0, width]);
});

test.each(['1234567897', 'LAB-2026-000123', 'x'.repeat(64)])('the matrix of %s is the encoder’s', (text) => {
  const { boxes, width, height } = drawSymbol('datamatrix', text);
  const isDark = (x: number, y: number) =>
    boxes.some(([left, top, across, down]) => x >= left && x < left + across && y >= top && y < top + down);
  const pixs = Array.from({ length: width * height }, (_, at) => Number(isDark(at % width, Math.floor(at / width))));
  expect(encode('datamatrix', text)).toMatchObject([{ pixs }]);
});

test('modules are whole dots, and a code without room for its blank zones is refused, not shrunk', () => {
  const printer: Printer = { symbology: 'code128', dpi: 203, stock: '50x25' };
  const long = drawSymbol('code128', 'LAB-2026-000123');
  expect(layOut(long, printer)?.symbol).toMatchObject({ moduleWidth: 2, left: 22 });
  expect(layOut(long, { ...printer, stock: '62x29', dpi: 300 })?.symbol.moduleWidth).toBe(3);
  expect(layOut(long, { ...printer, stock: '40x20' })).toBeUndefined();

  const matrix = drawSymbol('datamatrix', 'LAB-2026-000123');
  expect(matrix).toMatchObject({ width: 16, height: 16 });
  expect(layOut(matrix, { symbology: 'datamatrix', dpi: 203, stock: '40x20' })?.symbol.moduleWidth).toBe(4);
});
