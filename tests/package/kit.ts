import { exec } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test as base } from './server.ts';

/** Runs a command, and returns what it printed. */
export async function run(command, cwd) {
  const { stdout } = await promisify(exec)(command, { cwd }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

/** Copies the small app to `folder`, and has npm install the package there from `source`. */
export async function installApp(folder, source) {
  cpSync('tests/package/app', folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(`npm install --prefer-offline --no-audit --no-fund "${source}"`, folder);
  return folder;
}

const shared = { scope: 'worker', timeout: 300_000 };

export const test = base.extend({
  /** A folder outside the checkout. */
  outside: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), 'korokoro-')));
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    shared,
  ],
  /** The package as it was last built. */
  tarball: [
    async ({ outside }, use) => {
      const printed = await run(`npm pack --ignore-scripts --silent --pack-destination "${outside}"`);
      await use(join(outside, printed.trim().split('\n').pop()));
    },
    shared,
  ],
  /** The folder of an app that has installed the tarball. */
  app: [async ({ outside, tarball }, use) => use(await installApp(join(outside, 'app'), tarball)), shared],
});
