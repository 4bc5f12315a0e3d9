// No body passes through a wall, and no ball through a body, in seeded scenes of any size and speed.
import { expect, test } from 'vitest';
import { breachOf, randomArena, scaled } from './arenas.ts';
import { box, dice, distanceTo, firstBody, open, outlineOf, polygon, ring, SPACE, totalsOf } from './kit.ts';

const seeds = (count) => Array.from({ length: count * Number(process.env.ROUNDS ?? 1) }, (_, seed) => seed + 1);

test('no part of a body gets through a fixed wall, and it gains no energy', async () => {
  for (const seed of seeds(200)) {
    const arena = randomArena(dice(seed), 1e5, false);
    const [world] = await open(arena.scene);
    const start = totalsOf(world).kinetic;
    for (let step = 1; step <= 8; step++) {
      world.step();
      const name = `seed ${seed}, step ${step}: ${arena.name}`;
      expect(breachOf(arena, firstBody(world), step / 60), name).toBeUndefined();
      expect(totalsOf(world).kinetic / start, name).toBeLessThan(1.01);
    }
    world.dispose();
  }
});

test('a cup that rattles against a drum at thousands of radians a second gains no energy', async () => {
  const { scene } = randomArena(dice(1201), 1e5, false);
  const between = dice(1);
  const state = { x: -0.00129364977, y: 0.0125843076, vx: -5.99651766, vy: 5.09899235, spin: -6101.59999 };
  for (let round = 0; round < 20; round++) {
    const angle = 22.6004054 + between(-1, 1) * 10 ** between(-7, -3);
    const [world] = await open({ ...scene, bodies: [{ ...scene.bodies[0], ...state, angle }] });
    const start = totalsOf(world).kinetic;
    world.step();
    expect(totalsOf(world).kinetic / start, `round ${round}`).toBeLessThan(1.001);
    world.dispose();
  }
});

test('no part of a body gets through walls that travel or turn', async () => {
  for (const seed of seeds(130)) {
    const arena = randomArena(dice(seed), 1e5, true);
    const [world] = await open(arena.scene);
    for (let step = 1; step <= 5; step++) {
      world.step();
      expect(breachOf(arena, firstBody(world), step / 60), `seed ${seed}, step ${step}: ${arena.name}`).toBeUndefined();
    }
    world.dispose();
  }
});

test.each([79, 179, 271, 384])(
  'a body that spins against a wall does not stand still at speed: seed %d',
  async (seed) => {
    const arena = randomArena(dice(seed), 1e5, false);
    const [world] = await open(arena.scene);
    world.step(10);
    const before = firstBody(world);
    world.step(5);
    const { x, y, vx, vy, angle, spin } = firstBody(world);
    const way = Math.hypot(x - before.x, y - before.y) / arena.scale + Math.abs(angle - before.angle);
    expect(way).toBeGreaterThanOrEqual(Math.min(0.01, (Math.hypot(vx, vy) / arena.scale + Math.abs(spin)) / 600));
  },
);

/** Three ways to make a thin closed shell on some corners. */
const SHELLS = [
  (points) => [{ shape: 'chain', points, closed: true }],
  (points) =>
    points.map((to, at) => {
      const from = points.at(at - 1);
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      return box(Math.hypot(dx, dy), 0.004, { x: from.x + dx / 2, y: from.y + dy / 2, angle: Math.atan2(dy, dx) });
    }),
  (points) => {
    const inner = [points[0], ...[...points].reverse()].map((at) => scaled(at, 0.98));
    return [{ shape: 'polygon', points: [...points, points[0], ...inner] }];
  },
];

test('the balls in a thin shell stay in it, and those outside stay out', async () => {
  for (const seed of seeds(72)) {
    const between = dice(seed);
    const [scale, speed, radius] = [10 ** between(-3, 2), 10 ** between(1, 5), 10 ** between(-2.3, -1)];
    const points = ring([3, 4, 7, 24][seed % 4], 1);
    const surface = { restitution: [0, 0.5, 1][Math.floor(between(0, 3))], friction: between() < 0.5 ? 0 : 0.6 };
    const flung = (most) => ({ vx: scale * between(-most, most), vy: scale * between(-most, most), ...surface });
    const own = between() < 0.5 ? 0 : speed;
    const shapes = SHELLS[seed % 3](points).map((shape) => scaled(shape, scale));
    const [world, ...balls] = await open({
      gravity: SPACE,
      walls: between() < 0.6 ? [scaled(box(6, 6, { hollow: true }), scale)] : [],
      balls: [-0.2, 0.2, -2, 2].map((x) => ({ ...scaled({ x, y: 0, radius }, scale), mass: 1, ...flung(speed) })),
      bodies: [{ x: 0, y: 0, mass: 10 ** between(-2, 3), spin: between(-own, own), ...flung(own), shapes }],
    });
    const start = totalsOf(world).kinetic;
    for (let step = 1; step <= 6; step++) {
      world.step();
      const inside = outlineOf({ ...firstBody(world), shapes: [scaled({ shape: 'polygon', points }, scale)] });
      const sides = balls.map((id) => Math.sign(distanceTo(inside, world.getBall(id))));
      expect(sides, `seed ${seed}, step ${step}`).toEqual([-1, -1, 1, 1]);
      expect(totalsOf(world).kinetic / start, `seed ${seed}, step ${step}`).toBeLessThan(1.01);
    }
    world.dispose();
  }
});

test('a sharp tip that is driven into the corner of a tank stays in it', async () => {
  for (const seed of seeds(40)) {
    const between = dice(seed);
    const [heading, speed] = [Math.PI / 4 + between(-0.005, 0.005), 10 ** between(1, 4)];
    const motion = { vx: speed * Math.cos(heading), vy: speed * Math.sin(heading), angle: heading };
    const dart = polygon([
      [-1, -0.05],
      [0, 0],
      [-1, 0.05],
    ]);
    const [world] = await open({
      gravity: SPACE,
      walls: [box(6, 6, { hollow: true })],
      bodies: [
        { x: 2.9, y: 2.9, ...motion, shapes: [dart] },
        { x: 1.5, y: 1.5, ...motion, density: 100, shapes: [box(0.5, 0.5)] },
      ],
    });
    for (let step = 1; step <= 10; step++) {
      world.step();
      const reaches = outlineOf(firstBody(world)).strokes.map(({ from: { x, y } }) =>
        Math.max(Math.abs(x), Math.abs(y)),
      );
      expect(Math.max(...reaches), `seed ${seed}, step ${step}`).toBeLessThan(3.05);
    }
    world.dispose();
  }
});

test.each([1811, 2943])('the end of a wall does not slip between the parts of a cup: seed %d', async (seed) => {
  const arena = randomArena(dice(seed), 1e5, false);
  const [world] = await open(arena.scene);
  world.step();
  expect(breachOf(arena, firstBody(world), 0), arena.name).toBeUndefined();
});
