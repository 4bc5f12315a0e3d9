import fc from 'fast-check';
import { expect, test } from 'vitest';
import { softBodies } from '../../src/scenes/index.ts';
import { open, SPACE } from '../world/kit.ts';
import { H } from './kit.ts';

const solver = { method: 'sequential', integrator: 'backward-euler' };
const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((part) => min + ((max - min) * part) / 1000);
const knot = fc.record({ vx: between(-3, 3), vy: between(-3, 3), mass: between(0.1, 3) });
const spring = fc.record({ length: between(0.5, 2.5), stiffness: between(100, 20_000) });

test('a step of a stiff network satisfies m·Δv = h·f at the end of the step', async () => {
  const ends = [0, 1, 2, 3].flatMap((a) => [0, 1, 2, 3].slice(0, a).map((b) => ({ a, b })));
  ends.push({ a: 0, b: { x: -1, y: -1 } });
  const lists = [fc.array(knot, { minLength: 4, maxLength: 4 }), fc.array(spring, { minLength: 7, maxLength: 7 })];
  const holds = async (knots, springs) => {
    const balls = knots.map((more, i) => ({ x: 2 * (i % 2), y: 2 * (i >> 1), radius: 0.1, mask: 0, ...more }));
    const joints = springs.map((more, i) => ({ type: 'spring', ...ends[i], ...more }));
    const [world, ...ids] = await open({ gravity: SPACE, solver, balls, joints });
    world.step();
    const after = ids.map((id) => world.getBall(id));
    world.dispose();
    for (const axis of ['x', 'y']) {
      const gained = after.map((ball, i) => ball.mass * (ball[`v${axis}`] - balls[i][`v${axis}`]));
      const scale = Math.max(1, ...gained.map(Math.abs));
      for (const { a, b, length, stiffness } of joints) {
        const [from, to] = [after[a], after[b] ?? b];
        const span = Math.hypot(to.x - from.x, to.y - from.y);
        const impulse = (H * stiffness * (span - length) * (to[axis] - from[axis])) / span;
        gained[a] -= impulse;
        if (typeof b === 'number') gained[b] += impulse;
      }
      expect(Math.max(...gained.map(Math.abs)) / scale).toBeLessThan(1e-3);
    }
  };
  await fc.assert(fc.asyncProperty(...lists, holds), { seed: 5, numRuns: 40 });
});

test('a soft body that is far too stiff for semi-implicit Euler lands and keeps its shape', async () => {
  const scene = softBodies({ balls: 19 });
  for (const joint of scene.joints) joint.stiffness = 1e4;
  const [unstable] = await open({ ...scene, solver: { method: 'sequential' } });
  expect(() => unstable.step(300)).toThrow(/diverged/);

  const [world] = await open({ ...scene, solver });
  world.step(300);
  const { x, y } = world.readBalls();
  for (const { a, b } of scene.joints) expect(Math.hypot(x[a] - x[b], y[a] - y[b])).toBeCloseTo(0.3, 1);
  expect(Math.min(...y)).toBeCloseTo(0.12, 1);
});
