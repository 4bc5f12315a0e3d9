// Builds the grid of awake balls: a counting sort by cell, in layers by size.
//
// A layer's cells are hashed: each row starts a golden fraction of the table after the last, so the world needs no
// bounds and the cells of a row stay in one run. Positions are f32, in a frame that follows the typical ball.
import {
  CHUNK,
  FOR_HOMES,
  FOR_QUERIES,
  FOR_STEP,
  GRID_LAYERS,
  Grid,
  GridLayer,
  GridSpot,
  HEADER,
  Header,
  NONE,
  SWEEP_FILTERS,
  Sweep,
} from './layout';
import { sortable, sortWords, unsortable } from './sort';
import {
  after,
  ballAt,
  claim,
  clamp,
  element,
  greater,
  lesser,
  materialAt,
  norm,
  setWord,
  sweepAt,
  wordAt,
  world,
} from './state';
import { materialsMeet, settleBall, sweepBall } from './sweeps';

const SAMPLES: u32 = 15;
/** A layer with no more balls than this is one cell. */
const FEW: u32 = 16;
/** Covers the rounding of f32 coordinates, as a share of their size. */
const ROUNDING: f32 = 1e-6;
const GOLDEN_FRACTION: f64 = 0.6180339887498949;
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
function tallyOf(grid: Grid, chunk: u32): GridLayer {
  return element<GridLayer>(grid.tallies, chunk * GRID_LAYERS);
}

/** The median of the field at `offset` in a sample of the grid's sweeps. */
function sampleMedian<T>(grid: Grid, offset: usize): f32 {
  const list = world.candidates;
  for (let sample: u32 = 0; sample < SAMPLES; sample++) {
    const value = <f32>load<T>(changetype<usize>(sweepAt(sampleOf(grid, sample))) + offset);
    setWord(list, sample, sortable(value));
  }
  sortWords(list, SAMPLES);
  return unsortable(wordAt(list, SAMPLES / 2));
}

function sampleOf(grid: Grid, sample: u32): u32 {
  return wordAt(grid.slots, ((2 * sample + 1) * grid.count) / (2 * SAMPLES));
}

/** Chooses the grid's frame. For the main grid, `dt` is the time that the sweeps will cover. */
export function beginGrid(address: usize, dt: f64): void {
  const grid = changetype<Grid>(address);
  if (address === world.grid)
    for (let sample: u32 = 0; sample < SAMPLES; sample++) sweepBall(sampleOf(grid, sample), dt);
  grid.originX = sampleMedian<f64>(grid, offsetof<Sweep>('x'));
  grid.originY = sampleMedian<f64>(grid, offsetof<Sweep>('y'));
  grid.travelX = sampleMedian<f32>(grid, offsetof<Sweep>('travelX'));
  grid.travelY = sampleMedian<f32>(grid, offsetof<Sweep>('travelY'));
  grid.typicalRadius = sampleMedian<f32>(grid, offsetof<Sweep>('extent'));
}

/** A circle in a grid's frame. */
export let spotX: f32 = 0;
export let spotY: f32 = 0;
export let spotRadius: f32 = 0;

// @inline
export function locateCircle(grid: Grid, x: f64, y: f64, radius: f32): void {
  const frameX = <f32>(x - grid.originX);
  const frameY = <f32>(y - grid.originY);
  spotX = frameX;
  spotY = frameY;
  spotRadius = radius + ROUNDING * (abs(frameX) + abs(frameY) + radius);
}

// @inline
export function locateSweep(grid: Grid, sweep: Sweep): void {
  const halfX = <f32>0.5 * (sweep.travelX - grid.travelX);
  const halfY = <f32>0.5 * (sweep.travelY - grid.travelY);
  locateCircle(grid, sweep.x + halfX, sweep.y + halfY, sweep.extent + norm<f32>(halfX, halfY));
}

/** Each layer spans a factor of four in size, and the typical ball lies low in its own. */
// @inline
function sizeClass(radius: f32, perTypical: f32): u32 {
  const exponent = <i32>(reinterpret<u32>(radius * perTypical) >> 23) - 127;
  return clamp<i32>((exponent >> 1) + 4, 0, SIZES - 1);
}

/** Finds the circle and layer of each ball of a chunk. For the main grid it makes their sweeps first. */
function locateChunk(grid: Grid, chunk: u32, sweeping: bool, purpose: u32): void {
  const dt = purpose === FOR_QUERIES ? 0 : world.timeStep;
  let restless: u32 = 0;
  const tallies = tallyOf(grid, chunk);
  memory.fill(changetype<usize>(tallies), 0, GRID_LAYERS * offsetof<GridLayer>());
  const perTypical = <f32>1.6 / grid.typicalRadius;
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(grid.slots, index);
    if (sweeping) restless += sweepBall(slot, dt);
    if (purpose === FOR_HOMES) settleBall(slot);
    const sweep = sweepAt(slot);
    locateSweep(grid, sweep);
    const spot = spotAt(grid, index);
    spot.x = spotX;
    spot.y = spotY;
    spot.radius = spotRadius;
    let layer = sizeClass(spot.radius, perTypical);
    const material = materialAt(ballAt(slot).material);
    if (sweep.flags & SWEEP_FILTERS && !materialsMeet(material, material)) {
      layer += SIZES * (1 + (ctz<u32>(material.category) % ALOOF_SETS));
    }
    spot.key = layer;
    const tally = after<GridLayer>(tallies, layer);
    tally.count++;
    tally.sum += spot.radius;
    if (spot.radius > tally.largest) tally.largest = spot.radius;
    tally.categories |= material.category;
    tally.masks |= material.mask;
  }
  if (sweeping) claim(HEADER + offsetof<Header>('restlessCount'), restless);
}

/** A phase. For queries, a sweep covers only where its ball is now. */
export function sweepBalls(chunk: u32, purpose: u32): u32 {
  locateChunk(changetype<Grid>(world.grid), chunk, true, purpose);
  return 0;
}

/** A phase. */
export function locateLateBalls(chunk: u32): u32 {
  locateChunk(changetype<Grid>(world.lateGrid), chunk, false, FOR_STEP);
  return 0;
}

function sumTallies(grid: Grid): void {
  memory.fill(grid.layers, 0, GRID_LAYERS * offsetof<GridLayer>());
  for (let chunk: u32 = 0; chunk * CHUNK < grid.count; chunk++) {
    for (let index: u32 = 0; index < GRID_LAYERS; index++) {
      const tally = after<GridLayer>(tallyOf(grid, chunk), index);
      if (tally.count === 0) continue;
      const layer = layerAt(grid, index);
      layer.count += tally.count;
      layer.sum += tally.sum;
      layer.largest = greater<f32>(layer.largest, tally.largest);
      layer.categories |= tally.categories;
      layer.masks |= tally.masks;
    }
  }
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
    const size: u32 = layer.count <= FEW ? 1 : (<u32>1) << (32 - clz<u32>(3 * layer.count - 1));
    layer.firstEntry = entries;
    layer.firstCell = cells;
    layer.cellMask = size - 1;
    layer.rowStride = <u32>(GOLDEN_FRACTION * <f64>size) | 1;
    // Nearly every ball then searches no more than three rows.
    layer.scale = 1 / (layer.largest + lesser<f32>(layer.largest, (1.2 * layer.sum) / <f32>layer.count));
    layer.next = grid.firstLayer;
    grid.firstLayer = index;
    entries += layer.count;
    cells += size;
  }
  grid.cellCount = cells;
  memory.fill(grid.cells, 0, (<usize>cells + 8) << 2);
}

/** A phase: finds each ball's cell, and its rank there. The order within a cell decides nothing. */
export function countCells(chunk: u32, address: usize): u32 {
  const grid = changetype<Grid>(address);
  const shared = world.threads > 1;
  const end = min<u32>(grid.count, (chunk + 1) * CHUNK);
  for (let index = chunk * CHUNK; index < end; index++) {
    const spot = spotAt(grid, index);
    const layer = layerAt(grid, spot.key);
    const place = cellsOf(f32x4.replace_lane(f32x4.splat(spot.x), 1, spot.y), f32x4.splat(layer.scale));
    const cell = i32x4.extract_lane(place, 0) + i32x4.extract_lane(place, 1) * layer.rowStride;
    spot.key = layer.firstCell + (cell & layer.cellMask);
    const counter = grid.cells + ((<usize>spot.key) << 2);
    if (shared) {
      spot.rank = claim(counter, 1);
    } else {
      spot.rank = load<u32>(counter);
      store<u32>(counter, spot.rank + 1);
    }
  }
  return 0;
}

/** Adding 1.5 × 2²³ leaves the nearest whole number in a float's low bits. Cells further out than 2²² share the last. */
// @inline
export function cellsOf(coordinates: v128, scales: v128): v128 {
  const limit = f32x4.splat(4194303);
  const scaled = f32x4.pmin(f32x4.pmax(f32x4.mul(coordinates, scales), f32x4.neg(limit)), limit);
  return f32x4.add(scaled, f32x4.splat(12582912));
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
  for (let index = chunk * CHUNK; index < end; index++) {
    const spot = spotAt(grid, index);
    const offset = (<usize>(wordAt(grid.cells, spot.key) + spot.rank)) << 2;
    store<f32>(grid.entryX + offset, spot.x);
    store<f32>(grid.entryY + offset, spot.y);
    store<f32>(grid.entryRadius + offset, spot.radius);
    store<u32>(grid.entrySlot + offset, wordAt(grid.slots, index));
  }
  return 0;
}
