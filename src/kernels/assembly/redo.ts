// Between rounds: wakes the sleepers that were pushed, grows the reach of balls that went past it, and finds the
// islands whose pairs have changed by that. Those are solved again, from the step's start.
import {
  HEADER,
  Header,
  MARK_LATE,
  MARK_REDONE,
  MARK_RELISTED,
  NONE,
  SOLVER_EXACT,
  SOLVER_IMPULSE,
  SOLVER_NONE,
  TRAIT_ESCAPED,
  VISITORS,
} from './layout';
import { gatherNearby } from './nearby';
import { beginListing, relistPairs, searchBothGrids, searchForPartners } from './pairs';
import { wakeIsland } from './sleepers';
import {
  ballAt,
  candidateList,
  claim,
  greater,
  islandOf,
  lesser,
  linkAt,
  memberOf,
  outcomeAt,
  partnerOf,
  seatOf,
  setWord,
  sweepAt,
  wordAt,
  world,
} from './state';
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

/** Sets a mark, and returns whether it was clear. */
function mark(slot: u32, bit: u8): bool {
  const marks = load<u8>(world.marks + slot);
  store<u8>(world.marks + slot, marks | bit);
  return (marks & bit) === 0;
}

function unmark(slot: u32, bit: u8): void {
  store<u8>(world.marks + slot, load<u8>(world.marks + slot) & ~bit);
}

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
  world.relistedCount = 0;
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

function queueForRelisting(slot: u32): void {
  if (atomic.or<u8>(world.marks + slot, MARK_RELISTED) & MARK_RELISTED) return;
  setWord(world.relisted, claim(HEADER + offsetof<Header>('relistedCount'), 1), slot);
}

function isNewPair(lower: u32, higher: u32): bool {
  const link = linkAt(lower);
  for (let index: u32 = 0; index < link.ballPairs; index++) if (partnerOf(link, index) === higher) return false;
  return true;
}

/** A phase: queues the balls whose lists of pairs may have changed. Their order decides nothing. */
export function findStaleLists(task: u32): u32 {
  beginListing(0, 0);
  for (let index = task * VISITORS; index < min<u32>(world.changedCount, (task + 1) * VISITORS); index++) {
    const slot = wordAt(world.changed, index);
    const woke = seatOf(slot).island === NONE;
    if (woke || gatherNearby(slot) > 0) queueForRelisting(slot);
    const count = woke ? searchBothGrids(slot, -1) : searchForPartners(slot, -1);
    for (let candidate: u32 = 0; candidate < count; candidate++) {
      const other = wordAt(candidateList(), candidate);
      const lower = min<u32>(slot, other);
      if (woke) queueForRelisting(other);
      else if (other !== slot && isNewPair(lower, max<u32>(slot, other))) queueForRelisting(lower);
    }
  }
  return 0;
}

function redoIslandOf(slot: u32): void {
  if (!mark(slot, MARK_REDONE) || seatOf(slot).island === NONE) return;
  const island = islandOf(slot);
  island.solver = SOLVER_NONE;
  for (let index: u32 = 0; index < island.count; index++) mark(memberOf(island, index), MARK_REDONE);
}

/** Lists the pairs of the queued balls again. Returns 0 if it ran out of room; a second call then goes on. */
export function relist(): u32 {
  beginListing(0, 0);
  for (; world.relistedCount > 0; world.relistedCount--) {
    const slot = wordAt(world.relisted, world.relistedCount - 1);
    const link = linkAt(slot);
    const pairStart = link.pairStart;
    const ballPairs = link.ballPairs;
    const fixedPairs = link.fixedPairs;
    if (!relistPairs(slot)) return 0;
    unmark(slot, MARK_RELISTED);
    // Awake partners are only ever gained, so their number tells whether they changed.
    if (
      seatOf(slot).island !== NONE &&
      link.ballPairs === ballPairs &&
      link.fixedPairs === fixedPairs &&
      !fixedPartnersDiffer(slot, pairStart)
    ) {
      link.pairStart = pairStart;
      continue;
    }
    redoIslandOf(slot);
    for (let index: u32 = 0; index < link.ballPairs; index++) redoIslandOf(partnerOf(link, index));
  }
  return 1;
}

/** Whether a ball's fixed partners differ from those in its old list, which is as long. */
function fixedPartnersDiffer(slot: u32, oldStart: u32): bool {
  const link = linkAt(slot);
  for (let index = link.ballPairs; index < link.ballPairs + link.fixedPairs; index++) {
    if (partnerOf(link, index) !== wordAt(world.pairs, oldStart + index)) return true;
  }
  return false;
}

/** Makes the next round of the balls that are marked for it. */
export function collectRound(): void {
  let count: u32 = 0;
  for (let first: u32 = 0; first < world.slotCount; first += 16) {
    // The mark moves to each byte's top bit.
    let marked = i8x16.bitmask(i16x8.shl(v128.load(world.marks + first), 7 - ctz<i32>(MARK_REDONE)));
    for (; marked !== 0; marked &= marked - 1) {
      const slot = first + ctz<u32>(marked);
      setWord(world.round, count++, slot);
      unmark(slot, MARK_REDONE);
    }
  }
  world.roundCount = count;
}

export function clearLate(): void {
  for (let index: u32 = 0; index < world.lateCount; index++) unmark(wordAt(world.late, index), MARK_LATE);
  world.lateCount = 0;
}
