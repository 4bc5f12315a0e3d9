// What the checks for cliffs have in common.
import { createWorld, type World } from '../../index.ts';
import { buildScene, type SceneName, type Schedule } from '../cases.ts';
import { formatFigure } from '../labels.ts';
import type { Finding } from '../report.ts';
import { fastestSteps, mean } from '../statistics.ts';
import { timeSteps } from '../timing.ts';

const COMPILING_MS = 300;

export interface CheckOptions {
  scenes: SceneName[];
  rounds: number;
  /** Multiplies every ball count. */
  scale: number;
  cores: number;
}

export type Figure = Omit<Finding, 'check' | 'met'>;

export type Check = (options: CheckOptions) => AsyncIterable<Figure>;

export type Opener = () => Promise<World>;

export function finding(check: string, figure: Figure): Finding {
  const met = figure.bound === 'at least' ? figure.value >= figure.target : figure.value <= figure.target;
  return { check, ...figure, met };
}

export function scaled(count: number, { scale }: CheckOptions): number {
  return Math.max(10, Math.round(count * scale));
}

/** The chosen scenes, of those that a check applies to. */
export function among(options: CheckOptions, ...scenes: SceneName[]): SceneName[] {
  return options.scenes.filter((scene) => scenes.includes(scene));
}

export function plain(scene: SceneName, balls: number, threads = 1): Opener {
  return () => createWorld(buildScene(scene, balls), { threads });
}

export async function using<Value>(open: Opener, use: (world: World) => Value): Promise<Value> {
  const world = await open();
  try {
    return use(world);
  } finally {
    world.dispose();
  }
}

/** The mean ms a step of each world, by the race's method: in turn, for some rounds, each step at its fastest. */
export async function timeInTurn(openers: Opener[], schedule: Schedule, rounds: number): Promise<number[]> {
  const times = openers.map((): number[][] => []);
  // Or the first world would pay alone for compiling the engine's code.
  await using(openers[0], (world) => {
    const end = performance.now() + COMPILING_MS;
    while (performance.now() < end) world.step();
  });
  for (let round = 0; round < rounds; round++) {
    for (const [index, open] of openers.entries()) {
      times[index].push(await using(open, (world) => timeSteps(() => world.step(), schedule)));
    }
  }
  return times.map((rounds) => mean(fastestSteps(rounds)));
}

export function ratio(
  label: string,
  [over, under]: number[],
  bound: Figure['bound'],
  target: number,
  unit = 'ms',
): Figure {
  const detail = `${formatFigure(over)} / ${formatFigure(under)} ${unit}`;
  return { label, value: over / under, unit: '×', bound, target, detail };
}
