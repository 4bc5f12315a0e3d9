import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../package/server.ts';
import { duringTasks, inWorker } from './kit.ts';

/** Opens a page with the built package as the global `korokoro`. `prelude` runs first in each of its workers. */
async function openWith(page, serve, prelude) {
  const folder = test.info().outputPath('site');
  mkdirSync(folder, { recursive: true });
  for (const path of ['dist/index.js', 'dist/scenes.js', 'tests/package/blank.html']) {
    cpSync(path, `${folder}/${path.split('/').pop()}`);
  }
  writeFileSync(`${folder}/worker.js`, `${prelude};\n${readFileSync('dist/worker.js', 'utf8')}`);
  await page.goto(`${await serve(folder)}/blank.html`);
  await page.evaluate(async () => {
    window.korokoro = { ...(await import('/index.js')), ...(await import('/scenes.js')) };
    korokoro.setWorkerUrl('/worker.js');
  });
}

const failure = (text) => ({ code: 'worker-failed', message: expect.stringMatching(text) });

// A helper does not close itself: Chromium at times never ends a worker whose child did so while it was blocked.
const FALL_SILENT = 'Atomics.store = postMessage = setTimeout = () => {}; throw 0';
// A closed worker runs its script to the end, so this one is also robbed of every way to speak on its way out.
const DIE = `close(); ${FALL_SILENT}`;
const THROW = "throw new RangeError('no luck')";
// A browser tells a waiting thread nothing, so a dead helper is known by its silence. This makes that ten times shorter.
const HURRY =
  '{ const { wait } = Atomics; Atomics.wait = (words, at, value, time) => wait(words, at, value, time / 10); }';

for (const [role, phase, verb, fault, cause, first = ''] of [
  ['helper', /^commitBalls$/, 'falls silent', FALL_SILENT, /helper thread failed: it died/, HURRY],
  ['helper', /^commitBalls$/, 'throws', THROW, /no luck/],
  ['simulation', /^tallyIslands$/, 'dies', DIE, /simulation worker failed: it ended/],
  ['simulation', /^tallyIslands$/, 'throws', THROW, /no luck/],
]) {
  test(`in a page, a ${role} worker that ${verb} in a step rejects calls, fires 'error' once and leaves no worker`, async ({
    page,
    serve,
  }) => {
    await openWith(page, serve, `${first}; ${inWorker(role, duringTasks(phase, fault))}`);
    const seen = await page.evaluate(async () => {
      const sim = await korokoro.createSimulation(korokoro.gas({ balls: 8000 }), { threads: 2 });
      const errors = [];
      sim.on('error', ({ code }) => errors.push(code));
      const refusal = (call) => call.catch(({ code, message }) => ({ code, message }));
      const refusals = [await refusal(sim.world.step(1e6)), await refusal(sim.world.snapshot())];
      return { errors, refusals };
    });
    expect(seen).toEqual({ errors: ['worker-failed'], refusals: [failure(cause), failure(cause)] });
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

test('in a page, a worker that throws as it starts rejects createSimulation, and leaves no worker', async ({
  page,
  serve,
}) => {
  for (const role of ['helper 2', 'simulation']) {
    await openWith(page, serve, inWorker(role, THROW));
    const refused = await page.evaluate(() =>
      korokoro.createSimulation({}, { threads: 3 }).catch(({ code, message }) => ({ code, message })),
    );
    expect(refused).toEqual(failure(/failed to start.*no luck/));
    await expect.poll(() => page.workers().length).toBe(0);
  }
});
