// One sweep over the manifolds is enough for what rests. A blow on a body that touches others needs more, or it would
// leave overlap, whose springs give the blow back. So a pass sweeps again around whatever it has changed by much.

import { all, div, larger, mul, rimOf, sub, xOf, yOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { massScales, substep, substepNumber } from '../soft-step/clock';
import { Manifold } from './records';

export const MOST_SWEEPS: u32 = 8;

/** A change of velocity is much if it moves a body by this many sizes in a substep. */
const MUCH: f32 = 2e-3;

/** It names the substep, the pass and the sweep. A `Body` keeps it in place of its colours, which have served. */
let stamp: u32 = 0;
let isFirst: bool = true;
/** Whether this sweep has changed anything by much. */
export let isUnsettled: bool = false;

/**
 * The mass scales of a spring that is half as stiff as a ball's contact. A force that sweeps pass on lags, and the slow
 * modes of a large structure grow unless its springs take away enough of each impulse, for their bias rate.
 */
export function softScales(): v128 {
  return div(massScales, sub(all(2), massScales));
}

export function beginSweep(pass: u32, sweep: u32): void {
  stamp = 0x80000000 + (2 * substepNumber + pass) * 2 * MOST_SWEEPS + sweep;
  isFirst = sweep === 0;
  isUnsettled = false;
}

// @inline
export function isFirstSweep(): bool {
  return isFirst;
}

/** Whether the last sweep or this one has changed it by much. */
// @inline
export function isStirred(body: Body): bool {
  return stamp - body.extraColours <= 1;
}

export function noteChange(body: Body, before: v128, size: f32): void {
  const change = f32x4.abs(sub(body.velocity, before));
  if ((xOf(change) + yOf(change) + rimOf(change)) * substep <= MUCH * size) return;
  body.extraColours = stamp;
  isUnsettled = true;
}

/** For both ends of a manifold, whose velocities were `ofA` and `ofB`. One test clears most. */
// @inline
export function noteChanges(manifold: Manifold, ofA: v128, ofB: v128): void {
  const most = larger(f32x4.abs(sub(manifold.a.velocity, ofA)), f32x4.abs(sub(manifold.b.velocity, ofB)));
  if (!v128.any_true(f32x4.gt(mul(most, all(substep)), all(0.3 * MUCH * manifold.size)))) return;
  noteChange(manifold.a, ofA, manifold.size);
  noteChange(manifold.b, ofB, manifold.size);
}
