import { expect, test } from 'vitest';
import { ENGINE_NAMES } from '../../src/bench/plan.ts';
import { tank } from '../../src/scenes/parts.ts';

async function ballAfter(name, steps, { gravity, ball, surface }) {
  const engine = await (await import(`../../src/bench/engines/${name}.ts`)).start(1);
  const loaded = await engine.load({
    gravity: { x: 0, y: gravity },
    sleep: false,
    walls: tank({ x: 0, y: 0 }, { x: 20, y: 20 }, surface),
    balls: [{ radius: 0.1, ...ball, ...surface }],
  });
  for (let step = 0; step < steps; step++) loaded.step();
  const { x, y, vx, vy } = loaded.read();
  loaded.close();
  return { x: x[0], y: y[0], vx: vx[0], vy: vy[0] };
}

const rough = { friction: 0.3, restitution: 0 };

// The race is fair only if each engine is given the same physics.
test.each(ENGINE_NAMES)('%s gets the gravity, time step, friction and bounce of its scene', async (name) => {
  const thrown = await ballAfter(name, 60, { gravity: -10, ball: { x: 5, y: 15, vx: 2 }, surface: rough });
  expect(thrown).toEqual({
    x: expect.closeTo(7, 3),
    y: expect.closeTo(10, 1),
    vx: expect.closeTo(2, 3),
    vy: expect.closeTo(-10, 3),
  });

  const slid = await ballAfter(name, 60, { gravity: -10, ball: { x: 5, y: 0.1, vx: 3 }, surface: rough });
  expect(slid.vx).toBeCloseTo(2, 1);

  // Slower than the speed under which Box2D drops a bounce by default.
  const elastic = { friction: 0, restitution: 1 };
  const bounced = await ballAfter(name, 60, { gravity: 0, ball: { x: 5, y: 0.3, vy: -0.5 }, surface: elastic });
  expect(bounced.vy).toBeCloseTo(0.5, 2);
});
