import { expect } from '@playwright/test';
import { test } from './kit.ts';

const SMALL = '/?view=stress&islands=40&size=10&skew=0&asleep=25&churn=0';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const figure = async (page, name) => Number((await page.getByTestId(name).textContent()).replace(/[,%]/g, ''));

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
}

test('the live run has the islands asked for, and shows its threads at work', async ({ page }) => {
  await page.goto(SMALL);
  await expect(page.getByTestId('sleepingIslands')).toHaveText('10');
  await expect(page.getByTestId('islands')).toHaveText('40');
  await expect(page.getByTestId('largest')).toHaveText('10');
  await expect(page.getByRole('img', { name: /^[1-9]\d* tasks? on \d+ thread/ })).toBeVisible();
  await expect(page.locator('.keys').getByText('impulse')).toBeVisible();
  expect(await figure(page, 'utilisation')).toBeGreaterThan(0);

  await enter(page, 'Merges / s', '4');
  await expect(page).toHaveURL(/churn=4/);
  await expect(page.getByTestId('largest')).toHaveText('20');
  await enter(page, 'Islands', '1');
  await expect(page.getByTestId('balls')).toHaveText('10');
  await expect(page.getByTestId('error')).toHaveCount(0);
});

test('a sweep goes past the cores and finds one hash, and then the live run goes on', async ({ page }) => {
  await page.goto(SMALL.replace('churn=0', 'churn=5'));
  await expect(page.getByTestId('balls')).toHaveText('400');
  const workers = page.workers().length;
  await press(page, 'Sweep thread counts');
  await expect(page.getByTestId('verdict')).toContainText('All hashes are equal', { timeout: 80_000 });

  const hashes = await page.getByTestId('hash').allTextContents();
  expect(hashes.length).toBeGreaterThanOrEqual(3);
  expect([...new Set(hashes)]).toEqual([expect.stringMatching(/^[0-9a-f]{16}$/)]);
  const most = Number(await page.locator('tbody tr:last-child td:first-child').textContent());
  expect(most).toBeGreaterThan(Math.min(63, await page.evaluate(() => navigator.hardwareConcurrency)));

  const step = await figure(page, 'step');
  await expect.poll(() => figure(page, 'step')).toBeGreaterThan(step);
  await expect.poll(() => page.workers().length).toBe(workers);
});

test('the view fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(SMALL);
  await expect(page.getByTestId('largest')).toHaveText('10');
  expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});
