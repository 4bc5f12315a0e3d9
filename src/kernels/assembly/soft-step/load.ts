// Turns balls into the impulse solver's bodies.

import { candidateList, FLAG_JOINTED, FLAG_PUSHED, PairRange, pairRangeAt } from '../broad-phase/layout';
import { fetchBalls, isScattered, keepFetched } from '../broad-phase/read-ahead';
import { Contact, contactsOf } from '../contacts/layout';
import { Ball, ballAt, HEADER, Header, MATERIAL_EVENTS, Material, materialAt, materialOf, world } from '../core/layout';
import { greater, lesser } from '../core/math';
import { after } from '../core/memory';
import { add, all, div, larger, lowHalves, mul, smaller, sub, xOf, zero } from '../core/vectors';
import { accelerationX, accelerationY, angularAcceleration, pulledBy } from '../forces/acceleration';
import { Island, islandIndexOf } from '../islands/layout';
import { isCrowd } from '../islands/near-misses';
import { attachmentOf } from '../joints/layout';
import { BOUNCE_CLOCK, bodyAt, COLOURS, clearBody, nextBody, Pairing, SHIFT, skipBodies } from './body';
import { ones, substep } from './clock';
import { BOUNCES, part, REPORTS, ROLLS, SCATTERED } from './part';

/**
 * A ball of a crowd may pass its margin by this many radii before its pairs are sought again. Among far smaller balls,
 * twice their mean radius counts for its own. A ball on a spring may not: to shift it out of what it met too late would
 * load the spring.
 */
const SLOP: f32 = 0.5;

// Of the balls that `loadBodies` has loaded so far.
let radiusSum: f32 = 0;
let largestRadius: f32 = 0;

// @inline
export function featuresOf(material: Material): u32 {
  return (
    select<u32>(BOUNCES, 0, material.restitution > 0) |
    select<u32>(ROLLS, 0, material.rollingResistance > 0) |
    select<u32>(REPORTS, 0, material.flags & MATERIAL_EVENTS)
  );
}

/** Two balls, far enough apart never to touch, even through a periodic edge. */
export function loadIdleBodies(): void {
  const radius = world.periodX > 0 ? world.periodX / 12 : 1;
  for (let index: u32 = 0; index < 2; index++) {
    const body = clearBody(skipBodies(part.idle, index));
    body.inverseMass = all(1);
    body.place = f64x2(4 * radius * <f64>index, 0);
    body.surface = f32x4(0, 0, 0, <f32>radius);
  }
  v128.store(changetype<usize>(part.idleContact), zero(), offsetof<Contact>('normalImpulse'));
}

/** Four doubles as floats. */
// @inline
function narrow(low: v128, high: v128): v128 {
  return lowHalves(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
}

/** Corrects the gains of the balls that have a force of their own. */
function loadPushes(first: usize, end: usize): void {
  const h = <f64>substep;
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const slot = body.slot;
    const ball = ballAt(slot);
    if (!(pairRangeAt(slot).flags & FLAG_PUSHED)) continue;
    const material = materialOf(slot);
    const linear = f64x2(h * accelerationX(slot, ball, material), h * accelerationY(slot, ball, material));
    body.gain = narrow(linear, f64x2(h * ball.radius * angularAcceleration(slot, ball, material), 0));
  }
}

/**
 * Loads the balls listed from `slots` up to `end`, for as long as they are of one material. Returns where it stopped.
 */
function loadAlike(first: usize, slots: usize, end: usize): usize {
  const known = ballAt(load<u32>(slots)).material;
  const material = materialAt(known);
  const gravity = f64x2.mul(f64x2.splat(substep), v128.load(HEADER + offsetof<Header>('gravityX')));
  const gain = f32x4.demote_f64x2_zero(f64x2.mul(gravity, f64x2.splat(material.gravityScale)));
  const surface = f32x4(<f32>material.friction, <f32>material.restitution, <f32>material.rollingResistance, 0);
  const one = ones;
  const inertia = f32x4.replace_lane(one, 2, <f32>material.inertiaFactor);
  let smallest = all(f32.MAX_VALUE);
  let largest = all(largestRadius);
  let radii = all(radiusSum);
  let sums = zero();
  let flags = zero();
  let walled = candidateList() + 4 * part.walledCount;
  let next = slots;
  let address = first;
  do {
    const slot = load<u32>(next);
    const ball = ballAt(slot);
    const body = bodyAt(address);
    const pairRange = pairRangeAt(slot);
    const sizes = f32x4.demote_f64x2_zero(v128.load(changetype<usize>(ball), offsetof<Ball>('radius')));
    const spin = v128.load64_zero(changetype<usize>(ball), offsetof<Ball>('spin'));
    const linear = f32x4.demote_f64x2_zero(v128.load(changetype<usize>(ball), offsetof<Ball>('vx')));
    const velocity = lowHalves(linear, f32x4.demote_f64x2_zero(f64x2.mul(spin, f64x2.promote_low_f32x4(sizes))));
    // Motion is measured from where its bound starts.
    const motion = sub(
      zero(),
      mul(v128.load32_splat(changetype<usize>(pairRange), offsetof<PairRange>('lead')), linear),
    );
    const masses = mul(v128.shuffle<f32>(sizes, sizes, 1, 1, 1, 1), inertia);
    body.velocity = velocity;
    body.unconstrained = velocity;
    body.inverseMass = div(one, v128.shuffle<f32>(masses, one, 0, 1, 2, 7));
    body.motion = motion;
    body.gain = gain;
    if (world.pulls)
      body.gain = add(gain, f32x4.demote_f64x2_zero(f64x2.mul(f64x2.splat(substep), pulledBy(slot, ball.mass))));
    body.place = f64x2.sub(v128.load(changetype<usize>(ball)), f64x2.promote_low_f32x4(motion));
    body.surface = f32x4.replace_lane(surface, 3, xOf(sizes));
    v128.store(address, zero(), SHIFT);
    body.slot = slot;
    body.allowance = pairRange.margin + SLOP * xOf(sizes);
    islandIndexOf(slot).local = <u32>address;
    v128.store(address, zero(), BOUNCE_CLOCK);
    smallest = smaller(smallest, sizes);
    largest = larger(largest, sizes);
    radii = add(radii, sizes);
    const counts = v128.load(changetype<usize>(pairRange));
    v128.store(address, counts, COLOURS);
    changetype<Pairing>(address + COLOURS).old = contactsOf(ball);
    changetype<Pairing>(address + COLOURS).oldCount = ball.contactCount;
    sums = i32x4.add(sums, counts);
    flags = v128.or(flags, counts);
    store<usize>(walled, address);
    walled += 4 * <usize>(pairRange.fixedPairs !== 0);
    address = nextBody(address);
    next += 4;
  } while (next < end && ballAt(load<u32>(next)).material === known);
  largestRadius = xOf(largest);
  radiusSum = xOf(radii);
  part.features |= featuresOf(material);
  part.fineness = greater<f32>(part.fineness, 1 / xOf(smallest));
  part.ballPairs += i32x4.extract_lane(sums, 1);
  part.fixedPairs += i32x4.extract_lane(sums, 2);
  part.flags |= i32x4.extract_lane(flags, 3);
  part.walledCount = <u32>(walled - candidateList()) / 4;
  return next;
}

/** Brings in the first two lines of the contacts that loaded balls remember, and their island indexes. */
function fetchContacts(first: usize, end: usize): void {
  let sum: u32 = 0;
  for (let body = first; body < end; body = nextBody(body)) {
    const old = changetype<Pairing>(body + COLOURS).old;
    sum += old.partner + after<Contact>(old, 2).partner + islandIndexOf(bodyAt(body).slot).local;
  }
  keepFetched(sum);
}

/** Takes back the slop that the loaded balls of an island may not have. */
// @inline
function limitSlops(island: Island, first: usize, end: usize, meanDiameter: f32): void {
  const coarsest = isCrowd(island) ? meanDiameter : 0;
  if (largestRadius <= coarsest && !(island.flags & FLAG_JOINTED)) return;
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const isSprung = body.slot < world.attachedSlots && attachmentOf(body.slot).springs > 0;
    body.allowance = pairRangeAt(body.slot).margin + (isSprung ? 0 : SLOP * lesser<f32>(body.radius, coarsest));
  }
}

/**
 * Fills `count` bodies, from `first` on, with the balls listed at `slots`. Those with obstacles join the candidate
 * list.
 */
export function loadBodies(island: Island, first: usize, slots: usize, count: u32): void {
  const end = slots + 4 * count;
  const bodiesEnd = skipBodies(first, count);
  const scattered = isScattered(slots, count);
  if (scattered) {
    fetchBalls(slots, count, world.balls + offsetof<Ball>('contactStart'), offsetof<Ball>());
    part.features |= SCATTERED;
  }
  radiusSum = largestRadius = 0;
  for (let next = slots; next < end; ) next = loadAlike(skipBodies(first, <u32>(next - slots) / 4), next, end);
  if (scattered) fetchContacts(first, bodiesEnd);
  if (part.flags & FLAG_PUSHED) loadPushes(first, bodiesEnd);
  limitSlops(island, first, bodiesEnd, (radiusSum + radiusSum) / <f32>count);
  if (world.surfaceRules > 0) part.features |= BOUNCES;
}
