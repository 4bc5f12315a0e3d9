// When the exact solver throws a ball past its reach, its path is known. A box around that path, its trail, meets far
// fewer balls than a circle of the same reach does, so far fewer islands are joined and redone.
import { Ball, Link, SWEEP_TRAILS, Sweep, Trail } from './layout';
import { ballAt, element, linkAt, outcomeAt, sweepAt, world } from './state';

/** A trail is longer than its path by this share at each end. */
const SPARE_SHARE: f32 = 0.125;
/** A factor that covers the rounding of f32. */
const ROUNDING: f32 = 1.000001;

/** The box of a point, which is two doubles. */
// @inline
export function boxAt(point: v128): v128 {
  return boxOf(f32x4.demote_f64x2_zero(point));
}

// @inline
export function boxOf(point: v128): v128 {
  return v128.shuffle<f64>(f32x4.neg(point), point, 0, 2);
}

// @inline
export function boxBetween(from: Sweep, to: Sweep): v128 {
  return boxAt(f64x2.sub(v128.load(changetype<usize>(to)), v128.load(changetype<usize>(from))));
}

// @inline
export function opposite(box: v128): v128 {
  return v128.shuffle<f64>(box, box, 1, 0);
}

// @inline
export function trailAt(slot: u32): Trail {
  return element<Trail>(world.trails, slot);
}

/**
 * A box around a path says how far it goes from its sweep's start: left, down, right and up. None is negative. Packed,
 * each is the upper half of its float, rounded up, which adds less than 1%.
 */
function pack(address: usize, box: v128): void {
  const halves = i32x4.shr_u(i32x4.add(box, i32x4.splat(0xffff)), 16);
  v128.store64_lane(address, i16x8.narrow_i32x4_u(halves, halves), 0);
}

// @inline
function unpack(address: usize): v128 {
  return i32x4.shl(v128.load16x4_u(address), 16);
}

// @inline
function pathAt(slot: u32): usize {
  return changetype<usize>(linkAt(slot)) + offsetof<Link>('path');
}

// @inline
export function keepPath(slot: u32, box: v128): void {
  pack(pathAt(slot), box);
}

function trailBox(slot: u32): v128 {
  return unpack(changetype<usize>(trailAt(slot)));
}

/** Makes a ball's trail hold its last path, as well as its earlier ones in this step. Returns whether it grew. */
export function extendTrail(slot: u32, margin: f32): bool {
  const sweep = sweepAt(slot);
  const path = unpack(pathAt(slot));
  let box = path;
  if (sweep.flags & SWEEP_TRAILS) {
    box = trailBox(slot);
    if (i32x4.all_true(f32x4.le(path, box))) return false;
  }
  const spare = f32x4.mul(f32x4.add(path, opposite(path)), f32x4.splat(SPARE_SHARE));
  pack(changetype<usize>(trailAt(slot)), f32x4.pmax(box, f32x4.add(path, f32x4.add(spare, f32x4.splat(margin)))));
  sweep.flags |= SWEEP_TRAILS;
  return true;
}

/** The extent of a sweep without its trail. */
export function plainExtent(slot: u32): f32 {
  const sweep = sweepAt(slot);
  return sweep.flags & SWEEP_TRAILS ? <f32>ballAt(slot).radius + linkAt(slot).reach : sweep.extent;
}

function travelOf(sweep: Sweep): v128 {
  return f32x4.pmax(boxOf(v128.load(changetype<usize>(sweep), offsetof<Sweep>('travelX'))), f32x4.splat(0));
}

/** A box around all that a ball's rim may reach. */
export function boundsOf(slot: u32): v128 {
  const sweep = sweepAt(slot);
  let box = f32x4.add(travelOf(sweep), f32x4.splat(plainExtent(slot)));
  if (sweep.flags & SWEEP_TRAILS) {
    box = f32x4.pmax(box, f32x4.add(trailBox(slot), f32x4.splat(<f32>ballAt(slot).radius)));
  }
  return f32x4.mul(box, f32x4.splat(ROUNDING));
}

/** Whether a plain sweep lies wholly outside a box that is measured from another. */
// @inline
export function clearsBox(sweep: Sweep, origin: Sweep, box: v128): bool {
  const apart = boxBetween(origin, sweep);
  return !sweep.flags && v128.any_true(f32x4.gt(apart, f32x4.add(box, f32x4.splat(2 * sweep.extent))));
}

function boxesMeet(slot: u32, box: v128, other: u32, otherBox: v128, otherRadius: f32): bool {
  const apart = boxBetween(sweepAt(slot), sweepAt(other));
  const both = f32x4.add(box, opposite(otherBox));
  const gaps = f32x4.pmax(f32x4.sub(apart, both), f32x4.splat(0));
  const x = f32x4.extract_lane(gaps, 0) + f32x4.extract_lane(gaps, 2);
  const y = f32x4.extract_lane(gaps, 1) + f32x4.extract_lane(gaps, 3);
  const distance = ROUNDING * (<f32>ballAt(slot).radius + otherRadius);
  return x * x + y * y < distance * distance;
}

/** Whether a ball has a trail that comes within reach of another ball, or of its trail. */
export function trailMeets(slot: u32, other: u32): bool {
  if (!(sweepAt(slot).flags & SWEEP_TRAILS)) return false;
  const sweep = sweepAt(other);
  const box = trailBox(slot);
  if (boxesMeet(slot, box, other, travelOf(sweep), plainExtent(other))) return true;
  if (!(sweep.flags & SWEEP_TRAILS)) return false;
  return boxesMeet(slot, box, other, trailBox(other), <f32>ballAt(other).radius);
}

/** A box around the path that the exact solver gave a ball. A parabola lies between its ends and their tangents. */
function pathOf(slot: u32): v128 {
  let box = unpack(pathAt(slot));
  if (outcomeAt(slot).excursion === 0) {
    const origin = v128.load(changetype<usize>(sweepAt(slot)));
    const ball = changetype<usize>(ballAt(slot));
    const start = f64x2.sub(v128.load(ball), origin);
    const bend = f64x2.add(start, f64x2.mul(f64x2.splat(0.5 * world.timeStep), v128.load(ball, offsetof<Ball>('vx'))));
    const end = f64x2.sub(v128.load(changetype<usize>(outcomeAt(slot))), origin);
    box = f32x4.pmax(f32x4.pmax(boxAt(start), boxAt(bend)), boxAt(end));
  }
  return f32x4.add(box, f32x4.mul(f32x4.abs(box), f32x4.splat(ROUNDING - 1)));
}

/** Whether two balls that the exact solver has flown may have touched. */
export function pathsMeet(slot: u32, other: u32): bool {
  return boxesMeet(slot, pathOf(slot), other, pathOf(other), <f32>ballAt(other).radius);
}
