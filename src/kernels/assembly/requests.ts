// What a solver asks of the step besides its outcomes.
import { HEADER, Header } from './layout';
import { claim, setWord, world } from './state';

/** The `excursion` in a ball's outcome is further than its pairs allow for. */
export function noteEscape(slot: u32): void {
  setWord(world.escapees, claim(HEADER + offsetof<Header>('escapeeCount'), 1), slot);
}

/** A sleeper was pushed. */
export function requestWake(slot: u32): void {
  setWord(world.wakeRequests, claim(HEADER + offsetof<Header>('wakeRequestCount'), 1), slot);
}

/** Whether a sum of results is infinite or not a number. */
// @inline
export function ranAway(sum: f64): bool {
  return !(abs(sum) < Infinity);
}

/** A ball's result is not a number. */
export function noteDivergence(slot: u32): void {
  const address = HEADER + offsetof<Header>('diverged');
  for (let seen = world.diverged; ~slot > seen; ) seen = atomic.cmpxchg<u32>(address, seen, ~slot);
}
