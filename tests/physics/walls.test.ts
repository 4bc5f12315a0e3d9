import { describe, expect, test } from 'vitest';
import {
  ballsOf,
  dice,
  elastic,
  energyOf,
  expectNear,
  floor,
  lattice,
  open,
  SPACE,
  segment,
  solversUsed,
  tank,
} from './kit.ts';

const polygon = (sides, radius) =>
  Array.from({ length: sides }, (_, i) => ({
    x: radius * Math.cos((2 * Math.PI * i) / sides),
    y: radius * Math.sin((2 * Math.PI * i) / sides),
  }));

const insidePolygon = (points) => (ball) =>
  points.every((p, i) => {
    const q = points[(i + 1) % points.length];
    return (q.x - p.x) * (ball.y - p.y) > (q.y - p.y) * (ball.x - p.x);
  });

const CAGES = {
  triangle: [{ shape: 'chain', points: polygon(3, 2), closed: true }, insidePolygon(polygon(3, 2))],
  'polygon of 40': [{ shape: 'chain', points: polygon(40, 1), closed: true }, insidePolygon(polygon(40, 1))],
  drum: [{ shape: 'circle', x: 0, y: 0, radius: 1, hollow: true }, ({ x, y }) => Math.hypot(x, y) < 1],
  box: [tank(2, 2, { x: 0, y: 0 }), ({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 1],
};

describe.each(['auto', 'impulse'])('under %s', (solver) => {
  test.each(Object.keys(CAGES))('no ball leaves a %s at any speed', async (name) => {
    const [wall, holds] = CAGES[name];
    const between = dice(11);
    for (const speed of [30, 1e3, 1e5, 1e8]) {
      const make = () => ({
        radius: 0.05,
        vx: between(-speed, speed),
        vy: between(-speed, speed),
        restitution: between(),
      });
      const balls = lattice(9, 3, 0.15, make);
      const [world] = await open({ solver, walls: [wall], balls });
      for (let step = 0; step < 12; step++) {
        world.step();
        expect(
          ballsOf(world).filter((ball) => !holds(ball)),
          `at ${speed}`,
        ).toEqual([]);
      }
    }
  });
});

test.each(Object.keys(CAGES))('a thousand times gravity presses no ball out of a %s', async (name) => {
  const [wall, holds] = CAGES[name];
  const balls = lattice(36, 6, 0.11, (i) => ({ radius: 0.05, density: i % 5 ? 1 : 300 }));
  const [world] = await open({
    gravity: { x: -3000, y: -10_000 },
    walls: [wall],
    balls: balls.map((b) => ({ ...b, x: b.x - 0.4, y: b.y - 0.4 })),
  });
  world.step(90);
  expect(ballsOf(world).filter((ball) => !holds(ball))).toEqual([]);
});

describe('seams', () => {
  const steps = Array.from({ length: 150 }, (_, i) => -0.5 + 0.04 * i);
  const FLOORS = {
    segments: steps.map((x) => segment(x, 0, x + 0.04, 0)),
    'shuffled segments': steps.map((_, i) => steps[(i * 37) % 150]).map((x) => segment(x + 0.04, 0, x, 0)),
    'a thick chain': [{ shape: 'chain', points: steps.map((x) => ({ x, y: -0.05 })), thickness: 0.1 }],
    boxes: steps.map((x) => ({ shape: 'box', x, y: -0.5, width: 0.04, height: 1 })),
  };

  test.each(Object.keys(FLOORS))('a ball rolls over %s as over one floor', async (name) => {
    const balls = [{ x: 0, y: 0.15, vx: 2.4, spin: -16, radius: 0.15, restitution: 0.7 }];
    const [world, id] = await open({ walls: FLOORS[name], balls });
    for (let step = 0; step < 120; step++) {
      world.step();
      expectNear(world.getBall(id).y, 0.15, 1e-4);
    }
    expectNear(world.getBall(id).vx, 2.4, 1e-3);
  });

  test.each(Object.keys(FLOORS))('and creeps over %s, many steps to a seam', async (name) => {
    const balls = [{ x: 0.001, y: 0.15, vx: 0.06, spin: -0.4, radius: 0.15 }];
    const [world, id] = await open({ walls: FLOORS[name], balls, sleep: false });
    for (let step = 0; step < 180; step++) {
      world.step();
      expectNear(world.getBall(id).y, 0.15, 1e-4);
    }
    expectNear(world.getBall(id).vx, 0.06, 1e-4);
  });
});

describe('moving walls', () => {
  test('a ball that meets a receding wall loses twice its speed', async () => {
    const [world, id] = await open({
      gravity: SPACE,
      walls: [segment(1, -1, 1, 1, { vx: 2 })],
      balls: [{ x: 0, y: 0, vx: 7, radius: 0.1, ...elastic }],
    });
    world.step(30);
    expectNear(world.getBall(id).vx, -3, 1e-12);
  });

  test('a slow piston heats a thin gas as an ideal one: its energy goes as one over its free area', async () => {
    const between = dice(1);
    const make = () => ({ vx: between(-20, 20), vy: between(-20, 20), radius: 0.02, ...elastic });
    const walls = [tank(4, 4, elastic), segment(0, -1, 0, 5, { vx: 0.2, ...elastic })];
    const [world] = await open({ gravity: SPACE, balls: lattice(400, 20, 0.2, make), walls });
    const energy = energyOf(world);
    world.step(600);
    // By the second virial coefficient, each disk takes twice its own area.
    const free = (width) => (width - 0.04) * 3.96 - 400 * 2 * Math.PI * 0.02 ** 2;
    expectNear(energyOf(world) / energy, free(4) / free(2), 0.04);
    expect(solversUsed(world)).toEqual(['exact']);
  });

  test('rolling resistance passes the spin of a peg to a ball that bounces off it', async () => {
    const surface = { ...elastic, rollingResistance: 1 };
    const [world, id] = await open({
      gravity: SPACE,
      walls: [{ shape: 'circle', x: 0, y: 0, radius: 0.5, spin: 3, ...surface }],
      balls: [{ x: 1, y: 0, vx: -5, radius: 0.1, ...surface }],
    });
    world.step(10);
    expectNear(world.getBall(id).spin, 3, 1e-12);
  });

  test.each([
    ['a peg that spins 8 radians a substep, under impulses', { spin: 48 }, { solver: 'impulse' }],
    ['a cam too fast for the exact search', { spin: 100, pivot: { x: 1e-12, y: 0 } }, { substeps: 256 }],
  ])('a ball that creeps up to %s bounces when it gets there, and no sooner', async (_, motion, options) => {
    const [world, id] = await open({
      gravity: SPACE,
      timeStep: 1,
      sleep: false,
      ...options,
      walls: [{ shape: 'circle', x: 0, y: 0, radius: 0.5, ...motion, ...elastic }],
      balls: [{ x: 0.601, y: 0, vx: -7e-4, radius: 0.1, ...elastic }],
    });
    world.step();
    expectNear(world.getBall(id).x, 0.6003, 1e-7);
    world.step();
    expectNear(world.getBall(id).vx, 7e-4, 1e-5);
  });

  test('a belt brings a disk to a third of its speed', async () => {
    const [world, id] = await open({ walls: [floor({ vx: 3 })], balls: [{ x: 0, y: 0.1, radius: 0.1 }] });
    world.step(60);
    expectNear(world.getBall(id).vx, 1, 1e-3);
    expectNear(world.getBall(id).spin, 20, 1e-2);
  });

  test('a turning drum spins the ball in it at the speed of its own rim', async () => {
    const walls = [{ shape: 'circle', x: 0, y: 0, radius: 1, hollow: true, spin: 0.5 }];
    const [world, id] = await open({ walls, balls: [{ x: 0, y: -0.8, radius: 0.2, linearDamping: 5 }] });
    world.step(300);
    expectNear(world.getBall(id).spin, 2.5, 0.01);
  });

  test('a lift wakes a sleeper and carries it up', async () => {
    const [world, id] = await open({
      walls: [floor(), segment(-1, -1, 1, -1, { vy: 1 })],
      balls: [{ x: 0, y: 0.1, radius: 0.1 }],
    });
    world.step(50);
    expect(world.getBall(id).asleep).toBe(true);
    world.step(130);
    expectNear(world.getBall(id).y, 2.1, 0.002);
  });

  test('a fast paddle lets no ball through', async () => {
    const balls = [0.5, 1, 1.5].map((x) => ({ x, y: 0.3 * x, radius: 0.03 }));
    const [world] = await open({
      gravity: SPACE,
      balls,
      walls: [segment(0, 0, 4, 0, { spin: 40, pivot: { x: 0, y: 0 } })],
    });
    world.step();
    for (const { x, y } of ballsOf(world)) expect(Math.atan2(y, x)).toBeGreaterThan(40 / 60);
  });

  test('a press that leaves a third of the room loses no ball', async () => {
    const walls = [tank(1.2, 3), segment(-1, 1, 2, 1, { vy: -0.7 })];
    const [world] = await open({ walls, balls: lattice(80, 10, 0.12, () => ({ radius: 0.055 })) });
    world.step(66);
    expect(ballsOf(world).filter(({ x, y }) => !(x > 0 && x < 1.2 && y > 0 && y < 0.23))).toEqual([]);
  });
});
