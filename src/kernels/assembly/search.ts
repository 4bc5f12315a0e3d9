// Searches a grid for the circles that meet a circle, four at a time.
import { cellsOf, layerAt, locateCircle, scalesOf, spotRadius, spotX, spotY } from './grid';
import { Grid, NONE } from './layout';
import { wordAt, world } from './state';

/** Fills `Header.packTable`: for each choice of lanes, the shuffle that brings them to the front. */
export function fillPackTable(): void {
  for (let choice: u32 = 0; choice < 16; choice++) {
    let place = world.packTable + 16 * choice;
    v128.store(place, i32x4.splat(0));
    for (let lane: u32 = 0; lane < 4; lane++) {
      if (!(choice & (1 << lane))) continue;
      store<u32>(place, 0x03020100 + 0x04040404 * lane);
      place += 4;
    }
  }
}

/** Appends the slots above `above` among four entries whose circles meet the given one. Returns the list's new end. */
// @inline
function searchFour(
  grid: Grid,
  offset: usize,
  left: v128,
  x: v128,
  y: v128,
  radius: v128,
  above: v128,
  list: usize,
): usize {
  const dx = f32x4.sub(v128.load(grid.entryX + offset), x);
  const dy = f32x4.sub(v128.load(grid.entryY + offset), y);
  const distance = f32x4.add(v128.load(grid.entryRadius + offset), radius);
  const slots = v128.load(grid.entrySlot + offset);
  const near = f32x4.le(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(distance, distance));
  const choice = i32x4.bitmask(v128.and(v128.and(near, left), i32x4.gt_s(slots, above)));
  v128.store(list, i8x16.swizzle(slots, v128.load(world.packTable + ((<usize>choice) << 4))));
  return list + ((<usize>popcnt<u32>(choice)) << 2);
}

/** Eight entries a turn: nearly every run then takes one turn, which the processor predicts. */
// @inline
function searchRun(grid: Grid, first: u32, end: u32, x: v128, y: v128, radius: v128, above: v128, list: usize): usize {
  let tail = list;
  let entry = first;
  let left = i32x4.sub(i32x4(0, 1, 2, 3), i32x4.splat(end - first));
  const four = i32x4.splat(4);
  do {
    // Only a lane's sign counts, and it is negative while the lane lies within the run.
    tail = searchFour(grid, (<usize>entry) << 2, left, x, y, radius, above, tail);
    left = i32x4.add(left, four);
    tail = searchFour(grid, (<usize>(entry + 4)) << 2, left, x, y, radius, above, tail);
    left = i32x4.add(left, four);
    entry += 8;
  } while (entry < end);
  return tail;
}

/**
 * Lists, once each, the slots above `lowest` whose circles meet a circle in the grid's frame. Layers that hold nothing
 * for `category` and `mask` are skipped. Returns how many.
 */
// @inline
export function searchGrid(
  grid: Grid,
  x: f32,
  y: f32,
  radius: f32,
  lowest: i32,
  category: u32,
  mask: u32,
  list: usize,
): u32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const radii = f32x4.splat(radius);
  const above = i32x4.splat(lowest);
  const centre = v128.shuffle<f32>(xs, ys, 0, 4, 1, 5);
  let tail = list;
  for (let index = grid.firstLayer; index !== NONE; index = layerAt(grid, index).next) {
    const layer = layerAt(grid, index);
    if ((layer.categories & mask) === 0 || (layer.masks & category) === 0) continue;
    const range = f32x4.mul(f32x4.splat(radius + layer.largest), f32x4(-1, -1, 1, 1));
    const box = cellsOf(f32x4.add(centre, range), scalesOf(layer));
    const columns: u32 = i32x4.extract_lane(box, 2) - i32x4.extract_lane(box, 0) + 1;
    let rows: u32 = i32x4.extract_lane(box, 3) - i32x4.extract_lane(box, 1) + 1;
    const size = layer.cellMask + 1;
    // Rows lie at least size / (3 × rows) apart in the table, so a smaller box meets no cell twice.
    const whole = <u64>(columns + rows) * rows * 4 > <u64>size;
    let cell: u32 = whole ? 0 : i32x4.extract_lane(box, 0) + i32x4.extract_lane(box, 1) * layer.rowStride;
    const width = whole ? size : columns;
    if (whole) rows = 1;
    const cells = layer.firstCell;
    do {
      cell &= layer.cellMask;
      const stop = cell + width;
      const end = wordAt(grid.cells, cells + min<u32>(stop, size));
      tail = searchRun(grid, wordAt(grid.cells, cells + cell), end, xs, ys, radii, above, tail);
      if (stop > size)
        tail = searchWrapped(
          grid,
          layer.firstEntry,
          wordAt(grid.cells, cells + stop - size),
          xs,
          ys,
          radii,
          above,
          tail,
        );
      cell += layer.rowStride;
    } while (--rows > 0);
  }
  return <u32>((tail - list) >> 2);
}

function searchWrapped(
  grid: Grid,
  first: u32,
  end: u32,
  x: v128,
  y: v128,
  radius: v128,
  above: v128,
  list: usize,
): usize {
  return searchRun(grid, first, end, x, y, radius, above, list);
}

/** `searchGrid` around the circle that was last located. */
export function searchAroundSpot(grid: Grid, lowest: i32, category: u32, mask: u32, list: usize): u32 {
  return searchGrid(grid, spotX, spotY, spotRadius, lowest, category, mask, list);
}

/** Lists the balls of the main grid that may meet a circle. Returns how many. */
export function gatherAwake(x: f64, y: f64, radius: f64, list: usize): u32 {
  const grid = changetype<Grid>(world.grid);
  locateCircle(grid, x, y, <f32>radius);
  return searchAroundSpot(grid, -1, NONE, NONE, list);
}
