// Finds the pairs of calm balls without a search. A home's list holds every ball whose own home is near enough, so
// while both stay at home the list only needs the usual test. The pairs are the same as a search would give.
//
// The test reads copies of the sweeps, in the order of the homes' entries. So neighbours lie near each other in memory
// however well the balls are mixed, and so do their pairs and contacts.
import { blockEnd, blockNext, endBlock, fillBlockTo, makeRoom } from './blocks';
import { fetchLinks } from './fetch';
import { joinHigher, joinJointed, joinPartners } from './islands';
import {
  CHUNK,
  Grid,
  HEADER,
  Header,
  HomeList,
  MARK_LATE,
  NONE,
  PARTNER_SLEEPER,
  STALE_ALWAYS,
  STALE_VISITED,
  SWEEP_TRAVELS,
  Sweep,
  TRAIT_JOINTED,
  VISITORS,
} from './layout';
import { beginListing, listFixed, relistPairs, searchForPartners } from './pairs';
import { append } from './search';
import { candidateList, claim, element, homeAt, linkAt, setWord, sweepAt, wordAt, world } from './state';
import { squaredWayHome, sweepChunk, twoSweepsMeet } from './sweeps';
import { add, all, evens, highHalves, odds } from './vectors';

const EXTENT: usize = offsetof<Sweep>('extent');
/** A copy has its ball's slot above this many bits of `flags`. */
const FLAG_BITS: u32 = 3;

/** The copies take the place of the outcomes, which come later in a step. */
// @inline
function copyAt(entry: u32): Sweep {
  return element<Sweep>(world.outcomes, entry);
}

// @inline
function listAt(entry: u32): HomeList {
  return element<HomeList>(world.homeLists, entry);
}

/** A phase, after a search `FOR_HOMES`: keeps the pairs of a chunk of the entries. */
export function keepHomeLists(chunk: u32): u32 {
  for (let entry = chunk * CHUNK; entry < min<u32>(world.awakeCount, (chunk + 1) * CHUNK); entry++) {
    const link = linkAt(wordAt(changetype<Grid>(world.grid).entrySlot, entry));
    const list = listAt(entry);
    list.start = link.pairStart;
    list.ballPairs = <u16>link.ballPairs;
    list.fixedPairs = <u8>link.fixedPairs;
    list.stale = link.ballPairs > 0xffff || link.fixedPairs > 0xff ? STALE_ALWAYS : 0;
    for (let pair = link.pairStart; pair < link.pairStart + link.ballPairs + link.fixedPairs; pair++) {
      const partner = wordAt(world.pairs, pair);
      setWord(world.neighbours, pair, partner < PARTNER_SLEEPER ? homeAt(partner).entry : partner);
    }
  }
  return 0;
}

// @inline
function isAtHome(slot: u32): bool {
  const sweep = sweepAt(slot);
  const home = homeAt(slot);
  const room = <f64>(home.extent - sweep.extent);
  return !(sweep.flags & SWEEP_TRAVELS) && room > 0 && squaredWayHome(sweep, home) < room * room;
}

/** A phase: makes and copies the sweeps of a chunk, and lists the balls that are away as late. */
export function checkHomes(chunk: u32): u32 {
  const away = candidateList();
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  let count: u32 = 0;
  sweepChunk(chunk, world.timeStep);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.awake, index);
    const home = homeAt(slot);
    if (slot >= world.homedSlots) {
      home.extent = -1;
      home.entry = index;
    }
    const sweep = changetype<usize>(sweepAt(slot));
    const copy = changetype<usize>(copyAt(home.entry));
    v128.store(copy, v128.load(sweep));
    v128.store(copy, v128.or(v128.load(sweep, 16), i32x4(0, 0, 0, slot << FLAG_BITS)), 16);
    if (isAtHome(slot)) continue;
    setWord(away, count++, slot);
    store<u8>(world.marks + slot, MARK_LATE);
  }
  memory.copy(world.late + 4 * claim(HEADER + offsetof<Header>('lateCount'), count), away, 4 * count);
  return 0;
}

/** A phase: marks the balls that are away, and the lower balls that they meet, whose lists may lack them. */
export function visitHomes(task: u32): u32 {
  const end = min<u32>(world.lateCount, (task + 1) * VISITORS);
  for (let index = task * VISITORS; index < end; index++) {
    const slot = wordAt(world.late, index);
    const count = searchForPartners(slot, -1, NONE);
    listAt(homeAt(slot).entry).stale |= STALE_VISITED;
    for (let candidate: u32 = 0; candidate < count; candidate++) {
      const other = wordAt(candidateList(), candidate);
      if (other < slot) listAt(homeAt(other).entry).stale |= STALE_VISITED;
    }
  }
  return 0;
}

/** The end of the pairs that `siftHomes` left in the candidate list to be joined. Their owners lie a list further on. */
let joinsEnd: usize = 0;

/** The extents and flags of two copies. */
// @inline
function tailsOf(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first, EXTENT), 1, EXTENT);
}

/**
 * Lists the ball pairs of the entries from `first` on, and leaves room for their fixed ones, until `end` or the block's
 * end. Returns where it stopped. No flag of a sweep matters: a home lists no ball that a filter keeps out, and a ball
 * that travels has visited all that it meets.
 */
function siftHomes(first: u32, end: u32): u32 {
  const copies = world.outcomes;
  const toOwners = 4 * world.candidateRoom;
  let joins = candidateList();
  let pair = blockNext;
  let entry = first;
  for (; entry < end; entry++) {
    const list = listAt(entry);
    if (list.stale) continue;
    let left: i32 = list.ballPairs;
    if (pair + left + list.fixedPairs + 4 > blockEnd) break;
    const own = element<Sweep>(copies, entry);
    const slot = own.flags >> FLAG_BITS;
    const start = pair;
    let from = world.neighbours + 4 * list.start;
    do {
      const entries = v128.and(v128.load(from), i32x4.gt_s(i32x4.splat(left), i32x4(0, 1, 2, 3)));
      const others = i32x4.add(i32x4.splat(<i32>copies), i32x4.shl(entries, ctz<i32>(<i32>offsetof<Sweep>())));
      const a = i32x4.extract_lane(others, 0);
      const b = i32x4.extract_lane(others, 1);
      const c = i32x4.extract_lane(others, 2);
      const d = i32x4.extract_lane(others, 3);
      const low = tailsOf(a, b);
      const high = tailsOf(c, d);
      const distances = add(all(own.extent), evens(low, high));
      const slots = i32x4.shr_u(odds(low, high), FLAG_BITS);
      const meet = twoSweepsMeet(own, a, b, distances) + 4 * twoSweepsMeet(own, c, d, highHalves(distances, distances));
      const choice = meet & ((1 << min<i32>(left, 4)) - 1);
      v128.store(joins + toOwners, i32x4.splat(slot));
      append(world.pairs + 4 * pair, slots, choice);
      joins = append(joins, slots, choice);
      pair += popcnt<u32>(choice);
      from += 16;
      left -= 4;
    } while (left > 0);
    const link = linkAt(slot);
    link.pairStart = start;
    link.ballPairs = pair - start;
    pair += list.fixedPairs;
  }
  fillBlockTo(pair);
  joinsEnd = joins;
  return entry;
}

function joinSifted(): void {
  const toOwners = 4 * world.candidateRoom;
  for (let next = candidateList(); next < joinsEnd; next += 4) joinHigher(load<u32>(next + toOwners), load<u32>(next));
}

function listAtHome(first: u32, end: u32): void {
  for (let entry = first; ; ) {
    entry = siftHomes(entry, end);
    joinSifted();
    if (entry === end) break;
    if (!makeRoom(listAt(entry).ballPairs + listAt(entry).fixedPairs + 4)) return;
  }
  for (let entry = first; entry < end; entry++) {
    const list = listAt(entry);
    const slot = copyAt(entry).flags >> FLAG_BITS;
    if (list.stale) {
      list.stale &= ~STALE_VISITED;
      if (relistPairs(slot)) joinPartners(slot);
      continue;
    }
    if (list.fixedPairs) {
      listFixed(slot, copyAt(entry), world.neighbours + 4 * (list.start + list.ballPairs), list.fixedPairs);
    }
    if (world.joints && linkAt(slot).traits & TRAIT_JOINTED) joinJointed(slot);
  }
}

/** A phase: lists the pairs of a chunk of the entries, and joins their islands. */
export function findPairsAtHome(chunk: u32): u32 {
  const first = chunk * CHUNK;
  const end = min<u32>(world.awakeCount, first + CHUNK);
  beginListing(first, end);
  fetchLinks(first, end);
  listAtHome(first, end);
  endBlock();
  return 0;
}
