// The last guard of balls against bodies. A ball's centre is followed in the body's frame, and stops short of each convex.

import { lesser } from '../core/math';
import { add, rimOf, sub, xOf, yOf } from '../core/vectors';
import { convexAt, hullOf } from './layout';
import { loadDisk, originX, originY, ownX, ownY, relate } from './probe';
import { castConvex, gapAt } from './queries';
import { convexOfKey } from './reach';
import { MANIFOLD, Manifold, manifoldAt, rigidPart, TURNS_WITH_A, TWO_POINTS } from './records';

/** A centre stays this many radii from a body, or as far as it was if that is less. */
const CLEARANCE: f64 = 0.45;
/** A ball needs no guard until it has gone this share of its manifold's limit, which is less than the clearance. */
const FAR: f32 = 0.8;
/** One that overlaps by this share of it may have been shifted within the clearance, and is guarded while its centre is outside. */
const DEEP: f32 = 0.1;

/** The motion of `b` against that of `a`, with their shifts, and then the turning of `a`. */
// @inline
export function poseOf(manifold: Manifold): v128 {
  const own = add(manifold.a.motion, manifold.a.shift);
  return v128.shuffle<f32>(sub(add(manifold.b.motion, manifold.b.shift), own), own, 0, 1, 6, 6);
}

/** By a bound on its way in the body's frame, so that a ball that rides in a drum has not. */
function hasGoneFar(manifold: Manifold): bool {
  const depth = manifold.firstCorrection - manifold.firstGap;
  if (depth > DEEP * manifold.limit && depth < manifold.b.radius) return true;
  const pose = poseOf(manifold);
  const way = sub(pose, manifold.safe);
  const turn: f32 = manifold.flags & TURNS_WITH_A ? rimOf(way) / manifold.a.radius : 0;
  const x = turn * (<f32>(manifold.b.x - manifold.a.x) + xOf(pose));
  const y = turn * (<f32>(manifold.b.y - manifold.a.y) + yOf(pose));
  return (
    abs<f32>(xOf(way) + y) + abs<f32>(yOf(way) - x) + abs<f32>(turn) * (abs<f32>(x) + abs<f32>(y)) >
    FAR * manifold.limit
  );
}

function standAt(manifold: Manifold, pose: v128): void {
  const a = manifold.a;
  const turn = manifold.flags & TURNS_WITH_A ? <f64>rimOf(pose) / a.radius : 0;
  relate(a.slot, turn, manifold.partner, 0, manifold.b.x - a.x + xOf(pose), manifold.b.y - a.y + yOf(pose));
}

function guardBall(manifold: Manifold): void {
  const convex = convexAt(hullOf(manifold.a.slot), convexOfKey(manifold.key));
  standAt(manifold, manifold.safe);
  const x = originX;
  const y = originY;
  standAt(manifold, poseOf(manifold));
  loadDisk(0);
  const radius = lesser<f64>(CLEARANCE * manifold.b.radius, 0.999 * gapAt(convex, x, y));
  // One that begins within a body is on its way out.
  if (radius <= 0) return;
  const back = castConvex(convex, x, y, originX - x, originY - y, radius) - 1;
  if (back >= 0) return;
  const backX = back * (originX - x);
  const backY = back * (originY - y);
  const shift = f32x4(<f32>(ownX * backX - ownY * backY), <f32>(ownY * backX + ownX * backY), 0, 0);
  manifold.b.motion = add(manifold.b.motion, shift);
}

/** No place is safe until all the ball's manifolds have had their turn. They wait in the idle list of bounces. */
export function guardBalls(): void {
  const end = rigidPart().manifoldsEnd;
  let next = rigidPart().pending;
  for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
    if (manifoldAt(address).flags & TWO_POINTS || !hasGoneFar(manifoldAt(address))) continue;
    guardBall(manifoldAt(address));
    store<usize>(next, address);
    next += 4;
  }
  while (next > rigidPart().pending) {
    next -= 4;
    load<Manifold>(next).safe = poseOf(load<Manifold>(next));
  }
}
