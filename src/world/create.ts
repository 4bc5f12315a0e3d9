import { loadKernels } from './kernels.ts';
import type { Recording, ReplayStatus, Scene, World, WorldOptions } from './types.ts';
import { openWorld, threadsFor } from './world.ts';

/** A world that you step yourself: in Node, in a worker, or single-threaded anywhere. */
export async function createWorld(scene?: Scene, options?: WorldOptions): Promise<World> {
  return openWorld(loadKernels(threadsFor(options) > 1), scene, options);
}

/** Plays a recording in a world of its own, to its end or to the first step that differs. */
export async function replay(recording: Recording, options?: WorldOptions): Promise<ReplayStatus> {
  const world = await createWorld({}, options);
  try {
    world.startReplay(recording);
    for (;;) {
      const status = world.replayStatus() as ReplayStatus;
      if (status.done || status.firstDifference !== null) return status;
      world.step();
    }
  } finally {
    world.dispose();
  }
}
