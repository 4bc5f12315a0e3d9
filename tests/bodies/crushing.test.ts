import { expect, test } from 'vitest';
import { dice, lattice, open, SPACE } from '../physics/kit.ts';

test('a closed drum that starts at 40 rad/s keeps its balls, and they stay firm', async () => {
  const between = dice(1);
  const balls = lattice(750, 30, 0.102, () => ({ radius: between(0.045, 0.05) })).map((ball) => ({
    ...ball,
    x: ball.x - 1.53,
    y: ball.y - 1.57,
  }));
  const [world] = await open({
    balls,
    bodies: [{ x: 0, y: 0, mass: 50, shapes: [{ shape: 'box', x: 0, y: 0, width: 3.2, height: 3.2, hollow: true }] }],
    joints: [{ type: 'hinge', a: { body: 0 }, at: SPACE, motor: { speed: 40, maxTorque: 1e9 } }],
  });
  world.step(120);
  const { x, y } = world.readBalls();
  expect(Math.max(...x.map((own, i) => Math.hypot(own, y[i])))).toBeLessThan(1.6 * Math.SQRT2);
  expect(world.stats().meanOverlap).toBeLessThan(0.2);
});
