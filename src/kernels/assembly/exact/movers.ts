// The exact solver's balls. Each flies on a parabola from the last moment that anything happened to it.
import { damp, fallen, gained, kept } from '../drag';
import { Ball, Link, MATERIAL_DRAGS, Material, NONE, TRAIT_FAST } from '../layout';
import { ballAt, greater, lesser, linkAt, materialAt, norm, sweepAt, world } from '../state';
import { accelerationX, accelerationY, angularAcceleration } from '../sweeps';
import { boxAt } from '../trails';

/** Damping is followed in arcs over which it takes this share of the speed, but in no more than this many a step. */
const ARC_DAMPING: f64 = 0.02;
const MOST_ARCS: f64 = 32;

@unmanaged
export class Mover {
  // The state at `time`, laid out like an outcome's.
  x: f64;
  y: f64;
  vx: f64;
  vy: f64;
  turn: f64;
  spin: f64;
  radius: f64;
  mass: f64;
  ax: f64;
  ay: f64;
  time: f64;
  /** When its arc ends: at the end of the step, unless it has drag. */
  until: f64;
  /** A box around its path so far: see `trails.ts`. */
  path: v128;
  /** The furthest that it has been from the centre of its reach. */
  excursion: f32;
  slot: u32;
  link: Link;
  material: Material;
  /** Rises whenever its path changes, which voids the events that were foreseen. */
  version: u32;
  /** The first of the pairs in which it is the higher ball, as an `Edge`. */
  firstEdge: usize;
  /** The sleeper that it hit, or NONE. After that it takes no part, as its island will be redone. */
  sleeper: u32;
  /** The sum of the normal impulses on it. */
  load: f32;
  hits: u32;
  /** Deceleration brings it to rest at `until`. */
  stops: bool;
  /** Its contacts hold this step's impulses. */
  touched: bool;
  padding: u16;
  morePadding: u64;
}

export const MOVER: usize = offsetof<Mover>();

// @inline
export function moverAt(address: usize): Mover {
  return changetype<Mover>(address);
}

/** Under drag, an arc is the parabola that ends at the true velocity. */
function planDraggedArc(mover: Mover): void {
  const material = mover.material;
  const left = world.timeStep - mover.time;
  const accelerated = mover.ax !== 0 || mover.ay !== 0;
  let span = left;
  if (material.linearDamping * left > ARC_DAMPING) span = ARC_DAMPING / material.linearDamping;
  // Deceleration turns with the velocity.
  if (material.deceleration > 0 && accelerated) span = lesser<f64>(span, world.timeStep / <f64>world.substeps);
  span = greater<f64>(span, world.timeStep / MOST_ARCS);
  if (span > 0.99 * left) span = left;
  if (span <= 0) return;
  damp(material.linearDamping * span);
  const vx = kept * mover.vx + gained * span * mover.ax;
  const vy = kept * mover.vy + gained * span * mover.ay;
  const speed = norm<f64>(vx, vy);
  const slowing = material.deceleration * gained * span;
  mover.stops = speed <= slowing;
  if (mover.stops && !accelerated && speed > 0) span *= speed / slowing;
  const share = mover.stops ? 0 : 1 - slowing / speed;
  mover.ax = (share * vx - mover.vx) / span;
  mover.ay = (share * vy - mover.vy) / span;
  if (span < left) mover.until = mover.time + span;
}

/** Sets the acceleration and the end of the arc that begins now. */
// @inline
export function planArc(mover: Mover): void {
  const ball = ballAt(mover.slot);
  mover.ax = accelerationX(mover.slot, ball, mover.material);
  mover.ay = accelerationY(mover.slot, ball, mover.material);
  mover.until = world.timeStep;
  mover.stops = false;
  if (mover.material.flags & MATERIAL_DRAGS) planDraggedArc(mover);
}

// @inline
export function loadMover(mover: Mover, slot: u32): void {
  const from = changetype<usize>(ballAt(slot));
  const to = changetype<usize>(mover);
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  mover.turn = 0;
  mover.time = 0;
  mover.path = f32x4.splat(0);
  mover.excursion = 0;
  mover.slot = slot;
  mover.link = linkAt(slot);
  mover.material = materialAt(ballAt(slot).material);
  mover.version = 0;
  mover.firstEdge = 0;
  mover.sleeper = NONE;
  mover.load = 0;
  mover.hits = 0;
  mover.touched = false;
  planArc(mover);
}

function turnDamped(mover: Mover, span: f64, gain: f64): void {
  damp(mover.material.angularDamping * span);
  mover.turn += span * (gained * mover.spin + fallen * gain);
  mover.spin = kept * mover.spin + gained * gain;
}

/** Moves a ball along its arc. */
// @inline
export function fly(mover: Mover, time: f64): void {
  const span = time - mover.time;
  const gain = span * angularAcceleration(mover.slot, ballAt(mover.slot), mover.material);
  mover.x += span * (mover.vx + 0.5 * span * mover.ax);
  mover.y += span * (mover.vy + 0.5 * span * mover.ay);
  const stopped = mover.stops && time >= mover.until;
  mover.vx = stopped ? 0 : mover.vx + span * mover.ax;
  mover.vy = stopped ? 0 : mover.vy + span * mover.ay;
  if (mover.material.angularDamping > 0) {
    turnDamped(mover, span, gain);
  } else {
    mover.turn += span * (mover.spin + 0.5 * gain);
    mover.spin += gain;
  }
  mover.time = time;
}

/** How far it is from where its sweep starts. */
// @inline
function offsetOf(mover: Mover): v128 {
  const start = changetype<usize>(ballAt(mover.slot));
  const ahead = f64x2.mul(f64x2.splat(mover.link.lead), v128.load(start, offsetof<Ball>('vx')));
  return f64x2.sub(v128.load(changetype<usize>(mover)), f64x2.add(v128.load(start), ahead));
}

/** Its distance from the centre of its reach. Only a fast ball's sweep is read, since that costs a cache miss. */
// @inline
function strayOf(mover: Mover, offset: v128): f64 {
  let x = f64x2.extract_lane(offset, 0);
  let y = f64x2.extract_lane(offset, 1);
  if (mover.link.traits & TRAIT_FAST) {
    const share = mover.time / world.timeStep;
    x -= share * sweepAt(mover.slot).travelX;
    y -= share * sweepAt(mover.slot).travelY;
  }
  return norm<f64>(x, y);
}

/** `fly`, keeping track of the excursion and the path. A parabola strays from its chord by at most a·t²/8. */
export function flyWatched(mover: Mover, time: f64): void {
  const span = time - mover.time;
  const bulge = 0.125 * span * span * (abs(mover.ax) + abs(mover.ay));
  const from = offsetOf(mover);
  const before = bulge > 0 ? strayOf(mover, from) : 0;
  fly(mover, time);
  const to = offsetOf(mover);
  mover.excursion = greater<f32>(mover.excursion, <f32>(greater<f64>(before, strayOf(mover, to)) + bulge));
  mover.path = f32x4.pmax(mover.path, f32x4.add(f32x4.pmax(boxAt(from), boxAt(to)), f32x4.splat(<f32>bulge)));
}
