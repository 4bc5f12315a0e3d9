// The package's one worker script, which is either kind of worker.
import { RELEASE } from '../src/threads/release.ts';
import { identity, useWorkerFile } from '../src/threads/spawn.ts';
import { run as runHelper } from './helper.ts';
import { run as runSimulation } from './simulation.ts';

export function run(): void {
  const { name, url } = identity();
  if (!name.includes(RELEASE))
    throw new Error(`${url} is from another release of Korokoro. Copy korokoro/worker.js again`);
  useWorkerFile(url);
  if (name.includes('helper')) runHelper();
  else runSimulation();
}
