import type { Host } from '../host.ts';
import { browserChannel } from '../remote.ts';

export const browserHost: Host = {
  platform: {
    runtime: navigator.userAgent,
    cores: navigator.hardwareConcurrency || 1,
    sharedMemory: crossOriginIsolated,
    processor: null,
  },
  spawn: () => browserChannel(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })),
};
