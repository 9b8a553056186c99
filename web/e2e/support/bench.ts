/** The technician's tools: a table, a barcode scanner and its beeps. */

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

import { expect, type Page } from '@playwright/test';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

import { button } from './lab';

export const dropTable = (page: Page, lines: string[]) =>
  page
    .getByLabel('Drop a table here')
    .setInputFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(lines.join('\r\n')) });

/** Registers a woman born on 3 April 1975 for each pair of last name and barcode. */
export async function importOrders(page: Page, orders: [lastName: string, barcode: string][]) {
  await page.goto('/register_csv');
  const rows = orders.map(([lastName, barcode]) => `Ines,${lastName},1975-04-03,female,PRS,${barcode}`);
  await dropTable(page, ['firstName,lastName,dateOfBirth,sex,product,barcode', ...rows]);
  await page.getByLabel('Clinic of the rows').selectOption('None: the laboratory’s own patients');
  await button(page, orders.length === 1 ? 'Save 1 order' : `Save ${orders.length} orders`).click();
  await expect(page.getByRole('heading', { name: 'The table is saved' })).toBeVisible();
}

/** As a scanner does it: into whatever has the focus, and without waiting for an answer. */
export const scan = (page: Page, ...barcodes: string[]) => page.keyboard.type(`${barcodes.join('\n')}\n`);

/** Gives the pitch, in hertz, of each tone that the page has begun. */
export async function listen(page: Page): Promise<number[]> {
  const pitches: number[] = [];
  await page.exposeFunction('heard', (pitch: number) => pitches.push(pitch));
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      Reflect.get(window, 'heard')(this.frequency.value);
      start.call(this, when);
    };
  });
  return pitches;
}

export async function decode(picture: Buffer) {
  // Given its own file, the reader does not fetch one.
  const wasm = await readFile(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'));
  prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer }, equalityFn: () => false });
  return (await readBarcodes(new Uint8Array(picture))).map(({ format, text }) => ({ format, text }));
}
