// Lists each awake ball's pairs, in an order that depends on slots alone.

import { repeatBodyPairs } from '../bodies/pairs';
import { isWithin, passesWithin } from '../contacts/geometry';
import { PIECE_ABSENT, PIECE_SENSOR, PIECE_STIRS, pieceAt } from '../contacts/layout';
import { materialsMeet } from '../contacts/surfaces';
import {
  ballAt,
  CHUNK,
  MATERIAL_FILTERS,
  materialAt,
  materialOf,
  NONE,
  PARTNER_INDEX,
  PARTNER_PIECE,
  world,
} from '../core/layout';
import { norm } from '../core/math';
import { setWord, wordAt } from '../core/memory';
import { IMAGES, nearX, nearY, shiftOfImage } from '../core/periodic';
import { dropRepeats, sortByRank, sortFour, sortWords } from '../core/sort';
import { zero } from '../core/vectors';
import { joinJointed } from '../islands/union-find';
import { beginBlock, blockEnd, blockNext, endBlock, fillBlockTo, makeRoom } from './blocks';
import { boundsMeet } from './bounds';
import { addPartner, BULK, beginBulks, MOST_PARTNERS, Owner, ownerAt } from './bulk';
import { circleOf, LOOSE } from './circles';
import { cornerOfGrid, layerAt } from './grid';
import {
  BOUND_FILTERS,
  BOUND_TRAVELS,
  boundAt,
  candidateList,
  FLAG_BOUNCY,
  FLAG_JOINTED,
  FLAG_STIRRED,
  FOR_VERLET_LISTS,
  Grid,
  pairRangeAt,
  proxyAt,
  SweptBound,
} from './layout';
import { forgetNearby, gatherNearby, gatherWithin, mayMeetFixed, nearbyList } from './nearby';
import { boxAround, clearsBox } from './path-boxes';
import { fetchBounds, fetchRanges, MOST_CACHED } from './read-ahead';
import { aimRuns, inHollowOfLayer, nearLayer, searchRuns } from './runs';
import { searchGrid } from './search';

/** Forgets what this thread kept from its last task. A chunk's task gives its span of balls. */
export function beginListing(first: u32, end: u32): void {
  beginBlock(first, end);
  forgetNearby();
}

// @inline
function reachesPiece(bound: SweptBound, index: u32): bool {
  const piece = pieceAt(index);
  const half = bound.flags & BOUND_TRAVELS ? 0.5 * norm<f64>(bound.travelX, bound.travelY) : 0;
  const distance = <f64>bound.extent + half + piece.travel + 0.5 * world.attractionRange;
  return isWithin(piece, bound.x + 0.5 * bound.travelX, bound.y + 0.5 * bound.travelY, distance);
}

/** Ends a ball's list with what it meets of the `length` fixed partners at `list`. */
export function listFixed(slot: u32, bound: SweptBound, list: usize, length: u32): void {
  const pairRange = pairRangeAt(slot);
  const first = pairRange.pairStart + pairRange.ballPairs;
  let count: u32 = 0;
  for (let index: u32 = 0; index < length; index++) {
    const partner = wordAt(list, index);
    if (partner & PARTNER_PIECE) {
      if (!reachesPiece(bound, partner & PARTNER_INDEX)) continue;
      const piece = pieceAt(partner & PARTNER_INDEX);
      if (piece.flags & PIECE_ABSENT) continue;
      const material = materialAt(piece.material);
      const filters = (bound.flags & BOUND_FILTERS) | (material.flags & MATERIAL_FILTERS);
      if (filters && !materialsMeet(materialOf(slot), material)) continue;
      if ((piece.flags & (PIECE_STIRS | PIECE_SENSOR)) === PIECE_STIRS) pairRange.flags |= FLAG_STIRRED;
      if (material.restitution > 0 || piece.kick > 0) pairRange.flags |= FLAG_BOUNCY;
    } else {
      const other = ballAt(partner & PARTNER_INDEX);
      const distance = other.radius + bound.extent + 0.5 * world.attractionRange;
      if (!passesWithin(nearX(bound.x - other.x), nearY(bound.y - other.y), bound.travelX, bound.travelY, distance))
        continue;
      if (!materialsMeet(materialOf(slot), materialAt(other.material))) continue;
      if (materialAt(other.material).restitution > 0) pairRange.flags |= FLAG_BOUNCY;
    }
    setWord(world.pairs, first + count++, partner);
  }
  pairRange.fixedPairs = count;
}

/** Ends a ball's list, whose `count` balls have been written at `blockNext`, with what it meets of those nearby. */
// @inline
function closeList(slot: u32, count: u32, fixedCount: u32): void {
  const pairRange = pairRangeAt(slot);
  pairRange.pairStart = blockNext;
  pairRange.ballPairs = count;
  pairRange.fixedPairs = 0;
  fillBlockTo(blockNext + count);
  if (fixedCount === 0) return;
  listFixed(slot, boundAt(slot), nearbyList(), fixedCount);
  fillBlockTo(blockNext + pairRange.fixedPairs);
}

// @inline
function centreOf(owner: Owner): v128 {
  const place = f64x2.promote_low_f32x4(v128.load(changetype<usize>(owner)));
  return f64x2.add(v128.load(world.grid, offsetof<Grid>('originX')), place);
}

/** `gatherNearby`, without fetching a bound that the grid's circle can stand for. */
// @inline
function gatherNearOwner(owner: Owner): u32 {
  if ((reinterpret<u32>(owner.radius) & LOOSE) | world.highLevels) return gatherNearby(owner.slot);
  return gatherWithin(centreOf(owner), owner.radius);
}

/** Writes an owner's first four partners in order. The lanes beyond its count become NONE, which sorts last. */
// @inline
function listFour(owner: Owner, pair: u32): void {
  const beyond = i32x4.gt_s(i32x4(1, 2, 3, 4), i32x4.splat(owner.count));
  v128.store(world.pairs + 4 * pair, sortFour(v128.or(v128.load(changetype<usize>(owner), offsetof<Owner>()), beyond)));
}

/** Lists the pairs of an owner that holds them all. Returns false if there is no room. */
// @inline
function listPartners(owner: Owner, fixedCount: u32): bool {
  const count = owner.count;
  if (!makeRoom(count + fixedCount + 4)) return false;
  listFour(owner, blockNext);
  if (count > 4) sortByRank(world.pairs + 4 * blockNext, changetype<usize>(owner) + offsetof<Owner>(), count);
  closeList(owner.slot, count, fixedCount);
  return true;
}

/** Lists the owners from `first` on, for as long as they have few partners and none fixed. Returns where it stopped. */
function listPlain(first: u32, end: u32): u32 {
  let pair = blockNext;
  let index = first;
  do {
    const owner = ownerAt(index);
    const count = owner.count;
    const unusual = (reinterpret<u32>(owner.radius) & LOOSE) | mayMeetFixed(centreOf(owner), owner.radius);
    if (unusual | (((4 - count) | (blockEnd - 8 - pair)) >> 31)) break;
    const pairRange = pairRangeAt(owner.slot);
    listFour(owner, pair);
    pairRange.pairStart = pair;
    pairRange.ballPairs = count;
    pair += count;
  } while (++index < end);
  fillBlockTo(pair);
  return index;
}

/**
 * Lists the pairs of `count` owners, who are the entries from `first` on. If there is no room, it lists none or some.
 */
function listBulk(first: u32, count: u32, purpose: u32): void {
  const grid = changetype<Grid>(world.grid);
  let fetched = grid.count <= MOST_CACHED;
  for (let index: u32 = 0; index < count; index++) {
    index = listPlain(index, count);
    if (index === count) break;
    const owner = ownerAt(index);
    const fixedCount = gatherNearOwner(owner);
    // Only what is fixed is tested against the bounds.
    if (fixedCount > 0 && !fetched) {
      fetchBounds(grid.entrySlot + 4 * (first + index), count - index);
      fetched = true;
    }
    if (!(owner.count > MOST_PARTNERS ? relistPairs(owner.slot) : listPartners(owner, fixedCount))) break;
  }
  for (let index: u32 = 0; index < count && world.bodyCount > 0 && world.pairCount <= world.pairRoom; index++) {
    if (ownerAt(index).count <= MOST_PARTNERS) repeatBodyPairs(ownerAt(index).slot);
  }
  for (let index: u32 = 0; index < count && (purpose === FOR_VERLET_LISTS || world.joints); index++) {
    const slot = ownerAt(index).slot;
    if (purpose === FOR_VERLET_LISTS) proxyAt(slot).entry = first + index;
    else if (pairRangeAt(slot).flags & FLAG_JOINTED) joinJointed(slot);
  }
}

/** Makes a bulk of `count` entries from `first` on, and gives its owners their partners. */
function searchBulk(grid: Grid, first: u32, count: u32): void {
  let layer = grid.firstLayer;
  while (layerAt(grid, layer).firstEntry > first) layer = layerAt(grid, layer).next;
  const unserved = aimRuns(grid, layer, first);
  searchRuns(grid, count);
  // A bit for each owner that must search further.
  let rest = unserved;
  for (let other = grid.firstLayer; other !== NONE; other = layerAt(grid, other).next) {
    if (other !== layer) rest |= nearLayer(layerAt(grid, other)) & ~inHollowOfLayer(grid, layerAt(grid, other));
  }
  for (rest &= NONE >> (BULK - count); rest; rest &= rest - 1) {
    const owner = ownerAt(ctz<u32>(rest));
    const skipped = (unserved >> ctz<u32>(rest)) & 1 ? NONE : layer;
    const found = searchAround(grid, owner.slot, owner.slot, skipped, candidateList(), zero());
    for (let index: u32 = 0; index < found; index++) {
      const other = wordAt(candidateList(), index);
      if (boundsMeet(owner.slot, other)) addPartner(owner, other);
    }
  }
}

/**
 * A phase: lists the pairs of a chunk of the grid's balls. It joins their islands, unless the lists are
 * `FOR_VERLET_LISTS`.
 */
export function findPairs(chunk: u32, purpose: u32): u32 {
  const grid = changetype<Grid>(world.grid);
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  beginListing(chunk * CHUNK, end);
  beginBulks(purpose !== FOR_VERLET_LISTS);
  fetchRanges(chunk * CHUNK, end);
  for (let entry = chunk * CHUNK; entry < end && world.pairCount <= world.pairRoom; entry += BULK) {
    const count = min<u32>(end - entry, BULK);
    searchBulk(grid, entry, count);
    listBulk(entry, count, purpose);
  }
  endBlock();
  return 0;
}

function searchAround(grid: Grid, slot: u32, lowest: i32, skipped: u32, list: usize, shift: v128): u32 {
  const circle = circleOf(grid, boundAt(slot), shift);
  if (!(boundAt(slot).flags & BOUND_FILTERS)) return searchGrid(grid, circle, lowest, NONE, NONE, skipped, list);
  return searchGrid(grid, circle, lowest, materialOf(slot).category, materialOf(slot).mask, skipped, list);
}

/** Adds to the `found` candidates the balls of a grid that are near a ball's images. */
function searchImages(grid: Grid, slot: u32, lowest: i32, found: u32): u32 {
  if (grid.firstLayer === NONE) return found;
  const list = candidateList();
  const bound = boundAt(slot);
  const reach = f64x2.splat(bound.extent + abs(bound.travelX) + abs(bound.travelY));
  const low = f64x2.sub(f64x2.sub(cornerOfGrid(grid, false), reach), v128.load(changetype<usize>(bound)));
  const high = f64x2.sub(f64x2.add(cornerOfGrid(grid, true), reach), v128.load(changetype<usize>(bound)));
  let count = found;
  for (let image: u32 = 0; image < IMAGES; image++) {
    const shift = shiftOfImage(image);
    if (v128.any_true(v128.or(f64x2.lt(shift, low), f64x2.gt(shift, high))) || !v128.any_true(f64x2.ne(shift, zero())))
      continue;
    // The list has room for every ball twice.
    if (count > world.slotCount) {
      sortWords(list, count);
      count = dropRepeats(list, count);
    }
    count += searchAround(grid, slot, lowest, NONE, list + 4 * count, shift);
  }
  return count;
}

/** Fills the candidate list from both grids, with the slots above `lowest` near a ball. Some may come twice. */
export function searchBothGrids(slot: u32, lowest: i32): u32 {
  const list = candidateList();
  let count = searchAround(changetype<Grid>(world.grid), slot, lowest, NONE, list, zero());
  count += searchAround(changetype<Grid>(world.movedGrid), slot, lowest, NONE, list + 4 * count, zero());
  if (!world.periodic) return count;
  return searchImages(
    changetype<Grid>(world.movedGrid),
    slot,
    lowest,
    searchImages(changetype<Grid>(world.grid), slot, lowest, count),
  );
}

/** The same, with only the balls that pair with it. */
export function searchForPartners(slot: u32, lowest: i32): u32 {
  const list = candidateList();
  const found = searchBothGrids(slot, lowest);
  const bound = boundAt(slot);
  fetchBounds(list, found);
  // A circle around a fast ball's path holds thousands of balls, and a box turns most of them away sooner.
  const box = boxAround(slot);
  let count: u32 = 0;
  for (let index: u32 = 0; index < found; index++) {
    const other = wordAt(list, index);
    if (!clearsBox(boundAt(other), bound, box) && boundsMeet(slot, other)) setWord(list, count++, other);
  }
  return count;
}

/** Lists a ball's pairs again, after bounds have grown or sleepers have woken. Returns false, and leaves the ball as it
 * was, if there is no room. */
export function relistPairs(slot: u32): bool {
  const list = candidateList();
  const found = searchForPartners(slot, slot);
  sortWords(list, found);
  const count = dropRepeats(list, found);
  const fixedCount = gatherNearby(slot);
  if (!makeRoom(count + fixedCount)) return false;
  memory.copy(world.pairs + 4 * blockNext, list, 4 * count);
  const before = v128.load(changetype<usize>(pairRangeAt(slot)));
  closeList(slot, count, fixedCount);
  if (world.bodyCount === 0 || repeatBodyPairs(slot)) return true;
  v128.store(changetype<usize>(pairRangeAt(slot)), before);
  return false;
}
