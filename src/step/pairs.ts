// The first phases of a step: who can meet whom, and the islands that this makes.
import { PHASE } from '../solvers/phases.ts';
import type { Engine } from './engine.ts';
import { chunksOf } from './grid.ts';

/** A reach that proved too short becomes this many times the excursion; twice it, once a few rounds have not sufficed. */
const GROWTH = 1.25;
const PATIENT_ROUNDS = 4;

export function findPairs(engine: Engine): void {
  const { header, pool, scratch, stopwatch } = engine;
  scratch.reservePairs(2 * header.awakeCount + 256);
  do {
    engine.grid.build(header.awake, header.awakeCount);
    stopwatch.lap('grid');
    header.pairCount = 0;
    pool.run(PHASE.findPairs, chunksOf(header.awakeCount), 0, true);
    stopwatch.lap('pairs');
  } while (scratch.growPairs());
}

/** Adds the islands of `count` slots, listed at `slots`, and returns the index of the first. */
export function buildIslands(engine: Engine, slots: number, count: number): number {
  const first = engine.header.islandCount;
  engine.scratch.reserveRound(count);
  engine.kernel.groupIslands(slots, count);
  engine.stopwatch.lap('islands');
  return first;
}

/** Follows up on balls that went past their reach or pushed a sleeper. Returns whether `header.round` must be redone. */
export function planRedo(engine: Engine, round: number): boolean {
  const { header, kernel } = engine;
  if (header.escapeeCount === 0 && header.wakeRequestCount === 0) return false;
  kernel.extendReaches(round < PATIENT_ROUNDS ? GROWTH : 2);
  kernel.admitWoken();
  engine.lateGrid.build(header.late, header.lateCount);
  kernel.findStaleLists();
  while (!kernel.relist()) engine.scratch.growPairs();
  kernel.collectRound();
  kernel.joinRound();
  engine.stopwatch.lap('redo');
  return header.roundCount > 0;
}
