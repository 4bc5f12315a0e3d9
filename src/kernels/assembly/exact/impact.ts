// One impact: the impulses of restitution, friction and rolling resistance, between two balls or a ball and a wall.
import { measurePoint, normalX, normalY } from '../geometry';
import { Contact, LARGEST_PUSH, PARTNER_INDEX, PIECE_MOVING } from '../layout';
import { noteHit } from '../notes';
import { clamp, element, lesser, norm, pieceAt, wordAt, world } from '../state';
import { friction, mix, reportsHits, restitution, rollingResistance, SLOWEST_HIT, surfaceOf } from '../surfaces';
import { Mover, moverAt } from './movers';
import { armX, armY, bend, measureGap } from './moving';
import { MOST_OVERLAP } from './roots';

/** It rebounded. */
export const BOUNCED: u32 = 0;
/** It would rebound too little to count, and the pair goes on side by side. */
export const ABSORBED: u32 = 1;
/** The pair is coming to rest, which only impulses can hold. */
export const RESTING: u32 = 2;

/** A ball that has been hit this often in a step, and loses energy again, is in a collapse. */
const MOST_HITS: u32 = 32;

/** Adds to what `readContacts` shows. Impulses are those on `a`, the pair's owner. */
function record(a: Mover, pair: u32, normal: f64, tangent: f64): void {
  const contact = element<Contact>(world.nextContacts, pair);
  let total = normal;
  let tangentTotal = <f32>tangent;
  // The first impact only writes, so it need not wait for the memory.
  if (a.touched) {
    total += norm<f64>(contact.pushX, contact.pushY);
    tangentTotal += contact.tangentTotal;
  } else {
    a.touched = true;
    for (let index: u32 = 0; index < a.link.ballPairs + a.link.fixedPairs; index++) {
      v128.store(changetype<usize>(element<Contact>(world.nextContacts, a.link.pairStart + index)), i32x4.splat(0));
    }
  }
  total = lesser<f64>(total, LARGEST_PUSH);
  contact.pushX = <f32>(total * normalX);
  contact.pushY = <f32>(total * normalY);
  contact.tangentTotal = tangentTotal;
}

// @inline
function push(mover: Mover, x: f64, y: f64, torque: f64): void {
  const gain = f64x2.div(f64x2(x, y), f64x2.splat(mover.mass));
  v128.store(changetype<usize>(mover), f64x2.add(mover.velocity, gain), offsetof<Mover>('vx'));
  if (torque !== 0) mover.spin += torque * spinResponse(mover);
}

/** 1/I. */
// @inline
function spinResponse(mover: Mover): f64 {
  return 1 / (mover.material.inertiaFactor * mover.mass * mover.radius * mover.radius);
}

/** Coulomb's limit on the impulse that would stop the rims from slipping. */
function gripOf(a: Mover, other: usize, sliding: f64, response: f64, limit: f64): f64 {
  let slip = sliding - a.spin * a.radius;
  let total = response + a.radius * a.radius * spinResponse(a);
  if (other) {
    const b = moverAt(other);
    slip -= b.spin * b.radius;
    total += b.radius * b.radius * spinResponse(b);
  }
  return clamp<f64>(-slip / total, -limit, limit);
}

function resistRolling(a: Mover, other: usize, wallSpin: f64, limit: f64): void {
  const b = moverAt(other);
  const response = spinResponse(a) + (other ? spinResponse(b) : 0);
  const torque = clamp<f64>(((other ? b.spin : wallSpin) - a.spin) / response, -limit, limit);
  push(a, 0, 0, torque);
  if (other) push(b, 0, 0, -torque);
}

/** Resolves the impact of a pair that has been flown to it. `other` is 0 for a wall. Returns what came of it. */
export function resolveImpact(a: Mover, other: usize, pair: u32, depth: u32): u32 {
  const b = moverAt(other);
  const partner = wordAt(world.pairs, pair);
  const piece = pieceAt(partner & PARTNER_INDEX);
  // A search that ran out of steps has left a gap.
  if (!other && measureGap(piece, a.x, a.y, a.time, a.radius) > MOST_OVERLAP * a.radius && piece.flags & PIECE_MOVING) {
    return RESTING;
  }
  const curve = other ? measurePoint(a.x - b.x, a.y - b.y) : bend;
  const x = normalX;
  const y = normalY;
  const vx = a.vx - (other ? b.vx : piece.vx);
  const vy = a.vy - (other ? b.vy : piece.vy);
  // What a wall's turning adds to the velocity of its surface.
  const turning = other ? 0 : piece.spin;
  const speed = turning * (y * armX - x * armY) - (x * vx + y * vy);
  const sliding = x * vy - y * vx;
  const radius = other ? lesser<f64>(a.radius, b.radius) : a.radius;
  const pressing = -x * (a.ax - (other ? b.ax : 0)) - y * (a.ay - (other ? b.ay : 0));
  const closing = pressing - (curve !== 0 ? (sliding * sliding) / curve : 0);
  const surface = other ? b.material : surfaceOf(partner);
  mix(a.material, surface);
  const rebound = restitution * speed;
  const bounces = rebound * <f64>world.substeps > 2 * closing * world.timeStep && rebound >= SLOWEST_HIT * radius;
  const hits = max<u32>(a.hits, other ? b.hits : 0);
  if (!bounces && closing > 0) return RESTING;
  if (hits >= MOST_HITS && (!bounces || restitution < 1)) return RESTING;
  a.hits++;
  if (other) b.hits++;
  if (speed <= 0) return ABSORBED;

  const response = 1 / a.mass + (other ? 1 / b.mass : 0);
  const normal = (speed + (bounces ? rebound : 0)) / response;
  const rubbing = sliding - turning * (x * armX + y * armY - a.radius);
  const tangent = friction > 0 ? gripOf(a, other, rubbing, response, friction * normal) : 0;
  push(a, normal * x - tangent * y, normal * y + tangent * x, -tangent * a.radius);
  if (other) push(b, tangent * y - normal * x, -normal * y - tangent * x, -tangent * b.radius);
  if (rollingResistance > 0) resistRolling(a, other, turning, rollingResistance * radius * normal);
  record(a, pair, normal, tangent);
  a.load += <f32>normal;
  if (other) b.load += <f32>normal;
  if (reportsHits(a.material, surface) && speed >= SLOWEST_HIT * radius) {
    noteHit(a.slot, partner, a.time, a.x - a.radius * x, a.y - a.radius * y, speed, normal).depth = depth;
  }
  return bounces ? BOUNCED : ABSORBED;
}
