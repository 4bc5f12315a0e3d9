// What a substep does to each body by itself.

import { add, larger, mul, sub, sumOfPair, zero } from '../core/vectors';
import { bodyAt, nextBody, nextPage, pageEnd, VECTOR } from './body';
import { halves, isLast, millionths, substeps } from './clock';
import { part } from './part';

/** Adds gravity, and the last substep's impulses as the first guess at this one's. */
export function integrateVelocities(first: usize, end: usize): void {
  for (let address = first; address < end; address = nextPage(address)) {
    for (const stop = pageEnd(address, end); address < stop; address += VECTOR) {
      const body = bodyAt(address);
      const velocity = body.velocity;
      // The last lane only adds up loads.
      const warmStart = v128.shuffle<f32>(sub(velocity, body.unconstrained), zero(), 0, 1, 2, 7);
      const unconstrained = add(velocity, body.gain);
      body.unconstrained = unconstrained;
      body.velocity = add(unconstrained, warmStart);
    }
  }
}

/** Counts a body's present displacement towards its greatest displacement. */
// @inline
function withMaxDisplacement(motion: v128): v128 {
  const square = sumOfPair(mul(motion, motion));
  return v128.shuffle<f32>(motion, larger(motion, v128.shuffle<f32>(square, square, 0, 0, 0, 0)), 0, 1, 2, 7);
}

/** A mask: whether the impulses are nothing beside the gain. */
// @inline
export function isAlone(impulses: v128, gain: v128, negligible: v128 = millionths): v128 {
  return f32x4.le(sumOfPair(sub(mul(impulses, impulses), mul(mul(negligible, gain), gain))), zero());
}

/**
 * A ball that the impulses left alone moves on its parabola: by the mean of its velocities before and after the gain.
 * Each move counts the last one's displacement, which it need not wait for.
 */
export function integratePositions(): void {
  const h = substeps;
  const half = halves;
  const negligible = millionths;
  const end = part.bodiesEnd;
  for (let address = part.bodies; address < end; address = nextPage(address)) {
    for (const stop = pageEnd(address, end); address < stop; address += VECTOR) {
      const body = bodyAt(address);
      const gain = body.gain;
      const velocity = body.velocity;
      const alone = isAlone(sub(velocity, body.unconstrained), gain, negligible);
      body.motion = add(withMaxDisplacement(body.motion), mul(h, sub(velocity, v128.and(alone, mul(half, gain)))));
    }
  }
  if (!isLast) return;
  for (let address = part.bodies; address < end; address = nextBody(address)) {
    bodyAt(address).motion = withMaxDisplacement(bodyAt(address).motion);
  }
}
