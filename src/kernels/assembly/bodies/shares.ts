// Points of two bodies that hit at once share one blow, as they would to stop. Taken in turn, they would throw a table
// that lands flat to one side.

import { lesser } from '../core/math';
import { add, all, lastOf, mul, rimOf, sub, sumOfPair, xOf, yOf } from '../core/vectors';
import { aim, isLoaded, MOST_COUPLING, stateOf } from './aim';
import { nextFirst, nextSecond, solvePoints } from './points';
import { MANIFOLD, Manifold, manifoldAt, rateOf, responseOf, rigidPart, TWO_POINTS } from './records';

/** A point that is within this many sizes of touching hits together with the first. */
const FLAT: f32 = 2e-3;
/** The cosine of the angle within which two normals have one tangent, for their friction. */
const PARALLEL: f32 = 0.95;

// Set by `shareBlow`: the blow's row, and its second point's share of the manifold's part.
export let rowA: v128 = i32x4(0, 0, 0, 0);
export let rowB: v128 = i32x4(0, 0, 0, 0);
export let share: f32 = 0;
// Another manifold of the same two ends, its share of the blow, and its second point's share of that.
export let twin: Manifold = changetype<Manifold>(0);
export let twinShare: f32 = 0;
export let shareInTwin: f32 = 0;

function between(first: v128, second: v128, part: f32): v128 {
  return add(first, mul(all(part), sub(second, first)));
}

function shareOfSolved(): f32 {
  return nextSecond > 0 ? nextSecond / (nextFirst + nextSecond) : 0;
}

/** The second point's share of a manifold's blow. */
function shareOfSecond(manifold: Manifold, time: f32): f32 {
  const state = stateOf(manifold);
  const first = xOf(state) + time * rimOf(state);
  const second = yOf(state) + time * lastOf(state);
  if (lastOf(state) >= 0 || (rimOf(state) < 0 && second > first + FLAT * manifold.size && second > 0)) return 0;
  if (rimOf(state) >= 0 || (first > second + FLAT * manifold.size && first > 0)) return 1;
  const wanted = -manifold.firstMass * rimOf(state);
  solvePoints(wanted, -manifold.secondMass * lastOf(state), manifold.firstCoupling, manifold.secondCoupling);
  return shareOfSolved();
}

function isTouching(manifold: Manifold, time: f32): bool {
  const state = stateOf(manifold);
  return lesser<f32>(xOf(state) + time * rimOf(state), yOf(state) + time * lastOf(state)) < FLAT * manifold.size;
}

/** Looks among the manifolds that follow or precede, for the one that hits furthest from this. Returns how far. */
function findTwin(manifold: Manifold, time: f32, stride: usize, furthest: f32): f32 {
  const first = rigidPart().manifolds;
  const bytes = rigidPart().manifoldsEnd - first;
  let most = furthest;
  for (let address = changetype<usize>(manifold) + stride; address - first < bytes; address += stride) {
    const other = manifoldAt(address);
    if (other.a !== manifold.a || (other.b !== manifold.b && other.partner !== manifold.partner)) break;
    if (isLoaded(other) || other.restitution !== manifold.restitution || !isTouching(other, time)) continue;
    aim(other, time, true);
    const distance = abs<f32>(rimOf(other.firstA) - rimOf(rowA));
    if (distance <= most || !isTouching(other, time) || xOf(sumOfPair(mul(other.firstA, rowA))) < PARALLEL) continue;
    most = distance;
    twin = other;
  }
  return most;
}

/** Finds the row of a manifold's blow at `time`. */
export function shareBlow(manifold: Manifold, time: f32): void {
  const a = manifold.a;
  const b = manifold.b;
  share = shareOfSecond(manifold, time);
  rowA = between(manifold.firstA, manifold.secondA, share);
  rowB = between(manifold.firstB, manifold.secondB, share);
  twinShare = 0;
  if (!(manifold.flags & TWO_POINTS)) return;
  if (findTwin(manifold, time, -MANIFOLD, findTwin(manifold, time, MANIFOLD, 0)) === 0) return;
  shareInTwin = shareOfSecond(twin, time);
  const twinA = between(twin.firstA, twin.secondA, shareInTwin);
  const twinB = between(twin.firstB, twin.secondB, shareInTwin);
  const mass: f32 = 1 / responseOf(a, b, rowA, rowB, rowA, rowB);
  const twinMass: f32 = 1 / responseOf(a, b, twinA, twinB, twinA, twinB);
  const coupling: f32 = sqrt<f32>(MOST_COUPLING) * responseOf(a, b, rowA, rowB, twinA, twinB);
  const wanted = -mass * rateOf(rowA, rowB, a.velocity, b.velocity);
  solvePoints(wanted, -twinMass * rateOf(twinA, twinB, a.velocity, b.velocity), coupling * mass, coupling * twinMass);
  twinShare = shareOfSolved();
  rowA = between(rowA, twinA, twinShare);
  rowB = between(rowB, twinB, twinShare);
}
