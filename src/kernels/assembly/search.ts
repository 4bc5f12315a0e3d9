// Searches a grid for the circles that meet a circle, four at a time.
import { threadScratch } from './arena';
import { BULK, Owner } from './bulk';
import { cellsOf, circleAt, cornersOf, isDense, layerAt, MOST_COLUMNS, SIZES } from './grid';
import { Grid, NONE, PACK_TABLE } from './layout';
import { wordAt, world } from './state';
import { add, highHalves, larger, lowHalves, smaller } from './vectors';

/** Fills the table of the shuffles that bring each choice of lanes to the front. */
export function fillPackTable(): void {
  for (let choice: u32 = 0; choice < 16; choice++) {
    let place = PACK_TABLE + 16 * choice;
    for (let lane: u32 = 0; lane < 4; lane++) {
      if (!(choice & (1 << lane))) continue;
      store<u32>(place, 0x03020100 + 0x04040404 * lane);
      place += 4;
    }
  }
}

/**
 * Appends the slots above `above` among the entries from `first` up to `end` whose circles meet the given one. Returns
 * the list's new end. It takes eight a turn: nearly every run then takes one turn, which the processor predicts.
 */
// @inline
function searchRun(grid: Grid, first: u32, end: u32, x: v128, y: v128, radius: v128, above: v128, list: usize): usize {
  let tail = list;
  let entry = first;
  do {
    const xs = grid.entryX + 4 * entry;
    const ys = grid.entryY + 4 * entry;
    const radii = grid.entryRadius + 4 * entry;
    const slots = grid.entrySlot + 4 * entry;
    const low = v128.load(slots);
    const high = v128.load(slots, 16);
    const nearLow = areNear(v128.load(xs), v128.load(ys), v128.load(radii), x, y, radius);
    const nearHigh = areNear(v128.load(xs, 16), v128.load(ys, 16), v128.load(radii, 16), x, y, radius);
    const within = ((<u32>1) << min<u32>(end - entry, 8)) - 1;
    const fromLow = i32x4.bitmask(v128.and(nearLow, i32x4.gt_s(low, above))) & within;
    const fromHigh = i32x4.bitmask(v128.and(nearHigh, i32x4.gt_s(high, above))) & (within >> 4);
    tail = append(append(tail, low, fromLow), high, fromHigh);
    entry += 8;
  } while (entry < end);
  return tail;
}

// @inline
function areNear(xs: v128, ys: v128, radii: v128, x: v128, y: v128, radius: v128): v128 {
  const dx = f32x4.sub(xs, x);
  const dy = f32x4.sub(ys, y);
  const distance = f32x4.add(radii, radius);
  return f32x4.le(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(distance, distance));
}

/** Appends the slots whose bits are set in `choice`. It writes four. */
// @inline
export function append(list: usize, slots: v128, choice: u32): usize {
  v128.store(list, i8x16.swizzle(slots, v128.load(choice << 4, PACK_TABLE)));
  return list + 4 * popcnt<u32>(choice);
}

/** The grid's own balls are searched for this many at a time. */
export const WINDOWS: u32 = 32;

/** The cells that a ball must search in one layer, if they are three short rows. Four windows share a record. */
@unmanaged
class Windows {
  /** 0 for a window that is not so narrow. */
  width: v128;
  firstRow: v128;
  secondRow: v128;
  thirdRow: v128;
}

/** They follow the bulk's owners in the thread's scratch. */
let windows: usize = 0;

// @inline
function windowAt(index: u32): usize {
  return windows + 16 * (index & ~3) + 4 * (index & 3);
}

/** Finds the windows of the entries from `first` on, in the layer of the first. Returns that layer. */
export function aimSearches(grid: Grid, first: u32): u32 {
  let index = grid.firstLayer;
  while (layerAt(grid, index).firstEntry > first) index = layerAt(grid, index).next;
  const layer = layerAt(grid, index);
  const scale = f32x4.splat(layer.scale);
  const mask = i32x4.splat(layer.cellMask);
  const stride = i32x4.splat(layer.rowStride);
  const shift = i32x4.splat(layer.cellShift);
  // The other sets hold balls that skip their own layer, and in a small table rows may overlap.
  const widest = i32x4.splat(index < SIZES && layer.cellMask >= 255 ? MOST_COLUMNS : 0);
  const base = i32x4.splat(layer.firstCell);
  windows = threadScratch() + BULK * offsetof<Owner>();
  let window: u32 = 0;
  do {
    const offset = 4 * (first + window);
    const range = f32x4.add(v128.load(grid.entryRadius + offset), f32x4.splat(layer.largest));
    const x = v128.load(grid.entryX + offset);
    const y = v128.load(grid.entryY + offset);
    const left = cellsOf(f32x4.sub(x, range), scale);
    const bottom = cellsOf(f32x4.sub(y, range), scale);
    const columns = i32x4.sub(cellsOf(f32x4.add(x, range), scale), left);
    const rows = i32x4.sub(cellsOf(f32x4.add(y, range), scale), bottom);
    const firstRow = v128.and(i32x4.add(i32x4.add(left, shift), i32x4.mul(bottom, stride)), mask);
    const secondRow = v128.and(i32x4.add(firstRow, stride), mask);
    const thirdRow = v128.and(i32x4.add(secondRow, stride), mask);
    const last = i32x4.add(i32x4.max_s(i32x4.max_s(firstRow, secondRow), thirdRow), columns);
    const narrow = v128.and(i32x4.lt_s(columns, widest), i32x4.lt_s(rows, i32x4.splat(3)));
    const record = changetype<Windows>(windowAt(window));
    record.width = v128.andnot(v128.and(i32x4.sub(columns, narrow), narrow), i32x4.gt_s(last, mask));
    record.firstRow = i32x4.add(firstRow, base);
    record.secondRow = i32x4.add(secondRow, base);
    record.thirdRow = i32x4.add(thirdRow, base);
    window += 4;
  } while (window < WINDOWS);
  return index;
}

// @inline
export function isNarrow(window: u32): bool {
  return load<u32>(windowAt(window)) !== 0;
}

/** Appends the higher slots whose circles meet an entry's, within its narrow window. Returns the list's new end. */
export function searchWindow(grid: Grid, entry: u32, window: u32, list: usize): usize {
  const x = v128.load32_splat(grid.entryX + 4 * entry);
  const y = v128.load32_splat(grid.entryY + 4 * entry);
  const radius = v128.load32_splat(grid.entryRadius + 4 * entry);
  const above = v128.load32_splat(grid.entrySlot + 4 * entry);
  const record = windowAt(window);
  const width = 4 * load<u32>(record);
  const first = grid.cells + 4 * load<u32>(record, offsetof<Windows>('firstRow'));
  const second = grid.cells + 4 * load<u32>(record, offsetof<Windows>('secondRow'));
  const third = grid.cells + 4 * load<u32>(record, offsetof<Windows>('thirdRow'));
  let tail = searchRun(grid, load<u32>(first), load<u32>(first + width), x, y, radius, above, list);
  tail = searchRun(grid, load<u32>(second), load<u32>(second + width), x, y, radius, above, tail);
  return searchRun(grid, load<u32>(third), load<u32>(third + width), x, y, radius, above, tail);
}

/**
 * Lists, once each, the slots above `lowest` whose circles meet `circle`, in the grid's frame. It leaves out the
 * layer `skipped`, and those that hold nothing for `category` and `mask`. Returns how many.
 */
export function searchGrid(
  grid: Grid,
  circle: v128,
  lowest: i32,
  category: u32,
  mask: u32,
  skipped: u32,
  list: usize,
): u32 {
  const xs = v128.shuffle<f32>(circle, circle, 0, 0, 0, 0);
  const ys = v128.shuffle<f32>(circle, circle, 1, 1, 1, 1);
  const radii = v128.shuffle<f32>(circle, circle, 2, 2, 2, 2);
  const above = i32x4.splat(lowest);
  const centre = v128.shuffle<f64>(circle, circle, 0, 0);
  let tail = list;
  for (let index = grid.firstLayer; index !== NONE; index = layerAt(grid, index).next) {
    const layer = layerAt(grid, index);
    if (index === skipped || (layer.categories & mask) === 0 || (layer.masks & category) === 0) continue;
    const range = f32x4.mul(f32x4.add(radii, f32x4.splat(layer.largest)), f32x4(-1, -1, 1, 1));
    const corners = cornersOf(layer);
    const within = smaller(larger(add(centre, range), lowHalves(corners, corners)), highHalves(corners, corners));
    const box = cellsOf(within, f32x4.splat(layer.scale));
    const columns: u32 = i32x4.extract_lane(box, 2) - i32x4.extract_lane(box, 0) + 1;
    let rows: u32 = i32x4.extract_lane(box, 3) - i32x4.extract_lane(box, 1) + 1;
    const size = layer.cellMask + 1;
    // Hashed rows lie at least size / (3 × rows) apart in the table, so a smaller box meets no cell twice.
    const whole = !isDense(layer) && <u64>(columns + rows) * rows * 4 > <u64>size;
    let row: u32 = whole
      ? 0
      : layer.cellShift + i32x4.extract_lane(box, 0) + i32x4.extract_lane(box, 1) * layer.rowStride;
    if (whole) rows = 1;
    const cells = grid.cells + 4 * layer.firstCell;
    for (; rows > 0; rows--, row += layer.rowStride) {
      // A row that passes the end of the table goes on at its start.
      for (let cell = row & layer.cellMask, stop = cell + (whole ? size : columns); ; cell = 0, stop -= size) {
        tail = searchRun(grid, wordAt(cells, cell), wordAt(cells, min<u32>(stop, size)), xs, ys, radii, above, tail);
        if (stop <= size) break;
      }
    }
  }
  return <u32>((tail - list) >> 2);
}

/** Lists the balls of the main grid that may meet a circle. Returns how many. */
export function gatherAwake(x: f64, y: f64, radius: f64, list: usize): u32 {
  const grid = changetype<Grid>(world.grid);
  return searchGrid(grid, circleAt(grid, f64x2(x, y), f32x4.splat(<f32>radius)), -1, NONE, NONE, NONE, list);
}
