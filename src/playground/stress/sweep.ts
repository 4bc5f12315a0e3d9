// The same run on each number of threads.
import type { RunOptions } from '../../bench/host.ts';
import { plural } from '../../bench/labels.ts';
import { browserChannel, connect } from '../../bench/remote.ts';
import { fastestSteps, mean } from '../../bench/statistics.ts';
import { limits } from '../../index.ts';
import type { Load } from './load.ts';

const ROUNDS = 2;

export interface LapOrder {
  load: Load;
  threads: number;
}

export interface Lap {
  times: number[];
  hash: string;
}

export interface SweepRow {
  threads: number;
  meanMs: number;
  /** One for each round. */
  hashes: string[];
}

/** Up to the number of cores, and beyond it: to twice as many, and to 8 at least. */
export function threadCounts(cores: number): number[] {
  const usual = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48].filter((threads) => threads < cores);
  const counts = [...usual, cores, 2 * cores, Math.max(8, 2 * cores)];
  return [...new Set(counts.map((threads) => Math.min(threads, limits.threads)))];
}

export function verdictOn(rows: SweepRow[]): { equal: boolean; text: string } {
  const [expected] = rows[0].hashes;
  const odd = rows.filter((row) => row.hashes.some((hash) => hash !== expected)).map((row) => row.threads);
  if (odd.length > 0) {
    return { equal: false, text: `The hashes differ. Unlike the first run: thread count ${odd.join(', ')}.` };
  }
  if (rows.length === 1) return { equal: true, text: 'Only one thread could run, so there is nothing to compare.' };
  return { equal: true, text: `All hashes are equal: the same bits on 1 to ${rows.at(-1)?.threads} threads.` };
}

export async function sweep(load: Load, counts: number[], options: RunOptions<SweepRow>): Promise<SweepRow[]> {
  const thread = new Worker(new URL('./sweep-worker.ts', import.meta.url), { type: 'module' });
  const worker = connect<LapOrder, Lap>(browserChannel(thread), options.signal);
  const laps = counts.map((): Lap[] => []);
  const rows: SweepRow[] = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, threads] of counts.entries()) {
        const label = `${plural(threads, 'thread')}, round ${round + 1} of ${ROUNDS}`;
        const report = (share: number): void =>
          options.onProgress?.({ label, share: (round + (index + share) / counts.length) / ROUNDS });
        report(0);
        laps[index].push(await worker.run({ load, threads }, report));
        const meanMs = mean(fastestSteps(laps[index].map((lap) => lap.times)));
        rows[index] = { threads, meanMs, hashes: laps[index].map((lap) => lap.hash) };
        options.onRows?.([...rows]);
      }
    }
    return rows;
  } finally {
    worker.close();
  }
}
