import { expect, test } from '@playwright/test';

import { button, choose, fillHeartFactors, inspect, logIn } from './support/lab';

test('the calculator gives the worked example, in either unit and with a score', async ({ page }) => {
  await logIn(page, 'physician', '/prsCalculator');
  const alone = page.getByRole('figure', { name: 'Clinical factors alone' });
  await choose(page, 'Sex at birth', 'Male');
  await page.getByLabel('Age', { exact: true }).fill('55');
  await fillHeartFactors(page);
  await button(page, 'Calculate').click();
  await expect(alone).toContainText('5 in 100');
  await expect(alone).toContainText('5.4%Borderline');
  await inspect(page, 'calculator-plain');

  await choose(page, 'Cholesterol unit', 'mmol/L');
  await expect(alone).toBeHidden();
  await button(page, 'Calculate').click();
  await expect(page.getByLabel('Total cholesterol')).toHaveAccessibleDescription(/Total cholesterol is 213/);
  await inspect(page, 'calculator-refused');

  await page.getByLabel('Total cholesterol').fill('5,508');
  await page.getByLabel('HDL cholesterol').fill('1.293');
  await page.getByLabel('Percentile', { exact: true }).fill('95');
  await page.getByLabel('Hazard ratio per SD').fill('1.53');
  await button(page, 'Calculate').click();
  await expect(alone).toContainText('5.4%');
  await expect(page.getByRole('figure', { name: 'With the polygenic score' })).toContainText('9.7%Intermediate');
  await expect(page.getByRole('figure', { name: 'Risk by percentile' })).toContainText('This patient');
  await inspect(page, 'calculator');
});
