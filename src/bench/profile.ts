// How well the threads shared one step.
import type { ProfileTask } from '../index.ts';
import { mean, sum } from './statistics.ts';

export interface Balance {
  /** The share of all threads' time in which they worked. */
  utilisation: number;
  /** How much longer the busiest thread spent in tasks than the average one; 0 is even. */
  imbalance: number;
  /** The share of the step's work done while no other thread worked: the fraction in Amdahl's law. */
  serialShare: number;
  /** The stretches in which no task ran. There the calling thread works alone. */
  gaps: { start: number; end: number }[];
}

/** `total` is the step's length in ms, as in `stats().timings`. */
export function balanceOf(tasks: readonly ProfileTask[], total: number, threads: number): Balance {
  const within = (time: number): number => Math.min(Math.max(time, 0), total);
  const busy = new Array<number>(threads).fill(0);
  const edges = [{ time: total, change: 0 }];
  for (const { thread, start, end } of tasks) {
    busy[thread] += within(end) - within(start);
    edges.push({ time: within(start), change: 1 }, { time: within(end), change: -1 });
  }
  edges.sort((a, b) => a.time - b.time);

  const gaps: Balance['gaps'] = [];
  let alone = 0;
  let running = 0;
  let last = 0;
  for (const { time, change } of edges) {
    if (running <= 1) alone += time - last;
    if (running === 0 && time > last) gaps.push({ start: last, end: time });
    running += change;
    last = time;
  }
  const work = sum(busy) + sum(gaps.map((gap) => gap.end - gap.start));
  return {
    utilisation: total > 0 ? work / (threads * total) : 0,
    imbalance: sum(busy) > 0 ? Math.max(...busy) / mean(busy) - 1 : 0,
    serialShare: work > 0 ? alone / work : 1,
    gaps,
  };
}
