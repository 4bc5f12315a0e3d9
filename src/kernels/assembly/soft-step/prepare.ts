// Fills in the batches of contacts between balls, and counts every contact's warm start as applied.

import { FLAG_DIRECT, FLAG_REFINED } from '../broad-phase/layout';
import { Contact, UNMEASURED } from '../contacts/layout';
import { friction, mix, restitution, surfaceOf } from '../contacts/surfaces';
import { cosine, sine, turnBy } from '../core/math';
import { nearestImage } from '../core/periodic';
import {
  add,
  all,
  div,
  highHalves,
  larger,
  lowHalves,
  mul,
  smaller,
  sub,
  xOf,
  yOf,
  zero,
  zipHigh,
  zipLow,
} from '../core/vectors';
import { islandOf } from '../islands/layout';
import { areBraced } from '../joints/bracing';
import {
  Batch,
  CORRECTION,
  DISTANCE,
  FRICTION,
  GAP,
  NORMAL_IMPULSE,
  NORMAL_MASS,
  NORMAL_TOTAL,
  OFFSET_X,
  OFFSET_Y,
  QUEUE_PLACE,
  RESTITUTION,
  SMALLER_RADIUS,
} from './batch';
import { Body, bodiesBetween, UNCONSTRAINED } from './body';
import { contactBiasRate, contactStiffness, ones, rimSigns, substepsInStep } from './clock';
import { ENTRY, Palette } from './colours';
import { measureBalls } from './contacts';
import { scatter } from './exchange';
import { laneAt, nextLane } from './lane';
import { BOUNCES, CORRECTS, Entry, part, ROLLS, radiiOf } from './part';
import { LEAST_CORRECTION } from './position-correction';
import { prepareRolling } from './rolling';
import { remembered } from './warm-starts';

/** Centres closer than this share of their radii's sum give no direction. */
const COINCIDENT: f32 = 1e-6;
/** A loaded contact whose ball was resized leaves this many radii of overlap to its spring, which can lift the load. */
const ELASTIC_GROWTH: f32 = 0.15;
/** But not if it overlaps by this many, which no steady growth leaves: the spring would throw the load. */
const SUDDEN_GROWTH: f32 = 0.5;
const GOLDEN_ANGLE: f64 = 2.399963229728653;

/** Subtracting in f64 first, distance from the origin costs no accuracy. */
// @inline
function offsetOf(a: Body, b: Body): v128 {
  return f32x4.demote_f64x2_zero(nearestImage(f64x2.sub(a.place, b.place)));
}

/**
 * Sets the offsets, distances and surfaces of the contacts between balls.
 */
function pairUpBalls(): void {
  const features = part.features;
  const stride = part.stride;
  const end = part.fixedBatches;
  for (let address = part.batches; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const a0 = batch.a0;
    const b0 = batch.b0;
    const a1 = batch.a1;
    const b1 = batch.b1;
    const first = zipLow(offsetOf(a0, b0), offsetOf(a1, b1));
    const lowA = zipLow(a0.surface, a1.surface);
    const lowB = zipLow(b0.surface, b1.surface);
    const highA = zipHigh(a0.surface, a1.surface);
    const highB = zipHigh(b0.surface, b1.surface);
    const a2 = batch.a2;
    const b2 = batch.b2;
    const a3 = batch.a3;
    const b3 = batch.b3;
    const second = zipLow(offsetOf(a2, b2), offsetOf(a3, b3));
    const lowRestA = zipLow(a2.surface, a3.surface);
    const lowRestB = zipLow(b2.surface, b3.surface);
    const highRestA = zipHigh(a2.surface, a3.surface);
    const highRestB = zipHigh(b2.surface, b3.surface);
    batch.offsetX = lowHalves(first, second);
    batch.offsetY = highHalves(first, second);
    batch.distance = add(highHalves(highA, highRestA), highHalves(highB, highRestB));
    batch.smallerRadius = smaller(highHalves(highA, highRestA), highHalves(highB, highRestB));
    batch.friction = f32x4.sqrt(mul(lowHalves(lowA, lowRestA), lowHalves(lowB, lowRestB)));
    if (features & BOUNCES) {
      batch.restitution = larger(highHalves(lowA, lowRestA), highHalves(lowB, lowRestB));
      v128.store(address, zero(), QUEUE_PLACE);
    }
    if (features & ROLLS) batch.rolling = larger(lowHalves(highA, highRestA), lowHalves(highB, highRestB));
  }
}

/** Gives each pair of balls on one spot a direction to part in, which differs from pair to pair. */
function splitCoincident(batch: usize, lanes: u32): void {
  for (let left = lanes; left !== 0; left &= left - 1) {
    const lane = laneAt(batch + 4 * ctz<u32>(left));
    const apart = bodiesBetween(changetype<usize>(lane.a), changetype<usize>(lane.b));
    const length = COINCIDENT * lane.read(DISTANCE);
    const moved = sub(lane.a.motion, lane.b.motion);
    turnBy(GOLDEN_ANGLE * <f64>(apart % 1024));
    lane.write(OFFSET_X, length * <f32>cosine - xOf(moved));
    lane.write(OFFSET_Y, length * <f32>sine - yOf(moved));
  }
  measureBalls(batch, batch + part.stride);
}

function findCoincident(): void {
  const stride = part.stride;
  for (let address = part.batches; address < part.fixedBatches; address += stride) {
    const batch = changetype<Batch>(address);
    const lanes = i32x4.bitmask(f32x4.lt(batch.gap, mul(all(COINCIDENT - 1), batch.distance)));
    if (lanes) splitCoincident(address, lanes);
  }
}

// @inline
function prepareMasses(batch: Batch, one: v128): void {
  const sum0 = add(batch.a0.inverseMass, batch.b0.inverseMass);
  const sum1 = add(batch.a1.inverseMass, batch.b1.inverseMass);
  const sum2 = add(batch.a2.inverseMass, batch.b2.inverseMass);
  const sum3 = add(batch.a3.inverseMass, batch.b3.inverseMass);
  const linear = lowHalves(zipLow(sum0, sum1), zipLow(sum2, sum3));
  batch.normalMass = div(one, linear);
  batch.tangentMass = div(one, add(linear, lowHalves(zipHigh(sum0, sum1), zipHigh(sum2, sum3))));
}

// @inline
function oldOf(batch: usize, lane: usize): v128 {
  return remembered(load<Contact>(batch + 4 * lane, NORMAL_TOTAL));
}

/** Takes over what the contacts remember. The true gap, normal and distance must be set. */
function prepareImpulses(): void {
  const stride = part.stride;
  const end = part.batchesEnd;
  const rolls = part.features & ROLLS;
  const one = ones;
  const signs = rimSigns;
  const leastCorrection = mul(one, all(LEAST_CORRECTION));
  const share = all(1 / substepsInStep);
  const unmeasured = mul(one, all(UNMEASURED));
  const elasticGrowth = mul(one, all(ELASTIC_GROWTH));
  const suddenGrowth = mul(one, all(-SUDDEN_GROWTH));
  let corrections = zero();
  for (let address = part.batches; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const low = zipLow(oldOf(address, 0), oldOf(address, 1));
    const lowRest = zipLow(oldOf(address, 2), oldOf(address, 3));
    const high = zipHigh(oldOf(address, 0), oldOf(address, 1));
    const highRest = zipHigh(oldOf(address, 2), oldOf(address, 3));
    // A snapshot may hold a pull, which `closingLanes` would take for a rebound.
    const normal = mul(share, larger(lowHalves(low, lowRest), zero()));
    const earlier = highHalves(high, highRest);
    const resized = v128.and(f32x4.gt(normal, zero()), f32x4.eq(earlier, unmeasured));
    const steady = f32x4.gt(batch.gap, mul(suddenGrowth, batch.smallerRadius));
    const kept = add(batch.gap, v128.and(v128.and(resized, steady), mul(elasticGrowth, batch.smallerRadius)));
    const pending = smaller(earlier, sub(zero(), kept));
    const correction = v128.and(pending, f32x4.gt(pending, mul(leastCorrection, batch.smallerRadius)));
    corrections = v128.or(corrections, correction);
    batch.correction = correction;
    batch.gap = add(batch.gap, correction);
    batch.distance = sub(batch.distance, correction);
    if (rolls) batch.rollImpulse = mul(share, lowHalves(high, highRest));
    const tangent = mul(share, highHalves(low, lowRest));
    const x = sub(mul(normal, batch.normalX), mul(tangent, batch.normalY));
    const y = add(mul(normal, batch.normalY), mul(tangent, batch.normalX));
    batch.normalImpulse = normal;
    batch.tangentImpulse = tangent;
    batch.normalTotal = zero();
    batch.tangentTotal = zero();
    batch.appliedX = x;
    batch.appliedY = y;
    prepareMasses(batch, one);
    if (!v128.any_true(v128.or(normal, tangent))) continue;
    // Taken off `unconstrained`, they become part of `velocity - unconstrained`, which the first substep adds.
    scatter(batch, UNCONSTRAINED, sub(zero(), x), sub(zero(), y), tangent, zero(), signs);
  }
  if (v128.any_true(corrections)) part.features |= CORRECTS;
}

/**
 * Stiffer springs at the old overlap would hold energy that nothing gave them. So the contacts of an island that is
 * solved again with more substeps keep their force, and the rest of their overlap is pending.
 */
function keepForces(): void {
  for (let address = part.batches; address < part.batchesEnd; address = nextLane(address, part.stride)) {
    const lane = laneAt(address);
    const elastic = lane.read(NORMAL_IMPULSE) / (<f32>(contactStiffness * contactBiasRate) * lane.read(NORMAL_MASS));
    const excess = -lane.read(GAP) - elastic;
    if (!(excess > LEAST_CORRECTION * lane.read(SMALLER_RADIUS) && islandOf(lane.a.slot).flags & FLAG_REFINED))
      continue;
    // Pending overlap would take it out of the matrix, just as a blow falls: see `mayContradictRods`.
    if (islandOf(lane.a.slot).flags & FLAG_DIRECT && !lane.isFixed && areBraced(lane.a, lane.b)) continue;
    lane.add(CORRECTION, excess);
    lane.add(GAP, excess);
    lane.add(DISTANCE, -excess);
    part.features |= CORRECTS;
  }
}

/** `walls.ts` has set the geometry and the surfaces of what is fixed. */
export function prepareBatches(): void {
  pairUpBalls();
  measureBalls(part.batches, part.fixedBatches);
  findCoincident();
  for (let address = part.fixedBatches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    batch.normalX = batch.offsetX;
    batch.normalY = batch.offsetY;
    batch.smallerRadius = radiiOf(batch.a0, batch.a1, batch.a2, batch.a3);
  }
  prepareImpulses();
  if ((changetype<usize>(part.island) ? <u32>part.island.flags : part.flags) & FLAG_REFINED) keepForces();
  if (part.features & ROLLS) prepareRolling();
}

/** Replaces the plain mix of two balls' surfaces by the scene's rules for pairs. */
export function applyPairRules(palette: Palette): void {
  for (let address = palette.entries; address < palette.entriesEnd; address += ENTRY) {
    const entry = changetype<Entry>(address);
    mix(surfaceOf(entry.a.slot), surfaceOf(entry.b.slot));
    laneAt(entry.place).write(FRICTION, <f32>friction);
    laneAt(entry.place).write(RESTITUTION, <f32>restitution);
  }
}
