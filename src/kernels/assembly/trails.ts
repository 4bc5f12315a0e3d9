// When the exact solver throws a ball past its reach, its path is known. A box around that path, its trail, meets far
// fewer balls than a circle of the same reach does, so far fewer islands are joined and redone.
//
// A box is how far it goes from the ball's start: left, down, right and up.
import { SWEEP_TRAILS } from './layout';
import { ballAt, linkAt, sweepAt, world } from './state';

/** A trail is longer than its path by this share at each end, and by this many radii. */
const SPARE_SHARE: f32 = 0.125;
const SPARE_RADII: f32 = 0.02;

// @inline
export function boxAt(x: f32, y: f32): v128 {
  return f32x4(-x, -y, x, y);
}

// @inline
function opposite(box: v128): v128 {
  return v128.shuffle<f64>(box, box, 1, 0);
}

/** Makes a ball's trail hold a path, as well as those of its earlier attempts in this step. */
export function extendTrail(slot: u32, path: v128): void {
  const sweep = sweepAt(slot);
  const address = world.trails + 16 * slot;
  const spare = f32x4.mul(f32x4.add(path, opposite(path)), f32x4.splat(SPARE_SHARE));
  const trail = f32x4.add(f32x4.add(path, spare), f32x4.splat(SPARE_RADII * <f32>ballAt(slot).radius));
  v128.store(address, sweep.flags & SWEEP_TRAILS ? f32x4.pmax(trail, v128.load(address)) : trail);
  sweep.flags |= SWEEP_TRAILS;
}

/** The extent of a sweep without its trail. */
export function plainExtent(slot: u32): f32 {
  return <f32>ballAt(slot).radius + linkAt(slot).reach;
}

function boxesMeet(slot: u32, other: u32, otherBox: v128, otherRadius: f32): bool {
  const apart = boxAt(<f32>(sweepAt(other).x - sweepAt(slot).x), <f32>(sweepAt(other).y - sweepAt(slot).y));
  const both = f32x4.add(v128.load(world.trails + 16 * slot), opposite(otherBox));
  const gaps = f32x4.pmax(f32x4.sub(apart, both), f32x4.splat(0));
  const x = f32x4.extract_lane(gaps, 0) + f32x4.extract_lane(gaps, 2);
  const y = f32x4.extract_lane(gaps, 1) + f32x4.extract_lane(gaps, 3);
  const distance = <f32>1.000001 * (<f32>ballAt(slot).radius + otherRadius);
  return x * x + y * y < distance * distance;
}

/** Whether a ball has a trail that comes within reach of another ball, or of its trail. */
export function trailMeets(slot: u32, other: u32): bool {
  if (!(sweepAt(slot).flags & SWEEP_TRAILS)) return false;
  const sweep = sweepAt(other);
  const travel = f32x4.pmax(boxAt(sweep.travelX, sweep.travelY), f32x4.splat(0));
  if (boxesMeet(slot, other, travel, plainExtent(other))) return true;
  if (!(sweep.flags & SWEEP_TRAILS)) return false;
  return boxesMeet(slot, other, v128.load(world.trails + 16 * other), <f32>ballAt(other).radius);
}
