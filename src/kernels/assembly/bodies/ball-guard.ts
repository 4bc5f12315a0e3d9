// The last guard of balls against bodies. A ball's centre is followed in the body's frame, and stops short of each convex.

import { lesser } from '../core/math';
import { add, rimOf, sub, xOf, yOf } from '../core/vectors';
import { convexAt, hullOf } from './layout';
import { loadDisk, originX, originY, ownX, ownY, relate } from './probe';
import { castConvex, gapAt } from './queries';
import { convexOfKey } from './reach';
import { MANIFOLD, Manifold, manifoldAt, rigidPart, sumOf, TURNS_WITH_A, TWO_POINTS } from './records';

/** A centre stays this many radii from a body, or as far as it was if that is less. */
const CLEARANCE: f64 = 0.45;
/** A ball needs no guard until it has gone this share of its manifold's limit, which is less than the clearance. */
const FAR: f32 = 0.8;

/** The motion of `b` against that of `a`, and then the turning of `a`. */
// @inline
export function poseOf(manifold: Manifold): v128 {
  const own = manifold.a.motion;
  return v128.shuffle<f32>(sub(manifold.b.motion, own), own, 0, 1, 6, 6);
}

// @inline
function hasGoneFar(manifold: Manifold): bool {
  return (
    !(manifold.flags & TWO_POINTS) && sumOf(f32x4.abs(sub(poseOf(manifold), manifold.safe))) > FAR * manifold.limit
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

/** No place is safe until all the ball's manifolds have had their turn. */
export function guardBalls(): void {
  const end = rigidPart().manifoldsEnd;
  let first = end;
  for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
    if (!hasGoneFar(manifoldAt(address))) continue;
    guardBall(manifoldAt(address));
    first = min(first, address);
  }
  for (; first < end; first += MANIFOLD) {
    if (hasGoneFar(manifoldAt(first))) manifoldAt(first).safe = poseOf(manifoldAt(first));
  }
}
