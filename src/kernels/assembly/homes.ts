// Finds the pairs of calm balls without a search. A home's list holds every ball whose own home is near enough, so
// while both stay at home the list only needs the usual test. The pairs are the same as a search would give.
import { blockEnd, blockNext, endBlock, fillBlockTo, makeRoom } from './blocks';
import { fetchHomes, MOST_CACHED } from './fetch';
import { joinHigher, joinJointed, joinPartners } from './islands';
import {
  CHUNK,
  Grid,
  HEADER,
  Header,
  MARK_LATE,
  NONE,
  STALE_VISITED,
  SWEEP_TRAVELS,
  Sweep,
  TRAIT_JOINTED,
  VISITORS,
} from './layout';
import { beginListing, listFixed, relistPairs, searchForPartners } from './pairs';
import { append } from './search';
import { candidateList, claim, clamp, element, homeAt, linkAt, setWord, sweepAt, wordAt, world } from './state';
import { squaredWayHome, sweepChunk, twoSweepsMeet } from './sweeps';

// @inline
function isAtHome(slot: u32): bool {
  const sweep = sweepAt(slot);
  const home = homeAt(slot);
  const room = <f64>(home.extent - sweep.extent);
  return (
    slot < world.homedSlots && !(sweep.flags & SWEEP_TRAVELS) && room > 0 && squaredWayHome(sweep, home) < room * room
  );
}

/** A phase: makes the sweeps of a chunk, and lists the balls that are away as late. */
export function checkHomes(chunk: u32): u32 {
  const away = candidateList();
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  let count: u32 = 0;
  sweepChunk(chunk, world.timeStep);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.awake, index);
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
    homeAt(slot).stale |= STALE_VISITED;
    for (let candidate: u32 = 0; candidate < count; candidate++) {
      const other = wordAt(candidateList(), candidate);
      if (other < slot) homeAt(other).stale |= STALE_VISITED;
    }
  }
  return 0;
}

/** The end of the pairs that `siftHomes` left in the candidate list to be joined. Their owners lie a list further on. */
let joinsEnd: usize = 0;

/**
 * Lists the ball pairs of the slots from `first` on, and leaves room for their fixed ones, until `end` or the block's
 * end. Returns where it stopped. No flag of a sweep matters: a home lists no ball that a filter keeps out, and a ball
 * that travels has visited all that it meets.
 */
function siftHomes(first: usize, end: usize): usize {
  const sweeps = world.sweeps;
  const toOwners = 4 * world.candidateRoom;
  let joins = candidateList();
  let pair = blockNext;
  let next = first;
  for (; next < end; next += 4) {
    const slot = load<u32>(next);
    const home = homeAt(slot);
    if (home.stale) continue;
    let left: i32 = home.ballPairs;
    if (pair + left + home.fixedPairs + 4 > blockEnd) break;
    const own = element<Sweep>(sweeps, slot);
    const start = pair;
    let from = world.neighbours + 4 * home.start;
    do {
      const slots = v128.and(v128.load(from), i32x4.gt_s(i32x4.splat(left), i32x4(0, 1, 2, 3)));
      const others = i32x4.add(i32x4.splat(<i32>sweeps), i32x4.shl(slots, ctz<i32>(<i32>offsetof<Sweep>())));
      const low = twoSweepsMeet(own, i32x4.extract_lane(others, 0), i32x4.extract_lane(others, 1));
      const high = twoSweepsMeet(own, i32x4.extract_lane(others, 2), i32x4.extract_lane(others, 3));
      const choice = (low + 4 * high) & ((1 << min<i32>(left, 4)) - 1);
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
    pair += home.fixedPairs;
  }
  fillBlockTo(pair);
  joinsEnd = joins;
  return next;
}

function joinSifted(): void {
  const toOwners = 4 * world.candidateRoom;
  for (let next = candidateList(); next < joinsEnd; next += 4) joinHigher(load<u32>(next + toOwners), load<u32>(next));
}

function listAtHome(first: usize, end: usize): void {
  if (world.awakeCount > MOST_CACHED) fetchHomes(first, end);
  for (let next = first; ; ) {
    next = siftHomes(next, end);
    joinSifted();
    if (next === end) break;
    const home = homeAt(load<u32>(next));
    if (!makeRoom(home.ballPairs + home.fixedPairs + 4)) return;
  }
  for (let next = first; next < end; next += 4) {
    const slot = load<u32>(next);
    const home = homeAt(slot);
    if (home.stale) {
      home.stale &= ~STALE_VISITED;
      if (relistPairs(slot)) joinPartners(slot);
      continue;
    }
    if (home.fixedPairs) listFixed(slot, world.neighbours + 4 * (home.start + home.ballPairs), home.fixedPairs);
    if (linkAt(slot).traits & TRAIT_JOINTED) joinJointed(slot);
  }
}

/**
 * A phase: lists the pairs of a chunk of the awake balls, and joins their islands. It goes in the order of the grid
 * that made the homes, so neighbours have their pairs and contacts side by side. Balls that were added since come last.
 */
export function findPairsAtHome(chunk: u32): u32 {
  const grid = changetype<Grid>(world.grid);
  const first = chunk * CHUNK;
  const end = min<u32>(world.awakeCount, first + CHUNK);
  const middle = clamp<u32>(grid.count, first, end);
  beginListing(first, end);
  listAtHome(grid.entrySlot + 4 * first, grid.entrySlot + 4 * middle);
  listAtHome(world.awake + 4 * middle, world.awake + 4 * end);
  endBlock();
  return 0;
}
