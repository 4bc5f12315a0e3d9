// Between rounds: wakes the sleepers that were pushed, and grows the reach of balls that went past it.
import { MARK_LATE, MARK_RELISTED, NONE, SOLVER_EXACT, SOLVER_IMPULSE, SOLVER_NONE, TRAIT_ESCAPED } from './layout';
import { mark, unmark } from './marks';
import { wakeIsland } from './sleepers';
import { ballAt, greater, islandOf, lesser, linkAt, outcomeAt, seatOf, setWord, sweepAt, wordAt, world } from './state';
import { sweepListed } from './sweeps';
import { extendTrail } from './trails';

const GROWTH: f32 = 1.25;
const HASTY_GROWTH: f32 = 2;
/** The room around a trail, in radii. */
const MARGIN: f32 = 0.02;
const HASTY_MARGIN: f32 = 0.3;
/** A reach may always grow to this many radii at once. */
const FIRST_LEAP: f32 = 3;
/** A ball has nearly escaped if it went this share of its reach. */
const NEARLY: f32 = 0.7;

function noteChanged(slot: u32): void {
  setWord(world.changed, world.changedCount++, slot);
  if (mark(slot, MARK_LATE)) setWord(world.late, world.lateCount++, slot);
}

/** Wakes the sleepers that were pushed. */
function wakePushed(): void {
  for (let index: u32 = 0; index < world.wakeRequestCount; index++) wakeIsland(wordAt(world.wakeRequests, index));
  world.wakeRequestCount = 0;
  sweepListed(world.woken, world.woken + 4 * world.wokenCount, world.timeStep);
  for (let index: u32 = 0; index < world.wokenCount; index++) {
    const slot = wordAt(world.woken, index);
    seatOf(slot).island = NONE;
    noteChanged(slot);
  }
}

/** Returns whether the ball's sweep changed. */
function extendReach(slot: u32, patient: bool, leap: f32): bool {
  const link = linkAt(slot);
  const sweep = sweepAt(slot);
  const radius = <f32>ballAt(slot).radius;
  const excursion = outcomeAt(slot).excursion;
  const before = sweep.extent;
  const most = greater<f32>(leap * (before - radius), FIRST_LEAP * radius);
  const reach = lesser<f32>(excursion * (patient ? GROWTH : HASTY_GROWTH), most);
  sweep.extent = greater<f32>(before, radius + reach);
  if (islandOf(slot).solver === SOLVER_EXACT) {
    const margin = patient ? MARGIN * radius : lesser<f32>(HASTY_MARGIN * radius, excursion);
    return extendTrail(slot, margin) || sweep.extent > before;
  }
  link.reach = greater<f32>(link.reach, reach);
  return true;
}

/**
 * Acts on the solvers' requests. A sweep grows towards the excursion that left it, by a factor of at most `leap`: a ball
 * that flew far through balls it did not know of will probably hit the first of them. If `patient`, it has little spare.
 */
export function extendReaches(patient: bool, leap: f32): void {
  world.changedCount = 0;
  wakePushed();
  for (let index: u32 = 0; index < world.escapeeCount; index++) {
    const slot = wordAt(world.escapees, index);
    if (extendReach(slot, patient, leap)) noteChanged(slot);
  }
}

/**
 * New pairs change the order of an island's impulses, so each redo tips a few more of its balls past their reach.
 * Where one escaped in the last redo, this adds those that nearly did.
 */
export function addNearEscapees(): void {
  let count: u32 = 0;
  for (let index: u32 = 0; index < world.escapeeCount; index++) {
    const slot = wordAt(world.escapees, index);
    const island = islandOf(slot);
    if (island.solver === SOLVER_IMPULSE) island.traits |= TRAIT_ESCAPED;
    else setWord(world.escapees, count++, slot);
  }
  for (let index: u32 = 0; index < world.roundCount; index++) {
    const slot = wordAt(world.round, index);
    if (islandOf(slot).traits & TRAIT_ESCAPED && outcomeAt(slot).excursion > NEARLY * linkAt(slot).reach) {
      setWord(world.escapees, count++, slot);
    }
  }
  world.escapeeCount = count;
}

/** Keeps the escapees whose sweeps are still too small and have met nothing new. */
export function keepShortEscapees(): void {
  let kept: u32 = 0;
  for (let index: u32 = 0; index < world.escapeeCount; index++) {
    const slot = wordAt(world.escapees, index);
    const short = sweepAt(slot).extent < <f32>ballAt(slot).radius + outcomeAt(slot).excursion;
    if (short && islandOf(slot).solver !== SOLVER_NONE) setWord(world.escapees, kept++, slot);
  }
  world.escapeeCount = kept;
}

/** Forgets the last step's late balls and queue. */
export function clearLate(): void {
  while (world.lateCount > 0) unmark(wordAt(world.late, --world.lateCount), MARK_LATE);
  while (world.relistedCount > 0) unmark(wordAt(world.relisted, --world.relistedCount), MARK_RELISTED);
}
