// One bounce of a manifold: the impulses of restitution and friction, at its time of impact.

import { pieceAt } from '../contacts/layout';
import { mix, reboundFrom, restitution, SLOWEST_HIT, surfaceOf } from '../contacts/surfaces';
import { PARTNER_INDEX } from '../core/layout';
import { clamp, lesser } from '../core/math';
import { add, mul, xOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { unfoldChainOf } from '../joints/unfold';
import { accuracyOf } from '../soft-step/accuracy';
import { Body } from '../soft-step/body';
import { perSubstep } from '../soft-step/clock';
import { startVelocity } from '../soft-step/hits';
import { hasBounced } from '../soft-step/meetings';
import { part } from '../soft-step/part';
import { reportHit } from './hits';
import { Manifold, REPORTS_HITS, rateOf, STRUCK, sumOf } from './records';
import { countBounce, give, isThroughLinks, partingSpeed, respond } from './response';
import { rowA, rowB, share, shareBlow, shareInTwin, twin, twinShare } from './shares';

/** A pair does not bounce once both its ends have done so this often in a substep. */
const MOST_LOSSY_BOUNCES: u32 = 12;
const MOST_ELASTIC_BOUNCES: u32 = 128;

export function bouncesOf(body: Body): u32 {
  return hasBounced(body) ? body.bounceCount : 0;
}

function isSpent(manifold: Manifold): bool {
  const own = bouncesOf(manifold.a);
  const count = xOf(manifold.b.inverseMass) === 0 ? own : min<u32>(own, bouncesOf(manifold.b));
  if (manifold.restitution < 1) return count >= MOST_LOSSY_BOUNCES;
  if (count >= MOST_ELASTIC_BOUNCES) accuracyOf(manifold.a).jammed = 1;
  return count >= MOST_ELASTIC_BOUNCES;
}

function reboundOf(manifold: Manifold, speed: f32): f32 {
  if (manifold.restitution <= 1) return manifold.restitution * speed;
  if (speed < <f32>SLOWEST_HIT * manifold.size) return 0;
  const own = surfaceOf(manifold.a.slot);
  mix(own, surfaceOf(manifold.partner));
  return <f32>reboundFrom(pieceAt(manifold.partner & PARTNER_INDEX), own, manifold.size, restitution, speed);
}

/** The impulse that would stop the surfaces from slipping, up to Coulomb's limit. */
function rub(manifold: Manifold, limit: f32, time: f32): void {
  const inverseMass = respond(manifold.a, manifold.b, manifold.tangentA, manifold.tangentB, 0);
  if (!(inverseMass * manifold.tangentMass > 1e-6)) return;
  const tangent = clamp<f32>(-(partingSpeed(time) + manifold.surfaceSpeed) / inverseMass, -limit, limit);
  give(tangent, time);
  manifold.tangentTotal += tangent;
}

/** Set by `aimBlow`: how fast the pair closes along the blow's row. */
let speed: f32 = 0;

/** Returns how much of that speed this substep's gains and warm start have added. */
function aimBlow(manifold: Manifold, time: f32): f32 {
  const a = manifold.a;
  const b = manifold.b;
  shareBlow(manifold, time);
  const earlier = -rateOf(rowA, rowB, startVelocity(a), startVelocity(b));
  const pressing = -rateOf(rowA, rowB, a.velocity, b.velocity) - earlier;
  // Whatever is beyond the gains is a warm start that the solve will take back.
  const gains = sumOf(add(f32x4.abs(a.gain), f32x4.abs(b.gain)));
  speed = earlier + clamp<f32>(pressing, -gains, gains) * time * perSubstep;
  return pressing;
}

/** Returns the inverse of the mass that the blow meets, or 0 if it cannot be given. */
function meetBlow(manifold: Manifold, time: f32, rebound: f32): f32 {
  const inverseMass = respond(manifold.a, manifold.b, rowA, rowB, speed + rebound);
  if (isThroughLinks) speed = -partingSpeed(time);
  return speed > 0 && inverseMass * lesser<f32>(manifold.firstMass, manifold.secondMass) > 1e-6 ? inverseMass : 0;
}

/** The last lane adds up loads. */
export function addLoad(body: Body, normal: f32): void {
  const load = mul(f32x4(0, 0, 0, normal), body.inverseMass);
  body.velocity = add(body.velocity, load);
  body.unconstrained = add(body.unconstrained, load);
}

/** What goes with a manifold's part of a blow, of which its second point has `share`. */
function followUp(manifold: Manifold, share: f32, normal: f32, time: f32): void {
  manifold.firstTotal += (1 - share) * normal;
  manifold.secondTotal += share * normal;
  if (normal === 0) return;
  if (manifold.friction > 0) rub(manifold, manifold.friction * normal, time);
  if (manifold.flags & REPORTS_HITS) reportHit(manifold, time, speed, normal);
}

function strike(manifold: Manifold, normal: f32, time: f32): void {
  give(normal, time);
  addLoad(manifold.a, normal);
  addLoad(manifold.b, normal);
  followUp(manifold, share, (1 - twinShare) * normal, time);
  if (twinShare > 0) followUp(twin, shareInTwin, twinShare * normal, time);
}

/** Bounces a manifold at the impact that has just been found, unless it is too slow. Returns whether it did. */
export function bounceManifold(manifold: Manifold, time: f32): bool {
  if (xOf(manifold.b.inverseMass) > 0) unfoldChainOf(manifold.b);
  const pressing = aimBlow(manifold, time);
  const rebound = reboundOf(manifold, speed);
  if (rebound <= 2 * pressing || rebound < <f32>SLOWEST_HIT * manifold.size || isSpent(manifold)) return false;
  const inverseMass = meetBlow(manifold, time, rebound);
  if (inverseMass === 0 || rebound <= 2 * inverseMass * (manifold.firstImpulse + manifold.secondImpulse)) return false;
  countBounce(time);
  strike(manifold, (speed + reboundOf(manifold, speed)) / inverseMass, time);
  manifold.flags |= STRUCK;
  if (changetype<usize>(part.island)) part.impacts++;
  else islandOf(manifold.a.slot).impacts++;
  return true;
}

/** The same with no rebound. A pair that closes mostly by this substep's impulses is left to the solve. */
export function stopManifold(manifold: Manifold, time: f32): bool {
  if (abs<f32>(aimBlow(manifold, time)) > 0.25 * speed) return false;
  const inverseMass = meetBlow(manifold, time, 0);
  if (inverseMass > 0) strike(manifold, speed / inverseMass, time);
  return inverseMass > 0;
}
