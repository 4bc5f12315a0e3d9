// Fills in the batches of contacts between balls, and counts every contact's warm start as applied.
import { cosine, sine, turnBy } from '../math';
import { friction, mix, restitution, surfaceOf } from '../surfaces';
import { ENTRY, Palette } from './colours';
import { FREE, scatter } from './contacts';
import { LEAST_DEBT } from './debts';
import { FRICTION, laneAt, OFFSET_X, OFFSET_Y, RESTITUTION } from './lane';
import { remembered } from './memory';
import { Batch, BODY, BOUNCES, Body, Detail, detailOf, Entry, OWES, part, ROLLS } from './records';
import { prepareRolling } from './rolling';
import { add, all, div, dot, highHalves, larger, lowHalves, mul, smaller, sub, zero, zipHigh, zipLow } from './vectors';

/** Centres closer than this share of their radii's sum give no direction. */
const COINCIDENT: f32 = 1e-6;
const GOLDEN_ANGLE: f64 = 2.399963229728653;

/** Subtracting in f64 first, distance from the origin costs no accuracy. */
// @inline
function offsetOf(a: Body, b: Body): v128 {
  const difference = f64x2.sub(v128.load(changetype<usize>(detailOf(a))), v128.load(changetype<usize>(detailOf(b))));
  return f32x4.demote_f64x2_zero(difference);
}

/** Friction, restitution, rolling resistance and radius. */
// @inline
function traitsOf(body: Body): v128 {
  return v128.load(changetype<usize>(detailOf(body)), offsetof<Detail>('friction'));
}

/** Gives each pair of balls on one spot a direction to part in, which differs from pair to pair. */
function splitCoincident(batch: Batch, lanes: u32): void {
  for (let left = lanes; left !== 0; left &= left - 1) {
    const lane = laneAt(changetype<usize>(batch) + 4 * ctz<u32>(left));
    const apart = <i32>(changetype<usize>(lane.b) - changetype<usize>(lane.a)) / <i32>BODY;
    const length = COINCIDENT * (detailOf(lane.a).radius + detailOf(lane.b).radius);
    turnBy(GOLDEN_ANGLE * <f64>(apart % 1024));
    lane.write(OFFSET_X, length * <f32>cosine);
    lane.write(OFFSET_Y, length * <f32>sine);
  }
}

// @inline
function prepareGeometry(batch: Batch, radii: v128): void {
  const first = zipLow(offsetOf(batch.a0, batch.b0), offsetOf(batch.a1, batch.b1));
  const second = zipLow(offsetOf(batch.a2, batch.b2), offsetOf(batch.a3, batch.b3));
  batch.offsetX = lowHalves(first, second);
  batch.offsetY = highHalves(first, second);
  const spread = add(f32x4.abs(batch.offsetX), f32x4.abs(batch.offsetY));
  const coincident = i32x4.bitmask(f32x4.lt(spread, mul(all(COINCIDENT), radii)));
  if (coincident) splitCoincident(batch, coincident);
  const length = f32x4.sqrt(dot(batch.offsetX, batch.offsetY, batch.offsetX, batch.offsetY));
  const inverse = div(all(1), length);
  batch.normalX = mul(batch.offsetX, inverse);
  batch.normalY = mul(batch.offsetY, inverse);
  batch.gap = sub(length, radii);
  batch.distance = radii;
}

// @inline
function prepareMasses(batch: Batch): void {
  const sum0 = add(batch.a0.response, batch.b0.response);
  const sum1 = add(batch.a1.response, batch.b1.response);
  const sum2 = add(batch.a2.response, batch.b2.response);
  const sum3 = add(batch.a3.response, batch.b3.response);
  const linear = lowHalves(zipLow(sum0, sum1), zipLow(sum2, sum3));
  batch.normalMass = div(all(1), linear);
  batch.tangentMass = div(all(1), add(linear, lowHalves(zipHigh(sum0, sum1), zipHigh(sum2, sum3))));
}

/** Takes over what the contacts remember. The true gap and distance must be set. */
// @inline
function prepareImpulses(batch: Batch, radiusA: v128, radiusB: v128): void {
  const low = zipLow(remembered(batch.contact0), remembered(batch.contact1));
  const lowRest = zipLow(remembered(batch.contact2), remembered(batch.contact3));
  const high = zipHigh(remembered(batch.contact0), remembered(batch.contact1));
  const highRest = zipHigh(remembered(batch.contact2), remembered(batch.contact3));
  const owed = smaller(highHalves(high, highRest), f32x4.neg(batch.gap));
  const debt = v128.and(owed, f32x4.gt(owed, mul(all(LEAST_DEBT), smaller(radiusA, radiusB))));
  if (v128.any_true(debt)) part.features |= OWES;
  batch.debt = debt;
  batch.gap = add(batch.gap, debt);
  batch.distance = sub(batch.distance, debt);
  const normal = lowHalves(low, lowRest);
  const tangent = highHalves(low, lowRest);
  batch.normalImpulse = normal;
  batch.tangentImpulse = tangent;
  batch.normalTotal = zero();
  batch.tangentTotal = zero();
  batch.appliedX = sub(mul(normal, batch.normalX), mul(tangent, batch.normalY));
  batch.appliedY = add(mul(normal, batch.normalY), mul(tangent, batch.normalX));
  // Taken off `free`, they become part of `velocity - free`, which the first kick adds.
  scatter(batch, FREE, f32x4.neg(batch.appliedX), f32x4.neg(batch.appliedY), tangent, f32x4.neg(normal));
  if (part.features & ROLLS) {
    batch.rollImpulse = lowHalves(high, highRest);
    prepareRolling(batch, radiusA, radiusB);
  }
}

// @inline
function prepareBalls(batch: Batch): void {
  const lowA = zipLow(traitsOf(batch.a0), traitsOf(batch.a1));
  const lowRestA = zipLow(traitsOf(batch.a2), traitsOf(batch.a3));
  const lowB = zipLow(traitsOf(batch.b0), traitsOf(batch.b1));
  const lowRestB = zipLow(traitsOf(batch.b2), traitsOf(batch.b3));
  batch.friction = f32x4.sqrt(mul(lowHalves(lowA, lowRestA), lowHalves(lowB, lowRestB)));
  if (part.features & BOUNCES) batch.restitution = larger(highHalves(lowA, lowRestA), highHalves(lowB, lowRestB));
  const highA = zipHigh(traitsOf(batch.a0), traitsOf(batch.a1));
  const highRestA = zipHigh(traitsOf(batch.a2), traitsOf(batch.a3));
  const highB = zipHigh(traitsOf(batch.b0), traitsOf(batch.b1));
  const highRestB = zipHigh(traitsOf(batch.b2), traitsOf(batch.b3));
  if (part.features & ROLLS) batch.rolling = larger(lowHalves(highA, highRestA), lowHalves(highB, highRestB));
  const radiusA = highHalves(highA, highRestA);
  const radiusB = highHalves(highB, highRestB);
  prepareGeometry(batch, add(radiusA, radiusB));
  prepareMasses(batch);
  prepareImpulses(batch, radiusA, radiusB);
}

/** `walls.ts` has set the geometry and the surfaces. */
function prepareFixed(batch: Batch): void {
  const high = zipHigh(traitsOf(batch.a0), traitsOf(batch.a1));
  const radius = highHalves(high, zipHigh(traitsOf(batch.a2), traitsOf(batch.a3)));
  batch.normalX = batch.offsetX;
  batch.normalY = batch.offsetY;
  prepareMasses(batch);
  prepareImpulses(batch, radius, radius);
}

export function prepareBatches(): void {
  const stride = part.stride;
  for (let address = part.batches; address < part.fixedBatches; address += stride) {
    prepareBalls(changetype<Batch>(address));
  }
  for (let address = part.fixedBatches; address < part.batchesEnd; address += stride) {
    prepareFixed(changetype<Batch>(address));
  }
}

/** Replaces the plain mix of two balls' surfaces by the scene's rules for pairs. */
export function applyPairRules(palette: Palette): void {
  for (let address = palette.entries; address < palette.entriesEnd; address += ENTRY) {
    const entry = changetype<Entry>(address);
    mix(surfaceOf(detailOf(entry.a).slot), surfaceOf(entry.contact.partner));
    laneAt(entry.place).write(FRICTION, <f32>friction);
    laneAt(entry.place).write(RESTITUTION, <f32>restitution);
  }
}
