import { NONE } from '../kernels/generated/layout.ts';
import type { Engine } from './engine.ts';
import { commit, sleepIslands, survey } from './merge.ts';
import { buildIslands, findPairs, planRedo } from './pairs.ts';
import { solveIslands } from './solve.ts';

/**
 * Advances the balls by one step, and returns the number of bounces in it. The caller then reads the notes and
 * advances the moving walls. If it throws, no ball has moved.
 */
export function step(engine: Engine): number {
  begin(engine);
  findPairs(engine);
  solveInRounds(engine);
  commit(engine);
  survey(engine);
  sleepIslands(engine);
  return engine.header.impacts;
}

function begin(engine: Engine): void {
  const { header, kernel } = engine;
  engine.pool.check();
  engine.pool.board.clearLog();
  engine.stopwatch.start();
  engine.settle();
  engine.space.invalidate();
  kernel.wakeByMovingWalls();
  kernel.admitWoken();
  header.islandCount = header.memberCount = header.noteCount = 0;
  header.diverged = NONE;
  engine.stopwatch.lap('edits');
}

function solveInRounds(engine: Engine): void {
  const { header } = engine;
  try {
    solveIslands(engine, buildIslands(engine, header.awake, header.awakeCount));
    for (let round = 0; planRedo(engine, round); round++) {
      solveIslands(engine, buildIslands(engine, header.round, header.roundCount));
    }
  } catch (error) {
    engine.heap.u8.fill(0, header.marks, header.marks + header.slotCount);
    throw error;
  } finally {
    engine.kernel.clearLate();
  }
}
