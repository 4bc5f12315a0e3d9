// The part of rigid bodies in `soft-step/unloading.ts`.

import { FLAG_NEAR_BODY } from '../broad-phase/layout';
import { lesser } from '../core/math';
import { add, all, larger, lastOf, mul, rimOf, sub, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { accuracyOf } from '../soft-step/accuracy';
import { NORMAL_IMPULSE, NORMAL_TOTAL, TANGENT_IMPULSE, TANGENT_TOTAL } from '../soft-step/batch';
import { Body, bodyAt, nextBody } from '../soft-step/body';
import { closingRates } from '../soft-step/clock';
import { laneAt, nextLane } from '../soft-step/lane';
import { part } from '../soft-step/part';
import { partitionAt } from '../soft-step/partitions';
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

/** The share of this substep's impulses that the velocities of a ball's or a body's island lose. */
function takenFrom(body: Body): f32 {
  const accuracy = accuracyOf(body);
  if (!(lastOf(accuracy.work) > 0 && islandOf(body.slot).flags & FLAG_NEAR_BODY)) return 0;
  return lesser<f32>(1 - accuracy.keptShare, lastOf(accuracy.work) / rimOf(accuracy.work));
}

/**
 * Bodies can overlap by far more than balls do, and sweeps take back only a little of the speed that pushing out gives.
 * So the velocities lose what the impulses do, as far as that lowers the kinetic energy. It comes before any impulse on
 * the part's balls and bodies is scaled.
 */
export function takeBackSpeeds(): void {
  if (changetype<usize>(part.island) && takenFrom(bodyAt(partitionAt(part.firstPartition).bodies)) === 0) return;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const body = bodyAt(address);
    const change = mul(all(takenFrom(body)), sub(body.velocity, body.unconstrained));
    body.velocity = sub(body.velocity, change);
    body.unconstrained = sub(body.unconstrained, change);
  }
  for (let address = part.batches; address < part.batchesEnd; address = nextLane(address, part.stride)) {
    const lane = laneAt(address);
    if (!(lane.read(NORMAL_IMPULSE) > 0)) continue;
    const taken = takenFrom(lane.a);
    lane.add(NORMAL_TOTAL, -taken * lane.read(NORMAL_IMPULSE));
    lane.add(TANGENT_TOTAL, -taken * lane.read(TANGENT_IMPULSE));
  }
}

export function scaleManifolds(): void {
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const share = accuracyOf(manifold.a).keptShare;
    warm(manifold.a, manifold.b, mul(all(share - 1), impulseOnA(manifold)), mul(all(share - 1), impulseOnB(manifold)));
    const taken = takenFrom(manifold.a);
    manifold.firstTotal -= taken * manifold.firstImpulse;
    manifold.secondTotal -= taken * manifold.secondImpulse;
    manifold.tangentTotal -= taken * manifold.tangentImpulse;
    manifold.firstImpulse *= share;
    manifold.secondImpulse *= share;
    manifold.tangentImpulse *= share;
  }
}
