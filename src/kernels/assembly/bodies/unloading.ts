// The part of rigid bodies in `soft-step/unloading.ts`.

import { FLAG_NEAR_BODY } from '../broad-phase/layout';
import { lesser } from '../core/math';
import { add, all, larger, lastOf, mul, rimOf, sub, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { accuracyOf } from '../soft-step/accuracy';
import { bodyAt, nextBody, skipBodies } from '../soft-step/body';
import { closingRates } from '../soft-step/clock';
import { part } from '../soft-step/part';
import { impulseOnA, impulseOnB, stateOf } from './aim';
import { MANIFOLD, manifoldAt, rateOf, rigidPart, warm } from './records';

/** Adds the manifolds to the sums over contacts. Overlap may be given back at `rate`. */
export function tallyRigidWork(rate: v128): void {
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const normal = manifold.firstImpulse + manifold.secondImpulse;
    if (normal === 0) continue;
    const gaps = stateOf(manifold);
    const allowed = larger(mul(gaps, rate), mul(gaps, closingRates));
    const work =
      rateOf(impulseOnA(manifold), impulseOnB(manifold), manifold.a.velocity, manifold.b.velocity) +
      manifold.tangentImpulse * manifold.surfaceSpeed;
    const excess = work + manifold.firstImpulse * xOf(allowed) + manifold.secondImpulse * yOf(allowed);
    const accuracy = accuracyOf(manifold.a);
    accuracy.work = add(accuracy.work, f32x4(excess, normal * (normal / manifold.firstMass), 0, 0));
  }
}

/**
 * A body may overlap by far more than its size allows for, and sweeps take back only a little of the speed that pushing
 * out gives. So the velocities lose what the impulses do, as far as that lowers the kinetic energy.
 * It comes before any impulse on these balls and bodies is scaled.
 */
export function takeBackSpeeds(): void {
  for (let first = part.bodies, end = first; first < part.bodiesEnd; first = end) {
    const island = islandOf(bodyAt(first).slot);
    const accuracy = accuracyOf(bodyAt(first));
    const lost = lesser<f32>(1 - accuracy.keptShare, lastOf(accuracy.work) / rimOf(accuracy.work));
    end = min<usize>(skipBodies(first, island.count), part.bodiesEnd);
    if (!(lost > 0) || !(island.flags & FLAG_NEAR_BODY)) continue;
    for (let address = first; address < end; address = nextBody(address)) {
      const body = bodyAt(address);
      const change = mul(f32x4(lost, lost, lost, 0), sub(body.velocity, body.unconstrained));
      body.velocity = sub(body.velocity, change);
      body.unconstrained = sub(body.unconstrained, change);
    }
  }
}

export function scaleManifolds(): void {
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const share = accuracyOf(manifold.a).keptShare;
    warm(manifold.a, manifold.b, mul(all(share - 1), impulseOnA(manifold)), mul(all(share - 1), impulseOnB(manifold)));
    manifold.firstImpulse *= share;
    manifold.secondImpulse *= share;
    manifold.tangentImpulse *= share;
  }
}
