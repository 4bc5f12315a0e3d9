// The two passes over a part's contacts in each substep, four contacts at a time.
import { FIRMNESS, PUSH_OUT, perSubstep } from './clock';
import { Batch, Body, part } from './records';
import {
  add,
  all,
  cross,
  div,
  dot,
  highHalves,
  larger,
  lowHalves,
  mul,
  sub,
  within,
  zero,
  zipHigh,
  zipLow,
} from './vectors';

/** Flips the signs of a body's last two lanes: rims rub each other in opposite senses, and a load is a load on both. */
// @inline
export function mirror(vector: v128): v128 {
  return v128.xor(vector, i32x4(0, 0, 0x80000000, 0x80000000));
}

/** Gives `a` an impulse (x, y, torque / radius, load), and `b` the opposite, in the vector at `field`. */
// @inline
export function exchange(a: Body, b: Body, field: usize, impulse: v128): void {
  const ofA = changetype<usize>(a) + field;
  const ofB = changetype<usize>(b) + field;
  v128.store(ofA, add(v128.load(ofA), mul(impulse, a.response)));
  v128.store(ofB, sub(v128.load(ofB), mul(mirror(impulse), b.response)));
}

// @inline
export function scatter(batch: Batch, field: usize, x: v128, y: v128, torque: v128, load: v128): void {
  const low = zipLow(x, y);
  const lowRest = zipLow(torque, load);
  const high = zipHigh(x, y);
  const highRest = zipHigh(torque, load);
  exchange(batch.a0, batch.b0, field, lowHalves(low, lowRest));
  exchange(batch.a1, batch.b1, field, highHalves(low, lowRest));
  exchange(batch.a2, batch.b2, field, lowHalves(high, highRest));
  exchange(batch.a3, batch.b3, field, highHalves(high, highRest));
}

export const VELOCITY: usize = offsetof<Body>('velocity');
export const FREE: usize = offsetof<Body>('free');

/** The speed at which each pair parts, along its normal. */
// @inline
export function partingSpeed(batch: Batch): v128 {
  const first = zipLow(sub(batch.a0.velocity, batch.b0.velocity), sub(batch.a1.velocity, batch.b1.velocity));
  const second = zipLow(sub(batch.a2.velocity, batch.b2.velocity), sub(batch.a3.velocity, batch.b3.velocity));
  return dot(batch.normalX, batch.normalY, lowHalves(first, second), highHalves(first, second));
}

/** Before the move: an open contact may close but not overlap, and a closed one is a stiff, damped spring. */
export function solveContacts(): void {
  const closingRate = all(perSubstep);
  const pushingRate = all(PUSH_OUT * perSubstep);
  const firm = all(FIRMNESS);
  const toRigid = all(1 - FIRMNESS);
  const end = part.batchesEnd;
  const stride = part.stride;
  for (let address = part.batches; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const gap = batch.gap;
    const bias = larger(mul(gap, closingRate), mul(gap, pushingRate));
    const firmness = add(firm, v128.and(toRigid, f32x4.gt(gap, zero())));
    const old = batch.normalImpulse;
    const normal = larger(mul(firmness, sub(old, mul(batch.normalMass, add(partingSpeed(batch), bias)))), zero());
    batch.normalImpulse = normal;
    // The difference from what was applied also turns the warm start to the new normal.
    const x = sub(mul(normal, batch.normalX), mul(batch.tangentImpulse, batch.normalY));
    const y = add(mul(normal, batch.normalY), mul(batch.tangentImpulse, batch.normalX));
    const changeX = sub(x, batch.appliedX);
    const changeY = sub(y, batch.appliedY);
    batch.appliedX = x;
    batch.appliedY = y;
    scatter(batch, VELOCITY, changeX, changeY, zero(), sub(normal, old));
  }
}

// @inline
function measureBalls(batch: Batch): void {
  const first = zipLow(sub(batch.a0.motion, batch.b0.motion), sub(batch.a1.motion, batch.b1.motion));
  const second = zipLow(sub(batch.a2.motion, batch.b2.motion), sub(batch.a3.motion, batch.b3.motion));
  const x = add(batch.offsetX, lowHalves(first, second));
  const y = add(batch.offsetY, highHalves(first, second));
  const length = f32x4.sqrt(dot(x, y, x, y));
  const inverse = div(f32x4(1, 1, 1, 1), larger(length, f32x4(1e-30, 1e-30, 1e-30, 1e-30)));
  batch.normalX = mul(x, inverse);
  batch.normalY = mul(y, inverse);
  batch.gap = sub(length, batch.distance);
}

// @inline
function measurePlanes(batch: Batch): void {
  const first = zipLow(batch.a0.motion, batch.a1.motion);
  const second = zipLow(batch.a2.motion, batch.a3.motion);
  batch.normalX = batch.offsetX;
  batch.normalY = batch.offsetY;
  const rise = dot(batch.offsetX, batch.offsetY, lowHalves(first, second), highHalves(first, second));
  batch.gap = sub(rise, batch.distance);
}

/** Finds each contact's true normal and gap after the move. */
function measureContacts(): void {
  const fixed = part.fixedBatches;
  const end = part.batchesEnd;
  const stride = part.stride;
  for (let address = part.batches; address < fixed; address += stride) measureBalls(changetype<Batch>(address));
  for (let address = fixed; address < end; address += stride) measurePlanes(changetype<Batch>(address));
}

/** After the move: takes back the speed that pushing out gave, and solves friction. */
export function relaxContacts(): void {
  measureContacts();
  const closingRate = all(perSubstep);
  const end = part.batchesEnd;
  const stride = part.stride;
  for (let address = part.batches; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const v0 = sub(batch.a0.velocity, mirror(batch.b0.velocity));
    const v1 = sub(batch.a1.velocity, mirror(batch.b1.velocity));
    const v2 = sub(batch.a2.velocity, mirror(batch.b2.velocity));
    const v3 = sub(batch.a3.velocity, mirror(batch.b3.velocity));
    const rims = lowHalves(zipHigh(v0, v1), zipHigh(v2, v3));
    const first = zipLow(v0, v1);
    const second = zipLow(v2, v3);
    const vx = lowHalves(first, second);
    const vy = highHalves(first, second);
    const normalX = batch.normalX;
    const normalY = batch.normalY;
    const old = batch.normalImpulse;
    const room = larger(batch.gap, zero());
    // An open contact that carries nothing stays so: it may be about to bounce.
    const idle = v128.and(f32x4.gt(room, zero()), f32x4.eq(old, zero()));
    const excess = add(dot(normalX, normalY, vx, vy), mul(room, closingRate));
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
    scatter(batch, VELOCITY, x, y, torque, push);
  }
}
