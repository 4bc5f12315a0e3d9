// What the tests have each runtime do. Each program takes the library, and returns plain data.
import { GOLDEN, hashesOf } from '../golden/scenes.ts';

/** For each golden scene, or a slice of them, the threads that ran it and its hash after every step. */
export async function stepWorlds({ createWorld }, threads, from = 0, to = undefined) {
  const results = {};
  for (const [name, golden] of Object.entries(GOLDEN).slice(from, to)) {
    results[name] = {};
    const create = async (scene, options) => {
      const world = await createWorld(scene, options);
      results[name].threads = world.stats().threads;
      return world;
    };
    results[name].hashes = await hashesOf(create, golden, threads);
  }
  return results;
}

/** The same for a simulation, whose memory grows while its helpers run. */
export async function stepSimulation({ createSimulation }, threads) {
  const { balls, walls } = GOLDEN['a bed that threads share'].scene;
  const sim = await createSimulation({ walls }, { threads });
  const hashes = [];
  for (let step = 0; step < 30; step++) {
    await sim.world.addBalls(balls.slice(100 * step, 100 * (step + 1)));
    await sim.world.step();
    hashes.push(await sim.world.hash());
  }
  const result = { threads: (await sim.world.stats()).threads, hashes, drawn: sim.frame().count };
  sim.dispose();
  return result;
}

export async function stepAll(library, threads) {
  return { ...(await stepWorlds(library, threads)), simulation: await stepSimulation(library, threads) };
}

/** Makes and disposes one threaded world after another, and returns how many ran. */
export async function disposeWorlds({ createWorld }, count) {
  let steps = 0;
  for (let made = 0; made < count; made++) {
    const world = await createWorld({}, { threads: 2 });
    // The helper has time to fall asleep, and those before it to end.
    await new Promise((resolve) => setTimeout(resolve, 100));
    world.step();
    steps += world.stats().step;
    world.dispose();
  }
  return steps;
}

/** Holds `count` simulations at once, and returns the threads that each has. */
export async function holdSimulations({ createSimulation }, count, threads) {
  const held = [];
  while (held.length < count) held.push(await createSimulation({}, { threads }));
  return Promise.all(held.map(async ({ world }) => (await world.stats()).threads));
}

/** Steps a world whose workers run `workerFile`, until that fails. */
export async function stepUntilFailure({ createWorld, setWorkerUrl }, workerFile) {
  // A dead helper is known by its silence. This makes that thirty times shorter.
  const { wait } = Atomics;
  Atomics.wait = (words, at, value, time) => wait(words, at, value, time / 30);
  setWorkerUrl(workerFile);
  const world = await createWorld(GOLDEN['a bed that threads share'].scene, { threads: 2 });
  try {
    world.step(1e6);
  } catch ({ code, message }) {
    return { code, message };
  }
}
