import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { build } from 'esbuild';
import * as library from 'korokoro';
import { programOf, RUNTIMES } from '../../scripts/runtimes.mjs';
import { duringTasks } from '../faults/kit.ts';
import { stepAll } from './programs.ts';
import { test } from './webkit.ts';

test.describe.configure({ timeout: 300_000 });

/** Runs one of the programs in Bun or Deno. The process must exit by itself, and print no warning. */
async function inRuntime(name, ...call) {
  const flags = name.startsWith('Deno') ? ['--no-config', '--no-lock', '--allow-read'] : [];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  const { stdout, stderr } = await promisify(execFile)(
    programOf(RUNTIMES[name]),
    ['run', ...flags, 'tests/runtimes/command.ts', JSON.stringify(call)],
    { env, timeout: 240_000, killSignal: 'SIGKILL' },
  );
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/** Runs one of the programs in a worker of a page in WebKitGTK, where a world may have threads. */
async function inWebKit({ webkit, serve }, ...call) {
  const folder = test.info().outputPath('site');
  const contents = `
    import * as library from './dist/index.js';
    import * as programs from './tests/runtimes/programs.ts';
    onmessage = ({ data: [name, ...args] }) =>
      programs[name](library, ...args).catch((error) => String(error)).then((result) => postMessage(result));`;
  await build({ stdin: { contents, resolveDir: '.' }, bundle: true, outfile: `${folder}/program.js` });
  writeFileSync(`${folder}/index.html`, readFileSync('tests/package/blank.html'));
  const ask = (call) =>
    new Promise((resolve) => {
      // WebKit may collect a worker that nothing refers to.
      globalThis.worker = new Worker('program.js');
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve(message);
      worker.postMessage(call);
    });
  return webkit.evaluate(await serve(folder), ask, call);
}

test.describe('on three threads, at every step, Node on one has the bits of', () => {
  let expected: object;

  test.beforeAll(async () => {
    const results = Object.entries(await stepAll(library, 1));
    expected = Object.fromEntries(results.map(([name, result]) => [name, { ...result, threads: 3 }]));
  });

  // Bun 1.3.14 is left out: its baseline compiler gets WebAssembly wrong.
  for (const name of ['Bun 1.5.0', 'Bun 1.3.3', 'Deno 2.9.6']) {
    // In three processes, since Bun 1.3.3 holds 15 threaded worlds and does not always free the disposed ones.
    test(name, async () => {
      expect({
        ...(await inRuntime(name, 'stepWorlds', 3, 0, 8)),
        ...(await inRuntime(name, 'stepWorlds', 3, 8)),
        simulation: await inRuntime(name, 'stepSimulation', 3),
      }).toEqual(expected);
    });
  }

  test('WebKitGTK', async ({ webkit, serve }) => {
    expect(await inWebKit({ webkit, serve }, 'stepAll', 3)).toEqual(expected);
  });
});

test('in Bun 1.3.14, disposed worlds give back their address space, which holds only 16', async () => {
  expect(await inRuntime('Bun 1.3.14', 'disposeWorlds', 40)).toBe(40);
});

for (const name of ['Bun 1.5.0', 'Deno 2.9.6']) {
  test(`in ${name}, a helper that dies in a step fails it`, async () => {
    const workerFile = test.info().outputPath('worker.cjs');
    const fault = duringTasks(/^commitBalls$/, 'process.exit(7)');
    writeFileSync(workerFile, `${fault};\n${readFileSync('dist/worker.js', 'utf8')}`);
    expect(await inRuntime(name, 'stepUntilFailure', workerFile)).toEqual({
      code: 'worker-failed',
      message: 'A helper thread failed: it died.',
    });
  });
}

test('WebKitGTK holds more threaded simulations than 4 GB for each would allow', async ({ webkit, serve }) => {
  expect(await inWebKit({ webkit, serve }, 'holdSimulations', 24, 2)).toEqual(Array(24).fill(2));
});

test('the playground runs in WebKitGTK, in a locale that names no language', async ({ webkit, baseURL }) => {
  const reachStep = async () => {
    const step = () => Number(document.querySelector('[data-testid="step"]')?.textContent);
    for (let wait = 0; wait < 600 && !(step() > 0); wait++) await new Promise((resolve) => setTimeout(resolve, 100));
    return step();
  };
  expect(await webkit.evaluate(`${baseURL}/?scene=gas&balls=100`, reachStep)).toBeGreaterThan(0);
});
