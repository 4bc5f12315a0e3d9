import { test as base, expect } from '@playwright/test';

const BLANK = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<canvas style="display: block; width: 400px; height: 300px"></canvas>
<script type="importmap">{ "imports": {
  "korokoro": "./index.js", "korokoro/view": "./view.js", "korokoro/scenes": "./scenes.js"
} }</script>`;

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** Fails a test whose page logs an error or throws. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Opens a page with one canvas, on which the built package's exports are the global `korokoro`. */
export async function openPackage(page, { isolated = true } = {}) {
  await page.route('**/package/**', (route) => {
    const file = new URL(route.request().url()).pathname.replace('/package/', '');
    if (file) return route.fulfill({ path: `dist/${file}` });
    return route.fulfill({ body: BLANK, contentType: 'text/html', headers: isolated ? ISOLATION : {} });
  });
  await page.goto('/package/');
  await page.evaluate(`Promise.all(['korokoro', 'korokoro/view', 'korokoro/scenes'].map((name) => import(name)))
    .then((entries) => { window.korokoro = Object.assign({}, ...entries); })`);
}

/** What the screen shows of the canvas: the colours at some CSS points, and how many pixels are colourful. */
export async function look(page, points = []) {
  const png = await page.locator('canvas').first().screenshot();
  const seen = await page.evaluate(
    async ([base64, points]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      let colorful = 0;
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
        if (Math.max(red, green, blue) - Math.min(red, green, blue) > 50) colorful++;
      }
      const colors = points.map(({ x, y }) => {
        const at = 4 * (Math.floor(y * devicePixelRatio) * image.width + Math.floor(x * devicePixelRatio));
        return (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      });
      return { colors, colorful };
    },
    [png.toString('base64'), points],
  );
  return { ...seen, png };
}
