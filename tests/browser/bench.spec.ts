import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './kit.ts';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function exported(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Export JSON')]);
  return JSON.parse(readFileSync(await file.path(), 'utf8'));
}

test('a small benchmark runs all three engines, and its export holds what the page shows', async ({ page }) => {
  await page.goto('/?view=bench&scenes=gas&threads=1,2&rounds=1');
  await expect(page.getByRole('button', { name: 'Export JSON' })).toBeDisabled();
  await page.getByLabel('Balls', { exact: true }).fill('150');
  await press(page, 'Run benchmark');
  await expect(page).toHaveURL(/balls=150&/);
  const table = page.getByRole('region', { name: 'gas, 150 balls' });
  await expect(table.locator('.bar')).toHaveCount(5, { timeout: 80_000 });
  await expect(page.locator('.uplot')).toHaveCount(1);
  await expect(page.getByTestId('builds')).toContainText('deluxe build');

  const { format, platform, results } = await exported(page);
  expect(format).toBe('korokoro-benchmark');
  expect(platform).toMatchObject(
    await page.evaluate(() => ({ runtime: navigator.userAgent, cores: navigator.hardwareConcurrency })),
  );
  expect(results.map((result) => result.engine)).toEqual(['korokoro', 'korokoro', 'box2d', 'box2d', 'rapier']);
  expect(results[0].energyLeft).toBeCloseTo(1, 9);
  expect(results[1].hash).toBe(results[0].hash);
  const shown = await table.locator('.bar').allTextContents();
  for (const [row, result] of results.entries()) {
    expect(result.meanMs).toBeGreaterThan(0);
    expect(Math.abs(Number(shown[row]) - result.meanMs)).toBeLessThanOrEqual(0.005 * Math.max(1, result.meanMs));
  }
  await expect.poll(() => page.workers().length).toBe(0);

  // On a phone, too, the quality stands beside the time.
  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(() => page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  const energy = await table.getByRole('cell', { name: '100.0%' }).first().boundingBox();
  expect(energy.x + energy.width).toBeLessThan(360);
});

for (const job of ['Run benchmark', 'Find the most balls at 60 Hz']) {
  test(`"${job}" shows progress, and cancelling ends its workers`, async ({ page }) => {
    await page.goto('/?view=bench&scenes=pile&balls=2000&threads=2&engines=korokoro&rounds=100');
    await press(page, job);
    await expect.poll(() => page.getByRole('progressbar').evaluate((bar) => bar.value)).toBeGreaterThan(0);
    await press(page, 'Cancel');
    await expect(page.getByText('Cancelled.')).toBeVisible();
    await expect.poll(() => page.workers().length).toBe(0);
    await expect(page.getByRole('button', { name: 'Run benchmark' })).toBeEnabled();
    await expect(page.getByTestId('error')).toHaveCount(0);
  });
}

test('a bad address or field gives a message and starts nothing', async ({ page }) => {
  await page.goto('/?view=bench&scenes=<b>pool</b>');
  await expect(page.getByTestId('error')).toContainText('"<b>pool</b>" is not one of the scenes');
  await page.getByLabel('Balls', { exact: true }).fill('10,000');
  await press(page, 'Run benchmark');
  await expect(page.getByTestId('error')).toContainText('write "10,000" as 10000');
  expect(page.workers()).toEqual([]);
});
