// One bounce of the soft step: the impulses of restitution and friction, at the pair's time of impact.

import { partingSpeed } from '../bodies/response';
import { hasWheel, massOfWheel, strikeWheel } from '../bodies/wheels';
import { pieceAt } from '../contacts/layout';
import { mix, reboundFrom, restitution, SLOWEST_HIT, surfaceOf } from '../contacts/surfaces';
import { PARTNER_INDEX, world } from '../core/layout';
import { clamp, greater, norm } from '../core/math';
import { add, all, mul, rimOf, sub, xOf, yOf, zero } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { Group } from '../joints/graph';
import { respond, rigidGroupOf, setBlow } from '../joints/response';
import { unfoldChainOf } from '../joints/unfold';
import { accuracyOf } from './accuracy';
import {
  DISTANCE,
  FRICTION,
  GAP,
  NORMAL_IMPULSE,
  NORMAL_MASS,
  NORMAL_TOTAL,
  NORMAL_X,
  NORMAL_Y,
  OFFSET_X,
  OFFSET_Y,
  RESTITUTION,
  SMALLER_RADIUS,
  TANGENT_MASS,
  TANGENT_TOTAL,
} from './batch';
import { Body } from './body';
import { perSubstep, substep, substepNumber } from './clock';
import { deflectBody, deflectGroup, gainAlong, hasJoints, pullOf, resolveSprings, speedOfResponse } from './deflection';
import { mirror } from './exchange';
import { earlierVelocity, reportHit, startVelocity } from './hits';
import { Lane } from './lane';
import { aimLane, hasBounced, meetingGap, meetingX, meetingY } from './meetings';
import { part, REPORTS } from './part';

/**
 * Inelastic balls can collapse, and jammed ones hit each other without end. So a pair does not bounce once both its
 * balls have done so this often in a substep. An elastic pair may also use its share of the third, in a small island.
 */
const MOST_LOSSY_BOUNCES: u32 = 12;
const MOST_ELASTIC_BOUNCES: u32 = 64;
const BOUNCES_AN_ISLAND: u32 = 8192;

// The groups that the last bounce went through, with the address 0 for none. They are never the same.
export let groupA: Group = changetype<Group>(0);
export let groupB: Group = changetype<Group>(0);
/** Whether it went through a mechanism. */
export let isOfWheel: bool = false;

// @inline
function bouncesOf(body: Body): u32 {
  return hasBounced(body) ? body.bounceCount : 0;
}

function isSpent(lane: Lane): bool {
  const count = lane.isFixed ? bouncesOf(lane.a) : min<u32>(bouncesOf(lane.a), bouncesOf(lane.b));
  if (count < MOST_LOSSY_BOUNCES) return false;
  if (lane.read(RESTITUTION) < 1) return true;
  if (count < max<u32>(MOST_ELASTIC_BOUNCES, BOUNCES_AN_ISLAND / islandOf(lane.a.slot).count)) return false;
  accuracyOf(lane.a).jammed = 1;
  return true;
}

/** The inverse of the mass that an impulse along (x, y) meets, with all that the pair's joints add. */
function respondAlong(lane: Lane, x: f32, y: f32): f32 {
  const throughA = changetype<usize>(groupA) !== 0;
  const throughB = !lane.isFixed && changetype<usize>(rigidGroupOf(lane.b)) !== 0;
  if (throughA) setBlow(lane.a, x, y);
  if (throughB) setBlow(lane.b, -x, -y);
  if (throughA) respond(groupA);
  if (changetype<usize>(groupB)) respond(groupB);
  const ofA = throughA ? gainAlong(lane.a, x, y) : <f64>xOf(lane.a.inverseMass);
  return <f32>(ofA + (throughB ? gainAlong(lane.b, -x, -y) : <f64>xOf(lane.b.inverseMass)));
}

/** Gives the pair an impulse (x, y, torque / radius, load). Its `size` goes through the groups' last response. */
function deflectPair(lane: Lane, impulse: v128, size: f32, time: f32): void {
  // A group has moved its own balls.
  const turning = v128.shuffle<f64>(zero(), impulse, 0, 3);
  deflectBody(lane.a, mul(changetype<usize>(groupA) ? turning : impulse, lane.a.inverseMass), time);
  deflectGroup(groupA, size, time);
  if (lane.isFixed) return;
  const own = changetype<usize>(rigidGroupOf(lane.b)) ? turning : impulse;
  deflectBody(lane.b, f32x4.neg(mul(mirror(own), lane.b.inverseMass)), time);
  deflectGroup(groupB, size, time);
}

/** The impulse that would stop the rims from slipping, up to Coulomb's limit. */
function rub(lane: Lane, x: f32, y: f32, limit: f32, time: f32, jointed: bool): void {
  let mass = lane.read(TANGENT_MASS);
  if (jointed) mass = 1 / (respondAlong(lane, -y, x) + rimOf(lane.a.inverseMass) + rimOf(lane.b.inverseMass));
  const slip = earlierVelocity(lane);
  const passing = jointed ? allowedParting(lane, -y, x, time) : x * yOf(slip) - y * xOf(slip);
  const tangent = clamp<f32>(mass * (rimOf(slip) - passing), -limit, limit);
  deflectPair(lane, f32x4(-tangent * y, tangent * x, -tangent, 0), tangent, time);
  lane.add(TANGENT_TOTAL, tangent);
}

// @inline
function gainOf(body: Body): f32 {
  const pull = pullOf(body);
  return abs<f32>(xOf(pull)) + abs<f32>(yOf(pull));
}

function speedAlong(body: Body, x: f64, y: f64, time: f32): f64 {
  const velocity = add(startVelocity(body), mul(pullOf(body), all(time * perSubstep)));
  return x * xOf(velocity) + y * yOf(velocity);
}

/**
 * After `respondAlong`: how fast the pair parts along (x, y), by the motion that its joints allow. To reverse any
 * other, against the mass of all that is joined, would make energy.
 */
function allowedParting(lane: Lane, x: f32, y: f32, time: f32): f32 {
  let sum = changetype<usize>(groupA) ? speedOfResponse(groupA, time) : speedAlong(lane.a, x, y, time);
  if (lane.isFixed) sum -= x * xOf(lane.b.velocity) + y * yOf(lane.b.velocity);
  else if (changetype<usize>(groupB)) sum += speedOfResponse(groupB, time);
  else if (!changetype<usize>(rigidGroupOf(lane.b))) sum -= speedAlong(lane.b, x, y, time);
  return <f32>sum;
}

// @inline
function reboundOf(lane: Lane, speed: f32): f32 {
  if (lane.read(RESTITUTION) <= 1) return lane.read(RESTITUTION) * speed;
  const partner = lane.b.slot;
  if (speed < <f32>SLOWEST_HIT * lane.a.radius) return 0;
  mix(surfaceOf(lane.a.slot), surfaceOf(partner));
  return <f32>reboundFrom(pieceAt(partner & PARTNER_INDEX), surfaceOf(lane.a.slot), lane.a.radius, restitution, speed);
}

/** Bounces a pair at the meeting that has just been found, unless it is too slow. Returns whether it did. */
export function bounce(lane: Lane, time: f32): bool {
  const a = lane.a;
  const b = lane.b;
  unfoldChainOf(a);
  if (!lane.isFixed) unfoldChainOf(b);
  const x = meetingX;
  const y = meetingY;
  const earlier = earlierVelocity(lane);
  const later = sub(a.velocity, b.velocity);
  const earlierSpeed = -(x * xOf(earlier) + y * yOf(earlier));
  const pressing = -(x * xOf(later) + y * yOf(later)) - earlierSpeed;
  // Whatever is beyond the gains is a warm start that the solve will take back.
  const gains = gainOf(a) + (lane.isFixed ? 0 : gainOf(b));
  let speed = earlierSpeed + clamp<f32>(pressing, -gains, gains) * time * perSubstep;
  const rebound = reboundOf(lane, speed);
  let mass = lane.read(NORMAL_MASS);
  if (rebound <= 2 * pressing || rebound * mass <= 2 * lane.read(NORMAL_IMPULSE)) return false;
  if (rebound < <f32>SLOWEST_HIT * lane.read(SMALLER_RADIUS) || isSpent(lane)) return false;

  groupA = rigidGroupOf(a);
  groupB = lane.isFixed || rigidGroupOf(b) === groupA ? changetype<Group>(0) : rigidGroupOf(b);
  const jointed = (changetype<usize>(groupA) | changetype<usize>(groupB)) !== 0;
  isOfWheel = part.rigid !== 0 && hasWheel(lane);
  if (isOfWheel) {
    mass = massOfWheel(lane, x, y, 0, speed + rebound);
    speed = -partingSpeed(time);
  } else {
    if (jointed) mass = 1 / respondAlong(lane, x, y);
    if (hasJoints(a) || (!lane.isFixed && hasJoints(b))) speed = -allowedParting(lane, x, y, time);
  }
  if (!(mass > 0 && mass < Infinity && speed > 0)) return false;
  const normal = mass * (speed + reboundOf(lane, speed));
  if (isOfWheel) {
    strikeWheel(lane, x, y, normal, time);
  } else {
    deflectPair(lane, f32x4(normal * x, normal * y, 0, normal), normal, time);
    if (lane.read(FRICTION) > 0) rub(lane, x, y, lane.read(FRICTION) * normal, time, jointed);
  }
  if (world.attachedSlots > 0) {
    resolveSprings(a, lane.read(RESTITUTION));
    if (!lane.isFixed) resolveSprings(b, lane.read(RESTITUTION));
  }
  lane.add(NORMAL_TOTAL, normal);
  aimLane(lane, x, y, meetingGap, time);
  a.countBounce(substepNumber, time);
  if (lane.isFixed) {
    lane.write(OFFSET_X, x);
    lane.write(OFFSET_Y, y);
    lane.write(DISTANCE, x * xOf(a.motion) + y * yOf(a.motion) - lane.read(GAP));
  } else {
    b.countBounce(substepNumber, time);
  }
  if (changetype<usize>(part.island)) part.impacts++;
  else islandOf(a.slot).impacts++;
  if (part.features & REPORTS) reportHit(lane, time, add(a.motion, mul(all(time), a.velocity)), speed, normal);
  return true;
}

/** For a pair that carries nothing, is not on course, and yet closes in fast enough to rebound. */
export function spareIfClosing(lane: Lane): void {
  const x = lane.read(NORMAL_X);
  const y = lane.read(NORMAL_Y);
  const later = sub(lane.a.velocity, lane.b.velocity);
  const gap = lane.read(GAP);
  if (lane.read(NORMAL_IMPULSE) !== 0 || gap + substep * (x * xOf(later) + y * yOf(later)) < 0) return;
  const earlier = earlierVelocity(lane);
  const speed = -(x * xOf(earlier) + y * yOf(earlier));
  const gain = sub(lane.a.gain, lane.isFixed ? zero() : lane.b.gain);
  if (lane.read(RESTITUTION) * speed > 2 * norm<f32>(xOf(gain), yOf(gain)))
    lane.write(GAP, greater<f32>(gap, 2 * substep * speed));
}
