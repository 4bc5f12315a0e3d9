// Soft contacts bend, so a column of bodies buckles under a load that a rigid one would bear. The load over the critical
// total is at most Dunkerley's sum: over the column's bodies, of the force through each, times its length, times the
// angle that a unit moment would tilt it by. That goes as 1 / ω², and so says how many substeps the column needs.
//
// A body that rests on several others is braced by the whole width of their feet, so a pyramid needs no more.

import { PARTNER_PIECE, world } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { rimOf, xOf, yOf } from '../core/vectors';
import { Accuracy, accuracyOf } from '../soft-step/accuracy';
import { Body } from '../soft-step/body';
import { contactFrequency, perSubstep, substepCount, substepsInStep } from '../soft-step/clock';
import { Part, part } from '../soft-step/part';
import { interfaceAt, partitionAt } from '../soft-step/partitions';
import { Hull, hullOf } from './layout';
import {
  FOLLOWED,
  Followed,
  MANIFOLD,
  Manifold,
  manifoldAt,
  RigidPart,
  rigidPart,
  STACKED,
  TWO_POINTS,
} from './records';

/** The critical load is kept at least this many times the load. */
const SAFETY: f32 = 2;
/** In sizes: a point with a wider gap is no foot, and narrower feet are a pivot, which no stiffness would steady. */
const WIDEST_GAP: f32 = 0.05;
const NARROWEST: f32 = 0.25;
/** The most bodies that are followed down at once, for the sake of the call stack. */
const TALLEST: u32 = 1000;

function clearSupports(): void {
  for (let next = rigidPart().bodies; next < rigidPart().bodiesEnd; next += FOLLOWED) {
    const hull = hullOf(changetype<Followed>(next).body.slot);
    hull.supports = 0;
    hull.compliance = hull.sinking = hull.buckling = hull.left = hull.right = 0;
  }
}

/** Whether a push along `sign` times this row is within 60° of straight up for the body. */
// @inline
function holdsUp(body: Body, row: v128, sign: f32): bool {
  const x = xOf(body.gain);
  const y = yOf(body.gain);
  const lift = -sign * (x * xOf(row) + y * yOf(row));
  return lift * abs<f32>(lift) > 0.25 * (x * x + y * y);
}

/** Lists each loaded manifold with the body that it holds up. Its `judged` has served, and links the list. */
function listSupports(source: Part): void {
  const own = changetype<RigidPart>(source.rigid);
  if (!source.rigid || !(own.flags & TWO_POINTS)) return;
  for (let address = own.manifolds; address < own.manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    if (!(manifold.flags & TWO_POINTS) || manifold.firstImpulse + manifold.secondImpulse === 0) continue;
    const isA = holdsUp(manifold.a, manifold.firstA, 1);
    if (!isA && (manifold.partner & PARTNER_PIECE || !holdsUp(manifold.b, manifold.firstA, -1))) continue;
    const hull = hullOf(isA ? manifold.a.slot : manifold.partner);
    manifold.judged = <u32>hull.supports;
    hull.supports = address;
  }
}

/** Sets a body's sinking, compliance, buckling and feet, for ω = 1, once those of all that it rests on are set. */
function weighColumn(hull: Hull, body: Body, depth: u32): void {
  const perGain: f32 = 1 / norm<f32>(xOf(body.gain), yOf(body.gain));
  let next = hull.supports;
  hull.supports = 0;
  let left = f32.MAX_VALUE;
  let right = -left;
  let baseLeft = left;
  let baseRight = right;
  let stiffness: f32 = 0;
  let total: f32 = 0;
  // Sums over the supports, each times its load.
  let arm: f32 = 0;
  let compliance: f32 = 0;
  let sinking: f32 = 0;
  let tilting: f32 = 0;
  let buckling: f32 = 0;
  let isBraced = false;
  let last: Hull = changetype<Hull>(0);
  let size: f32 = 0;
  for (; next; next = manifoldAt(next).judged) {
    const manifold: Manifold = manifoldAt(next);
    const isA = manifold.a.slot === body.slot;
    const other = isA ? manifold.b : manifold.a;
    const radius = isA ? body.radius : -body.radius;
    // A blow is over before a column could buckle, and shows in only one of the two.
    const mean = (manifold.firstTotal + manifold.secondTotal) / <f32>substepCount;
    const force = lesser<f32>(manifold.firstImpulse + manifold.secondImpulse, mean) * perSubstep;
    size = manifold.size;
    // A missing second point has a wide gap.
    const hasFirst = manifold.firstGap <= WIDEST_GAP * size;
    const hasSecond = manifold.secondGap <= WIDEST_GAP * size;
    const rows = next + (isA ? 0 : offsetof<Manifold>('firstB'));
    const first = rimOf(v128.load(rows + (hasFirst || !hasSecond ? 0 : offsetof<Manifold>('secondA')))) * radius;
    const second = rimOf(v128.load(rows + (hasSecond ? offsetof<Manifold>('secondA') : 0))) * radius;
    left = lesser<f32>(left, lesser<f32>(first, second));
    right = greater<f32>(right, greater<f32>(first, second));
    const masses = manifold.firstMass + (hasFirst && hasSecond ? manifold.secondMass : 0);
    stiffness += manifold.flags & STACKED ? 0.5 * masses : masses;
    total += force;
    arm += force * abs<f32>(rimOf(isA ? manifold.tangentA : manifold.tangentB) * radius);
    if (manifold.partner & PARTNER_PIECE) continue;
    const below = hullOf(other.slot);
    if (below.supports && depth < TALLEST) weighColumn(below, other, depth + 1);
    isBraced = isBraced || (changetype<usize>(last) !== 0 && last !== below);
    last = below;
    const aside = (<f32>(other.y - body.y) * xOf(body.gain) - <f32>(other.x - body.x) * yOf(body.gain)) * perGain;
    baseLeft = lesser<f32>(baseLeft, aside + below.left);
    baseRight = greater<f32>(baseRight, aside + below.right);
    compliance += force * below.compliance;
    sinking += force * below.sinking;
    tilting += force * below.compliance * abs<f32>(rimOf(isA ? manifold.tangentB : manifold.tangentA) * other.radius);
    buckling += force * below.buckling;
  }
  if (!(right - left > NARROWEST * size && total > 0)) return;
  hull.left = isBraced ? lesser<f32>(left, baseLeft) : left;
  hull.right = isBraced ? greater<f32>(right, baseRight) : right;
  const square = (hull.right - hull.left) * (hull.right - hull.left);
  hull.sinking = sinking / total + 1 / stiffness;
  hull.compliance = compliance / total + 4 / (stiffness * square);
  if (isBraced) hull.compliance = lesser<f32>(hull.compliance, (4 * hull.sinking) / square);
  hull.buckling = buckling / total + tilting + arm * hull.compliance;
}

/** Once all supports are listed: asks for the substeps that a part's bodies need, of `sum` or else of their islands. */
function resistBuckling(source: Part, sum: Accuracy): void {
  const own = changetype<RigidPart>(source.rigid);
  if (!source.rigid) return;
  for (let next = own.bodies; next < own.bodiesEnd; next += FOLLOWED) {
    const body = changetype<Followed>(next).body;
    const hull = hullOf(body.slot);
    if (hull.supports) weighColumn(hull, body, 0);
    const accuracy = changetype<usize>(sum) ? sum : accuracyOf(body);
    const coarseness = sqrt<f32>(SAFETY * hull.buckling) / (<f32>contactFrequency(1) * substepsInStep);
    accuracy.coarseness = greater<f32>(accuracy.coarseness, coarseness);
  }
}

/** After a part's last substep. A large island's columns cross its parts, and wait for `weighLargeColumns`. */
export function noteColumns(): void {
  clearSupports();
  // The manifolds between partitions touch bodies that other threads own.
  if (rigidPart().bodies < rigidPart().bodiesEnd) listSupports(part);
  if (!changetype<usize>(part.island)) resistBuckling(part, changetype<Accuracy>(0));
}

export function weighLargeColumns(overflow: Part, sum: Accuracy): void {
  if (world.bodyCount === 0) return;
  listSupports(overflow);
  for (let own = overflow.firstPartition; own < overflow.endPartition; own++) listSupports(interfaceAt(own));
  for (let own = overflow.firstPartition; own < overflow.endPartition; own++) resistBuckling(partitionAt(own), sum);
}
