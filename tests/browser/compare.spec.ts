import { expect } from '@playwright/test';
import { test } from './kit.ts';

const side = (page, name) => page.getByRole('region', { name: `${name} side` });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const energy = async (page, name) => Number.parseFloat(await side(page, name).getByTestId('energy').innerText());
const step = async (page) => Number(await page.getByTestId('step').innerText());

test('an experiment runs both sides step for step, and shows their energies', async ({ page }) => {
  await page.goto('/?view=compare&experiment=euler');
  await expect.poll(() => step(page)).toBeGreaterThan(10);
  await press(page, 'Pause');
  await press(page, 'Restart');
  await expect(page.getByTestId('step')).toHaveText('0');
  for (let count = 0; count < 3; count++) await press(page, 'Step');
  await expect(page.getByTestId('step')).toHaveText('3');

  const growth = (1 + 9 / 3600) ** 3;
  expect(await energy(page, 'Left')).toBeCloseTo(4.5 * growth, 2);
  expect(await energy(page, 'Right')).toBeCloseTo(4.5 / growth, 2);
  await expect(page.locator('.compare-stage canvas')).toHaveCount(2);
  await expect(page.locator('.compare-plots canvas')).toHaveCount(3);
});

test('a side that diverges says so, and the other goes on', async ({ page }) => {
  await page.goto('/?view=compare&experiment=stiff');
  await expect(side(page, 'Left').getByRole('alert')).toContainText(/diverged in step \d+/, { timeout: 75_000 });
  const failedAt = await step(page);
  await expect.poll(() => step(page)).toBeGreaterThan(failedAt);
  await expect(side(page, 'Right').getByRole('alert')).toBeHidden();
});

test('on a phone, the menu and a picker change what runs, and a refusal is shown', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/?view=compare&experiment=nonsense');
  await expect(page.getByTestId('error')).toContainText('no experiment called "nonsense"');
  await press(page, 'Pause');
  await page.getByRole('combobox', { name: 'Experiment' }).selectOption('rope');
  await expect(page).toHaveURL(/experiment=rope/);
  await expect(side(page, 'Left').getByRole('heading')).toHaveText('Verlet');

  const picker = page.getByRole('region', { name: 'Left method' }).locator('select').first();
  await picker.selectOption('Time of impact');
  await expect(side(page, 'Left').getByRole('alert')).toContainText('cannot simulate a joint');
  await picker.selectOption('Push-back');
  await expect(side(page, 'Left').getByRole('heading')).toHaveText('Push-back');
  await expect(side(page, 'Left').getByTestId('stretch')).toHaveText('0.0%');
  await expect(side(page, 'Left').getByRole('alert')).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
