// Builds the grid of awake balls: a counting sort by cell, in layers by size.
//
// A layer's rows of cells lie one after another in a table. If its box has too many, they are hashed: each row starts
// a golden fraction of the table after the last, so the world needs no bounds. Positions are f32, in a frame that
// follows the typical ball.
import {
  CHUNK,
  FOR_HOMES,
  FOR_QUERIES,
  GRID_LAYERS,
  Grid,
  GridLayer,
  GridSpot,
  MATERIAL_FILTERS,
  NONE,
  SWEEP_FILTERS,
  Sweep,
} from './layout';
import { sortable, sortWords, unsortable } from './sort';
import {
  after,
  claim,
  clamp,
  countUp,
  element,
  greater,
  lesser,
  materialOf,
  setWord,
  sweepAt,
  thread,
  wordAt,
  world,
} from './state';
import { materialsMeet, settleBall, sweepChunk, sweepListed } from './sweeps';
import { boxOf } from './trails';
import { sumOfPair } from './vectors';

const SAMPLES: u32 = 15;
/** A layer with no more balls than this is one cell. */
const FEW: u32 = 16;
/** Covers the rounding of f32 coordinates, as a share of their size. */
export const ROUNDING: f32 = 1e-6;
/** The last bit of an entry's radius. Without it the circle is the ball's sweep, but for rounding, and no flag is set. */
export const LOOSE: u32 = 1;
/** Balls that have run away further count as on this edge, so that no square overflows. Circles that met still do. */
const EDGE: f32 = 1e18;
/** A cell's height over its width. Narrow cells fit a run of entries closely to a search. */
const SLIMNESS: f32 = 4;
const GOLDEN_FRACTION: f64 = 0.6180339887498949;
/** The most cells in a short run: see `runs.ts`. */
export const MOST_COLUMNS: u32 = 8;
/** Layers come in sets. All but the first are for balls that do not meet their own kind, and can skip it whole. */
export const SIZES: u32 = 12;
const ALOOF_SETS: u32 = GRID_LAYERS / SIZES - 1;

// @inline
export function layerAt(grid: Grid, index: u32): GridLayer {
  return element<GridLayer>(grid.layers, index);
}

// @inline
function spotAt(grid: Grid, index: u32): GridSpot {
  return element<GridSpot>(grid.spots, index);
}

// @inline
function tallyOf(grid: Grid, index: u32): GridLayer {
  return element<GridLayer>(grid.tallies, index * GRID_LAYERS);
}

/** The median of the field at `offset` in a sample of the grid's sweeps, which it leaves sorted among the candidates. */
function sampleMedian<T>(grid: Grid, offset: usize): f32 {
  const list = world.candidates;
  for (let sample: u32 = 0; sample < SAMPLES; sample++) {
    const value = <f32>load<T>(changetype<usize>(sweepAt(load<u32>(sampleOf(grid, sample)))) + offset);
    setWord(list, sample, sortable(value));
  }
  sortWords(list, SAMPLES);
  return unsortable(wordAt(list, SAMPLES / 2));
}

/** An address in the grid's list of slots. */
function sampleOf(grid: Grid, sample: u32): usize {
  return grid.slots + 4 * (((2 * sample + 1) * grid.count) / (2 * SAMPLES));
}

/** For queries, a sweep covers only where its ball is now. */
function spanOf(purpose: u32): f64 {
  return purpose === FOR_QUERIES ? 0 : world.timeStep;
}

/** Chooses the grid's frame. */
export function beginGrid(address: usize, purpose: u32): void {
  const grid = changetype<Grid>(address);
  for (let sample: u32 = 0; sample < SAMPLES && address === world.grid; sample++) {
    sweepListed(sampleOf(grid, sample), sampleOf(grid, sample) + 4, spanOf(purpose));
  }
  grid.originX = sampleMedian<f64>(grid, offsetof<Sweep>('x'));
  grid.originY = sampleMedian<f64>(grid, offsetof<Sweep>('y'));
  grid.travelX = sampleMedian<f32>(grid, offsetof<Sweep>('travelX'));
  grid.travelY = sampleMedian<f32>(grid, offsetof<Sweep>('travelY'));
  // Midway between the small and the large, so that falling and resting balls share a layer whichever are more.
  sampleMedian<f32>(grid, offsetof<Sweep>('extent'));
  grid.typicalRadius =
    sqrt(unsortable(wordAt(world.candidates, 1))) * sqrt(unsortable(wordAt(world.candidates, SAMPLES - 2)));
}

/** Unlike `within`, it turns what is not a number into `limit`. */
// @inline
function confine(values: v128, limit: v128): v128 {
  return f32x4.pmax(f32x4.neg(limit), f32x4.pmin(limit, values));
}

/** A circle in a grid's frame, as x, y and radius. `centre` is two doubles. */
// @inline
export function circleAt(grid: Grid, centre: v128, radius: v128): v128 {
  const place = f32x4.demote_f64x2_zero(f64x2.sub(centre, v128.load(changetype<usize>(grid))));
  const rounding = f32x4.mul(f32x4.splat(ROUNDING), f32x4.add(sumOfPair(f32x4.abs(place)), radius));
  return confine(v128.shuffle<f64>(place, f32x4.add(radius, rounding), 0, 2), f32x4(EDGE, EDGE, 3 * EDGE, 0));
}

/** The circle around a sweep. */
// @inline
export function circleOf(grid: Grid, sweep: Sweep): v128 {
  const travel = v128.load64_zero(changetype<usize>(sweep), offsetof<Sweep>('travelX'));
  const drift = v128.load64_zero(changetype<usize>(grid), offsetof<Grid>('travelX'));
  const half = f32x4.mul(f32x4.splat(0.5), f32x4.sub(travel, drift));
  let centre = v128.load(changetype<usize>(sweep));
  let radius = f32x4.splat(sweep.extent);
  if (v128.any_true(half)) {
    centre = f64x2.add(centre, f64x2.promote_low_f32x4(half));
    radius = f32x4.add(radius, f32x4.sqrt(sumOfPair(f32x4.mul(half, half))));
  }
  return circleAt(grid, centre, radius);
}

/** Each layer spans a factor of four in size, and the typical ball lies in the middle of its own. */
// @inline
function sizeClass(radius: f32, perTypical: f32): u32 {
  const exponent = <i32>(reinterpret<u32>(radius * perTypical) >> 23) - 127;
  return clamp<i32>((exponent >> 1) + 4, 0, SIZES - 1);
}

/** Finds the circle and size class of each ball from `first` up to `end`. Returns all their sweeps' flags together. */
function locateBalls(grid: Grid, first: u32, end: u32): u32 {
  const perTypical = <f32>2 / grid.typicalRadius;
  // A frame that travels widens every circle, and the rounding alone widens one on the edge.
  const looseFrom: f32 = grid.travelX !== 0 || grid.travelY !== 0 ? 0 : 0.5 * ROUNDING * EDGE;
  let flags: u32 = 0;
  let index = first;
  do {
    const sweep = sweepAt(wordAt(grid.slots, index));
    const spot = spotAt(grid, index);
    const circle = circleOf(grid, sweep);
    v128.store(changetype<usize>(spot), circle);
    const radius = f32x4.extract_lane(circle, 2);
    const loose = <u32>(sweep.flags !== 0) | <u32>(radius > looseFrom);
    spot.radius = reinterpret<f32>((reinterpret<u32>(radius) & ~LOOSE) | loose);
    spot.key = sizeClass(radius, perTypical);
    flags |= sweep.flags;
  } while (++index < end);
  return flags;
}

/** Moves the balls that do not meet their own kind to other layers, and tallies what each layer's balls can meet. */
function sortByKind(grid: Grid, first: u32, end: u32, tallies: GridLayer): void {
  for (let index = first; index < end; index++) {
    const spot = spotAt(grid, index);
    const material = materialOf(wordAt(grid.slots, index));
    if (material.flags & MATERIAL_FILTERS && !materialsMeet(material, material)) {
      spot.key += SIZES * (1 + (ctz<u32>(material.category) % ALOOF_SETS));
    }
    after<GridLayer>(tallies, spot.key).categories |= material.category;
    after<GridLayer>(tallies, spot.key).masks |= material.mask;
  }
}

/** Finds the circle and layer of each ball of a chunk. */
function locateChunk(grid: Grid, chunk: u32): void {
  const first = chunk * CHUNK;
  const end = min<u32>(grid.count, first + CHUNK);
  const tallies = tallyOf(grid, thread);
  const filters = locateBalls(grid, first, end) & SWEEP_FILTERS;
  if (filters) sortByKind(grid, first, end, tallies);
  // Nearly all are in one layer, so this takes a run of them at a time.
  for (let index = first; index < end; ) {
    const key = spotAt(grid, index).key;
    const tally = after<GridLayer>(tallies, key);
    let sum = tally.sum;
    let largest = f32x4.splat(tally.largest);
    let box = tally.count > 0 ? tally.box : boxOf(v128.load(changetype<usize>(spotAt(grid, index))));
    tally.count -= index;
    for (; index < end && spotAt(grid, index).key === key; index++) {
      box = f32x4.pmax(box, boxOf(v128.load(changetype<usize>(spotAt(grid, index)))));
      sum += spotAt(grid, index).radius;
      largest = f32x4.pmax(largest, f32x4.splat(spotAt(grid, index).radius));
    }
    tally.count += index;
    tally.box = box;
    tally.sum = sum;
    tally.largest = f32x4.extract_lane(largest, 0);
    if (filters) continue;
    tally.categories = NONE;
    tally.masks = NONE;
  }
}

/** A phase. */
export function sweepBalls(chunk: u32, purpose: u32): u32 {
  const grid = changetype<Grid>(world.grid);
  const first = grid.slots + 4 * chunk * CHUNK;
  const end = grid.slots + 4 * min<u32>(grid.count, (chunk + 1) * CHUNK);
  sweepChunk(chunk, spanOf(purpose));
  if (purpose === FOR_HOMES) for (let next = first; next < end; next += 4) settleBall(load<u32>(next));
  locateChunk(grid, chunk);
  return 0;
}

/** A phase. */
export function locateLateBalls(chunk: u32): u32 {
  locateChunk(changetype<Grid>(world.lateGrid), chunk);
  return 0;
}

/** Leaves the tallies empty. */
function sumTallies(grid: Grid): void {
  memory.fill(grid.layers, 0, GRID_LAYERS * offsetof<GridLayer>());
  for (let worker: u32 = 0; worker < world.threads; worker++) {
    for (let index: u32 = 0; index < GRID_LAYERS; index++) {
      const tally = after<GridLayer>(tallyOf(grid, worker), index);
      if (tally.count === 0) continue;
      const layer = layerAt(grid, index);
      layer.box = layer.count > 0 ? f32x4.pmax(layer.box, tally.box) : tally.box;
      layer.count += tally.count;
      layer.sum += tally.sum;
      layer.largest = greater<f32>(layer.largest, tally.largest);
      layer.categories |= tally.categories;
      layer.masks |= tally.masks;
      memory.fill(changetype<usize>(tally), 0, offsetof<GridLayer>());
    }
  }
}

/** The lowest x and y of a layer's centres, and the highest. */
// @inline
export function cornersOf(layer: GridLayer): v128 {
  return f32x4.mul(layer.box, f32x4(-1, -1, 1, 1));
}

/** Whether no two cells of a layer's box share a place in its table. A hashed table has an odd stride. */
// @inline
export function isDense(layer: GridLayer): bool {
  return !(layer.rowStride & 1);
}

// @inline
export function scalesOf(layer: GridLayer): v128 {
  return v128.load64_splat(changetype<usize>(layer), offsetof<GridLayer>('scaleX'));
}

function shapeLayer(layer: GridLayer): void {
  // Nearly every ball then searches no more than two rows.
  layer.scaleY = 0.5 / (layer.largest + lesser<f32>(layer.largest, (1.2 * layer.sum) / <f32>layer.count));
  layer.scaleX = SLIMNESS * layer.scaleY;
  const corners = cellsOf(cornersOf(layer), scalesOf(layer));
  const left = i32x4.extract_lane(corners, 0);
  const bottom = i32x4.extract_lane(corners, 1);
  // There is room for two short runs, even where they pass the box.
  const columns: u32 = (i32x4.extract_lane(corners, 2) - left + MOST_COLUMNS + 1) & ~1;
  const cells = <u64>columns * <u32>(i32x4.extract_lane(corners, 3) - bottom + 2);
  const most = layer.count <= FEW ? 1 : 3 * layer.count;
  const size = (<u32>1) << (32 - clz<u32>(<u32>min<u64>(cells, most) - 1));
  layer.cellMask = size - 1;
  layer.rowStride = cells <= size ? columns : <u32>(GOLDEN_FRACTION * <f64>size) | 1;
  layer.cellShift = -(left + bottom * layer.rowStride);
}

/** Gives each layer its cells: at most six for each ball. */
export function layOutGrid(address: usize): void {
  const grid = changetype<Grid>(address);
  sumTallies(grid);
  let entries: u32 = 0;
  let cells: u32 = 0;
  grid.firstLayer = NONE;
  for (let index: u32 = 0; index < GRID_LAYERS; index++) {
    const layer = layerAt(grid, index);
    if (layer.count === 0) continue;
    layer.firstEntry = entries;
    layer.firstCell = cells;
    shapeLayer(layer);
    layer.next = grid.firstLayer;
    grid.firstLayer = index;
    entries += layer.count;
    cells += layer.cellMask + 1;
  }
  grid.cellCount = cells;
  memory.fill(grid.cells, 0, (<usize>cells + 8) << 2);
}

/** A phase: finds each ball's cell, and its rank there. The order within a cell decides nothing. */
export function countCells(chunk: u32, address: usize): u32 {
  const grid = changetype<Grid>(address);
  const shared = world.threads > 1;
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  let index = chunk * CHUNK;
  do {
    const spot = spotAt(grid, index);
    const layer = layerAt(grid, spot.key);
    const place = cellsOf(v128.load64_zero(changetype<usize>(spot)), scalesOf(layer));
    const cell = i32x4.extract_lane(place, 0) + i32x4.extract_lane(place, 1) * layer.rowStride;
    spot.key = layer.firstCell + ((cell + layer.cellShift) & layer.cellMask);
  } while (++index < end);
  for (index = chunk * CHUNK; index < end; index++) {
    const spot = spotAt(grid, index);
    const counter = grid.cells + ((<usize>spot.key) << 2);
    spot.rank = shared ? claim(counter, 1) : countUp(counter);
  }
  return 0;
}

/** Adding 1.5 × 2²³ leaves the nearest whole number in a float's low bits. Cells further out than 2²² share the last. */
// @inline
export function cellsOf(coordinates: v128, scales: v128): v128 {
  return f32x4.add(confine(f32x4.mul(coordinates, scales), f32x4.splat(4194303)), f32x4.splat(12582912));
}

/** Turns the count of each cell into the index of its first entry. */
export function sumCells(address: usize): void {
  const grid = changetype<Grid>(address);
  const zero = i32x4.splat(0);
  const end = grid.cells + ((<usize>grid.cellCount) << 2);
  let before = zero;
  for (let cell = grid.cells; cell <= end; cell += 16) {
    const counts = v128.load(cell);
    let sums = i32x4.add(counts, v128.shuffle<u32>(zero, counts, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<u32>(zero, sums, 2, 3, 4, 5));
    v128.store(cell, i32x4.add(before, i32x4.sub(sums, counts)));
    before = i32x4.add(before, v128.shuffle<u32>(sums, sums, 3, 3, 3, 3));
  }
}

/** A phase: copies each ball's circle to its place in the order of cells. */
export function fillCells(chunk: u32, address: usize): u32 {
  const grid = changetype<Grid>(address);
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  const column = grid.column;
  for (let index = chunk * CHUNK; index < end; index++) {
    const spot = spotAt(grid, index);
    const entry = grid.entries + 4 * (wordAt(grid.cells, spot.key) + spot.rank);
    store<f32>(entry, spot.x);
    store<f32>(entry + column, spot.y);
    store<f32>(entry + 2 * column, spot.radius);
    store<u32>(entry + 3 * column, wordAt(grid.slots, index));
  }
  return 0;
}
