// An island sleeps once all its balls have been at rest for a while. Rest is judged on a ball's own scales: its radius
// r, and the acceleration g that acts on it, which give the time √(r / g) and the speed √(g r). A ball that stays under
// a speed v for a time t has forces that balance to within 2v / t.

import { FLAG_STIRRED, pairRangeAt, sleeperAt } from '../broad-phase/layout';
import { putToSleep, restartRest } from '../broad-phase/sleepers';
import { keepContacts } from '../contacts/store';
import { BALL_LOADED, Ball, ballAt, MODE_CLASSIC, materialAt, NONE, world } from '../core/layout';
import { greater, norm } from '../core/math';
import { wordAt } from '../core/memory';
import { attractedX, attractedY, outerX, outerY } from '../forces/acceleration';
import { pullAt } from '../forces/layout';
import { JOINT_HINGE, jointAt } from '../joints/layout';
import { virialOfSleeper } from '../measures/virial';
import {
  ISLAND_LIVE,
  Island,
  islandAt,
  islandOf,
  memberOf,
  NextState,
  nextStateAt,
  REST_DRIFTING,
  REST_HELD,
  REST_RESTLESS,
} from './layout';
import { admitWoken, pruneAwake } from './roster';

/** A resting ball stays within this many radii, and this many radians, of its anchor. */
const REST_RANGE: f32 = 0.05;
/** It stays under this share of its own speed scale, for this many of its time scales. */
const REST_SPEED: f64 = 0.002;
const REST_TIME: f64 = 5;
/** A ball that nothing holds may sleep only under this many radii a second. */
const STILL_SPEED: f64 = 1e-6;
const FEW: u32 = 16;

function hasAnchor(ball: Ball): bool {
  for (let index = ball.firstJoint; index !== NONE; index = jointAt(index).next) {
    if (jointAt(index).b === NONE) return true;
  }
  return false;
}

/** Whether its springs have had the time √(m / k) to move it. A hinge's acts as if at its rim. */
function outlastsSprings(ball: Ball, time: f64): bool {
  let stiffness: f64 = 0;
  for (let index = ball.firstJoint; index !== NONE; index = jointAt(index).next) {
    const joint = jointAt(index);
    stiffness += joint.kind === JOINT_HINGE ? joint.stiffness / (ball.radius * ball.radius) : joint.stiffness;
  }
  return stiffness === 0 || time * time * stiffness >= ball.mass;
}

/**
 * Follows one coordinate back for a time, on the parabola of its last step. Negative if that leads to where its drift
 * began, to within half of the parabola's bend.
 */
function offParabola(before: f64, velocity: f64, drift: f64, time: f64): f64 {
  const bend = (0.5 * time * (velocity - before)) / world.timeStep;
  return 2 * abs(velocity - bend - drift / time) - abs(bend);
}

/**
 * Whether one steady force has acted since it left its anchor, which is about to turn it back or carry it off. Among
 * many loose balls, some always seem so.
 */
function isUnderSteadyForce(slot: u32, ball: Ball, state: NextState, time: f64): bool {
  if (islandOf(slot).count > FEW && ball.firstJoint === NONE) return false;
  const x = offParabola(ball.vx, state.vx, ball.driftX * ball.radius, time);
  const y = offParabola(ball.vy, state.vy, ball.driftY * ball.radius, time);
  return x + y + ball.radius * offParabola(ball.spin, state.spin, ball.driftAngle, time) < 0;
}

/** What a ball that has stayed near its anchor adds to its island's `rest`. */
function judgeRest(slot: u32, ball: Ball, state: NextState): u8 {
  const material = materialAt(ball.material);
  const field = norm<f64>(outerX(slot, ball, material), outerY(slot, ball, material));
  const scale = field > 0 ? field : state.load / ball.mass;
  // Attraction that no contact bears is still drawing it in.
  const drawn = state.flags & BALL_LOADED ? 0 : abs(attractedX(slot, ball)) + abs(attractedY(slot, ball));
  const speed = greater<f64>(norm<f64>(state.vx, state.vy), abs(state.spin) * ball.radius);
  const still = speed < STILL_SPEED * ball.radius;
  // A classic method may leave a ball that goes nowhere with a velocity.
  if (!still && world.mode !== MODE_CLASSIC && speed * speed > REST_SPEED * REST_SPEED * scale * ball.radius) {
    restartRest(ball);
    return REST_RESTLESS;
  }
  const time = <f64>ball.restSteps * world.timeStep;
  const hasWaited = field === 0 || time * time * field >= 0.9 * REST_TIME * REST_TIME * ball.radius;
  if (
    ball.restSteps + 1 < world.sleepSteps ||
    !hasWaited ||
    isUnderSteadyForce(slot, ball, state, time + world.timeStep) ||
    !(still || outlastsSprings(ball, time))
  ) {
    ball.restSteps++;
    return REST_RESTLESS;
  }
  // A field can hold a heap together, and in its place.
  const isInField = world.pulls !== 0 && (pullAt(slot).x !== 0 || pullAt(slot).y !== 0);
  const held = (state.flags & BALL_LOADED && (pairRangeAt(slot).fixedPairs > 0 || isInField)) || hasAnchor(ball);
  return (held ? REST_HELD : 0) | (still && field + drawn <= material.deceleration ? 0 : REST_DRIFTING);
}

/** Before the commit: follows a ball's drift from its anchor, and adds to its island's `rest`. */
// @inline
export function trackRest(slot: u32): void {
  const ball = ballAt(slot);
  const state = nextStateAt(slot);
  ball.driftX += <f32>((state.x - ball.x) / ball.radius);
  ball.driftY += <f32>((state.y - ball.y) / ball.radius);
  ball.driftAngle += <f32>state.turn;
  const strayed = ball.driftX * ball.driftX + ball.driftY * ball.driftY > REST_RANGE * REST_RANGE;
  let rest = REST_RESTLESS;
  if (strayed || abs(ball.driftAngle) > REST_RANGE) restartRest(ball);
  else rest = judgeRest(slot, ball, state);
  const island = islandOf(slot);
  if (rest & ~island.rest) atomic.or<u8>(changetype<usize>(island) + offsetof<Island>('rest'), rest);
}

// @inline
function isDrowsy(island: Island): bool {
  if (island.rest & REST_RESTLESS || island.state !== ISLAND_LIVE || island.flags & FLAG_STIRRED) return false;
  return (island.rest & REST_HELD) !== 0 || !(island.rest & REST_DRIFTING);
}

/** Returns how many islands fell asleep. */
export function sleepIslands(): u32 {
  let count: u32 = 0;
  for (let index: u32 = 0; index < world.islandCount; index++) {
    const island = islandAt(index);
    if (!isDrowsy(island)) continue;
    count++;
    for (let member: u32 = 0; member < island.count; member++) {
      const slot = memberOf(island, member);
      const ball = ballAt(slot);
      ball.vx = 0;
      ball.vy = 0;
      ball.spin = 0;
      keepContacts(ball, world.storedContacts);
      // This step has been counted, and is about to be counted for it as a sleeper.
      world.virial -= virialOfSleeper(slot) * world.timeStep;
      putToSleep(slot, memberOf(island, (member + 1) % island.count));
    }
  }
  return count;
}

/** The balls that have one of the BALL_WOKEN_ flags in `marks` sleep again, as they did. */
export function undoWaking(marks: u16): void {
  admitWoken();
  for (let index: u32 = 0; index < world.awakeCount; index++) {
    const slot = wordAt(world.awake, index);
    if (!(ballAt(slot).flags & marks)) continue;
    ballAt(slot).flags &= ~marks;
    putToSleep(slot, sleeperAt(slot).nextInIsland);
  }
  pruneAwake();
}
