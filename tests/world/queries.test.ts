import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/kernels/math.ts';
import { distanceTo } from './geometry.ts';
import { floor, open, SPACE, segment } from './kit.ts';

/** Sleepers on the ground, flyers of very mixed size above, and walls of every shape. */
async function playground() {
  const random = seededRandom(3);
  const [world] = await open({
    walls: [
      floor(),
      segment(-8, 3, -5, 6, { thickness: 0.4 }),
      {
        shape: 'chain',
        points: [
          { x: 2, y: 8 },
          { x: 4, y: 6 },
          { x: 6, y: 9 },
        ],
        category: 2,
      },
      { shape: 'circle', x: 0, y: 4, radius: 1 },
      { shape: 'circle', x: -4, y: 9, radius: 2, hollow: true },
      { shape: 'box', x: 7, y: 3, width: 3, height: 1, angle: 0.5 },
      { shape: 'box', x: 3, y: 3, width: 2, height: 2, spin: 0.3, hollow: true },
      { shape: 'box', x: 0, y: 7, width: 20, height: 1, sensor: true },
    ],
    balls: Array.from({ length: 40 }, (_, i) => ({ x: i / 2 - 10, y: 0.2, radius: 0.2, category: 1 + (i % 2) })),
  });
  world.step(60);
  const flyer = () => ({
    x: 20 * random() - 10,
    y: 2 + 10 * random(),
    vx: 5 * random(),
    radius: 0.02 + random() ** 6,
    category: random() < 0.5 ? 1 : 2,
  });
  const flyers = world.addBalls(Array.from({ length: 120 }, flyer));
  world.step(2);
  // Edits since the last step count too.
  world.addBalls(Array.from({ length: 10 }, flyer));
  world.setBall(flyers[0], { x: 1, y: 1.5 });
  world.remove(flyers[1]);
  expect(world.stats().sleepingIslands).toBeGreaterThan(20);
  const balls = world.ids('ball').map((id) => ({ id, ...world.getBall(id) }));
  const walls = world.ids('wall').map((id) => ({ id, ...world.getWall(id) }));
  return { world, balls, walls };
}

const range = (min, max) => fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);
const point = fc.record({ x: range(-11, 11), y: range(-1, 12) });
const mask = fc.constantFrom(1, 2, 3);

test('queries find what a look at every ball finds', async () => {
  const { world, balls } = await playground();
  const where = (mask, holds) => balls.filter((ball) => ball.category & mask && holds(ball)).map((ball) => ball.id);
  fc.assert(
    fc.property(point, range(0, 4), mask, (p, size, mask) => {
      expect(world.queryPoint(p, { mask })).toEqual(where(mask, (ball) => distanceTo(ball, p) <= 0));
      expect(world.queryCircle(p, size, { mask })).toEqual(where(mask, (ball) => distanceTo(ball, p) <= size));
      const box = { shape: 'box', x: p.x + size, y: p.y + size / 2, width: 2 * size, height: size, angle: 0 };
      expect(world.queryBox(p, { x: p.x + 2 * size, y: p.y + size }, { mask })).toEqual(
        where(mask, (ball) => distanceTo(box, ball) <= ball.radius),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(world.queryBox({ x: -1e12, y: -1e12 }, { x: 1e12, y: 1e12 })).toEqual(world.ids('ball'));
});

test('a cast stops where creeping along its path first touches something', async () => {
  const { world, balls, walls } = await playground();
  const struck = new Set();
  fc.assert(
    fc.property(point, point, fc.oneof(fc.constant(0), range(0.01, 0.5)), mask, (from, to, radius, mask) => {
      const solids = [...balls, ...walls].filter((thing) => !thing.sensor && thing.category & mask);
      const at = (fraction) => ({ x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) });
      const clearance = (p) => Math.min(...solids.map((thing) => distanceTo(thing, p))) - radius;
      fc.pre(clearance(from) > 0);
      let fraction = 0;
      while (fraction <= 1 && clearance(at(fraction)) > 1e-10)
        fraction += clearance(at(fraction)) / Math.hypot(to.x - from.x, to.y - from.y);
      const hit = radius ? world.castBall(from, to, radius, { mask }) : world.castRay(from, to, { mask });
      if (fraction > 1) return expect(hit).toBeNull() && undefined;
      const thing = solids.find(({ id }) => id === hit.id);
      struck.add(`${thing.shape} ${thing.hollow}`);
      expect(hit.fraction).toBeCloseTo(fraction, 7);
      expect(distanceTo(thing, hit)).toBeCloseTo(0, 7);
      expect(distanceTo(thing, { x: hit.x + 1e-6 * hit.nx, y: hit.y + 1e-6 * hit.ny }) / 1e-6).toBeCloseTo(1, 3);
      expect(hit.nx * (to.x - from.x) + hit.ny * (to.y - from.y)).toBeLessThan(0);
    }),
    { seed: 2, numRuns: 600 },
  );
  expect(struck.size).toBe(7);
});

test('a cast skips what it starts in and what it is told to ignore', async () => {
  const [world, first, second, third] = await open({
    gravity: SPACE,
    balls: [0, 3, 6].map((x) => ({ x, y: 0, radius: 1 })),
  });
  const [from, to] = [world.getBall(first), { x: 10, y: 0 }];
  expect(world.castRay(from, to)).toEqual({ id: second, x: 2, y: 0, nx: -1, ny: 0, fraction: 0.2 });
  expect(world.castBall(from, to, 1, { ignore: second })).toMatchObject({ id: third, x: 5, fraction: 0.4 });
  expect(world.castRay(from, to, { ignore: [second, third] })).toBeNull();
  expect(world.castRay(to, to)).toBeNull();
  expect(world.queryCircle(from, 2.5, { ignore: first })).toEqual([second]);
});

test('a ball against one side of a tank is stopped by the next', async () => {
  const [world] = await open({ walls: [{ shape: 'box', x: 0, y: 1, width: 4, height: 2, hollow: true }] });
  expect(world.castBall({ x: 0, y: 0.49 }, { x: 3, y: 0.49 }, 0.5).fraction).toBeCloseTo(0.5, 12);
});

test('a ray does not slip through the corner of a chain', async () => {
  const points = Array.from({ length: 37 }, (_, i) => ({ x: Math.cos(i * 0.17), y: Math.sin(i * 0.17) }));
  const [world] = await open({ walls: [{ shape: 'chain', points, closed: true }] });
  for (const { x, y } of points) expect(world.castRay(SPACE, { x: 3 * x, y: 3 * y }).fraction).toBeCloseTo(1 / 3, 9);
});
