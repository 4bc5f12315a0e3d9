// The simulation worker: it owns the world, steps it by the clock, and answers the page.
import { expose } from 'comlink';
import { createHost } from '../src/simulation/host.ts';
import type { Notice } from '../src/simulation/protocol.ts';
import { parentPort } from '../src/threads/spawn.ts';

const port = parentPort();
expose(createHost(port), port);
port.postMessage({ notice: 'ready' } satisfies Notice);
