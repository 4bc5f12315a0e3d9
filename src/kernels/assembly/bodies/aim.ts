// Aims a manifold: finds its points at some pose of its two ends, and makes its rows of them.

import { PARTNER_PIECE } from '../core/layout';
import { greater, lesser } from '../core/math';
import {
  add,
  all,
  highHalves,
  lowHalves,
  mul,
  rimOf,
  sub,
  sumOfPair,
  xOf,
  yOf,
  zero,
  zipHigh,
  zipLow,
} from '../core/vectors';
import { substep } from '../soft-step/clock';
import {
  facingX,
  facingY,
  firstGap,
  firstX,
  firstY,
  leastGap,
  passGhostCorner,
  pointCount,
  secondGap,
  secondX,
  secondY,
} from './convex';
import { convexAt, hullOf, isLinked } from './layout';
import { passesOneWay } from './one-way';
import {
  collideProbe,
  isCurved,
  isOnCurve,
  isOnSide,
  loadProbe,
  OUTSIDE,
  originX,
  originY,
  ownX,
  ownY,
  probe,
  relate,
  setWallOrigin,
} from './probe';
import { convexOfKey, partOfKey } from './reach';
import {
  BENT,
  CONCAVE,
  CORRECTING,
  Manifold,
  push,
  rateOf,
  responseOf,
  sumOf,
  TWO_POINTS,
  VOID,
  warm,
} from './records';

/** These are in sizes. One choice of points replaces another if it is better by this much. */
const TOLERANCE: f64 = 1e-3;
/** Rows hold for a move of this much, and of this share of an open gap. */
const RANGE: f32 = 0.01;
const RANGE_OF_GAP: f32 = 0.25;
/** A path that curves away from its rows counts this many times as much as one that slips along them. */
const CURVING: f32 = 5;
/** A corner that rises no more than this above the path of what slides by is passed over. */
const GRAZE: f32 = 0.04;
/** An impact is found to this distance. */
const PRECISION: f32 = 1e-4;
const MOST_AIMS: u32 = 16;

/** The cosine of the most that a normal may turn in a substep, and still be that of the same contact. */
const SAME_NORMAL: f32 = 0.98;
/** A load is steady if an aim changes its parts on both ends by less than this share of it, all told. */
const STEADY: f32 = 0.2;

/** Two points that lie close together still give two equations. */
export const MOST_COUPLING: f32 = 0.998;

export const NO_IMPACT: f32 = Infinity;
/** A pair that meets just after the substep's end does so at its end. */
const LATE: f32 = 1.001;

/** The sums of the first three lanes of four vectors. */
// @inline
export function sumsOf(first: v128, second: v128, third: v128, fourth: v128): v128 {
  const low = zipLow(first, second);
  const lowRest = zipLow(third, fourth);
  const rims = lowHalves(zipHigh(first, second), zipHigh(third, fourth));
  return add(add(lowHalves(low, lowRest), highHalves(low, lowRest)), rims);
}

/** The gaps of its two points, and then the speeds at which they part. */
// @inline
export function inlineStateOf(manifold: Manifold): v128 {
  const movedA = sub(manifold.a.motion, manifold.aimedA);
  const movedB = sub(manifold.b.motion, manifold.aimedB);
  const ofA = manifold.a.velocity;
  const ofB = manifold.b.velocity;
  const changes = sumsOf(
    sub(mul(manifold.firstA, movedA), mul(manifold.firstB, movedB)),
    sub(mul(manifold.secondA, movedA), mul(manifold.secondB, movedB)),
    sub(mul(manifold.firstA, ofA), mul(manifold.firstB, ofB)),
    sub(mul(manifold.secondA, ofA), mul(manifold.secondB, ofB)),
  );
  return add(changes, v128.load64_zero(changetype<usize>(manifold), offsetof<Manifold>('firstGap')));
}

/** The same as a call, for all but the loops over every manifold. */
export function stateOf(manifold: Manifold): v128 {
  return inlineStateOf(manifold);
}

/** The lesser of those gaps. */
// @inline
export function lesserGapOf(manifold: Manifold): f32 {
  const movedA = sub(manifold.a.motion, manifold.aimedA);
  const movedB = sub(manifold.b.motion, manifold.aimedB);
  return lesser<f32>(
    rateOf(manifold.firstA, manifold.firstB, movedA, movedB) + manifold.firstGap,
    rateOf(manifold.secondA, manifold.secondB, movedA, movedB) + manifold.secondGap,
  );
}

/** Its impulses, on `a` and on `b`. */
// @inline
export function impulseOnA(manifold: Manifold): v128 {
  const normal = add(
    mul(manifold.firstA, all(manifold.firstImpulse)),
    mul(manifold.secondA, all(manifold.secondImpulse)),
  );
  return add(normal, mul(manifold.tangentA, all(manifold.tangentImpulse)));
}

// @inline
export function impulseOnB(manifold: Manifold): v128 {
  const normal = add(
    mul(manifold.firstB, all(manifold.firstImpulse)),
    mul(manifold.secondB, all(manifold.secondImpulse)),
  );
  return add(normal, mul(manifold.tangentB, all(manifold.tangentImpulse)));
}

// @inline
export function isLoaded(manifold: Manifold): bool {
  const bits = reinterpret<u32>(manifold.firstImpulse) | reinterpret<u32>(manifold.secondImpulse);
  return (bits | reinterpret<u32>(manifold.tangentImpulse)) << 1 !== 0;
}

/** A row's vector for an end, along a direction of the world, with this moment about the end's centre. */
// @inline
function along(x: f64, y: f64, moment: f64, perRadius: f64): v128 {
  return f32x4(<f32>x, <f32>y, <f32>(moment * perRadius), 0);
}

function clearSecond(manifold: Manifold): void {
  manifold.secondA = zero();
  manifold.secondB = zero();
  manifold.secondGap = manifold.size;
  manifold.secondMass = manifold.firstMass;
  manifold.firstCoupling = 0;
  manifold.secondCoupling = 0;
  manifold.firstImpulse += manifold.secondImpulse;
  manifold.secondImpulse = 0;
  manifold.firstCorrection = greater<f32>(manifold.firstCorrection, manifold.secondCorrection);
  manifold.secondCorrection = 0;
}

function makeVoid(manifold: Manifold): void {
  manifold.firstMass = 0;
  clearSecond(manifold);
  manifold.firstA = zero();
  manifold.firstB = zero();
  manifold.tangentA = zero();
  manifold.tangentB = zero();
  manifold.firstGap = manifold.size;
  manifold.firstImpulse = 0;
  manifold.tangentImpulse = 0;
  manifold.tangentMass = 0;
  manifold.range = RANGE * manifold.size;
  manifold.flags |= VOID;
}

function makeRows(manifold: Manifold, x: f64, y: f64): void {
  const a = manifold.a;
  const b = manifold.b;
  const perA = 1 / <f64>a.radius;
  const perB = 1 / <f64>b.radius;
  const aside = originX * facingY - originY * facingX;
  let moment = firstX * facingY - firstY * facingX;
  const firstA = along(x, y, moment, perA);
  const firstB = along(x, y, moment - aside, perB);
  const ofFirst = responseOf(a, b, firstA, firstB, firstA, firstB);
  manifold.firstA = firstA;
  manifold.firstB = firstB;
  manifold.firstMass = 1 / ofFirst;
  if (pointCount === 1) {
    clearSecond(manifold);
  } else {
    moment = secondX * facingY - secondY * facingX;
    const secondA = along(x, y, moment, perA);
    const secondB = along(x, y, moment - aside, perB);
    const between = responseOf(a, b, firstA, firstB, secondA, secondB);
    manifold.secondA = secondA;
    manifold.secondB = secondB;
    manifold.secondMass = 1 / responseOf(a, b, secondA, secondB, secondA, secondB);
    const coupling = between * manifold.firstMass * (between * manifold.secondMass);
    const share: f32 = coupling > MOST_COUPLING ? sqrt(MOST_COUPLING / coupling) : 1;
    manifold.firstCoupling = share * between * manifold.firstMass;
    manifold.secondCoupling = share * between * manifold.secondMass;
    manifold.secondGap = <f32>secondGap + manifold.secondCorrection;
  }
  manifold.firstGap = <f32>firstGap + manifold.firstCorrection;

  // Both points lie on nearly one tangent, so one row does for their friction.
  const isFirst = pointCount === 1 || firstGap <= secondGap;
  const armX = isFirst ? firstX : secondX;
  const armY = isFirst ? firstY : secondY;
  moment = armX * facingX + armY * facingY;
  const tangentA = along(-y, x, moment, perA);
  const tangentB = along(-y, x, moment - (originX * facingX + originY * facingY), perB);
  manifold.tangentA = tangentA;
  manifold.tangentB = tangentB;
  manifold.tangentMass = 1 / responseOf(a, b, tangentA, tangentB, tangentA, tangentB);
  manifold.armX = <f32>(ownX * armX - ownY * armY);
  manifold.armY = <f32>(ownY * armX + ownX * armY);
  manifold.range = RANGE * manifold.size + RANGE_OF_GAP * greater<f32>(<f32>leastGap(), 0);
}

function passGhosts(manifold: Manifold): void {
  const ofA = manifold.a.velocity;
  const ofB = manifold.b.velocity;
  const spinA = <f64>(rimOf(ofA) / manifold.a.radius);
  // A disk's own spin moves no part of its outline.
  const spinB = <f64>(rimOf(ofB) / manifold.b.radius);
  const convex = convexAt(hullOf(manifold.a.slot), convexOfKey(manifold.key));
  const ownAt = convex.count === 1 ? v128.load(convex.corners) : f64x2(firstX, firstY);
  const otherAt = probe().count === 1 ? v128.load(probe().corners) : f64x2(firstX, firstY);
  const x = <f64>(xOf(ofA) - xOf(ofB));
  const y = <f64>(yOf(ofA) - yOf(ofB));
  const vx =
    ownX * x + ownY * y - spinA * f64x2.extract_lane(ownAt, 1) + spinB * (f64x2.extract_lane(otherAt, 1) - originY);
  const vy =
    ownX * y - ownY * x + spinA * f64x2.extract_lane(ownAt, 0) - spinB * (f64x2.extract_lane(otherAt, 0) - originX);
  const isEnd = (manifold.partner & PARTNER_PIECE) !== 0 && partOfKey(manifold.key) > OUTSIDE;
  passGhostCorner(convex, probe(), isEnd, vx, vy, lesser<f32>(GRAZE * manifold.size, 0.8 * manifold.limit));
}

/** Finds the points of its two parts, for ends that have made these motions. */
export function collideAt(manifold: Manifold, ofA: v128, ofB: v128): void {
  const a = manifold.a;
  const b = manifold.b;
  const partner = manifold.partner;
  const isWall = (partner & PARTNER_PIECE) !== 0;
  const x = (isWall ? 0 : b.x - a.x) + (<f64>xOf(ofB) - <f64>xOf(ofA));
  const y = (isWall ? 0 : b.y - a.y) + (<f64>yOf(ofB) - <f64>yOf(ofA));
  setWallOrigin(a.x, a.y);
  relate(a.slot, <f64>rimOf(ofA) / a.radius, partner, <f64>rimOf(ofB) / b.radius, x, y);
  loadProbe(partner, partOfKey(manifold.key));
  collideProbe(convexAt(hullOf(a.slot), convexOfKey(manifold.key)), partOfKey(manifold.key), TOLERANCE * manifold.size);
}

/** Aims at the ends' present pose, or if `ahead` at where their velocities take them in `time`. */
export function aim(manifold: Manifold, time: f32, ahead: bool): void {
  const a = manifold.a;
  const b = manifold.b;
  const isWall = (manifold.partner & PARTNER_PIECE) !== 0;
  manifold.aimedA = ahead ? add(a.motion, mul(all(time), a.velocity)) : a.motion;
  manifold.aimedB = ahead ? add(b.motion, mul(all(time), b.velocity)) : b.motion;
  collideAt(manifold, manifold.aimedA, manifold.aimedB);
  if (ahead && !isCurved()) passGhosts(manifold);
  const normalX = ownX * facingX - ownY * facingY;
  const normalY = ownY * facingX + ownX * facingY;
  if (pointCount === 0 || !isOnCurve || !(isOnSide || ahead) || (isWall && passesOneWay(manifold))) {
    makeVoid(manifold);
    return;
  }
  // What is being pushed out of one side, or has just come to count, may turn out to lie deep within another.
  const hasTurned = normalX * xOf(manifold.firstA) + normalY * yOf(manifold.firstA) <= SAME_NORMAL;
  if (manifold.flags & (VOID | CORRECTING) && hasTurned && leastGap() < 0 && !ahead) {
    manifold.firstCorrection = <f32>greater<f64>(-firstGap, 0);
    manifold.secondCorrection = pointCount === 2 ? <f32>greater<f64>(-secondGap, 0) : 0;
    manifold.flags |= CORRECTING;
  }
  manifold.flags &= ~VOID;
  makeRows(manifold, normalX, normalY);
}

/** Whether a ball has gone round with the body that it lies on, and not so far that its path has curved. */
function ridesAlong(manifold: Manifold, movedA: v128, movedB: v128): bool {
  const turn = rimOf(movedA) / manifold.a.radius;
  const x = xOf(movedB) - xOf(movedA);
  const y = yOf(movedB) - yOf(movedA);
  const slip = abs<f32>(x + turn * manifold.armY) + abs<f32>(y - turn * manifold.armX);
  return slip + abs<f32>(turn) * (manifold.b.radius + CURVING * (abs<f32>(x) + abs<f32>(y))) <= manifold.range;
}

// @inline
export function hasLeftRange(manifold: Manifold): bool {
  const movedA = sub(manifold.a.motion, manifold.aimedA);
  const movedB = sub(manifold.b.motion, manifold.aimedB);
  const apart = f32x4.abs(sub(movedA, movedB));
  // A ball's turning changes nothing.
  const turned = abs<f32>(rimOf(movedA)) + (manifold.flags & TWO_POINTS ? abs<f32>(rimOf(movedB)) : 0);
  if (xOf(apart) + yOf(apart) + turned <= manifold.range) return false;
  return (manifold.flags & (TWO_POINTS | VOID)) !== 0 || !ridesAlong(manifold, movedA, movedB);
}

/**
 * After the move. The relaxing pass may take impulses back, which along other rows than gave them could make energy. So
 * they are given anew along the new rows. A steady load on a lever is not: its links have answered it along their old
 * rows, and the difference would do work. Nor is a load that turns a path round a curve. If the contact is quite
 * another now, it starts from nothing, and they are taken back: they may be the warm start of a blow that is over.
 */
export function aimAgain(manifold: Manifold, keepsSide: bool): void {
  const onA = impulseOnA(manifold);
  const onB = impulseOnB(manifold);
  const normal = manifold.firstA;
  const size = manifold.firstImpulse + manifold.secondImpulse;
  const pushesOut =
    manifold.flags & CORRECTING || lesser<f32>(manifold.firstGap, manifold.secondGap) < -RANGE * manifold.size;
  const followsCurve = (manifold.flags & (BENT | CORRECTING)) === BENT;
  manifold.flags &= ~BENT;
  aim(manifold, 0, keepsSide);
  if (xOf(sumOfPair(mul(normal, manifold.firstA))) > SAME_NORMAL) {
    const moreOnA = sub(impulseOnA(manifold), onA);
    const moreOnB = sub(impulseOnB(manifold), onB);
    const isLever = isLinked(manifold.a.slot) || (xOf(manifold.b.inverseMass) > 0 && isLinked(manifold.b.slot));
    const isSteady = !pushesOut && sumOf(add(f32x4.abs(moreOnA), f32x4.abs(moreOnB))) < STEADY * size;
    if (followsCurve || (isLever && isSteady)) warm(manifold.a, manifold.b, moreOnA, moreOnB);
    else push(manifold.a, manifold.b, moreOnA, moreOnB);
    return;
  }
  push(manifold.a, manifold.b, f32x4.neg(onA), f32x4.neg(onB));
  manifold.firstImpulse = manifold.secondImpulse = manifold.tangentImpulse = 0;
}

function crossingOf(gap: f32, parting: f32, from: f32): f32 {
  if (!(parting < 0 && gap + LATE * substep * parting < 0)) return NO_IMPACT;
  return lesser<f32>(greater<f32>(gap / -parting, from), substep);
}

/** When a point first crosses its plane, by the present rows. */
export function crossingTime(state: v128, from: f32): f32 {
  const second = crossingOf(yOf(state), f32x4.extract_lane(state, 3), from);
  return lesser<f32>(crossingOf(xOf(state), rimOf(state), from), second);
}

/**
 * When the ends meet in this substep, from the time `from` on, or `NO_IMPACT`. The distance between convexes is convex
 * along a line, so aiming at each crossing in turn is Newton's method, and never passes the impact. It leaves rows
 * that are true there, or else a plane that the two do not cross. The rows of what carries load are true already.
 */
export function findImpact(manifold: Manifold, from: f32): f32 {
  if (isLoaded(manifold)) return crossingTime(stateOf(manifold), from);
  if ((manifold.flags & (CONCAVE | VOID)) === CONCAVE) aim(manifold, substep, true);
  let last: f32 = -1;
  for (let count: u32 = 0; count < MOST_AIMS; count++) {
    const state = stateOf(manifold);
    const time = crossingTime(state, from);
    if (time === NO_IMPACT) return time;
    const closing = -lesser<f32>(rimOf(state), f32x4.extract_lane(state, 3));
    if (count > 0 && abs<f32>(time - last) * closing <= PRECISION * manifold.size) return time;
    aim(manifold, time, true);
    last = time;
  }
  return last;
}
