// Overlap that a contact is born with is pending: the velocity solve takes the pair as just touching, and the overlap
// is corrected by shifting positions, so it gives no speed. Overlap that a shift causes elsewhere is pending in the
// same way.

import { threadScratch } from '../core/arena';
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
  smaller,
  sub,
  zero,
  zipHigh,
  zipLow,
} from '../core/vectors';
import { areBraced } from '../joints/bracing';
import { Batch } from './batch';
import { Body } from './body';
import { laneAt } from './lane';
import { JOINTED, part, SHIFTS } from './part';

/** A substep takes out this share of the pending overlap, but no more than that many radii. */
export const SHIFT_SHARE: f32 = 0.8;
/** It corrects at least this many radii. */
const LEAST_SHIFT: f32 = 1e-3;
/** Pending overlap under this many radii is left to the contact's spring. */
export const LEAST_CORRECTION: f32 = 2e-4;

/** In one slice a ball is shifted by at most this many radii, since no pairs are sought along a shift. */
export const MOST_SHIFT: f32 = 0.49;

// @inline
function shift(body: Body, amount: v128): void {
  body.shift = add(body.shift, mul(amount, body.inverseMass));
}

// The normals between the shifted balls, set by `pendingOverlap`.
let directionX: v128 = i32x4(0, 0, 0, 0);
let directionY: v128 = i32x4(0, 0, 0, 0);

/** The overlap after the shifts, beyond what the velocity solve sees. */
// @inline
export function pendingOverlap(batch: Batch): v128 {
  let first = zipLow(batch.a0.shift, batch.a1.shift);
  let second = zipLow(batch.a2.shift, batch.a3.shift);
  const fixed = changetype<usize>(batch) >= part.fixedBatches;
  if (!fixed) {
    first = sub(first, zipLow(batch.b0.shift, batch.b1.shift));
    second = sub(second, zipLow(batch.b2.shift, batch.b3.shift));
  }
  if (!v128.any_true(v128.or(v128.or(first, second), batch.correction))) return zero();
  return measureCorrection(batch, fixed, lowHalves(first, second), highHalves(first, second));
}

function measureCorrection(batch: Batch, fixed: bool, shiftX: v128, shiftY: v128): v128 {
  let parted = dot(batch.normalX, batch.normalY, shiftX, shiftY);
  directionX = batch.normalX;
  directionY = batch.normalY;
  if (!fixed) {
    const length = larger(add(batch.gap, batch.distance), mul(all(1e-4), batch.correction));
    const x = add(mul(length, batch.normalX), shiftX);
    const y = add(mul(length, batch.normalY), shiftY);
    const shifted = larger(f32x4.sqrt(dot(x, y, x, y)), all(1e-30));
    directionX = div(x, shifted);
    directionY = div(y, shifted);
    parted = v128.and(sub(shifted, length), v128.or(f32x4.ne(shiftX, zero()), f32x4.ne(shiftY, zero())));
  }
  return larger(sub(sub(batch.correction, parted), larger(batch.gap, zero())), zero());
}

/** The most mass times distance by which four bodies may yet be shifted along (x, y). */
function roomToShift(first: Body, second: Body, third: Body, fourth: Body, x: v128, y: v128): v128 {
  const low = zipLow(first.shift, second.shift);
  const high = zipLow(third.shift, fourth.shift);
  const shiftX = lowHalves(low, high);
  const shiftY = highHalves(low, high);
  const most = mul(all(MOST_SHIFT), f32x4(first.radius, second.radius, third.radius, fourth.radius));
  const along = dot(shiftX, shiftY, x, y);
  const spare = larger(sub(mul(most, most), dot(shiftX, shiftY, shiftX, shiftY)), zero());
  const inverseMass = lowHalves(
    zipLow(first.inverseMass, second.inverseMass),
    zipLow(third.inverseMass, fourth.inverseMass),
  );
  return div(larger(sub(f32x4.sqrt(add(mul(along, along), spare)), along), zero()), inverseMass);
}

/** Both balls of a pair get the same amount, so their centre of mass stays. */
function correctBatch(batch: Batch, pending: v128): void {
  const fixed = changetype<usize>(batch) >= part.fixedBatches;
  const radius = batch.smallerRadius;
  part.features |= SHIFTS;
  const most = larger(mul(all(SHIFT_SHARE), smaller(pending, radius)), mul(all(LEAST_SHIFT), radius));
  let amount = mul(batch.normalMass, smaller(pending, most));
  amount = smaller(amount, roomToShift(batch.a0, batch.a1, batch.a2, batch.a3, directionX, directionY));
  if (!fixed) {
    amount = smaller(
      amount,
      roomToShift(batch.b0, batch.b1, batch.b2, batch.b3, f32x4.neg(directionX), f32x4.neg(directionY)),
    );
  }
  const low = zipLow(mul(amount, directionX), mul(amount, directionY));
  const high = zipHigh(mul(amount, directionX), mul(amount, directionY));
  shift(batch.a0, low);
  shift(batch.a1, highHalves(low, low));
  shift(batch.a2, high);
  shift(batch.a3, highHalves(high, high));
  if (fixed) return;
  shift(batch.b0, f32x4.neg(low));
  shift(batch.b1, f32x4.neg(highHalves(low, low)));
  shift(batch.b2, f32x4.neg(high));
  shift(batch.b3, f32x4.neg(highHalves(high, high)));
}

/** Balls that rods hold together cannot be parted: to try would make them crawl. Their overlap stays pending. */
function partable(batch: usize): v128 {
  const mask = threadScratch();
  for (let offset: usize = 0; offset < 16; offset += 4) {
    const lane = laneAt(batch + offset);
    store<i32>(mask + offset, lane.isFixed || !areBraced(lane.a, lane.b) ? -1 : 0);
  }
  return v128.load(mask);
}

export function correctPositions(): void {
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    let pending = pendingOverlap(changetype<Batch>(address));
    if (part.features & JOINTED && !isNil(pending)) pending = v128.and(pending, partable(address));
    if (v128.any_true(f32x4.gt(pending, zero()))) correctBatch(changetype<Batch>(address), pending);
  }
}
