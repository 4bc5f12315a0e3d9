import { expect, test } from 'vitest';
import { open } from '../physics/kit.ts';

test.each([0.01, 1])('two hinged bars of %f m that tumble in free fall keep to the parabola', async (length) => {
  const shapes = [{ shape: 'box', x: 0, y: 0, width: length, height: 0.1 * length }];
  const [world] = await open({
    bodies: [-1, 1].map((side) => ({ x: (side * length) / 2, y: 0, vy: side * length, spin: 2, shapes })),
    joints: [{ type: 'hinge', a: { body: 0 }, b: { body: 1 }, at: { x: 0, y: 0 } }],
  });
  world.step(120);
  const { y } = world.readBodies();
  // Euler's method would be 2.8 cm lower.
  expect(Math.abs((y[0] + y[1]) / 2 + 20)).toBeLessThan(0.002);
});
