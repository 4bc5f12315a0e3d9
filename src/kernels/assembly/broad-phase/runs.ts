// Searches the main grid for a whole bulk of its own balls. Nearly every ball needs only two runs of entries, from two
// rows of cells, and one loop takes all the bulk's runs, eight entries at a time.

import { hollowOf } from '../bodies/reach';
import { world } from '../core/layout';
import { wordAt } from '../core/memory';
import { add, all, larger, mul, storeRows, sub, sumOfPair, xOf, zero } from '../core/vectors';
import { BULK, bulkEnd, FULL, OWNER, Owner, ownerAt, rowStart, siftRow, TO_OWNER } from './bulk';
import { LOOSE, ROUNDING, SIZES } from './circles';
import { cellsOf, layerAt, MOST_COLUMNS } from './grid';
import { Grid, GridLayer } from './layout';
import { boxOf, opposite } from './path-boxes';
import { searchEight } from './search';

@unmanaged
class Run {
  /** These two are indexes of cells at first, and then addresses in the entries' first column. */
  first: usize;
  end: usize;
  owner: Owner;
  padding: u32;
}

const RUN: usize = offsetof<Run>();

/**
 * Makes owners of the entries from `first` on, and gives each its runs in the layer `index`. Returns a bit for each
 * that two short runs do not serve. Those get empty ones.
 */
export function aimRuns(grid: Grid, index: u32, first: u32): u32 {
  const layer = layerAt(grid, index);
  const scaleX = all(layer.scaleX);
  const scaleY = all(layer.scaleY);
  const mask = i32x4.splat(layer.cellMask);
  const stride = i32x4.splat(layer.rowStride);
  const shift = i32x4.splat(layer.cellShift);
  // The other sets hold balls that skip their own layer, and in a small table rows may overlap.
  const widest = i32x4.splat(index < SIZES && layer.cellMask >= 255 ? MOST_COLUMNS : 0);
  const base = i32x4.splat(layer.firstCell);
  let runs = bulkEnd();
  let owner = changetype<usize>(ownerAt(0));
  let served: u32 = 0;
  let ball: u32 = 0;
  do {
    const xs = grid.entries + 4 * (first + ball);
    const x = v128.load(xs);
    const y = v128.load(xs + grid.column);
    const radius = v128.load(xs + 2 * grid.column);
    storeRows(
      owner,
      owner + OWNER,
      owner + 2 * OWNER,
      owner + 3 * OWNER,
      0,
      x,
      y,
      radius,
      v128.load(xs + 3 * grid.column),
    );
    const range = add(radius, all(layer.largest));
    const left = cellsOf(sub(x, range), scaleX);
    const bottom = cellsOf(sub(y, range), scaleY);
    const columns = i32x4.sub(cellsOf(add(x, range), scaleX), left);
    const rows = i32x4.sub(cellsOf(add(y, range), scaleY), bottom);
    const lower = v128.and(i32x4.add(i32x4.add(left, shift), i32x4.mul(bottom, stride)), mask);
    const upper = v128.and(i32x4.add(lower, stride), mask);
    const wraps = i32x4.gt_s(i32x4.add(i32x4.max_s(lower, upper), columns), mask);
    const narrow = v128.andnot(v128.and(i32x4.lt_s(columns, widest), i32x4.lt_s(rows, i32x4.splat(2))), wraps);
    const width = v128.and(i32x4.sub(columns, narrow), narrow);
    const owners = i32x4.add(i32x4.splat(<i32>owner), i32x4(0, <i32>OWNER, 2 * <i32>OWNER, 3 * <i32>OWNER));
    let starts = i32x4.add(lower, base);
    for (let run = runs; run < runs + 2 * RUN; run += RUN) {
      storeRows(run, run + 2 * RUN, run + 4 * RUN, run + 6 * RUN, 0, starts, i32x4.add(starts, width), owners, owners);
      starts = i32x4.add(upper, base);
    }
    served |= i32x4.bitmask(narrow) << ball;
    owner += 4 * OWNER;
    runs += 8 * RUN;
    ball += 4;
  } while (ball < BULK);
  return ~served;
}

/** A bit for each owner whose circle may meet one of a layer's. */
export function nearLayer(layer: GridLayer): u32 {
  let near: u32 = 0;
  for (let ball: u32 = 0; ball < BULK; ball++) {
    const circle = v128.load(changetype<usize>(ownerAt(ball)));
    const range = ownerAt(ball).radius + layer.largest;
    const beyond = larger(sub(boxOf(circle), layer.box), zero());
    const gap = add(beyond, opposite(beyond));
    near |= (<u32>(xOf(sumOfPair(mul(gap, gap))) <= range * range)) << ball;
  }
  return near;
}

/**
 * A bit for each owner that lies in the hollow of a layer's only entry, as most of a drum's load does. It takes none that
 * `staysInHollow` would not, and so allows four radii for one that may travel.
 */
export function inHollowOfLayer(grid: Grid, layer: GridLayer): u32 {
  if (layer.count !== 1 || world.bodyCount === 0) return 0;
  const xs = grid.entries + 4 * layer.firstEntry;
  const x = load<f32>(xs);
  const y = load<f32>(xs + grid.column);
  const slack: f32 = 4 * ROUNDING * (abs(x) + abs(y) + load<f32>(xs + 2 * grid.column));
  const hollow = <f32>hollowOf(load<u32>(xs + 3 * grid.column)) - slack;
  const drift = abs(grid.travelX) + abs(grid.travelY);
  let within: u32 = 0;
  for (let ball: u32 = 0; ball < BULK && hollow > 0; ball++) {
    const owner = ownerAt(ball);
    const room: f32 = hollow - (reinterpret<u32>(owner.radius) & LOOSE ? 4 * (owner.radius + drift) : owner.radius);
    within |= (<u32>((owner.x - x) * (owner.x - x) + (owner.y - y) * (owner.y - y) < room * abs(room))) << ball;
  }
  return within;
}

/**
 * Searches and sifts the runs from `first` on, until `end` or until the row of candidates is full. Returns where it
 * stopped.
 */
function fillRow(first: usize, end: usize, column: usize): usize {
  const limit = rowStart + FULL;
  let next = first;
  let tail = rowStart;
  do {
    const run = changetype<Run>(next);
    const xs = run.first;
    const left = run.end - xs;
    const owners = i32x4.splat(changetype<i32>(run.owner));
    const probe = v128.load(changetype<usize>(run.owner));
    run.first = xs + 32;
    next += RUN * <usize>(left <= 32);
    v128.store(tail, owners, TO_OWNER);
    v128.store(tail, owners, TO_OWNER + 16);
    tail = searchEight(xs, left, column, probe, tail, true);
    // One test, that both are short of their ends.
  } while (<i32>((next - end) & (tail - limit)) < 0);
  siftRow(tail, column);
  return next;
}

/** Gives the first `count` owners their partners in the runs, and no others. */
export function searchRuns(grid: Grid, count: u32): void {
  const first = bulkEnd();
  const end = first + 2 * RUN * count;
  const cells = grid.cells;
  const entries = grid.entries;
  for (let next = first; next < end; next += RUN) {
    const run = changetype<Run>(next);
    run.first = entries + 4 * wordAt(cells, <u32>run.first);
    run.end = entries + 4 * wordAt(cells, <u32>run.end);
    run.owner.count = 0;
  }
  for (let next = first; next < end; ) next = fillRow(next, end, grid.column);
}
