import type { Schedule } from './cases.ts';

/** The least time between two reports of progress, in ms: each wakes another thread, which then competes for a core. */
const REPORT_INTERVAL = 250;

/** Runs a schedule and returns the ms of each timed step. `onProgress` gets the share done, between steps. */
export function timeSteps(step: () => unknown, schedule: Schedule, onProgress?: (share: number) => void): number[] {
  const total = schedule.warmup + schedule.steps;
  const times: number[] = [];
  let reported = performance.now();
  for (let done = 0; done < total; done++) {
    const start = performance.now();
    step();
    const end = performance.now();
    if (done >= schedule.warmup) times.push(end - start);
    if (onProgress && end - reported > REPORT_INTERVAL) {
      reported = end;
      onProgress((done + 1) / total);
    }
  }
  return times;
}
