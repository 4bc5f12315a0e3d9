// The sleepers and pieces of wall near a ball. Balls come in the order of their cells, so one search of a wide box
// serves a run of them.
import { SWEEP_TRAILS, SWEEP_TRAVELS } from './layout';
import { gatherSomeSleepers, meetsAloof } from './sleepers';
import { sortWords } from './sort';
import { candidateList, materialOf, sweepAt, world } from './state';
import { boundsOf } from './trails';
import { gatherPieces } from './tree';

/** Where a wide box holds more than this many, the next few balls each search for their own. */
const MANY: u32 = 12;
const NARROW_SEARCHES: u32 = 12;

// The last search, and how many it found.
let minX: f64 = 0;
let minY: f64 = 0;
let maxX: f64 = 0;
let maxY: f64 = 0;
let withAloof: bool = false;
let count: u32 = 0;
let narrowSearches: u32 = 0;

// @inline
export function nearbyList(): usize {
  return candidateList() + ((<usize>world.candidateRoom) << 2);
}

export function forgetNearby(): void {
  minX = Infinity;
}

function searchBox(slot: u32, box: v128): void {
  const sweep = sweepAt(slot);
  minX = sweep.x - f32x4.extract_lane(box, 0);
  minY = sweep.y - f32x4.extract_lane(box, 1);
  maxX = sweep.x + f32x4.extract_lane(box, 2);
  maxY = sweep.y + f32x4.extract_lane(box, 3);
  const list = nearbyList();
  count = world.sleeperCount > 0 ? gatherSomeSleepers(minX, minY, maxX, maxY, list, withAloof) : 0;
  count += gatherPieces(minX, minY, maxX, maxY, list + ((<usize>count) << 2));
  sortWords(list, count);
}

function searchAround(slot: u32): void {
  if (narrowSearches === 0) {
    searchBox(slot, f32x4.mul(f32x4.splat(sweepAt(slot).extent), f32x4(3, 3, 17, 3)));
    if (count <= MANY) return;
    narrowSearches = NARROW_SEARCHES;
  }
  narrowSearches--;
  searchBox(slot, boundsOf(slot));
}

/** Makes the nearby list hold, ascending, all that is fixed and may meet a ball. Returns its length. */
export function gatherNearby(slot: u32): u32 {
  if (world.highLevels !== 0 && meetsAloof(materialOf(slot)) !== withAloof) {
    withAloof = !withAloof;
    forgetNearby();
  }
  const sweep = sweepAt(slot);
  const x = sweep.x;
  const y = sweep.y;
  const extent = <f64>sweep.extent;
  // For these the box takes part in deciding the pairs, so it must be the ball's own.
  if (sweep.flags & (SWEEP_TRAVELS | SWEEP_TRAILS)) searchBox(slot, boundsOf(slot));
  else if (x - extent < minX || x + extent > maxX || y - extent < minY || y + extent > maxY) searchAround(slot);
  return count;
}
