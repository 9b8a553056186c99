/** What an administrator does, step by step. */

import { expect, type Page } from '@playwright/test';

import { button, PASSWORD } from './lab';

export const field = (page: Page, label: string) => page.getByLabel(new RegExp(`^${label}( \\*)?$`));

export const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });

export async function save(page: Page) {
  await button(page.getByRole('dialog'), 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

export async function fillUser(page: Page, name: string, user: string) {
  await field(page, 'Name').fill(name);
  await field(page, 'Email').fill(`${user}@demo.example`);
  await field(page, 'Password').fill(PASSWORD);
}

/** A made-up score of two variants. */
export function madeUpScore(weight = '0.1') {
  const lines = [
    '#format_version=2.0',
    '#trait_reported=Made-up trait',
    '#genome_build=GRCh38',
    '#license=For tests only',
    'chr_name\tchr_position\teffect_allele\tother_allele\teffect_weight',
    `1\t100\tA\tG\t${weight}`,
    '1\t200\tC\tT\t0.2',
  ];
  return `${lines.join('\n')}\n`;
}

export const chooseScoreFile = (page: Page, weight?: string) => chooseFile(page, 'made-up.txt', madeUpScore(weight));

export async function chooseFile(page: Page, name: string, text: string) {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
}
