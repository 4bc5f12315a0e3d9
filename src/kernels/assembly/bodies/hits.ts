// The events of manifolds: hits, and the crossing of sensors.

import { addEventRecord } from '../contacts/events';
import { EVENT_HIT, EVENT_SENSED, EventRecord } from '../contacts/layout';
import { SLOWEST_HIT } from '../contacts/surfaces';
import { clamp, greater, lesser } from '../core/math';
import { xOf, yOf } from '../core/vectors';
import { endTime, startTime, substep } from '../soft-step/clock';
import { startVelocity } from '../soft-step/hits';
import { findImpact, NO_IMPACT, stateOf } from './aim';
import { MANIFOLD, Manifold, manifoldAt, rateOf, rigidPart, STRUCK } from './records';

/** A pair that meets just as a substep begins may overlap by this many sizes, and has yet to land. */
const ARRIVAL: f32 = 1e-4;

export function reportHit(manifold: Manifold, time: f32, speed: f32, impulse: f32): EventRecord {
  const record = addEventRecord(EVENT_HIT, manifold.a.slot, manifold.partner, startTime + time);
  record.x = manifold.a.x + <f64>(xOf(manifold.aimedA) + manifold.armX);
  record.y = manifold.a.y + <f64>(yOf(manifold.aimedA) + manifold.armY);
  record.speed = speed;
  record.impulse = impulse;
  record.normalX = xOf(manifold.firstA);
  record.normalY = yOf(manifold.firstA);
  return record;
}

/** Before a point that was open gets its first impulse. Of two, the faster counts. The passes fill in the impulse. */
export function noteLanding(manifold: Manifold, rowA: v128, rowB: v128, gap: f32): void {
  const a = manifold.a;
  const b = manifold.b;
  const speed = -rateOf(rowA, rowB, startVelocity(a), startVelocity(b));
  if (gap <= -ARRIVAL * manifold.size || speed < <f32>SLOWEST_HIT * manifold.size) return;
  if (changetype<usize>(manifold.landing)) manifold.landing.speed = greater<f64>(manifold.landing.speed, speed);
  else manifold.landing = reportHit(manifold, clamp<f32>(gap / speed, 0, substep), speed, 0);
}

// @inline
export function weighLanding(manifold: Manifold): void {
  const hit = manifold.landing;
  if (changetype<usize>(hit)) hit.impulse = greater<f64>(hit.impulse, manifold.firstImpulse + manifold.secondImpulse);
}

/** Before the move. A sensor's manifold is `STRUCK` once it has been reported. */
export function senseBodies(): void {
  for (let address = rigidPart().manifoldsEnd; address < rigidPart().sensorsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    if (manifold.flags & STRUCK) continue;
    const state = stateOf(manifold);
    if (lesser<f32>(xOf(state), yOf(state)) > 0 && findImpact(manifold, 0) === NO_IMPACT) continue;
    manifold.flags |= STRUCK;
    addEventRecord(EVENT_SENSED, manifold.a.slot, manifold.partner, endTime);
  }
}
