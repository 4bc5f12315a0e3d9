// The simulation worker: it owns the world, steps it by the clock, and answers the page.
import { expose } from 'comlink';
import { createHost } from '../src/simulation/host.ts';
import type { Notice } from '../src/simulation/protocol.ts';
import { offerLifeline } from '../src/threads/browser.ts';
import { nodeThreads } from '../src/threads/node.ts';
import { parentPort } from '../src/threads/spawn.ts';

export function run(): void {
  const port = parentPort();
  expose(createHost(port), port);
  if (!nodeThreads) offerLifeline();
  port.postMessage({ notice: 'ready' } satisfies Notice);
}
