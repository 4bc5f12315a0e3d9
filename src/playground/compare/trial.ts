// One method on one setup, without a page: the tests and the table of methods both use it.
import { createWorld } from '../../index.ts';
import { jointIndex, type Measures, measure } from './measure.ts';
import { type Method, sceneFor } from './methods.ts';
import type { Setup } from './setups.ts';

export interface Sample extends Measures {
  broken: number;
  milliseconds: number;
}

/** The measures at the start and after each step, on one thread. */
export async function runTrial(setup: Setup, method: Method, steps: number): Promise<Sample[]> {
  const world = await createWorld(sceneFor(setup, method), { threads: 1 });
  const broken = new Set<number>();
  const sample = (): Sample => {
    const { kineticEnergy, timings } = world.stats();
    const measures = measure(setup, world.readBalls(), kineticEnergy, broken);
    return { ...measures, broken: broken.size, milliseconds: timings.total };
  };
  try {
    const samples = [sample()];
    for (let step = 0; step < steps; step++) {
      for (const event of world.step()) if (event.type === 'break') broken.add(jointIndex(setup.scene, event.joint));
      samples.push(sample());
    }
    return samples;
  } finally {
    world.dispose();
  }
}
