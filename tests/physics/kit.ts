import { expect } from 'vitest';

export { EARTH, elastic, floor, open, SPACE, segment } from '../world/kit.ts';

export const DT = 1 / 60;

/** A closed tank from the origin to (width, height). */
export function tank(width, height, more = {}) {
  return { shape: 'box', x: width / 2, y: height / 2, width, height, hollow: true, ...more };
}

/** Seeded numbers: `between(low, high)`. */
export function dice(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  };
}

export function lattice(count, columns, pitch, make) {
  return Array.from({ length: count }, (_, i) => ({
    x: pitch * (0.5 + (i % columns)),
    y: pitch * (0.5 + Math.floor(i / columns)),
    ...make(i),
  }));
}

export const ballsOf = (world) => world.ids('ball').map((id) => world.getBall(id));

/** The total, as `stats()` gives it. */
export function reportedEnergy(world) {
  const { kineticEnergy, potentialEnergy } = world.stats();
  return kineticEnergy + potentialEnergy;
}

export const sum = (items, term) => items.reduce((total, item) => total + term(item), 0);

/** Kinetic and potential, with gravity `g` downwards. */
export function energyOf(world, g = 0) {
  return world.stats().kineticEnergy + sum(ballsOf(world), (ball) => ball.mass * g * ball.y);
}

/** Of every overlapping pair, in radii of the smaller ball. */
export function overlapsOf(world) {
  const balls = ballsOf(world).sort((a, b) => a.x - a.radius - (b.x - b.radius));
  const overlaps = [];
  for (const [index, a] of balls.entries()) {
    for (let other = index + 1; other < balls.length; other++) {
      const b = balls[other];
      if (b.x - b.radius > a.x + a.radius) break;
      const depth = a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y);
      if (depth > 0) overlaps.push(depth / Math.min(a.radius, b.radius));
    }
  }
  return overlaps;
}

export const worstOverlap = (world) => overlapsOf(world).reduce((worst, depth) => Math.max(worst, depth), 0);

/** The solvers that finished an island in the last step. */
export function solversUsed(world) {
  return [...new Set(world.profile().flatMap((task) => (task.islands > 0 ? [task.solver] : [])))].sort();
}

export function expectNear(actual, expected, tolerance, what = 'the value') {
  expect(Math.abs(actual - expected), `${what} is ${actual}, not ${expected}`).toBeLessThanOrEqual(tolerance);
}
