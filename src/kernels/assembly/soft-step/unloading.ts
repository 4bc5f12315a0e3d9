// Iteration passes a change of force on by only a contact or two in a substep. So after a blow, the warm start goes on
// pushing when all has stopped, and would throw a bed, or a ball out of a wedge, back like a spring. A line search
// along all of an island's impulses finds the share of them that is still needed. The rest is taken back.

import { sumOf } from '../bodies/records';
import { scaleManifolds, tallyRigidWork } from '../bodies/unloading';
import { FLAG_JOINTED, FLAG_NEAR_BODY, FLAG_STIRRED, pairRangeAt } from '../broad-phase/layout';
import { CONTACT, Contact } from '../contacts/layout';
import { threadScratch } from '../core/arena';
import { world } from '../core/layout';
import { greater } from '../core/math';
import { element } from '../core/memory';
import {
  add,
  all,
  div,
  dot,
  highHalves,
  isNil,
  larger,
  lowHalves,
  mul,
  rimOf,
  storeRows,
  sub,
  xOf,
  yOf,
  zero,
  zipHigh,
  zipLow,
} from '../core/vectors';
import { contactCountOf, Island, islandOf, memberOf } from '../islands/layout';
import { Accuracy, accuracyOf, takenShare } from './accuracy';
import { Batch } from './batch';
import { bodyAt, nextBody, skipBodies, UNCONSTRAINED } from './body';
import { closingRates, isLast, ones, substepCount, substepNumber } from './clock';
import { mirror, scatter } from './exchange';
import { laneAt } from './lane';
import { part } from './part';

/** An island may give back this share of its overlap in a step. */
const RECOVERY: f64 = 0.02;
/** It unloads at most about the reciprocal of this more stiffly than it loads. Stress that is shut in then stays. */
const COMPLIANCE: f32 = 0.001;

const LEAST_SHARE: f32 = 0.05;
/** A share above this is not worth a pass. */
const MOST_SHARE: f32 = 0.99;
/** A small island's contacts are looked at once the work on its balls would take this share of their impulses. */
const LEAST_WORK: f32 = 0.05;
/** A large island's threads must meet for it. They do so after a slice, and this often in one of three periods or more. */
const PERIOD: u32 = 3;

// `Accuracy.work` has sums over an island's contacts, of impulses λ: the work λv that they do beyond what is allowed,
// and λ² / m. The third and the fourth are sums over its balls: of their net impulses' λ² / m, and of their work.

/** Sets the last two sums, and the `weight`. Returns the work that all impulses on these bodies do, which is a cheap first test. */
function tallyNetImpulses(island: Island, accuracy: Accuracy, first: usize, end: usize): f32 {
  let works = zero();
  let squares = zero();
  let weights = zero();
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const change = sub(body.velocity, body.unconstrained);
    const impulse = div(change, body.inverseMass);
    works = add(works, mul(impulse, body.velocity));
    squares = add(squares, mul(impulse, change));
    weights = add(weights, mul(div(body.gain, body.inverseMass), body.gain));
  }
  // The impulses of plain joints are not scaled, so the speed that they gave stays.
  const keepsSpeed = (island.flags & (FLAG_JOINTED | FLAG_NEAR_BODY)) === FLAG_JOINTED;
  accuracy.work = f32x4(0, 0, sumOf(squares), keepsSpeed ? 0 : sumOf(works));
  accuracy.weight = sumOf(weights);
  return sumOf(works);
}

// @inline
function recoveryRate(): f32 {
  return <f32>(RECOVERY / world.timeStep);
}

function addWork(batch: usize, index: u32, sums: v128): void {
  const accuracy = accuracyOf(laneAt(batch + 4 * index).a);
  accuracy.work = add(accuracy.work, sums);
}

/** Adds the part's contacts to the first two sums. */
function tallyWork(): void {
  const rate = all(recoveryRate());
  const sums = threadScratch();
  const isLarge = changetype<usize>(part.island) !== 0;
  let total = zero();
  if (part.rigid) tallyRigidWork(rate);
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    const normal = batch.normalImpulse;
    const loaded = f32x4.gt(normal, zero());
    let lanes = i32x4.bitmask(loaded);
    if (!lanes) continue;
    const v0 = sub(batch.a0.velocity, mirror(batch.b0.velocity));
    const v1 = sub(batch.a1.velocity, mirror(batch.b1.velocity));
    const v2 = sub(batch.a2.velocity, mirror(batch.b2.velocity));
    const v3 = sub(batch.a3.velocity, mirror(batch.b3.velocity));
    const low = zipLow(v0, v1);
    const high = zipLow(v2, v3);
    const rubbing = mul(batch.tangentImpulse, lowHalves(zipHigh(v0, v1), zipHigh(v2, v3)));
    const work = sub(dot(batch.appliedX, batch.appliedY, lowHalves(low, high), highHalves(low, high)), rubbing);
    const allowed = larger(mul(batch.gap, rate), mul(batch.gap, closingRates));
    const excess = v128.and(loaded, add(work, mul(normal, allowed)));
    const square = v128.and(loaded, mul(normal, div(normal, batch.normalMass)));
    if (isLarge) {
      total = add(total, add(zipLow(excess, square), zipHigh(excess, square)));
      continue;
    }
    storeRows(sums, sums + 16, sums + 32, sums + 48, 0, excess, square, zero(), zero());
    for (; lanes; lanes &= lanes - 1) addWork(address, ctz<u32>(lanes), v128.load(sums + 16 * ctz<u32>(lanes)));
  }
  const first = changetype<Accuracy>(part.accuracies);
  if (isLarge) first.work = add(first.work, lowHalves(add(total, highHalves(total, total)), zero()));
}

/** An island keeps enough to bear its weight. With less it would sink, and sway for ever. */
// @inline
function leastShare(accuracy: Accuracy): f32 {
  return greater<f32>(LEAST_SHARE, sqrt<f32>(accuracy.weight / rimOf(accuracy.work)));
}

/** The share of its impulses that an island keeps. */
export function keptShare(accuracy: Accuracy): f32 {
  const sums = accuracy.work;
  const least = leastShare(accuracy);
  const share: f32 = 1 - xOf(sums) / (rimOf(sums) + COMPLIANCE * yOf(sums));
  return share < MOST_SHARE && least < MOST_SHARE ? greater<f32>(share, least) : 1;
}

/** Sweeps take back only a little of the speed that pushing out has given. */
function takeBackSpeeds(): void {
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const body = bodyAt(address);
    const taken = takenShare(accuracyOf(body));
    if (taken === 0) continue;
    const change = mul(all(taken), sub(body.velocity, body.unconstrained));
    body.velocity = sub(body.velocity, change);
    body.unconstrained = sub(body.unconstrained, change);
  }
}

function scaleLanes(): void {
  const shares = threadScratch();
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    v128.store(shares, ones);
    v128.store(shares, zero(), 16);
    for (let lanes = i32x4.bitmask(f32x4.gt(batch.normalImpulse, zero())); lanes; lanes &= lanes - 1) {
      const offset = 4 * ctz<u32>(lanes);
      const accuracy = accuracyOf(laneAt(address + offset).a);
      store<f32>(shares + offset, accuracy.keptShare);
      store<f32>(shares + offset, takenShare(accuracy), 16);
    }
    const lost = sub(ones, v128.load(shares));
    if (isNil(lost)) continue;
    batch.normalTotal = sub(batch.normalTotal, mul(v128.load(shares, 16), batch.normalImpulse));
    batch.tangentTotal = sub(batch.tangentTotal, mul(v128.load(shares, 16), batch.tangentImpulse));
    const x = mul(lost, batch.appliedX);
    const y = mul(lost, batch.appliedY);
    const tangent = mul(lost, batch.tangentImpulse);
    batch.appliedX = sub(batch.appliedX, x);
    batch.appliedY = sub(batch.appliedY, y);
    batch.tangentImpulse = sub(batch.tangentImpulse, tangent);
    batch.normalImpulse = sub(batch.normalImpulse, mul(lost, batch.normalImpulse));
    scatter(batch, UNCONSTRAINED, x, y, sub(zero(), tangent), zero());
  }
}

/** Leaves each island of the part its `keptShare`. */
export function scaleImpulses(): void {
  takeBackSpeeds();
  if (part.rigid) scaleManifolds();
  scaleLanes();
}

/** At the end of each substep. */
export function unloadSmallIslands(): void {
  let doesWork = false;
  for (let first = part.bodies; first < part.bodiesEnd; ) {
    const island = islandOf(bodyAt(first).slot);
    const accuracy = accuracyOf(bodyAt(first));
    const end = skipBodies(first, island.count);
    const mayUnload = island.ballPairs + island.fixedPairs > 1 || (island.flags & FLAG_JOINTED) !== 0;
    const isSuspect =
      mayUnload &&
      (tallyNetImpulses(island, accuracy, first, end) > LEAST_WORK * rimOf(accuracy.work) ||
        (island.flags & FLAG_STIRRED) !== 0);
    accuracy.keptShare = isSuspect && leastShare(accuracy) < MOST_SHARE ? 0 : 1;
    doesWork = doesWork || accuracy.keptShare === 0;
    first = end;
  }
  if (!doesWork) return;
  tallyWork();
  doesWork = false;
  for (let index: u32 = 0; index < part.endIsland - part.firstIsland; index++) {
    const accuracy = element<Accuracy>(part.accuracies, index);
    if (accuracy.keptShare === 0) accuracy.keptShare = keptShare(accuracy);
    doesWork = doesWork || accuracy.keptShare < 1;
  }
  if (doesWork) scaleImpulses();
}

/** Whether a large island is unloaded after so many substeps of a slice that has more. */
export function unloadsAfter(done: u32, count: u32): bool {
  return count >= 3 * PERIOD && done % PERIOD === 0 && done + 1 < count;
}

/** At the end of each substep, for a part of it. */
export function tallyLargeIsland(): void {
  if (!isLast && !unloadsAfter(substepNumber, substepCount)) return;
  tallyNetImpulses(part.island, changetype<Accuracy>(part.accuracies), part.bodies, part.bodiesEnd);
  tallyWork();
}

/** After the slice, its impulses are in its stored contacts. */
export function unloadLargeIsland(island: Island, share: f32): void {
  const shares = f32x4(share, share, 1, 1);
  for (let index: u32 = 0; index < island.count && share < 1; index++) {
    const slot = memberOf(island, index);
    const first = world.nextContacts + CONTACT * pairRangeAt(slot).pairStart + offsetof<Contact>('normalImpulse');
    for (let next = first, end = first + CONTACT * contactCountOf(slot); next < end; next += CONTACT)
      v128.store(next, mul(shares, v128.load(next)));
  }
}
