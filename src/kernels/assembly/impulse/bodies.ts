// What the impulse solver does to each ball by itself.
import { fetchBalls, fetchContacts, fetchOutcomes, isScattered } from '../fetch';
import {
  BALL_PUSHED,
  Ball,
  Contact,
  HEADER,
  Header,
  Link,
  MATERIAL_EVENTS,
  Material,
  Outcome,
  TRAIT_PUSHED,
} from '../layout';
import { noteDivergence, noteEscape, ranAway } from '../requests';
import {
  ballAt,
  candidateList,
  greater,
  linkAt,
  materialAt,
  materialOf,
  outcomeAt,
  seatOf,
  thread,
  world,
} from '../state';
import { accelerationX, accelerationY, angularAcceleration } from '../sweeps';
import {
  add,
  all,
  div,
  highHalves,
  larger,
  lastOf,
  lowHalves,
  mul,
  smaller,
  sub,
  sumOfPair,
  xOf,
  zero,
  zipHigh,
} from '../vectors';
import {
  Body,
  bodiesBetween,
  bodyAt,
  COLOURS,
  clearBody,
  nextBody,
  nextPage,
  pageEnd,
  SHIFT,
  skipBodies,
  VECTOR,
} from './body';
import { halves, millionths, ones, substep, substeps } from './clock';
import { BOUNCES, part, REPORTS, ROLLS } from './records';

/** A ball may pass its reach by this many radii before its pairs are sought again. */
const LEEWAY: f32 = 0.5;

// @inline
export function featuresOf(material: Material): u32 {
  return (
    select<u32>(BOUNCES, 0, material.restitution > 0) |
    select<u32>(ROLLS, 0, material.rollingResistance > 0) |
    select<u32>(REPORTS, 0, material.flags & MATERIAL_EVENTS)
  );
}

/** Two unit balls, far enough apart never to touch. */
export function loadIdleBodies(): void {
  for (let index: u32 = 0; index < 2; index++) {
    const body = clearBody(skipBodies(part.idle, index));
    body.response = all(1);
    body.place = f64x2(4 * <f64>index, 0);
    body.traits = f32x4(0, 0, 0, 1);
  }
  v128.store(changetype<usize>(part.idleContact), zero(), offsetof<Contact>('normalImpulse'));
}

/** Four doubles as floats. */
// @inline
function narrow(low: v128, high: v128): v128 {
  return lowHalves(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
}

/** Corrects the balls that have a force of their own, and those that their joints weigh down. */
function loadUnusual(first: usize, end: usize, jointed: bool): void {
  const h = <f64>substep;
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const slot = body.slot;
    const ball = ballAt(slot);
    if (jointed) {
      const linear = all(1 / <f32>greater<f64>(ball.mass, outcomeAt(slot).x));
      body.response = v128.shuffle<f64>(linear, body.response, 0, 3);
    }
    if (!(ball.flags & BALL_PUSHED)) continue;
    const material = materialOf(slot);
    const linear = f64x2(h * accelerationX(slot, ball, material), h * accelerationY(slot, ball, material));
    body.kick = narrow(linear, f64x2(h * ball.radius * angularAcceleration(slot, ball, material), 0));
  }
}

/** Loads the balls listed from `slots` up to `end`, for as long as they are of one material. Returns where it stopped. */
function loadAlike(first: usize, slots: usize, end: usize): usize {
  const known = ballAt(load<u32>(slots)).material;
  const material = materialAt(known);
  const gravity = f64x2.mul(f64x2.splat(substep), v128.load(HEADER + offsetof<Header>('gravityX')));
  const kick = f32x4.demote_f64x2_zero(f64x2.mul(gravity, f64x2.splat(material.gravityScale)));
  const traits = f32x4(<f32>material.friction, <f32>material.restitution, <f32>material.rollingResistance, 0);
  const one = ones;
  const inertia = f32x4.replace_lane(one, 2, <f32>material.inertiaFactor);
  let smallest = all(f32.MAX_VALUE);
  let sums = zero();
  let flags = zero();
  let walled = candidateList() + 4 * part.walledCount;
  let next = slots;
  let address = first;
  do {
    const slot = load<u32>(next);
    const ball = ballAt(slot);
    const body = bodyAt(address);
    const link = linkAt(slot);
    const sizes = f32x4.demote_f64x2_zero(v128.load(changetype<usize>(ball), offsetof<Ball>('radius')));
    const spin = v128.load64_zero(changetype<usize>(ball), offsetof<Ball>('spin'));
    const linear = f32x4.demote_f64x2_zero(v128.load(changetype<usize>(ball), offsetof<Ball>('vx')));
    const velocity = lowHalves(linear, f32x4.demote_f64x2_zero(f64x2.mul(spin, f64x2.promote_low_f32x4(sizes))));
    // Motion is measured from where its sweep starts.
    const motion = sub(zero(), mul(v128.load32_splat(changetype<usize>(link), offsetof<Link>('lead')), linear));
    const masses = mul(v128.shuffle<f32>(sizes, sizes, 1, 1, 1, 1), inertia);
    body.velocity = velocity;
    body.free = velocity;
    body.response = div(one, v128.shuffle<f32>(masses, one, 0, 1, 2, 7));
    body.motion = motion;
    body.kick = kick;
    body.place = f64x2.sub(v128.load(changetype<usize>(ball)), f64x2.promote_low_f32x4(motion));
    body.traits = f32x4.replace_lane(traits, 3, xOf(sizes));
    v128.store(address, zero(), SHIFT);
    v128.store(address, zero(), COLOURS);
    body.slot = slot;
    seatOf(slot).local = <u32>address;
    smallest = smaller(smallest, sizes);
    const counts = v128.load(changetype<usize>(link));
    sums = i32x4.add(sums, counts);
    flags = v128.or(flags, counts);
    store<usize>(walled, address);
    walled += 4 * <usize>(link.fixedPairs !== 0);
    address = nextBody(address);
    next += 4;
  } while (next < end && ballAt(load<u32>(next)).material === known);
  part.features |= featuresOf(material);
  part.fineness = greater<f32>(part.fineness, 1 / xOf(smallest));
  part.ballPairs += i32x4.extract_lane(sums, 1);
  part.fixedPairs += i32x4.extract_lane(sums, 2);
  part.traits |= i32x4.extract_lane(flags, 3);
  part.walledCount = <u32>(walled - candidateList()) / 4;
  return next;
}

/** Fills `count` bodies, from `first` on, with the balls listed at `slots`. Those with obstacles join the candidate list. */
export function loadBodies(first: usize, slots: usize, count: u32, jointed: bool): void {
  const end = slots + 4 * count;
  if (isScattered(slots, count)) {
    fetchBalls(slots, count);
    fetchContacts(slots, count);
    if (!part.slots) fetchOutcomes(slots, count);
  }
  for (let next = slots; next < end; ) next = loadAlike(skipBodies(first, <u32>(next - slots) / 4), next, end);
  if (jointed || part.traits & TRAIT_PUSHED) loadUnusual(first, skipBodies(first, count), jointed);
  if (world.pairRuleCount > 0) part.features |= BOUNCES;
}

/** Adds gravity, and the last substep's impulses as the first guess at this one's. */
export function addKicks(first: usize, end: usize): void {
  for (let address = first; address < end; address = nextPage(address)) {
    for (const stop = pageEnd(address, end); address < stop; address += VECTOR) {
      const body = bodyAt(address);
      const velocity = body.velocity;
      // The last lane only adds up loads.
      const warmStart = v128.shuffle<f32>(sub(velocity, body.free), zero(), 0, 1, 2, 7);
      const free = add(velocity, body.kick);
      body.free = free;
      body.velocity = add(free, warmStart);
    }
  }
}

/** A ball that the impulses left alone moves on its parabola: by the mean of its velocities before and after the kick. */
export function moveBodies(): void {
  const h = substeps;
  const half = halves;
  const negligible = millionths;
  const end = part.bodiesEnd;
  for (let address = part.bodies; address < end; address = nextPage(address)) {
    const stop = pageEnd(address, end);
    for (let next = address; next < stop; next += VECTOR) {
      const body = bodyAt(next);
      const kick = body.kick;
      const velocity = body.velocity;
      const impulses = sub(velocity, body.free);
      const alone = f32x4.le(sumOfPair(sub(mul(impulses, impulses), mul(mul(negligible, kick), kick))), zero());
      body.motion = add(body.motion, mul(h, sub(velocity, v128.and(alone, mul(half, kick)))));
    }
    for (; address < stop; address += VECTOR) {
      const body = bodyAt(address);
      const motion = body.motion;
      const square = sumOfPair(mul(motion, motion));
      const furthest = larger(motion, v128.shuffle<f32>(square, square, 0, 0, 0, 0));
      body.motion = v128.shuffle<f32>(motion, furthest, 0, 1, 2, 7);
    }
  }
}

// @inline
function staysWithin(excursion: f32, link: Link, body: Body): bool {
  return excursion <= link.reach + LEEWAY * body.radius;
}

/** Returns whether every ball stayed within its reach, and has only finite results. */
function storeOutcomes(): bool {
  let within: u32 = 1;
  const perStep = <f32>(1 / world.timeStep);
  const end = part.bodiesEnd;
  let address = part.bodies;
  if (address === end) return true;
  do {
    const body = bodyAt(address);
    const velocity = body.velocity;
    const motion = body.motion;
    const slot = body.slot;
    const link = linkAt(slot);
    const outcome = outcomeAt(slot);
    const shift = body.shift;
    const moved = f64x2.add(body.place, f64x2.promote_low_f32x4(motion));
    const rims = f64x2.promote_low_f32x4(zipHigh(motion, velocity));
    v128.store(changetype<usize>(outcome), f64x2.add(moved, f64x2.promote_low_f32x4(shift)));
    v128.store(changetype<usize>(outcome), f64x2.promote_low_f32x4(velocity), offsetof<Outcome>('vx'));
    v128.store(changetype<usize>(outcome), f64x2.div(rims, f64x2.splat(body.radius)), offsetof<Outcome>('turn'));
    outcome.contactCount = link.ballPairs;
    outcome.load = perStep * abs<f32>(lastOf(velocity));
    outcome.loaded = <u16>body.held;
    outcome.thread = <u16>thread;
    const lengths = f32x4.sqrt(v128.shuffle<f32>(sumOfPair(mul(shift, shift)), motion, 0, 7, 0, 7));
    // This is 0 unless something is infinite or not a number, and then it spoils the excursion.
    const spoiler = mul(add(velocity, motion), zero());
    const excursion = xOf(sumOfPair(add(lengths, add(spoiler, highHalves(spoiler, spoiler)))));
    outcome.excursion = excursion;
    within &= <u32>staysWithin(excursion, link, body);
    address = nextBody(address);
  } while (address < end);
  return within !== 0;
}

export function storeBodies(): void {
  if (part.slots) fetchOutcomes(part.slots, bodiesBetween(part.bodies, part.bodiesEnd));
  if (storeOutcomes()) return;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const body = bodyAt(address);
    const excursion = outcomeAt(body.slot).excursion;
    if (ranAway(excursion)) noteDivergence(body.slot);
    else if (!staysWithin(excursion, linkAt(body.slot), body)) noteEscape(body.slot);
  }
}
