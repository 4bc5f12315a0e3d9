// A round part goes round a curve: along a curved wall, over a corner, or as its body rocks on it. Rows are straight, so the
// solve allows for the curve as it does for a joint's. Otherwise the body would lose energy all the way round.

import { greater } from '../core/math';
import { add, all, mul, rimOf, sub, xOf } from '../core/vectors';
import { endTime, perSubstep, startTime, substep } from '../soft-step/clock';
import { askForBend } from '../soft-step/curves';
import { collideAt } from './aim';
import { firstGap, pointCount } from './convex';
import { convexAt, hullOf } from './layout';
import { moveStandIn } from './manifolds';
import { curve } from './probe';
import { convexOfKey } from './reach';
import { BENT, CONCAVE, Manifold, MOVING_WALL, sumOf } from './records';

/** Ends that move by fewer sizes than this in a substep go straight. Inside a curve, a path may be far tighter. */
const LEAST_WAY: f32 = 2e-4;
/** A round corner that fits its curve more closely than this share of its radius counts as that close. */
const LEAST_BEND: f64 = 0.01;

/** For a `ROUND` manifold with this state: the speed at which it will really part in this substep, beyond its row's. */
export function curvatureOf(manifold: Manifold, state: v128): f32 {
  const a = manifold.a;
  const b = manifold.b;
  const speed = sumOf(f32x4.abs(sub(a.velocity, b.velocity))) + abs<f32>(rimOf(a.velocity));
  if (speed * substep < LEAST_WAY * manifold.size && !(manifold.flags & CONCAVE)) return 0;
  const isMoving = (manifold.flags & MOVING_WALL) !== 0;
  if (isMoving) moveStandIn(manifold, endTime);
  collideAt(
    manifold,
    add(a.motion, mul(all(substep), a.velocity)),
    add(b.motion, mul(all(isMoving ? 0 : substep), b.velocity)),
  );
  if (isMoving) moveStandIn(manifold, startTime);
  if (pointCount === 0) return 0;
  manifold.flags |= BENT;
  const rise = xOf(state) + substep * rimOf(state) - (<f32>firstGap + manifold.firstCorrection);
  if (manifold.flags & CONCAVE) {
    const corner = convexAt(hullOf(a.slot), convexOfKey(manifold.key)).radius;
    const bend = greater<f64>(curve.radius - 0.5 * curve.breadth - corner, LEAST_BEND * corner);
    askForBend(a, sqrt(2 * bend * abs<f32>(rise)), bend);
  }
  return -rise * perSubstep;
}
