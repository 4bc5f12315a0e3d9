// What the impulse solver does to each ball by itself.
import { MATERIAL_DRAGS, MATERIAL_EVENTS, Material, OUTCOME_ACCELERATED, OUTCOME_LOADED, TRAIT_FAST } from '../layout';
import { noteDivergence, noteEscape, ranAway } from '../requests';
import { ballAt, greater, linkAt, materialAt, norm, outcomeAt, thread, wordAt, world } from '../state';
import { accelerationX, accelerationY, angularAcceleration, isAccelerated } from '../sweeps';
import { halves, substep, substeps, thousandths } from './clock';
import { BODY, BOUNCES, Body, bodyAt, Detail, detailOf, kickAddress, part, REPORTS, ROLLS } from './records';
import { add, all, larger, lastOf, mul, rimOf, sub, sumOfPair, xOf, yOf, zero } from './vectors';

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

/** Whether a ball needs an `Odd` record. */
// @inline
export function isOdd(slot: u32, material: Material): bool {
  return ((material.flags & MATERIAL_DRAGS) | (linkAt(slot).traits & TRAIT_FAST)) !== 0;
}

// @inline
function clearDetail(detail: Detail): void {
  v128.store(changetype<usize>(detail), zero(), offsetof<Detail>('shiftX'));
  v128.store(changetype<usize>(detail), zero(), offsetof<Detail>('colours'));
}

/** Two unit balls, far enough apart never to touch. */
export function loadIdleBodies(): void {
  for (let index: u32 = 0; index < 2; index++) {
    const body = bodyAt(part.idle + index * BODY);
    const detail = detailOf(body);
    memory.fill(changetype<usize>(body), 0, BODY);
    memory.fill(changetype<usize>(detail), 0, BODY);
    body.response = all(1);
    detail.x = 4 * <f64>index;
    detail.radius = 1;
  }
  memory.fill(changetype<usize>(part.idleContact), 0, 64);
}

/** Fills `count` bodies, from `first` on, with the balls listed at `slots`, and adds to the part's counts. */
export function loadBodies(first: usize, slots: usize, count: u32, jointed: bool): void {
  const h = <f64>substep;
  let features: u32 = world.pairRuleCount > 0 ? BOUNCES : 0;
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(slots, index);
    const ball = ballAt(slot);
    const link = linkAt(slot);
    const material = materialAt(ball.material);
    const body = bodyAt(first + index * BODY);
    const detail = detailOf(body);
    const radius = ball.radius;
    const response = <f32>(1 / (jointed ? greater<f64>(ball.mass, outcomeAt(slot).x) : ball.mass));
    const spinResponse = <f32>(1 / (ball.mass * material.inertiaFactor));
    body.velocity = f32x4(<f32>ball.vx, <f32>ball.vy, <f32>(ball.spin * radius), 0);
    body.free = body.velocity;
    body.response = f32x4(response, response, spinResponse, 1);
    body.motion = zero();
    const kickX = <f32>(h * accelerationX(slot, ball, material));
    const kickY = <f32>(h * accelerationY(slot, ball, material));
    v128.store(
      kickAddress(body),
      f32x4(kickX, kickY, <f32>(h * radius * angularAcceleration(slot, ball, material)), 0),
    );
    v128.store(changetype<usize>(detail), v128.load(changetype<usize>(ball)));
    detail.friction = <f32>material.friction;
    detail.restitution = <f32>material.restitution;
    detail.rolling = <f32>material.rollingResistance;
    detail.radius = <f32>radius;
    clearDetail(detail);
    detail.slot = slot;
    link.local = <u32>changetype<usize>(body);
    features |= featuresOf(material);
    part.fineness = xOf(larger(all(part.fineness), all(1 / detail.radius)));
    part.ballPairs += link.ballPairs;
    part.fixedPairs += link.fixedPairs;
    part.walledCount += <u32>(link.fixedPairs > 0);
    part.oddCount += <u32>isOdd(slot, material);
  }
  part.features |= features;
}

/** Adds gravity, and the last substep's impulses as the first guess at this one's. */
export function kickBodies(): void {
  const end = part.bodiesEnd;
  let kick = kickAddress(bodyAt(part.bodies));
  for (let address = part.bodies; address < end; address += BODY, kick += 16) {
    const body = bodyAt(address);
    const velocity = body.velocity;
    const warmStart = sub(velocity, body.free);
    const free = add(velocity, v128.load(kick));
    body.free = free;
    body.velocity = add(free, warmStart);
  }
}

/** A ball that the impulses left alone moves on its parabola: by the mean of its velocities before and after the kick. */
export function moveBodies(): void {
  const h = substeps;
  const half = halves;
  const negligible = thousandths;
  const end = part.bodiesEnd;
  let kicks = kickAddress(bodyAt(part.bodies));
  for (let address = part.bodies; address < end; address += BODY, kicks += 16) {
    const body = bodyAt(address);
    const kick = v128.load(kicks);
    const impulses = sumOfPair(f32x4.abs(sub(body.velocity, body.free)));
    const alone = f32x4.le(impulses, mul(negligible, sumOfPair(f32x4.abs(kick))));
    const motion = add(body.motion, mul(h, sub(body.velocity, v128.and(alone, mul(half, kick)))));
    const square = sumOfPair(mul(motion, motion));
    const furthest = larger(motion, v128.shuffle<f32>(square, square, 0, 0, 0, 0));
    body.motion = v128.shuffle<f32>(motion, furthest, 0, 1, 2, 7);
  }
}

// @inline
function checkReach(body: Body, detail: Detail): void {
  const excursion = sqrt<f32>(lastOf(body.motion)) + norm<f32>(detail.shiftX, detail.shiftY);
  const total = sumOfPair(f32x4.abs(body.velocity));
  if (ranAway(excursion + xOf(body.motion) + yOf(body.motion) + xOf(total) + rimOf(total))) {
    noteDivergence(detail.slot);
  } else if (excursion > linkAt(detail.slot).reach + LEEWAY * detail.radius) {
    noteEscape(detail.slot, excursion);
  }
}

export function storeBodies(): void {
  const perStep = <f32>(1 / world.timeStep);
  for (let address = part.bodies; address < part.bodiesEnd; address += BODY) {
    const body = bodyAt(address);
    const detail = detailOf(body);
    const slot = detail.slot;
    const ball = ballAt(slot);
    const outcome = outcomeAt(slot);
    const perRadius = 1 / ball.radius;
    outcome.x = detail.x + <f64>xOf(body.motion) + <f64>detail.shiftX;
    outcome.y = detail.y + <f64>yOf(body.motion) + <f64>detail.shiftY;
    outcome.vx = xOf(body.velocity);
    outcome.vy = yOf(body.velocity);
    outcome.angle = ball.angle + perRadius * <f64>rimOf(body.motion);
    outcome.spin = perRadius * <f64>rimOf(body.velocity);
    outcome.contactCount = linkAt(slot).ballPairs;
    outcome.load = perStep * abs<f32>(lastOf(body.velocity));
    outcome.flags =
      select<u32>(OUTCOME_LOADED, 0, detail.held) | select<u32>(OUTCOME_ACCELERATED, 0, isAccelerated(slot, ball));
    outcome.thread = thread;
    checkReach(body, detail);
  }
}
