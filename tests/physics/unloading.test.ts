import { describe, expect, test } from 'vitest';
import { ballsOf, dice, open, sum, tank } from './kit.ts';
import { G, range } from './random-scenes.ts';

const gravity = { x: 0, y: -G };

/** A bed at rest, of balls with no restitution. */
async function settled(columns, rows) {
  const between = dice(1);
  const loose = range(columns * rows, (i) => ({
    x: 0.13 + 0.25 * (i % columns) + between(0, 0.02),
    y: 0.12 + 0.23 * Math.floor(i / columns),
    radius: between(0.09, 0.11),
  }));
  const walls = [tank(0.25 * columns + 0.05, 60)];
  const [world] = await open({ gravity, walls, balls: loose });
  world.step(240);
  return { gravity, walls, balls: ballsOf(world).map(({ x, y, radius, mass }) => ({ x, y, radius, mass })) };
}

function fastestRise(world, speedOf) {
  let fastest = 0;
  for (let step = 0; step < 50; step++) {
    world.step();
    fastest = Math.max(fastest, speedOf());
  }
  return fastest;
}

// Rigid balls would not rebound at all. The bound is on the share of the energy that soft contacts give back.
describe.each([
  ['a small island', 20, 10],
  ['a large island', 100, 20],
])('at restitution 0, %s', (_, columns, rows) => {
  test.each([2, 5, 15])('that lands at %f m/s stays down', async (speed) => {
    const bed = await settled(columns, rows);
    const [world] = await open({ ...bed, balls: bed.balls.map((ball) => ({ ...ball, y: ball.y + 0.05, vy: -speed })) });
    const rise = fastestRise(world, () => sum([...world.readBalls().vy], (vy) => vy) / bed.balls.length);
    expect((rise / speed) ** 2).toBeLessThan(0.04);
  });

  test.each([5, 15])('stops a ball of 3,000 times the mass at %f m/s', async (speed) => {
    const bed = await settled(columns, rows);
    const [world] = await open(bed);
    world.step(30);
    const y = Math.max(...bed.balls.map((ball) => ball.y)) + 1.11;
    const heavy = world.addBall({ x: 0.125 * columns, y, radius: 1, mass: 3000 * bed.balls[0].mass, vy: -speed });
    expect((fastestRise(world, () => world.getBall(heavy).vy) / speed) ** 2).toBeLessThan(0.08);
  });
});

test('a large island is unloaded to the same bits on any threads', async () => {
  const bed = await settled(100, 20);
  const balls = [...bed.balls, { x: 12, y: 6, radius: 1, mass: 3000 * bed.balls[0].mass, vy: -10 }];
  const hashes = [];
  for (const threads of [1, 3]) {
    const [world] = await open({ ...bed, balls }, threads);
    world.step(25);
    expect(world.stats().substeps).toBeGreaterThan(12);
    hashes.push(world.hash());
  }
  expect(hashes[1]).toBe(hashes[0]);
});
