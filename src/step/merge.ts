// The last phases of a step, which alone change the world.
import { NONE } from '../kernels/generated/layout.ts';
import { PHASE } from '../solvers/phases.ts';
import type { Engine } from './engine.ts';
import { chunksOf } from './grid.ts';

/** A solver's numbers ran away. Nothing of the step was committed. */
export class DivergenceError extends Error {
  /** The id of a ball that it happened to. */
  readonly ball: number;

  constructor(ball: number) {
    super(`The solver diverged at ball ${ball}.`);
    this.ball = ball;
  }
}

export function commit(engine: Engine): void {
  const { header } = engine;
  if (header.diverged !== NONE) throw new DivergenceError(engine.balls.idAt(header.diverged));
  engine.pool.run(PHASE.commitBalls, chunksOf(header.awakeCount));
  const { contacts, nextContacts } = header;
  header.contacts = nextContacts;
  header.nextContacts = contacts;
  engine.stopwatch.lap('merge');
}

/** Keeps the notes of the attempts that were committed, and adds those on how the step ended. */
export function survey(engine: Engine): void {
  const { header } = engine;
  if (engine.materials.reporting === 0 && engine.walls.sensors === 0 && engine.joints.count === 0) return;
  engine.kernel.dropVoidNotes();
  const kept = header.noteCount;
  do {
    header.noteCount = kept;
    engine.pool.run(PHASE.surveyBalls, chunksOf(header.awakeCount));
  } while (engine.scratch.growNotes());
  engine.stopwatch.lap('events');
}

export function sleepIslands(engine: Engine): void {
  const { kernel } = engine;
  if (kernel.tallyIslands() > 0) {
    engine.contacts.reserveStored(engine.header.drowsyContacts);
    kernel.sleepIslands();
    kernel.pruneAwake();
  }
  engine.stopwatch.lap('merge');
}
