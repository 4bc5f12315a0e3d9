// Builds the playground, and opens it in headless Chromium.
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findChromium } from './chromium.mjs';

/** Calls `use(page)` with a page whose `goto` takes addresses such as `?scene=gas`. */
export async function withPlayground(pageOptions, use) {
  const config = { logLevel: 'error', preview: { port: 0 } };
  await build(config);
  const server = await preview(config);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader'] });
    const baseURL = `http://127.0.0.1:${server.httpServer.address().port}/`;
    const page = await browser.newPage({ ...pageOptions, baseURL });
    // Drawing in software is slow.
    page.setDefaultTimeout(600_000);
    await use(page);
  } finally {
    await browser?.close();
    await server.close();
  }
}

export function reachStep(page, step) {
  const reached = (step) => Number(document.querySelector('[data-testid="step"]')?.textContent) >= step;
  return page.waitForFunction(reached, step, { polling: 50 });
}
