// Costs other than a step's time. These checks need Node, started with --expose-gc.
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { createSimulation, createWorld, type World } from '../../index.ts';
import { buildScene, CASES, type SceneName } from '../cases.ts';
import { formatFigure } from '../labels.ts';
import { mean, median } from '../statistics.ts';
import { timeSteps } from '../timing.ts';
import { type CheckOptions, type Figure, plain, ratio, scaled, using } from './check.ts';

const BALLS = 100_000;
const MEGABYTE = 1e6;
/** The size of the empty list of events that `step` returns. */
const EMPTY_ARRAY_BYTES = 32;

function collect(): void {
  (globalThis.gc as () => void)();
}

/** What the process holds, less the part of the JavaScript heap that is free. */
async function bytesHeld(): Promise<number> {
  collect();
  // Buffers are released after the collection, by another thread.
  await sleep(200);
  collect();
  const heap = getHeapStatistics();
  return process.memoryUsage.rss() - heap.total_physical_size + heap.used_heap_size;
}

/** Has the engine's code compiled and optimised, which takes memory and makes garbage only once. */
function warmUp(scene: SceneName, balls: number, steps: number, options: CheckOptions): Promise<void> {
  return using(plain(scene, scaled(balls, options)), (world) => {
    for (let step = 0; step < steps; step++) world.step();
  });
}

export async function* memory(options: CheckOptions): AsyncIterable<Figure> {
  const balls = scaled(BALLS, options);
  // Each world is kept to the end, so that none grows into the memory of the one before.
  const worlds: World[] = [];
  for (const scene of options.scenes) {
    // Enough balls for a large island, which has code of its own.
    await warmUp(scene, 3000, 300, options);
    const before = await bytesHeld();
    const world = await plain(scene, balls)();
    worlds.push(world);
    world.step(CASES[scene].warmup + CASES[scene].steps);
    const bytes = (await bytesHeld()) - before;
    const detail = `${formatFigure(bytes / MEGABYTE)} MB`;
    yield { label: scene, value: bytes / balls, unit: 'bytes', bound: 'at most', target: 1000, detail };
  }
  for (const world of worlds) world.dispose();
}

/** The median of the bytes that calls of `work` put on the JavaScript heap, with those of reading its size. */
function bytesPerCall(work: () => unknown, calls: number): number {
  collect();
  const sizes = new Float64Array(calls + 1);
  for (let call = 0; call <= calls; call++) {
    work();
    sizes[call] = getHeapStatistics().used_heap_size;
  }
  return median(Array.from({ length: calls }, (_, call) => sizes[call + 1] - sizes[call]));
}

export async function* garbage(options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of options.scenes) {
    await warmUp(scene, 300, 10_000, options);
    const { warmup, steps } = CASES[scene];
    const value = await using(plain(scene, scaled(BALLS, options)), (world) => {
      world.step(warmup);
      return bytesPerCall(() => world.step(), steps) - bytesPerCall(() => {}, steps);
    });
    const detail = `the list that step() returns takes ${EMPTY_ARRAY_BYTES}`;
    yield { label: scene, value, unit: 'bytes', bound: 'at most', target: EMPTY_ARRAY_BYTES, detail };
  }
}

/** The percentage of one core that all threads of the process use in the next `ms`. */
async function load(ms: number): Promise<number> {
  const start = performance.now();
  const before = process.cpuUsage();
  await sleep(ms);
  const { user, system } = process.cpuUsage(before);
  return (100 * (user + system)) / 1000 / (performance.now() - start);
}

export async function* paused(options: CheckOptions): AsyncIterable<Figure> {
  const [scene] = options.scenes;
  const sim = await createSimulation(buildScene(scene, scaled(BALLS, options)));
  sim.play();
  const playing = await load(1000);
  sim.pause();
  await sim.world.stats();
  // The median leaves out the collections that V8 makes as a thread falls idle.
  const loads: number[] = [];
  for (let spell = 0; spell < 5; spell++) loads.push(await load(500));
  sim.dispose();
  const detail = `of one core; ${formatFigure(playing)}% while it plays`;
  yield { label: scene, value: median(loads), unit: '%', bound: 'at most', target: 1, detail };
}

export async function* creation(options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of options.scenes) {
    const built = buildScene(scene, scaled(BALLS, options));
    const times: number[] = [];
    let stepMs = 0;
    for (let round = 0; round < options.rounds; round++) {
      collect();
      const start = performance.now();
      const world = await createWorld(built, { threads: 1 });
      times.push(performance.now() - start);
      if (round === 0) stepMs = mean(timeSteps(() => world.step(), CASES[scene]));
      world.dispose();
    }
    yield ratio(scene, [Math.min(...times), stepMs], 'at most', 20);
  }
}

export async function* million(options: CheckOptions): AsyncIterable<Figure> {
  const [scene] = options.scenes;
  const open = plain(scene, scaled(1_000_000, options), Math.min(options.cores, 8));
  const stepMs = mean(await using(open, (world) => timeSteps(() => world.step(), CASES[scene])));
  const value = (1024 * process.resourceUsage().maxRSS) / MEGABYTE;
  const detail = `with the scene's own objects; ${formatFigure(stepMs)} ms a step`;
  yield { label: scene, value, unit: 'MB', bound: 'at most', target: 2000, detail };
}
