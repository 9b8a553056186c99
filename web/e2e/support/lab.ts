/** What people do in the demo's lab, step by step. */

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';

export const PASSWORD = 'demo';

export const samplePath = (name: string) => join(process.env.APS_E2E_SAMPLES ?? '', name);

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

export const choose = (page: Page, question: string, option: string) =>
  page.getByRole('radiogroup', { name: question }).getByRole('radio', { name: option, exact: true }).check();

export async function submitLogin(page: Page, user: string, password = PASSWORD) {
  await page.getByLabel('Email').fill(`${user}@demo.example`);
  await page.getByLabel('Password').fill(password);
  await page.getByLabel('Password').press('Enter');
}

export async function logIn(page: Page, user: string, path = '/') {
  await page.goto(path);
  await submitLogin(page, user);
  await expect(page.getByRole('navigation', { name: 'Main menu' })).toBeVisible();
}

export async function switchTo(page: Page, user: string, path = '/') {
  await button(page, 'Log out').click();
  await expect(page.getByRole('heading', { name: 'APS LOGIN' })).toBeVisible();
  await logIn(page, user, path);
}

export async function openOrderOf(page: Page, lastName: string) {
  await page.goto(`/testlist?search=${encodeURIComponent(lastName)}`);
  await page.getByRole('link', { name: lastName }).click();
  await expect(page.getByRole('heading', { level: 1, name: lastName })).toBeVisible();
}

export async function fillPatient(page: Page, firstName: string, lastName: string, born = '1967-04-03') {
  await page.getByLabel('First name').fill(firstName);
  await page.getByLabel('Last name').fill(lastName);
  await page.getByLabel('Date of birth').fill(born);
  await choose(page, 'Sex at birth', 'Female');
}

/** The values of the 2013 guideline's worked example. */
export async function fillHeartFactors(page: Page) {
  await choose(page, 'Race', 'White');
  await page.getByLabel('Total cholesterol').fill('213');
  await page.getByLabel('HDL cholesterol').fill('50');
  await page.getByLabel('Systolic pressure').fill('120');
  for (const question of ['Hypertension treated', 'Current smoker', 'Diabetes']) await choose(page, question, 'No');
}

export const expectStatus = (page: Page, status: string) =>
  expect(page.getByRole('main').getByRole('status').first()).toHaveText(status);

export async function download(page: Page, trigger: Locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
}

/** A PDF's words, on one line. */
export const pdfText = (pdf: Buffer) =>
  execFileSync('pdftotext', ['-raw', '-', '-'], { input: pdf, encoding: 'utf8' }).replaceAll(/\s+/g, ' ');

/** Runs axe in light and in dark, and leaves a picture of each in test-results. */
export async function inspect(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), animations: 'disabled' });
    // A frame holds only the browser's own PDF viewer.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}
