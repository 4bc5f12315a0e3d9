import { describe, expect, test } from 'vitest';
import { ballsOf, DT, dice, expectNear, floor, open, overlapsOf, SPACE, segment, sum, tank } from './kit.ts';
import { G, range, speedOf } from './random-scenes.ts';

const meanOf = (values) => sum(values, (value) => value) / values.length;

/** Staggered rows of grains of about `radius`, just clear of each other, in a tank without friction. */
function bed(radius, columns, rows) {
  const between = dice(columns * rows);
  const balls = range(columns * rows, (i) => {
    const row = Math.floor(i / columns);
    const [x, y] = [1.2 + 2.3 * (i % columns) + 1.15 * (row % 2), 1.1 + 1.9 * row];
    return { x: radius * x, y: radius * y, radius: radius * between(0.9, 1.1) };
  });
  return { balls, walls: [tank(radius * (2.3 * columns + 1.25), radius * 4 * rows, { friction: 0 })] };
}

describe('firmness', () => {
  test.each([
    [0.001, 8, 12, 40],
    [0.003, 6, 30, 60],
    [0.04, 4, 120, 240],
    [30, 6, 10, 1500],
  ])('a bed of grains of radius %f, %i wide and %i deep, is firm and still', async (radius, columns, rows, steps) => {
    const [world] = await open(bed(radius, columns, rows));
    world.step(steps);
    expect(meanOf(overlapsOf(world)), 'the mean overlap in radii').toBeLessThan(0.02);
    const freeFall = Math.sqrt(2 * G * 2 * rows * radius);
    expect(meanOf(ballsOf(world).map(speedOf)) / freeFall, 'the speed, over that of a fall of its depth').toBeLessThan(
      0.01,
    );
  });

  const COLUMNS = [
    [0.002, 40],
    [0.03, 150],
    [0.1, 60],
    [4, 400],
  ];

  async function settledColumn(radius, count) {
    const balls = range(count, (i) => ({ x: 0, y: radius * (1 + 2 * i), radius, mass: 3 }));
    const [world, ...ids] = await open({ walls: [floor()], balls });
    world.step(radius > 1 ? 600 : 150);
    return [world, ids.at(-1)];
  }

  test.each(COLUMNS)('a column of balls of radius %f, %i high, keeps its height', async (radius, count) => {
    const [world, top] = await settledColumn(radius, count);
    expectNear(world.getBall(top).y / (radius * (2 * count - 1)), 1, 0.01, 'the share of its height');
  });

  test.each(COLUMNS)('one of radius %f, %i high, rests its weight', async (radius, count) => {
    const [world] = await settledColumn(radius, count);
    expectNear(Math.max(...world.readContacts().normalForce) / (3 * count * G), 1, 0.02, 'the share of its weight');
  });

  test.each([
    [10, 5],
    [100, 2],
    [100, 16],
    [1600, 1],
  ])('an inelastic row of %i that hits a wall at %i radii a step stops dead', async (count, radiiAStep) => {
    const speed = (0.1 * radiiAStep) / DT;
    const balls = range(count, (i) => ({ x: 0, y: 0.35 + 0.2 * i, vy: -speed, radius: 0.1 }));
    const [world] = await open({ gravity: SPACE, walls: [floor()], balls });
    world.step(40);
    expectNear(meanOf(ballsOf(world).map(speedOf)) / speed, 0, 0.01, 'the share of its speed');
  });

  test.each([
    [0.002, 300],
    [0.002, 1e4],
    [0.03, 5000],
    [0.7, 1e4],
    [60, 1e4],
  ])('two balls of radius %f in a trough carry one of %i times their mass', async (radius, mass) => {
    const top = radius * (1 + Math.sqrt(4 - 1.2 ** 2));
    const balls = [
      { x: radius, y: radius, radius, mass: 1 },
      { x: 3.4 * radius, y: radius, radius, mass: 1 },
      { x: 2.2 * radius, y: top, radius, mass },
    ];
    const [world, , , heavy] = await open({ balls, walls: [tank(4.4 * radius, 9 * radius)] });
    world.step(radius > 1 ? 600 : 90);
    expectNear(world.getBall(heavy).y / radius, top / radius, 0.2, 'its height in radii');
  });

  test.each([30, 3000])('a bed is as firm under %i times the gravity', async (times) => {
    const [world] = await open({ ...bed(0.5, 5, 12), gravity: { x: 0, y: -G * times } });
    world.step(90);
    expect(meanOf(overlapsOf(world))).toBeLessThan(0.02);
  });

  test('a row in space is firm under a force that pushes it against a wall', async () => {
    const balls = range(12, (i) => ({ x: 0.02 + 0.04 * i, y: 0, radius: 0.02, mass: 0.01 }));
    const [world, ...ids] = await open({ gravity: SPACE, balls, walls: [segment(0, -1, 0, 1)] });
    for (let step = 0; step < 90; step++) {
      world.applyForce(ids[11], { x: -40, y: 0 });
      world.step();
    }
    expectNear(world.getBall(ids[11]).x / 0.46, 1, 0.01, 'the share of its length');
  });

  const LIFTS = [
    [0.004, 12, 1],
    [0.05, 35, 1],
    [2, 3, 1000],
  ];

  // The tall column also gets more substeps, and so loses some of its sag, which the tolerance allows.
  test.each(LIFTS)(
    'a ball of radius %f that grows by half lifts %i of %i times its mass',
    async (radius, count, mass) => {
      const balls = range(count + 1, (i) => ({ x: 0, y: radius * (1 + 2 * i), radius, mass: i ? mass : 1 }));
      const [world, ...ids] = await open({ balls, walls: [floor()] });
      world.step(90);
      const before = world.getBall(ids[count]).y;
      for (let step = 1; step <= 40; step++) {
        world.setBall(ids[0], { radius: radius * (1 + step / 80), mass: 1 });
        world.step();
      }
      world.step(120);
      expectNear((world.getBall(ids[count]).y - before) / radius, 1, 0.1, 'the rise in radii');
    },
  );
});

describe('sizes that are far apart', () => {
  // Sizes are sampled in f32 against the first ball's, which leaves the row with no height and its balls with no radius.
  test.each([1, 2])('a row of 2,000 small balls rests on one of radius 1e7, on %i threads', async (threads) => {
    const [radius, ground] = [0.05, 1e7];
    const row = range(2000, (i) => {
      const angle = ((i - 1000) * 2.1 * radius) / ground;
      return { x: (ground + radius) * Math.sin(angle), y: (ground + radius) * Math.cos(angle) - ground, radius };
    });
    const [world] = await open({ balls: [{ x: 0, y: -ground, radius: ground, gravityScale: 0 }, ...row] }, threads);
    world.step(20);
    const balls = ballsOf(world).slice(1);
    const moved = row.map(({ x, y }, i) => Math.hypot(balls[i].x - x, balls[i].y - y));
    expect(Math.max(...moved) / radius, 'the furthest move in radii').toBeLessThan(0.05);
    expect(Math.max(...balls.map(speedOf)), 'the highest speed').toBeLessThan(0.1 * G * DT);
  });
});

describe('a vessel that is made smaller keeps its balls', () => {
  test.each([0.004, 3])('a drum round grains of radius %f', async (radius) => {
    const balls = range(25, (i) => ({
      x: 2.1 * radius * ((i % 5) - 2),
      y: 2.1 * radius * (Math.floor(i / 5) - 5),
      radius,
    }));
    const [world] = await open({ balls, walls: [{ shape: 'circle', x: 0, y: 0, radius: 14 * radius, hollow: true }] });
    for (const size of [13, 12, 10, 9, 8]) {
      world.step(8);
      world.setWall(world.ids('wall')[0], { radius: size * radius });
    }
    world.step(30);
    expect(ballsOf(world).filter(({ x, y }) => !(Math.hypot(x, y) < 8 * radius))).toEqual([]);
  });
});
