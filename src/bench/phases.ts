// Where the time of Korokoro's step goes.
import { createWorld } from '../index.ts';
import { buildScene, CASES, type SceneName } from './cases.ts';
import { fastestSteps, mean } from './statistics.ts';

export interface PhaseTimes {
  scene: SceneName;
  balls: number;
  threads: number;
  /** The mean ms a step of each phase in `stats().timings`. */
  phases: Record<string, number>;
}

async function runRound({ scene, balls, threads }: Omit<PhaseTimes, 'phases'>): Promise<PhaseTimes['phases'][]> {
  const world = await createWorld(buildScene(scene, balls), { threads });
  try {
    world.step(CASES[scene].warmup);
    return Array.from({ length: CASES[scene].steps }, () => {
      world.step();
      return world.stats().timings.phases;
    });
  } finally {
    world.dispose();
  }
}

/** Each phase of each step counts at its fastest round. */
export async function timePhases(run: Omit<PhaseTimes, 'phases'>, rounds: number): Promise<PhaseTimes> {
  const all: PhaseTimes['phases'][][] = [];
  for (let round = 0; round < rounds; round++) all.push(await runRound(run));
  const meanOf = (name: string): number => mean(fastestSteps(all.map((steps) => steps.map((step) => step[name]))));
  return { ...run, phases: Object.fromEntries(Object.keys(all[0][0]).map((name) => [name, meanOf(name)])) };
}
