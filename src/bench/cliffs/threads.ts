import { limits, type World } from '../../index.ts';
import { CASES, type SceneName } from '../cases.ts';
import { formatFigure } from '../labels.ts';
import { balanceOf } from '../profile.ts';
import { median } from '../statistics.ts';
import { among, type CheckOptions, type Figure, plain, ratio, scaled, timeInTurn, using } from './check.ts';

const BALLS = 50_000;
const SPEEDUPS: Record<SceneName, number> = { pile: 1.6, pour: 1.6, bins: 1.7, gas: 1.4 };

function timeThreads(scene: SceneName, counts: number[], options: CheckOptions): Promise<number[]> {
  const openers = counts.map((threads) => plain(scene, scaled(BALLS, options), threads));
  return timeInTurn(openers, CASES[scene], options.rounds);
}

export async function* speedup(options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of options.scenes) {
    yield ratio(scene, await timeThreads(scene, [1, 2], options), 'at least', SPEEDUPS[scene]);
  }
}

export async function* oversubscribed(options: CheckOptions): AsyncIterable<Figure> {
  const counts = [4 * options.cores, options.cores].map((threads) => Math.min(threads, limits.threads));
  for (const scene of options.scenes) {
    yield ratio(`${scene}, ${counts.join(' / ')} threads`, await timeThreads(scene, counts, options), 'at most', 1.5);
  }
}

function serialFigure(world: World, scene: SceneName): Figure {
  world.step(CASES[scene].warmup);
  const steps = Array.from({ length: CASES[scene].steps }, () => {
    // Reading a step lets the helpers fall asleep. One more step has them as they are in a run of steps.
    world.step(2);
    const { timings, threads } = world.stats();
    const { serialShare, gaps } = balanceOf(world.profile(), timings.total, threads);
    return { serialShare, total: timings.total, between: gaps.reduce((ms, gap) => ms + gap.end - gap.start, 0) };
  });
  const typical = (field: keyof (typeof steps)[number]): number => median(steps.map((step) => step[field]));
  const detail = `${formatFigure(typical('between'))} of ${formatFigure(typical('total'))} ms outside any task, on 2 threads`;
  return { label: scene, value: 100 * typical('serialShare'), unit: '%', bound: 'at most', target: 10, detail };
}

export async function* serial(options: CheckOptions): AsyncIterable<Figure> {
  for (const scene of among(options, 'pile', 'bins')) {
    yield await using(plain(scene, scaled(BALLS, options), 2), (world) => serialFigure(world, scene));
  }
}
