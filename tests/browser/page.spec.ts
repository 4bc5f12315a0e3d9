import { expect } from '@playwright/test';
import { createWorld } from 'korokoro';
import { bins } from 'korokoro/scenes';
import { look, test } from './kit.ts';

const figure = async (page, name) => Number((await page.getByTestId(name).innerText()).replaceAll(',', ''));

test('the page opens on 20,000 balls, drawn and moving', async ({ page }) => {
  await page.goto('/');
  await expect.poll(() => figure(page, 'step')).toBeGreaterThan(0);
  expect((await figure(page, 'awake')) + (await figure(page, 'asleep'))).toBe(20_000);
  await expect(page.getByTestId('workers')).toContainText('shared');
  const first = await look(page);
  expect(first.colorful).toBeGreaterThan(20_000);
  await expect.poll(async () => (await look(page)).png.equals(first.png)).toBe(false);
});

test('paused, the page shows the hash that Node has at that step', async ({ page }) => {
  await page.goto('/?scene=bins&balls=1000&threads=2');
  await expect.poll(() => figure(page, 'step')).toBeGreaterThan(10);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByTestId('step-rate')).toHaveText('0');
  const world = await createWorld(bins({ balls: 1000 }), { threads: 1 });
  world.step(await figure(page, 'step'));
  await expect(page.getByTestId('hash')).toHaveText(world.hash());
  world.dispose();
});

test('every scene runs, and leaves no workers behind', async ({ page }) => {
  await page.goto('/?balls=1000&threads=2');
  const balls = async () => (await figure(page, 'awake')) + (await figure(page, 'asleep'));
  for (const [scene, count] of Object.entries({ pile: 20_000, gas: 5000, galton: 2000, bins: 20_000 })) {
    await page.getByLabel('Scene').selectOption(scene);
    await expect.poll(balls).toBe(count);
  }
  await page.getByLabel('Scene').selectOption('poolBreak');
  await expect.poll(balls).toBeLessThanOrEqual(16);
  await expect.poll(() => figure(page, 'energy')).toBeGreaterThan(0);
  await expect.poll(() => page.workers().length).toBe(2);
  await expect(page.getByRole('status')).toBeHidden();
});

test('colouring by solver changes the picture and shows a legend', async ({ page }) => {
  await page.goto('/?scene=gas&balls=1000');
  await expect.poll(() => figure(page, 'step')).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByTestId('step-rate')).toHaveText('0');
  const before = await look(page);
  await page.getByLabel('Colour').selectOption('solver');
  await expect(page.locator('#legend')).toContainText('Exact');
  expect((await look(page)).png.equals(before.png)).toBe(false);
});

test('served without the isolation headers, the page runs and says that it is in copied mode', async ({ page }) => {
  await page.route('**/?*', async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ body, contentType: 'text/html' });
  });
  await page.goto('/?balls=1000');
  await expect(page.getByRole('status')).toContainText("'copied' mode");
  await expect.poll(() => figure(page, 'step')).toBeGreaterThan(10);
});
