import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

const port = Number(process.env.TEST_PORT ?? 4317);

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  timeout: 90_000,
  expect: { timeout: 30_000 },
  // One page keeps every core busy, but the installs mostly wait or use one, so they run beside the rest.
  workers: 2,
  projects: [
    { name: 'installs', testMatch: 'install.spec.ts', workers: 1 },
    { name: 'pages', testIgnore: 'install.spec.ts', workers: 1 },
  ],
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 960, height: 600 },
    launchOptions: {
      executablePath: findChromium(),
      // Machines without a graphics card get WebGL2 in software.
      args: ['--enable-unsafe-swiftshader'],
    },
  },
  webServer: {
    command: `npm start -- --port ${port} --strictPort`,
    timeout: 300_000,
    url: `http://127.0.0.1:${port}`,
  },
});
