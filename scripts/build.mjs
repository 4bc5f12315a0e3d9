// Builds the package into dist/: its code, and the playground that `korokoro serve` serves.
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { promisify } from 'node:util';
import { buildIfStale } from './stamp.mjs';

await buildIfStale('dist', async () => {
  // The playground is built in a process of its own, beside the rest.
  const site = promisify(execFile)(process.execPath, ['scripts/site.mjs']);
  await Promise.all([site, import('./package/code.mjs').then(({ buildCode }) => buildCode())]);
  cpSync('site', 'dist/playground', { recursive: true });
});
