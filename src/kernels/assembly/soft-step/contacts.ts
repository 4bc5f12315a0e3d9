// The two passes over a part's contacts in each substep, four contacts at a time.
// Each goes twice over a run of batches, first finding impulses and then giving them to the balls. The two short
// loops let the processor overlap more batches than one long one would.

import { threadScratch } from '../core/arena';
import {
  add,
  cross,
  div,
  dot,
  evens,
  highHalves,
  larger,
  lowHalves,
  mul,
  odds,
  sub,
  within,
  zero,
  zipHigh,
  zipLow,
} from '../core/vectors';
import { APPLIED_X, APPLIED_Y, Batch, NORMAL_IMPULSE, NORMAL_X, NORMAL_Y } from './batch';
import { biasRates, closingRates, leastSquares, massScales, ones, rimSigns } from './clock';
import { applyChanges, applyPushes, CHANGE, Change, mirror, motionsOf, partingSpeed } from './exchange';
import { laneAt } from './lane';
import { reboundMargin } from './meetings';
import { misses } from './misses';
import { BOUNCES, DIRECT, part, SERIAL, WIDE_GAP } from './part';

/** The widest gap across which `solveRun` gave an impulse. */
let widestGap: v128 = i32x4(0, 0, 0, 0);

/** The first batch that the last pass over a run did not get to. */
let reached: usize = 0;

/** Returns the end of the changes. In a `SERIAL` run it stops after the first. */
function solveRun(first: usize, runEnd: usize, changes: usize): usize {
  let end = runEnd & ~SERIAL;
  let address = first;
  const goesOn = (runEnd & SERIAL) - 1;
  let widest = zero();
  let next = changes;
  const closingRate = closingRates;
  const biasRate = biasRates;
  const softScale = massScales;
  const one = ones;
  const stride = part.stride;
  for (; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const normalX = batch.normalX;
    const normalY = batch.normalY;
    const parting = partingSpeed(batch, normalX, normalY);
    const gap = batch.gap;
    const excess = add(larger(mul(gap, closingRate), mul(gap, biasRate)), parting);
    // The warm start was applied along the old normal: only its part along the new one counts, and the rest is undone.
    const appliedX = batch.appliedX;
    const appliedY = batch.appliedY;
    const carried = f32x4.ne(v128.or(batch.normalImpulse, v128.or(appliedX, appliedY)), zero());
    // No lane has an impulse, and by the signs none needs one.
    if (!i32x4.bitmask(v128.or(carried, excess))) continue;
    const massScale = larger(softScale, v128.and(one, f32x4.gt(gap, zero())));
    const warm = dot(normalX, normalY, appliedX, appliedY);
    const normal = larger(mul(massScale, sub(warm, mul(batch.normalMass, excess))), zero());
    const tangent = batch.tangentImpulse;
    const x = sub(mul(normal, normalX), mul(tangent, normalY));
    const y = add(mul(normal, normalY), mul(tangent, normalX));
    const change = changetype<Change>(next);
    change.x = sub(x, appliedX);
    change.y = sub(y, appliedY);
    change.batch = batch;
    batch.normalImpulse = normal;
    batch.appliedX = x;
    batch.appliedY = y;
    widest = larger(widest, v128.and(gap, f32x4.gt(normal, zero())));
    next += CHANGE;
    end &= goesOn;
  }
  reached = address;
  widestGap = widest;
  return next;
}

/** Takes back the impulses of the pairs that will miss each other. */
function dismissMisses(first: usize, end: usize): void {
  for (let next = first; next < end; next += CHANGE) {
    for (let offset: usize = 0; offset < 16; offset += 4) {
      const lane = laneAt(changetype<usize>(changetype<Change>(next).batch) + offset);
      const impulse = lane.read(NORMAL_IMPULSE);
      if (impulse === 0 || !misses(lane)) continue;
      const change = laneAt(next + offset);
      lane.write(NORMAL_IMPULSE, 0);
      lane.add(APPLIED_X, -impulse * lane.read(NORMAL_X));
      lane.add(APPLIED_Y, -impulse * lane.read(NORMAL_Y));
      change.add(offsetof<Change>('x'), -impulse * lane.read(NORMAL_X));
      change.add(offsetof<Change>('y'), -impulse * lane.read(NORMAL_Y));
    }
  }
}

/** Before the move: an open contact may close but not overlap, and a closed one is a stiff, damped spring. */
export function solveContacts(): void {
  const wide = f32x4.splat((0.99 * WIDE_GAP) / part.fineness);
  const changes = threadScratch();
  reached = part.batches;
  for (let run = part.runs; run < part.runsEnd; run += 4 * <usize>(reached + SERIAL >= load<usize>(run))) {
    const changesEnd = solveRun(reached, load<usize>(run), changes);
    if (v128.any_true(f32x4.gt(widestGap, wide))) dismissMisses(changes, changesEnd);
    applyPushes(changes, changesEnd);
  }
}

/** Finds each contact's true normal and gap after the move. */
export function measureBalls(start: usize, end: usize): void {
  const least = leastSquares;
  const stride = part.stride;
  for (let address = start; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const first = sub(motionsOf(batch.a0, batch.a1), motionsOf(batch.b0, batch.b1));
    const second = sub(motionsOf(batch.a2, batch.a3), motionsOf(batch.b2, batch.b3));
    const x = add(batch.offsetX, evens(first, second));
    const y = add(batch.offsetY, odds(first, second));
    const length = f32x4.sqrt(larger(dot(x, y, x, y), least));
    batch.normalX = div(x, length);
    batch.normalY = div(y, length);
    batch.gap = sub(length, batch.distance);
  }
}

function measurePlanes(start: usize, end: usize): void {
  const stride = part.stride;
  for (let address = start; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const first = zipLow(batch.a0.motion, batch.a1.motion);
    const second = zipLow(batch.a2.motion, batch.a3.motion);
    batch.normalX = batch.offsetX;
    batch.normalY = batch.offsetY;
    const rise = dot(batch.offsetX, batch.offsetY, lowHalves(first, second), highHalves(first, second));
    batch.gap = sub(rise, batch.distance);
  }
}

/** All at once, for a `DIRECT` part, whose joints need them before they relax. */
export function measureContacts(): void {
  measureBalls(part.batches, part.fixedBatches);
  measurePlanes(part.fixedBatches, part.batchesEnd);
}

function relaxRun(first: usize, runEnd: usize, changes: usize): usize {
  let end = runEnd & ~SERIAL;
  let address = first;
  const goesOn = (runEnd & SERIAL) - 1;
  let next = changes;
  const closingRate = closingRates;
  const signs = rimSigns;
  const bounces = part.features & BOUNCES;
  const stride = part.stride;
  for (; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const old = batch.normalImpulse;
    // A contact that carries nothing stays so: it may be about to bounce.
    let idle = f32x4.eq(old, zero());
    if (i32x4.bitmask(v128.and(idle, f32x4.eq(batch.tangentImpulse, zero()))) === 15) continue;
    const v0 = sub(batch.a0.velocity, mirror(batch.b0.velocity, signs));
    const v1 = sub(batch.a1.velocity, mirror(batch.b1.velocity, signs));
    const v2 = sub(batch.a2.velocity, mirror(batch.b2.velocity, signs));
    const v3 = sub(batch.a3.velocity, mirror(batch.b3.velocity, signs));
    const rims = lowHalves(zipHigh(v0, v1), zipHigh(v2, v3));
    const low = zipLow(v0, v1);
    const high = zipLow(v2, v3);
    const vx = lowHalves(low, high);
    const vy = highHalves(low, high);
    const normalX = batch.normalX;
    const normalY = batch.normalY;
    const room = larger(batch.gap, zero());
    const parting = dot(normalX, normalY, vx, vy);
    // So does one that the solve has only begun to slow, when the scan saw no meeting: it bounces in the next substep.
    if (bounces) idle = v128.or(idle, f32x4.lt(reboundMargin(batch, parting), zero()));
    const excess = add(parting, mul(room, closingRate));
    const normal = v128.andnot(larger(sub(old, mul(batch.normalMass, excess)), zero()), idle);
    const slip = sub(cross(normalX, normalY, vx, vy), rims);
    const oldTangent = batch.tangentImpulse;
    const tangent = within(sub(oldTangent, mul(batch.tangentMass, slip)), mul(batch.friction, normal));
    batch.normalImpulse = normal;
    batch.tangentImpulse = tangent;
    batch.normalTotal = add(batch.normalTotal, normal);
    batch.tangentTotal = add(batch.tangentTotal, tangent);
    const push = sub(normal, old);
    const torque = sub(oldTangent, tangent);
    const x = add(mul(push, normalX), mul(torque, normalY));
    const y = sub(mul(push, normalY), mul(torque, normalX));
    batch.appliedX = add(batch.appliedX, x);
    batch.appliedY = add(batch.appliedY, y);
    const change = changetype<Change>(next);
    change.x = x;
    change.y = y;
    change.torque = torque;
    change.load = normal;
    change.batch = batch;
    next += CHANGE;
    end &= goesOn;
  }
  reached = address;
  return next;
}

/** After the move: takes back the speed that pushing out gave, and solves friction. */
export function relaxContacts(): void {
  const changes = threadScratch();
  reached = part.batches;
  for (let run = part.runs; run < part.runsEnd; run += 4) {
    const end = load<usize>(run) & ~SERIAL;
    if (!(part.features & DIRECT)) {
      if (reached < part.fixedBatches) measureBalls(reached, end);
      else measurePlanes(reached, end);
    }
    do applyChanges(changes, relaxRun(reached, load<usize>(run), changes));
    while (reached < end);
  }
}
