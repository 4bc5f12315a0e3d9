import { findCapacities } from './capacity.ts';
import type { Host, Platform, Progress } from './host.ts';
import type { Plan } from './plan.ts';
import { type Result, race } from './race.ts';

export type Mode = 'race' | 'capacity';

/** What the command needs of Node or of a headless browser. */
export interface Runner {
  platform: Platform;
  run(mode: Mode, plan: Plan, onProgress: (progress: Progress) => void): Promise<Result[]>;
}

/** Opens headless Chromium for the length of `use`. */
export type WithBrowser = <Value>(use: (runner: Runner) => Promise<Value>) => Promise<Value>;

export function runnerOn(host: Host): Runner {
  return {
    platform: host.platform,
    run: (mode, plan, onProgress) => (mode === 'race' ? race : findCapacities)(host, plan, { onProgress }),
  };
}
