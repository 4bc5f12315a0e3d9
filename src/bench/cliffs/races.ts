// The checks that are races, each entrant in a worker of its own.
import type { SceneName } from '../cases.ts';
import { formatPercent, plural } from '../labels.ts';
import type { EngineName } from '../plan.ts';
import { isTiming, type Result, type Timing } from '../race.ts';
import type { Runner } from '../runner.ts';
import { type CheckOptions, type Figure, ratio, scaled } from './check.ts';

const THREADS = [1, 2];

async function timings(
  runner: Runner,
  scene: SceneName,
  engines: EngineName[],
  options: CheckOptions,
): Promise<Timing[]> {
  const plan = { scenes: [scene], balls: [scaled(10_000, options)], threads: THREADS, engines, rounds: options.rounds };
  return (await runner.run('race', plan, () => {})).map((result: Result): Timing => {
    if (isTiming(result)) return result;
    throw new Error(result.error);
  });
}

function labelOf({ scene, threads }: Timing): string {
  return `${scene}, ${plural(threads, 'thread')}`;
}

/** What speed may not be bought with. */
function qualityOf({ scene, meanOverlap, maxOverlap, energyLeft, lostBalls }: Timing): Figure {
  const common = { bound: 'at most', detail: `${plural(lostBalls, 'ball')} lost` } as const;
  if (scene === 'gas') {
    return { ...common, label: 'gas, energy error', value: 1e9 * Math.abs(energyLeft - 1), unit: 'ppb', target: 1 };
  }
  const detail = `${formatPercent(maxOverlap)} at worst, ${common.detail}`;
  return { ...common, label: `${scene}, mean overlap`, value: 100 * meanOverlap, unit: '%', target: 1.5, detail };
}

export async function* box2d(node: Runner, options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of options.scenes) {
    const rows = await timings(node, scene, ['korokoro', 'box2d'], options);
    const theirs = rows.splice(THREADS.length);
    yield* rows.map((ours, index) => ratio(labelOf(ours), [theirs[index].meanMs, ours.meanMs], 'at least', 5));
    yield qualityOf(rows[0]);
  }
}

export async function* chromium(node: Runner, browser: Runner, options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of options.scenes) {
    const inBrowser = await timings(browser, scene, ['korokoro'], options);
    const inNode = await timings(node, scene, ['korokoro'], options);
    yield* inBrowser.map((row, index) => ratio(labelOf(row), [row.meanMs, inNode[index].meanMs], 'at most', 1.2));
  }
}
