// The part of rigid bodies in `soft-step/unloading.ts`.

import { add, all, larger, mul, sub, xOf, yOf } from '../core/vectors';
import { accuracyOf, takenShare } from '../soft-step/accuracy';
import { Body } from '../soft-step/body';
import { closingRates, perSubstep } from '../soft-step/clock';
import { impulseOnA, impulseOnB, stateOf } from './aim';
import { BINDING, Binding, MANIFOLD, manifoldAt, push, rateOf, rigidPart, rowOf, sumOf, warm } from './records';

/**
 * What is stopped at the acceleration a within the overlap d came at about √(ad). It may rise at this share of that. A
 * fixed rate alone would throw back what is so large or so heavy that it takes seconds to stop.
 */
const MOST_REBOUND: f32 = 0.05;
/** The share of `COMPLIANCE` that manifolds have, since no direct solver helps a light body under a heavy one. */
const FIRMNESS: f32 = 0.0625;

function accelerationOf(body: Body): f32 {
  return sumOf(f32x4.abs(sub(body.velocity, body.unconstrained))) * perSubstep;
}

/**
 * A motor at its full strength is a load, as weight is, and the contacts keep enough to bear it. It counts by what it
 * would do to its heavier end: a light wheel only passes it on.
 */
function weighMotors(): void {
  for (let address = rigidPart().bindings; address < rigidPart().bindingsEnd; address += BINDING) {
    const binding = changetype<Binding>(address);
    if (!binding.isAxial || binding.isHeld) continue;
    const row = rowOf(binding, binding.rigidRows);
    const ofA = sumOf(mul(mul(row.pushA, binding.a.body.inverseMass), row.pushA));
    const ofB = sumOf(mul(mul(row.pushB, binding.b.body.inverseMass), row.pushB));
    const square = binding.motorImpulse * (binding.motorImpulse * (ofB > 0 && ofB < ofA ? ofB : ofA));
    const accuracy = accuracyOf(binding.a.body);
    accuracy.work = add(accuracy.work, f32x4(0, 0, square, 0));
    accuracy.weight += square;
  }
}

/** Adds the manifolds to the sums over contacts. Overlap may be given back at `rate`. */
export function tallyRigidWork(rate: v128): void {
  weighMotors();
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const normal = manifold.firstImpulse + manifold.secondImpulse;
    if (normal === 0) continue;
    const gaps = stateOf(manifold);
    const fastest = f32x4.sqrt(mul(f32x4.abs(gaps), all(accelerationOf(manifold.a) + accelerationOf(manifold.b))));
    const allowed = larger(larger(mul(gaps, rate), mul(fastest, all(-MOST_REBOUND))), mul(gaps, closingRates));
    const work =
      rateOf(impulseOnA(manifold), impulseOnB(manifold), manifold.a.velocity, manifold.b.velocity) +
      manifold.tangentImpulse * manifold.surfaceSpeed;
    const excess = work + manifold.firstImpulse * xOf(allowed) + manifold.secondImpulse * yOf(allowed);
    const accuracy = accuracyOf(manifold.a);
    accuracy.work = add(accuracy.work, f32x4(excess, FIRMNESS * normal * (normal / manifold.firstMass), 0, 0));
  }
}

/** Such a motor gets back its part of the speed that has been taken. */
function restoreMotors(): void {
  for (let address = rigidPart().bindings; address < rigidPart().bindingsEnd; address += BINDING) {
    const binding = changetype<Binding>(address);
    if (!binding.isAxial || binding.isHeld) continue;
    const a = binding.a.body;
    const b = binding.b.body;
    const row = rowOf(binding, binding.rigidRows);
    const impulse = binding.motorImpulse * takenShare(accuracyOf(a));
    push(a, b, mul(row.pushA, all(impulse)), mul(row.pushB, all(impulse)));
    warm(a, b, mul(row.pushA, all(-impulse)), mul(row.pushB, all(-impulse)));
  }
}

export function scaleManifolds(): void {
  restoreMotors();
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
