// The part of rigid bodies in `soft-step/unloading.ts`.

import { add, all, larger, mul, xOf, yOf } from '../core/vectors';
import { accuracyOf, takenShare } from '../soft-step/accuracy';
import { closingRates } from '../soft-step/clock';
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

export function scaleManifolds(): void {
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const share = accuracyOf(manifold.a).keptShare;
    warm(manifold.a, manifold.b, mul(all(share - 1), impulseOnA(manifold)), mul(all(share - 1), impulseOnB(manifold)));
    const taken = takenShare(accuracyOf(manifold.a));
    manifold.firstTotal -= taken * manifold.firstImpulse;
    manifold.secondTotal -= taken * manifold.secondImpulse;
    manifold.tangentTotal -= taken * manifold.tangentImpulse;
    manifold.firstImpulse *= share;
    manifold.secondImpulse *= share;
    manifold.tangentImpulse *= share;
  }
}
