import { compileKernels } from '../kernels/compile.ts';
import { canShareMemory, spawn, type Thread } from '../threads/spawn.ts';
import { invalid, show } from '../world/check.ts';
import { KorokoroError } from '../world/errors.ts';
import type { Scene } from '../world/types.ts';
import { aborted, connect } from './handle.ts';
import { notData } from './link.ts';
import type { Simulation, SimulationOptions } from './types.ts';

/** Starts a world in workers, paused. The calling thread runs no physics. */
export async function createSimulation(scene?: Scene, options: SimulationOptions = {}): Promise<Simulation> {
  const { threads, signal } = checkOptions(options);
  const copy = copyScene(scene);
  const [kernels, { source }] = await Promise.all([compileKernels(canShareMemory()), import('./generated/worker.ts')]);
  if (signal?.aborted) throw aborted(signal);
  return connect(startWorker(source), { kernels, scene: copy, threads }, signal);
}

/** The value of `threads` is checked by the world that uses it. */
function checkOptions(options: SimulationOptions): SimulationOptions {
  if (typeof options !== 'object' || options === null)
    throw invalid(`options must be an object, but is ${show(options)}.`);
  const { threads, signal, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw invalid(`options.${unknown} is not a known field. The fields are threads, signal.`);
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw invalid(`options.signal must be an AbortSignal, but is ${show(signal)}.`);
  }
  return { threads, signal };
}

/** The caller may change the scene while the worker starts. The worker checks the copy. */
function copyScene(scene: Scene | undefined): Scene | undefined {
  try {
    return structuredClone(scene);
  } catch (error) {
    throw notData('The scene', error);
  }
}

function startWorker(source: string): Thread {
  try {
    return spawn(source, 'korokoro simulation');
  } catch (error) {
    throw new KorokoroError('worker-failed', `The simulation worker could not start: ${error}`, { cause: error });
  }
}
