// Keeps a convex from passing through what it touches, however hard it is pushed. It changes positions alone.

import { FLAG_JOINTED } from '../broad-phase/layout';
import { greater, lesser } from '../core/math';
import { add, all, isNil, mul, rimOf, sub, xOf, yOf, zero } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { aimAgain, hasLeftRange, lesserGapOf } from './aim';
import { CONCAVE, GUARDED, MANIFOLD, Manifold, manifoldAt, rigidPart, VOID } from './records';

const MOST_SWEEPS: u32 = 8;
/** A pair is parted to this share of its limit. */
const SLACK: f32 = 0.9;
/** In radians: far more than a substep has, unless the island is capped. */
const WILD_TURN: f32 = 0.5;

/** Whether this substep's first sweep has been undone. */
let isPinched: bool = false;

/** Otherwise only inertia holds the lighter end, and the two keep their centre of mass, and so their angular momentum. */
function mayBeHeld(manifold: Manifold): bool {
  const island = islandOf(manifold.a.slot);
  return isPinched || island.fixedPairs > 0 || (island.flags & FLAG_JOINTED) !== 0;
}

/** The lighter end gives way. If that has not helped, something holds it, and the two share alike. */
function part(manifold: Manifold, distance: f32): void {
  const a = manifold.a;
  const b = manifold.b;
  const ofB = xOf(b.inverseMass);
  const share: f32 =
    ofB > 0 && manifold.flags & GUARDED && mayBeHeld(manifold) ? 0.5 : ofB / (ofB + xOf(a.inverseMass));
  const normal = v128.shuffle<f64>(manifold.firstA, zero(), 0, 2);
  a.motion = add(a.motion, mul(normal, all((1 - share) * distance)));
  b.motion = sub(b.motion, mul(normal, all(share * distance)));
  manifold.flags |= GUARDED;
}

/** The rows say nothing of such a turn. So the turn counts for no more than would bring the centre up to the plane. */
function gapAfterSpinning(manifold: Manifold): f32 {
  const moved = mul(
    manifold.firstA,
    sub(sub(manifold.a.motion, manifold.aimedA), sub(manifold.b.motion, manifold.aimedB)),
  );
  const height = -(manifold.armX * xOf(manifold.firstA) + manifold.armY * yOf(manifold.firstA));
  const gap = lesser<f32>(manifold.firstGap, isNil(manifold.secondA) ? Infinity : manifold.secondGap);
  return gap + xOf(moved) + yOf(moved) + greater<f32>(height - 0.5 * gap - 2 * manifold.limit, 0);
}

/** Parts a pair that overlaps too far, and returns whether it did. */
// @inline
export function guardManifold(manifold: Manifold): bool {
  let gap = lesserGapOf(manifold);
  const turn = abs<f32>(rimOf(sub(manifold.a.motion, manifold.aimedA)));
  if (turn > WILD_TURN * manifold.a.radius) gap = lesser<f32>(gap, gapAfterSpinning(manifold));
  const shift = mul(manifold.firstA, sub(manifold.a.shift, manifold.b.shift));
  gap += xOf(shift) + yOf(shift);
  if (gap < -manifold.limit) part(manifold, -gap - SLACK * manifold.limit);
  return gap < -manifold.limit;
}

/** After the move, by the rows from before it. Walls come last, and so have the last word. */
export function guardManifolds(): void {
  const end = rigidPart().manifoldsEnd;
  for (let sweep: u32 = 0, parted = true; sweep < MOST_SWEEPS && parted; sweep++) {
    parted = false;
    isPinched = sweep > 0;
    for (let address = rigidPart().manifolds; address < end; address += MANIFOLD) {
      const manifold = manifoldAt(address);
      if ((manifold.flags & (CONCAVE | VOID)) === CONCAVE && hasLeftRange(manifold)) aimAgain(manifold, true);
      if (guardManifold(manifold)) parted = true;
      else if (sweep === 0) manifold.flags &= ~GUARDED;
    }
  }
  isPinched = false;
}
