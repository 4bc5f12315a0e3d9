// Lists each awake ball's pairs, in an order that depends on slots alone.
import { measure } from './geometry';
import { locateSweep } from './grid';
import { joinPartners } from './islands';
import {
  CHUNK,
  FOR_HOMES,
  Grid,
  HEADER,
  Header,
  Link,
  NONE,
  PARTNER_INDEX,
  PARTNER_PIECE,
  PIECE_MOVING,
  PIECE_SENSOR,
  SWEEP_FILTERS,
  SWEEP_TRAVELS,
  Sweep,
  TRAIT_STIRRED,
} from './layout';
import { forgetNearby, gatherNearby, nearbyList } from './nearby';
import { searchAroundSpot, searchGrid } from './search';
import { dropRepeats, sortSlots, sortWords } from './sort';
import {
  ballAt,
  candidateList,
  claim,
  homeAt,
  linkAt,
  materialAt,
  materialOf,
  norm,
  pieceAt,
  setWord,
  sweepAt,
  wordAt,
  world,
} from './state';
import { materialsMeet, passesWithin, sweepsMeet } from './sweeps';
import { boundsOf, clearsBox } from './trails';

/** A thread takes room for this many pairs at a time. */
const BLOCK: u32 = 128;
let blockNext: u32 = 0;
let blockEnd: u32 = 0;

/** Forgets what this thread kept from its last task. */
export function beginListing(): void {
  blockNext = 0;
  blockEnd = 0;
  forgetNearby();
}

// @inline
function reachesPiece(sweep: Sweep, index: u32): bool {
  const piece = pieceAt(index);
  const distance = measure(piece, sweep.x + 0.5 * sweep.travelX, sweep.y + 0.5 * sweep.travelY);
  const half = sweep.flags & SWEEP_TRAVELS ? 0.5 * norm<f64>(sweep.travelX, sweep.travelY) : 0;
  return distance < <f64>sweep.extent + half + piece.travel;
}

function listFixed(slot: u32, link: Link, first: u32, list: usize, length: u32): u32 {
  const sweep = sweepAt(slot);
  let count: u32 = 0;
  for (let index: u32 = 0; index < length; index++) {
    const partner = wordAt(list, index);
    if (partner & PARTNER_PIECE) {
      if (!reachesPiece(sweep, partner & PARTNER_INDEX)) continue;
      const piece = pieceAt(partner & PARTNER_INDEX);
      if (!materialsMeet(materialOf(slot), materialAt(piece.material))) continue;
      if ((piece.flags & (PIECE_MOVING | PIECE_SENSOR)) === PIECE_MOVING) link.traits |= TRAIT_STIRRED;
    } else {
      const other = ballAt(partner & PARTNER_INDEX);
      const distance = other.radius + sweep.extent;
      if (!passesWithin(sweep.x - other.x, sweep.y - other.y, sweep.travelX, sweep.travelY, distance)) continue;
      if (!materialsMeet(materialOf(slot), materialAt(other.material))) continue;
    }
    setWord(world.pairs, first + count++, partner);
  }
  return count;
}

/** Makes room for `count` pairs at `blockNext`. If there is none, `pairCount` passes `pairRoom`, to say so. */
// @inline
function makeRoom(count: u32): bool {
  return blockNext + count <= blockEnd || takeBlock(count + BLOCK);
}

function takeBlock(size: u32): bool {
  if (world.pairCount > world.pairRoom) return false;
  blockNext = claim(HEADER + offsetof<Header>('pairCount'), size);
  const fits = blockNext + size <= world.pairRoom;
  blockEnd = fits ? blockNext + size : 0;
  return fits;
}

/** Writes a ball's pairs, from sorted candidates. Returns false, and leaves the ball as it was, if there is no room. */
// @inline
export function filterPairs(slot: u32, candidates: usize, count: u32, fixed: usize, fixedCount: u32): bool {
  const sweep = sweepAt(slot);
  if (!makeRoom(count + fixedCount + 1)) return false;
  const link = linkAt(slot);
  const first = blockNext;
  const pairs = world.pairs;
  let next = first;
  for (let index: u32 = 0; index < count; index++) {
    const other = wordAt(candidates, index);
    setWord(pairs, next, other);
    next += <u32>sweepsMeet(slot, sweep, other);
  }
  link.pairStart = first;
  link.ballPairs = next - first;
  link.fixedPairs = fixedCount > 0 ? listFixed(slot, link, next, fixed, fixedCount) : 0;
  blockNext = next + link.fixedPairs;
  return true;
}

function writePairs(slot: u32, candidates: usize, count: u32): bool {
  return filterPairs(slot, candidates, count, nearbyList(), gatherNearby(slot));
}

function keepAtHome(slot: u32): void {
  const home = homeAt(slot);
  const link = linkAt(slot);
  home.start = link.pairStart;
  home.ballPairs = link.ballPairs;
  home.fixedPairs = <u16>link.fixedPairs;
  if (link.fixedPairs > 0xffff) home.extent = -1;
}

/** A phase: lists the pairs of a chunk of the grid's balls, and joins their islands or keeps the lists for their homes. */
export function findPairs(chunk: u32, purpose: u32): u32 {
  const grid = changetype<Grid>(world.grid);
  const list = candidateList();
  beginListing();
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  for (let entry = chunk * CHUNK; entry < end; entry++) {
    const offset = (<usize>entry) << 2;
    const slot = load<u32>(grid.entrySlot + offset);
    const filters = sweepAt(slot).flags & SWEEP_FILTERS;
    const category = filters ? materialOf(slot).category : NONE;
    const mask = filters ? materialOf(slot).mask : NONE;
    const x = load<f32>(grid.entryX + offset);
    const y = load<f32>(grid.entryY + offset);
    const count = searchGrid(grid, x, y, load<f32>(grid.entryRadius + offset), slot, category, mask, list);
    sortSlots(list, count);
    if (!writePairs(slot, list, count)) break;
    if (purpose === FOR_HOMES) keepAtHome(slot);
    else joinPartners(slot);
  }
  return 0;
}

function searchAround(grid: Grid, slot: u32, lowest: i32, list: usize): u32 {
  locateSweep(grid, sweepAt(slot));
  return searchAroundSpot(grid, lowest, materialOf(slot).category, materialOf(slot).mask, list);
}

/** Fills the candidate list from both grids, with the slots above `lowest` near a ball. Some may come twice. */
export function searchBothGrids(slot: u32, lowest: i32): u32 {
  const list = candidateList();
  const count = searchAround(changetype<Grid>(world.grid), slot, lowest, list);
  return count + searchAround(changetype<Grid>(world.lateGrid), slot, lowest, list + ((<usize>count) << 2));
}

/** The same, with only the balls that pair with it. */
export function searchForPartners(slot: u32, lowest: i32): u32 {
  const list = candidateList();
  const found = searchBothGrids(slot, lowest);
  const sweep = sweepAt(slot);
  // A circle around a fast ball's path holds thousands of balls, and a box turns most of them away sooner.
  const bounds = boundsOf(slot);
  let count: u32 = 0;
  for (let index: u32 = 0; index < found; index++) {
    const other = wordAt(list, index);
    if (!clearsBox(sweepAt(other), sweep, bounds) && sweepsMeet(slot, sweep, other)) setWord(list, count++, other);
  }
  return count;
}

/** Lists a ball's pairs again, after reaches have grown or sleepers have woken. Returns false if there is no room. */
export function relistPairs(slot: u32): bool {
  const list = candidateList();
  const count = searchForPartners(slot, slot);
  sortWords(list, count);
  return writePairs(slot, list, dropRepeats(list, count));
}
