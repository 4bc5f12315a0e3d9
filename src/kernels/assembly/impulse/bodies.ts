// What the impulse solver does to each ball by itself.
import { fetchBalls, fetchContacts, keepFetched, touchOutcome } from '../fetch';
import {
  BALL_PUSHED,
  Ball,
  Contact,
  Link,
  MATERIAL_EVENTS,
  Material,
  NONE,
  Outcome,
  TRAIT_DRAGS,
  TRAIT_FAST,
} from '../layout';
import { noteDivergence, noteEscape, ranAway } from '../requests';
import { ballAt, greater, linkAt, materialAt, materialOf, outcomeAt, thread, world } from '../state';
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
import { Body, bodyAt, COLOURS, clearBody, nextBody, SHIFT, skipBodies } from './body';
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

/** A ball with one of these needs an `Odd` record. */
export const ODD_TRAITS: u32 = TRAIT_FAST | TRAIT_DRAGS;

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

/** Sets the kicks of the balls that have a force of their own. */
function loadPushes(first: usize, end: usize): void {
  const h = <f64>substep;
  for (let address = first; address < end; address = nextBody(address)) {
    const slot = bodyAt(address).slot;
    const ball = ballAt(slot);
    if (!(ball.flags & BALL_PUSHED)) continue;
    const material = materialOf(slot);
    const linear = f64x2(h * accelerationX(slot, ball, material), h * accelerationY(slot, ball, material));
    const rim = f64x2(h * ball.radius * angularAcceleration(slot, ball, material), 0);
    bodyAt(address).kick = narrow(linear, rim);
  }
}

/** Returns all the balls' flags together. */
function loadBalls(first: usize, slots: usize, count: u32, jointed: bool): u32 {
  const gravity = f64x2.mul(f64x2.splat(substep), f64x2(world.gravityX, world.gravityY));
  const one = ones;
  let known = NONE;
  let flags: u32 = 0;
  let traits = zero();
  let kick = zero();
  let inertia = zero();
  for (let address = first, next = slots; next < slots + 4 * count; address = nextBody(address), next += 4) {
    const slot = load<u32>(next);
    const ball = ballAt(slot);
    if (ball.material !== known) {
      known = ball.material;
      const material = materialAt(known);
      part.features |= featuresOf(material);
      traits = f32x4(<f32>material.friction, <f32>material.restitution, <f32>material.rollingResistance, 0);
      kick = f32x4.demote_f64x2_zero(f64x2.mul(gravity, f64x2.splat(material.gravityScale)));
      inertia = f32x4(1, 1, <f32>material.inertiaFactor, 0);
    }
    flags |= ball.flags;
    const body = bodyAt(address);
    const radius = <f32>ball.radius;
    const velocity = narrow(
      v128.load(changetype<usize>(ball), offsetof<Ball>('vx')),
      f64x2(ball.spin * <f64>radius, 0),
    );
    const masses = narrow(
      f64x2.splat(jointed ? greater<f64>(ball.mass, outcomeAt(slot).x) : ball.mass),
      f64x2.splat(ball.mass),
    );
    // Motion is measured from where its sweep starts.
    const motion = lowHalves(mul(all(-linkAt(slot).lead), velocity), zero());
    body.velocity = velocity;
    body.free = velocity;
    body.response = div(one, v128.shuffle<f32>(mul(masses, inertia), one, 0, 1, 2, 7));
    body.motion = motion;
    body.kick = kick;
    body.place = f64x2.sub(v128.load(changetype<usize>(ball)), f64x2.promote_low_f32x4(motion));
    body.traits = f32x4.replace_lane(traits, 3, radius);
    v128.store(address, zero(), SHIFT);
    v128.store(address, zero(), COLOURS);
    body.slot = slot;
  }
  return flags;
}

/** Adds the balls to the part's counts. */
function countBodies(first: usize, end: usize): void {
  let smallest = f32.MAX_VALUE;
  let ballPairs: u32 = 0;
  let fixedPairs: u32 = 0;
  let walled: u32 = 0;
  let odd: u32 = 0;
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const link = linkAt(body.slot);
    smallest = xOf(smaller(all(smallest), all(body.radius)));
    ballPairs += link.ballPairs;
    fixedPairs += link.fixedPairs;
    walled += <u32>(link.fixedPairs > 0);
    odd += <u32>((link.traits & ODD_TRAITS) !== 0);
  }
  part.fineness = greater<f32>(part.fineness, 1 / smallest);
  part.ballPairs += ballPairs;
  part.fixedPairs += fixedPairs;
  part.walledCount += walled;
  part.oddCount += odd;
}

/** Fills `count` bodies, from `first` on, with the balls listed at `slots`. */
export function loadBodies(first: usize, slots: usize, count: u32, jointed: bool): void {
  const end = skipBodies(first, count);
  fetchBalls(slots, count);
  fetchContacts(slots, count);
  if (loadBalls(first, slots, count, jointed) & BALL_PUSHED) loadPushes(first, end);
  countBodies(first, end);
  if (world.pairRuleCount > 0) part.features |= BOUNCES;
}

/** Adds gravity, and the last substep's impulses as the first guess at this one's. */
export function addKicks(first: usize, end: usize): void {
  for (let address = first; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const velocity = body.velocity;
    const warmStart = v128.shuffle<f32>(sub(velocity, body.free), zero(), 0, 1, 2, 7);
    const free = add(velocity, body.kick);
    body.free = free;
    body.velocity = add(free, warmStart);
  }
}

/** A ball that the impulses left alone moves on its parabola: by the mean of its velocities before and after the kick. */
export function moveBodies(): void {
  const h = substeps;
  const half = halves;
  const negligible = millionths;
  const end = part.bodiesEnd;
  for (let address = part.bodies; address < end; address = nextBody(address)) {
    const body = bodyAt(address);
    const kick = body.kick;
    const impulses = sub(body.velocity, body.free);
    const alone = f32x4.le(sumOfPair(sub(mul(impulses, impulses), mul(mul(negligible, kick), kick))), zero());
    const motion = add(body.motion, mul(h, sub(body.velocity, v128.and(alone, mul(half, kick)))));
    const square = sumOfPair(mul(motion, motion));
    const furthest = larger(motion, v128.shuffle<f32>(square, square, 0, 0, 0, 0));
    body.motion = v128.shuffle<f32>(motion, furthest, 0, 1, 2, 7);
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
  for (let address = part.bodies; address < end; address = nextBody(address)) {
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
  }
  return within !== 0;
}

export function storeBodies(): void {
  let fetched: u32 = 0;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address))
    fetched += touchOutcome(bodyAt(address).slot);
  keepFetched(fetched);
  if (storeOutcomes()) return;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const body = bodyAt(address);
    const excursion = outcomeAt(body.slot).excursion;
    if (ranAway(excursion)) noteDivergence(body.slot);
    else if (!staysWithin(excursion, linkAt(body.slot), body)) noteEscape(body.slot, excursion);
  }
}
