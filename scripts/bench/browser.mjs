// Runs the benchmark in headless Chromium, on a blank page that is served with the headers for threads.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findChromium } from '../chromium.mjs';

export async function withBrowser(root, outDir, use) {
  execFileSync(process.execPath, [join(root, 'scripts/install-chromium.mjs')], { cwd: root, stdio: 'inherit' });
  const config = {
    configFile: join(root, 'vite.config.ts'),
    root: join(root, 'src/bench/browser'),
    logLevel: 'error',
    build: { outDir, emptyOutDir: true },
    preview: { port: 0 },
  };
  await build(config);
  const server = await preview(config);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage();
    let report;
    await page.exposeFunction('onProgress', (progress) => report(progress));
    await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`);
    return await use({
      platform: await page.evaluate(() => globalThis.runner.platform),
      run(mode, plan, onProgress) {
        report = onProgress;
        return page.evaluate(([mode, plan]) => globalThis.runner.run(mode, plan, globalThis.onProgress), [mode, plan]);
      },
    });
  } finally {
    await browser?.close();
    await server.close();
  }
}
