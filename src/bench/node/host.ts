import { availableParallelism, cpus } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import type { Host } from '../host.ts';
import type { Channel } from '../remote.ts';

export const nodeHost: Host = {
  platform: {
    runtime: `Node ${process.versions.node}`,
    cores: availableParallelism(),
    sharedMemory: true,
    processor: cpus()[0]?.model.trim() ?? null,
  },
  spawn(): Channel {
    // scripts/bench.mjs bundles worker.ts to this name.
    const worker = new Worker(new URL('./worker.mjs', import.meta.url));
    return {
      endpoint: nodeEndpoint(worker as never),
      failed: new Promise<never>((_, reject) => {
        worker.on('error', reject);
        worker.on('exit', (code) => reject(new Error(`The worker ended with code ${code}.`)));
      }),
      terminate: () => void worker.terminate(),
    };
  },
};
