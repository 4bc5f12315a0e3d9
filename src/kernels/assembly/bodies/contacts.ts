// The two passes over a part's manifolds in each substep.

import { EventRecord } from '../contacts/layout';
import { SLOWEST_HIT } from '../contacts/surfaces';
import { clamp, greater, lesser } from '../core/math';
import { add, all, larger, lastOf, mul, rimOf, xOf, yOf, zero } from '../core/vectors';
import { askForSubsteps } from '../soft-step/accuracy';
import { biasRates, closingRates, endTime, isLast, massScales, substep, substepsInStep } from '../soft-step/clock';
import { aimAgain, findImpact, hasLeftRange, inlineStateOf, isLoaded, NO_IMPACT, stateOf } from './aim';
import { curvatureOf } from './curves';
import { guardManifold } from './guard';
import { noteLanding, weighLanding } from './hits';
import { LEAST_CORRECTION, moveStandIn } from './manifolds';
import { nextFirst, nextSecond, solvePoints } from './points';
import { stopManifold } from './rebound';
import {
  BENT,
  CONCAVE,
  CORRECTING,
  MANIFOLD,
  Manifold,
  MOVING_WALL,
  manifoldAt,
  push,
  REPORTS_HITS,
  ROUND,
  rateOf,
  rigidPart,
  STACKED,
  sumOf,
  TURNS_WITH_A,
  TURNS_WITH_B,
  VOID,
} from './records';
import { isFirstSweep, isStirred, noteChanges, softScales } from './sweeps';

/** A step lets go of this share of a correction, or of the size if that is more. */
const RELEASE: f32 = 0.15;
/** The most radians that a body may turn in a substep, for its rows to stay true. */
const MOST_TURN: f32 = 0.15;
/** A pair that closes by this many sizes in a substep is stopped at its time of impact. */
const FAST: f32 = 0.1;

/** The first two lanes have each point's excess of speed, and its mass scale. */
// @inline
function pushPoints(manifold: Manifold, excess: v128, scales: v128): void {
  const first = manifold.firstImpulse;
  const second = manifold.secondImpulse;
  solvePoints(
    xOf(scales) * (first + manifold.firstCoupling * second - manifold.firstMass * xOf(excess)),
    yOf(scales) * (second + manifold.secondCoupling * first - manifold.secondMass * yOf(excess)),
    xOf(scales) * manifold.firstCoupling,
    yOf(scales) * manifold.secondCoupling,
  );
  manifold.firstImpulse = nextFirst;
  manifold.secondImpulse = nextSecond;
  const moreFirst = all(nextFirst - first);
  const moreSecond = all(nextSecond - second);
  const onA = add(mul(manifold.firstA, moreFirst), mul(manifold.secondA, moreSecond));
  const onB = add(mul(manifold.firstB, moreFirst), mul(manifold.secondB, moreSecond));
  push(manifold.a, manifold.b, onA, onB);
}

// @inline
function speedsOf(state: v128): v128 {
  return v128.shuffle<f64>(state, state, 1, 1);
}

// @inline
function excessOf(state: v128): v128 {
  return add(larger(mul(state, closingRates), mul(state, biasRates)), speedsOf(state));
}

/** Whether its rebound would be more than the jitter of a pair that is pressed together. */
// @inline
export function mayRebound(manifold: Manifold, state: v128): bool {
  const rebound = -manifold.restitution * lesser<f32>(rimOf(state), lastOf(state));
  return rebound * manifold.firstMass > 2 * (manifold.firstImpulse + manifold.secondImpulse) && rebound > 0;
}

/** A pair that has come on course since the bounces would be stopped. It may overlap, and bounce in the next substep. */
function isSpared(manifold: Manifold, state: v128): bool {
  const gains = add(f32x4.abs(manifold.a.gain), f32x4.abs(manifold.b.gain));
  const rebound = -manifold.restitution * lesser<f32>(rimOf(state), lastOf(state));
  const ahead = add(state, mul(all(substep), speedsOf(state)));
  if (rebound <= 2 * sumOf(gains) || rebound < <f32>SLOWEST_HIT * manifold.size) return false;
  return lesser<f32>(xOf(state), yOf(state)) > 0 && lesser<f32>(xOf(ahead), yOf(ahead)) > -0.8 * manifold.limit;
}

// @inline
function needsImpulse(state: v128): bool {
  return (i32x4.bitmask(excessOf(state)) & 3) !== 0;
}

/** For a manifold that carries nothing: aims it at its impact, and returns whether it then needs an impulse. */
function lands(manifold: Manifold): bool {
  const time = findImpact(manifold, 0);
  const state = stateOf(manifold);
  if (!needsImpulse(state) || (manifold.restitution > 0 && isSpared(manifold, state))) return false;
  // An impulse that only closed the gap would let a fast pair slide off each other before the rest of it.
  const isFast = -lesser<f32>(rimOf(state), lastOf(state)) * substep > FAST * manifold.size;
  if (!(isFast && time !== NO_IMPACT && stopManifold(manifold, time)) && manifold.flags & REPORTS_HITS)
    noteLandings(manifold, state);
  return true;
}

function noteLandings(manifold: Manifold, state: v128): void {
  const excess = excessOf(state);
  if (manifold.firstImpulse === 0 && xOf(excess) < 0)
    noteLanding(manifold, manifold.firstA, manifold.firstB, xOf(state));
  if (manifold.secondImpulse === 0 && yOf(excess) < 0)
    noteLanding(manifold, manifold.secondA, manifold.secondB, yOf(state));
}

// @inline
function isDue(manifold: Manifold): bool {
  return isFirstSweep() || isStirred(manifold.a) || isStirred(manifold.b);
}

/** A sweep before the move: an open point may close but not overlap, and a closed one is a stiff, damped spring. */
export function solveManifolds(): void {
  const soft = softScales();
  const end = rigidPart().manifoldsEnd;
  for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    if (!isDue(manifold)) continue;
    const ofA = manifold.a.velocity;
    const ofB = manifold.b.velocity;
    let state = inlineStateOf(manifold);
    if (!isLoaded(manifold)) {
      if (!(needsImpulse(state) || manifold.flags & CONCAVE) || !lands(manifold)) continue;
      state = stateOf(manifold);
    } else if (manifold.flags & REPORTS_HITS && isFirstSweep()) {
      noteLandings(manifold, state);
    }
    const scales = manifold.flags & STACKED ? soft : massScales;
    const curvature: f32 = manifold.flags & ROUND && isLoaded(manifold) ? curvatureOf(manifold, state) : 0;
    pushPoints(
      manifold,
      add(excessOf(state), f32x4(curvature, 0, 0, 0)),
      v128.bitselect(all(1), scales, f32x4.gt(state, zero())),
    );
    weighLanding(manifold);
    noteChanges(manifold, ofA, ofB);
  }
}

/** How much of a point's correction goes: all that is overlap no more, and a little more while its spring keeps up. */
function released(manifold: Manifold, correction: f32, gap: f32): f32 {
  const more = gap > -0.25 * manifold.limit ? (RELEASE * greater<f32>(correction, manifold.size)) / substepsInStep : 0;
  const amount = greater<f32>(gap, 0) + more;
  return correction - amount > LEAST_CORRECTION * manifold.size ? amount : correction;
}

function release(manifold: Manifold): void {
  const state = stateOf(manifold);
  const first = released(manifold, manifold.firstCorrection, xOf(state));
  const second = released(manifold, manifold.secondCorrection, yOf(state));
  manifold.firstCorrection -= first;
  manifold.firstGap -= first;
  manifold.secondCorrection -= second;
  manifold.secondGap -= second;
  if (manifold.firstCorrection + manifold.secondCorrection === 0) manifold.flags &= ~CORRECTING;
}

function resistRolling(manifold: Manifold, limit: f32): void {
  const a = manifold.a;
  const b = manifold.b;
  const rowA = f32x4(0, 0, 1 / a.radius, 0);
  const rowB = f32x4(0, 0, 1 / b.radius, 0);
  const mass: f32 = 1 / (rimOf(mul(mul(rowA, a.inverseMass), rowA)) + rimOf(mul(mul(rowB, b.inverseMass), rowB)));
  const old = manifold.rollImpulse;
  manifold.rollImpulse = clamp<f32>(old - mass * rateOf(rowA, rowB, a.velocity, b.velocity), -limit, limit);
  push(a, b, mul(rowA, all(manifold.rollImpulse - old)), mul(rowB, all(manifold.rollImpulse - old)));
}

// @inline
function relaxManifold(manifold: Manifold): void {
  const ofA = manifold.a.velocity;
  const ofB = manifold.b.velocity;
  const state = inlineStateOf(manifold);
  // One that the solve has only begun to slow is let go, and bounces in the next substep.
  const scale: f32 = manifold.restitution > 0 && mayRebound(manifold, state) ? 0 : 1;
  pushPoints(manifold, add(mul(larger(state, zero()), closingRates), speedsOf(state)), all(scale));
  const limit = manifold.friction * (nextFirst + nextSecond);
  const old = manifold.tangentImpulse;
  const slip =
    rateOf(manifold.tangentA, manifold.tangentB, manifold.a.velocity, manifold.b.velocity) + manifold.surfaceSpeed;
  const tangent = clamp<f32>(old - manifold.tangentMass * slip, -limit, limit);
  push(manifold.a, manifold.b, mul(manifold.tangentA, all(tangent - old)), mul(manifold.tangentB, all(tangent - old)));
  manifold.tangentImpulse = tangent;
  noteChanges(manifold, ofA, ofB);
}

/** After the move: brings the walls' stand-ins to the substep's end. */
export function followWalls(): void {
  for (let address = rigidPart().manifolds; address < rigidPart().sensorsEnd; address += MANIFOLD) {
    if (manifoldAt(address).flags & MOVING_WALL) moveStandIn(manifoldAt(address), endTime);
  }
}

function askForTurning(manifold: Manifold): void {
  const ofA: f32 = manifold.flags & TURNS_WITH_A ? abs<f32>(rimOf(manifold.a.velocity)) / manifold.a.radius : 0;
  const ofB: f32 = manifold.flags & TURNS_WITH_B ? abs<f32>(rimOf(manifold.b.velocity)) / manifold.b.radius : 0;
  const coarseness = (greater<f32>(ofA, ofB) * substep) / MOST_TURN;
  if (coarseness > 0.5) askForSubsteps(manifold.a, coarseness);
}

/** Only an aim within a step can tell overlap that has just come to count, so none is left for the next step's first. */
// @inline
function needsAim(manifold: Manifold): bool {
  return hasLeftRange(manifold) || (manifold.flags & (isLast ? BENT | VOID | CORRECTING : BENT)) !== 0;
}

/** A sweep after the move: takes back the speed that pushing out gave, and solves friction. */
export function relaxManifolds(): void {
  const end = rigidPart().sensorsEnd;
  for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    if (!isDue(manifold)) continue;
    if (isFirstSweep() && needsAim(manifold)) {
      aimAgain(manifold, false);
      askForTurning(manifold);
      if (address < rigidPart().manifoldsEnd) guardManifold(manifold);
    }
    if (isFirstSweep() && manifold.flags & CORRECTING) release(manifold);
    if (isLoaded(manifold)) relaxManifold(manifold);
    if (manifold.rolling > 0)
      resistRolling(manifold, manifold.rolling * (manifold.firstImpulse + manifold.secondImpulse));
  }
}

/** After the last sweep of a substep: adds its impulses to the totals and the loads. */
export function tallyManifolds(): void {
  const end = rigidPart().manifoldsEnd;
  for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    weighLanding(manifold);
    manifold.landing = changetype<EventRecord>(0);
    if (!isLoaded(manifold)) continue;
    manifold.firstTotal += manifold.firstImpulse;
    manifold.secondTotal += manifold.secondImpulse;
    manifold.tangentTotal += manifold.tangentImpulse;
    const load = f32x4(0, 0, 0, manifold.firstImpulse + manifold.secondImpulse);
    push(manifold.a, manifold.b, load, f32x4.neg(load));
  }
}
