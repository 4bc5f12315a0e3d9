// Between rounds: finds the islands whose pairs have changed with the reaches. Those are solved again, from the step's start.
import {
  HEADER,
  Header,
  MARK_REDONE,
  MARK_RELISTED,
  NONE,
  PARTNER_SLEEPER,
  SOLVER_NONE,
  TRAIT_HOT,
  VISITORS,
} from './layout';
import { mark, unmark } from './marks';
import { mayGoUnlisted } from './near-misses';
import { gatherNearby } from './nearby';
import { beginListing, relistPairs, searchBothGrids, searchForPartners } from './pairs';
import {
  candidateList,
  claim,
  findPair,
  islandOf,
  linkAt,
  memberOf,
  partnerOf,
  seatOf,
  setWord,
  wordAt,
  world,
} from './state';

export function queueForRelisting(slot: u32): void {
  if (atomic.or<u8>(world.marks + slot, MARK_RELISTED) & MARK_RELISTED) return;
  setWord(world.relisted, claim(HEADER + offsetof<Header>('relistedCount'), 1), slot);
}

/** A phase: queues the balls whose lists of pairs may have changed. Their order decides nothing. */
export function findStaleLists(task: u32): u32 {
  beginListing(0, 0);
  for (let index = task * VISITORS; index < min<u32>(world.changedCount, (task + 1) * VISITORS); index++) {
    const slot = wordAt(world.changed, index);
    const woke = seatOf(slot).island === NONE;
    if (woke || gatherNearby(slot) > 0) queueForRelisting(slot);
    // A throng has found the pairs within it.
    const own = !woke && islandOf(slot).traits & TRAIT_HOT ? seatOf(slot).island : NONE;
    const count = woke ? searchBothGrids(slot, -1) : searchForPartners(slot, -1, own);
    for (let candidate: u32 = 0; candidate < count; candidate++) {
      const other = wordAt(candidateList(), candidate);
      const lower = min<u32>(slot, other);
      if (woke) queueForRelisting(other);
      else if (other !== slot && findPair(linkAt(lower), max<u32>(slot, other)) === NONE) queueForRelisting(lower);
    }
  }
  return 0;
}

export function redoIslandOf(slot: u32): void {
  if (!mark(slot, MARK_REDONE) || seatOf(slot).island === NONE) return;
  const island = islandOf(slot);
  island.solver = SOLVER_NONE;
  for (let index: u32 = 0; index < island.count; index++) mark(memberOf(island, index), MARK_REDONE);
}

// What a ball's new list of pairs comes to.
const SAME: u32 = 0;
/** It has pairs that may go unlisted for now. */
const WAITING: u32 = 1;
const CHANGED: u32 = 2;

/** The old list lies from `start` up to `end`. It may have more, which a throng found, but a sleeper is missed if it woke. */
function compareLists(slot: u32, start: u32, end: u32): u32 {
  const link = linkAt(slot);
  let verdict = seatOf(slot).island === NONE ? CHANGED : SAME;
  for (let index: u32 = 0, old = start; verdict !== CHANGED; index++) {
    const partner = index < link.ballPairs + link.fixedPairs ? partnerOf(link, index) : NONE;
    for (; old < end && wordAt(world.pairs, old) < partner; old++) {
      if (wordAt(world.pairs, old) & PARTNER_SLEEPER) return CHANGED;
    }
    if (partner === NONE) break;
    if (old < end && wordAt(world.pairs, old) === partner) old++;
    else verdict = mayGoUnlisted(slot, partner) ? WAITING : CHANGED;
  }
  return verdict;
}

/**
 * Lists the pairs of the queued balls again. A ball whose outcome may stand keeps its old list, and stays in the queue,
 * since a later round may change the paths. Returns 0 if it ran out of room; call it again.
 */
export function relist(): u32 {
  beginListing(0, 0);
  for (let index = world.relistedCount; index-- > 0; ) {
    const slot = wordAt(world.relisted, index);
    const link = linkAt(slot);
    const start = link.pairStart;
    const ballPairs = link.ballPairs;
    const fixedPairs = link.fixedPairs;
    if (!relistPairs(slot)) return 0;
    const verdict = compareLists(slot, start, start + ballPairs + fixedPairs);
    if (verdict === CHANGED) {
      redoIslandOf(slot);
      for (let pair: u32 = 0; pair < link.ballPairs; pair++) redoIslandOf(partnerOf(link, pair));
    } else {
      link.pairStart = start;
      link.ballPairs = ballPairs;
      link.fixedPairs = fixedPairs;
      if (verdict === WAITING) continue;
    }
    unmark(slot, MARK_RELISTED);
    setWord(world.relisted, index, wordAt(world.relisted, --world.relistedCount));
  }
  return 1;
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
