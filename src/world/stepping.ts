import { DivergenceError } from '../engine/merge.ts';
import { step } from '../engine/step.ts';
import { applyCommands } from './edits/apply.ts';
import { emit, reserveEmitted } from './edits/emitters.ts';
import { KorokoroError } from './errors.ts';
import type { Batch } from './queue.ts';
import { collectEvents } from './reading/events.ts';
import { kindOf, type State } from './state.ts';

export function enqueue(state: State, batch: Batch): void {
  if (batch.step <= state.step) {
    throw new KorokoroError(
      'past-step',
      `options.step is ${batch.step}, but the next step to run is ${state.step + 1}.`,
    );
  }
  state.queue.add(batch);
}

/** Whoever queued the commands is no longer there to catch an error, so a refusal becomes an event. */
function applyDue(state: State): void {
  for (const { step, commands, require } of state.queue.take(state.step + 1)) {
    try {
      applyCommands(state, commands, 'commands', require);
    } catch (error) {
      if (!(error instanceof KorokoroError)) throw error;
      state.events.push({
        type: 'refused',
        step,
        a: 0,
        b: 0,
        tagA: 0,
        tagB: 0,
        code: error.code,
        message: error.message,
      });
    }
  }
}

function stepEngine(state: State): number {
  try {
    return step(state.engine);
  } catch (cause) {
    if (!(cause instanceof DivergenceError)) throw cause;
    const what = `The solver diverged in step ${state.step + 1}: the speed of ${kindOf(state, cause.ball)} ${cause.ball} ran away.`;
    throw new KorokoroError('diverged', `${what} Use more substeps, gentler forces or another solver.`, { cause });
  }
}

export function advance(state: State): void {
  if (state.queue.has(state.step + 1)) applyDue(state);
  if (state.emitters.size > 0) reserveEmitted(state);
  state.impacts += stepEngine(state);

  state.substeps = state.engine.header.substepsTaken;
  state.cappedIslands = state.engine.header.cappedIslands;
  if (state.cappedIslands > 0) state.cappedSteps++;
  state.step++;
  collectEvents(state);
  state.walls.advance(state.settings);
  if (state.emitters.size > 0) emit(state);
}
