import { describe, expect, test } from 'vitest';
import {
  ballsOf,
  DT,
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
  sum,
  tank,
  worstOverlap,
} from './kit.ts';

describe('known results', () => {
  test("a contact's force is the sum of all its impacts in the step", async () => {
    // It has 1 m of room, starts in the middle and flies 5 m: three hits on the right and two on the left.
    const speed = 5 / DT;
    const walls = [-1, 1].map((x) => segment(x, -9, x, 9, elastic));
    const [world] = await open({
      gravity: SPACE,
      walls,
      balls: [{ x: 0, y: 0, vx: speed, radius: 0.5, mass: 2, ...elastic }],
    });
    world.step();
    const { nx, normalForce } = world.readContacts();
    expect([...nx]).toEqual([1, -1]);
    expect([...normalForce].map((force) => (force * DT) / (2 * 2 * speed))).toEqual([
      expect.closeTo(2),
      expect.closeTo(3),
    ]);
  });

  test('a ball that is hit just before it would have stopped slides on', async () => {
    // Alone it would stop after half the step. The other ball arrives after a quarter, and they swap speeds.
    const deceleration = 6;
    const slow = (deceleration * DT) / 2;
    const meeting = (3 / 16) * slow * DT;
    const [world, ball] = await open({
      gravity: SPACE,
      balls: [
        { x: 0, y: 0, vx: slow, radius: 0.5, deceleration, ...elastic },
        { x: meeting - 1 - (5 * DT) / 4, y: 0, vx: 5, radius: 0.5, ...elastic },
      ],
    });
    world.step();
    expectNear(world.getBall(ball).vx, 5 - 0.75 * deceleration * DT, 1e-9);
  });

  test.each([
    [100, 31],
    [1e4, 314],
    [1e6, 3141],
  ])("Galperin's billiard with a mass ratio of %i counts the digits of π", async (mass, digits) => {
    const balls = [
      { x: 1, y: 0, radius: 0.1, mass: 1, ...elastic },
      { x: 2, y: 0, vx: -1, radius: 0.1, mass, ...elastic },
    ];
    const [world] = await open({ gravity: SPACE, solver: 'exact', balls, walls: [segment(0, -1, 0, 1)] });
    world.step(1200);
    expect(world.stats().impacts).toBe(digits);
  });

  async function gasOf(count, cover) {
    const between = dice(7);
    const side = Math.sqrt(count);
    const pitch = 0.1 * Math.sqrt(Math.PI / cover);
    const balls = lattice(count, side, pitch, () => {
      const heading = between(0, 2 * Math.PI);
      return { radius: 0.1, mass: 1, vx: 2 * Math.cos(heading), vy: 2 * Math.sin(heading), ...elastic };
    });
    const [world] = await open({ gravity: SPACE, balls, walls: [tank(side * pitch, side * pitch)] });
    return [world, side * pitch];
  }

  test('a gas of one speed relaxes to the Maxwell distribution, with all its energy', async () => {
    const [world] = await gasOf(2500, 0.25);
    world.step(240);
    const speeds = ballsOf(world)
      .map(({ vx, vy }) => Math.hypot(vx, vy))
      .sort((a, b) => a - b);
    // In two dimensions P(speed < v) = 1 - exp(-v² / mean v²). Kolmogorov's 1% bound is 1.63 / √n.
    const distances = speeds.map((speed, rank) => Math.abs(1 - Math.exp(-(speed ** 2) / 4) - rank / 2500));
    expect(Math.max(...distances)).toBeLessThan(1.63 / 50);
    expectNear(energyOf(world), 5000, 1e-8);
    expect(worstOverlap(world)).toBeLessThan(1e-9);
  });

  test("a gas presses on its walls by Henderson's equation of state", async () => {
    const [world, side] = await gasOf(2500, 0.25);
    world.step(60);
    const [wall] = world.ids('wall');
    let force = 0;
    for (let step = 0; step < 600; step++) {
      world.step();
      const { b, normalForce } = world.readContacts();
      force += sum([...b.keys()], (row) => (b[row] === wall ? normalForce[row] : 0)) / 600;
    }
    const ideal = (2500 * 2) / side ** 2;
    expectNear(force / (4 * side) / ideal, (1 + 0.25 ** 2 / 8) / 0.75 ** 2, 0.05, 'the compressibility');
  });

  test('each bounce rises to e² of the last height, and the bounces end on time', async () => {
    const [world, ball] = await open({
      walls: [floor()],
      balls: [{ x: 0, y: 5.2, radius: 0.2, restitution: 0.6, events: true }],
    });
    const hits = world.step(300).filter(({ type }) => type === 'hit');
    for (let index = 0, time = 1; index < 8; time += 2 * 0.6 ** ++index) {
      expectNear(hits[index].time, time, 1e-12);
      expectNear(hits[index].speed, 10 * 0.6 ** index, 1e-10);
    }
    // The rest begins within one bounce of a rebound of 2gh, from which the bounces would last 4h / (1 - e).
    expectNear(hits.at(-1).time, 1.6 / 0.4, (4 * DT) / 6 / 0.4 / 0.6, 'the last hit');
    expect(world.getBall(ball).asleep).toBe(true);
  });

  test('a rough disk leaves the floor rolling, and a smoother one loses μ(1 + e) of its falling speed', async () => {
    const speedAfter = async (friction) => {
      const balls = [{ x: 0, y: 0.11, vx: 3, vy: -2, radius: 0.1, friction, restitution: 0.5 }];
      const [world, ball] = await open({ gravity: SPACE, walls: [floor({ friction })], balls });
      world.step();
      return world.getBall(ball).vx;
    };
    expectNear(await speedAfter(1), 2, 1e-12);
    expectNear(await speedAfter(0.1), 3 - 0.1 * 1.5 * 2, 1e-12);
  });

  test('a ball in a round drum keeps its angular momentum about the centre', async () => {
    const walls = [{ shape: 'circle', x: 0, y: 0, radius: 1, hollow: true }];
    const [world, id] = await open({
      gravity: SPACE,
      walls,
      balls: [{ x: 0.4, y: 0, vy: 70, radius: 0.1, ...elastic }],
    });
    world.step(600);
    const { x, y, vx, vy } = world.getBall(id);
    expectNear(x * vy - y * vx, 28, 1e-9);
    const chord = 2 * Math.sqrt(0.9 ** 2 - 0.4 ** 2);
    expect(world.stats().impacts).toBe(Math.round(700 / chord));
  });
});

describe.each(['exact', 'impulse'])('drag under %s', (solver) => {
  test('damping follows its exponential, to the terminal speed', async () => {
    const balls = [{ x: 0, y: 0, vx: 4, spin: 6, radius: 0.5, linearDamping: 2, angularDamping: 3 }];
    const [world, id] = await open({ solver, balls });
    world.step(60);
    const ball = world.getBall(id);
    expectNear(ball.vx, 4 * Math.exp(-2), 1e-5);
    expectNear(ball.vy, -5 * (1 - Math.exp(-2)), 1e-4);
    expectNear(ball.x, 2 * (1 - Math.exp(-2)), 2e-4);
    expectNear(ball.y, -5 + 2.5 * (1 - Math.exp(-2)), 2e-4);
    expectNear(ball.spin, 6 * Math.exp(-3), 1e-5);
    expectNear(ball.angle, 2 * (1 - Math.exp(-3)), 0.01);
  });

  test('deceleration stops a ball after v²/2a, through a cushion, and it sleeps', async () => {
    const balls = [{ x: 0, y: 0, vx: 3, radius: 0.05, deceleration: 1.7, ...elastic }];
    const [world, id] = await open({ solver, gravity: SPACE, balls, walls: [segment(2.05, -1, 2.05, 1)] });
    world.step(180);
    expectNear(world.getBall(id).x, 4 - 9 / 3.4, solver === 'exact' ? 1e-12 : 0.01);
    expect(world.getBall(id).asleep).toBe(true);
  });
});

describe('reach', () => {
  test.each([false, true])('a blow runs down a long row within one step (asleep: %s)', async (asleep) => {
    const balls = Array.from({ length: 12 }, (_, i) => ({ x: i, y: 0, radius: 0.1, ...elastic }));
    const [world, first, ...others] = await open({ gravity: SPACE, balls });
    world.step(asleep ? 40 : 0);
    expect(world.stats().awakeBalls).toBe(asleep ? 0 : 12);
    world.setBall(first, { vx: 600 });
    world.step();
    expectNear(world.getBall(others.at(-1)).x, 10 + 11 * 0.2, 1e-9);
    expect(world.stats().impacts).toBe(11);
  });

  test('a light ball that a heavy one throws further than any reach still meets the wall', async () => {
    const balls = [
      { x: 0, y: 0, vx: 30, radius: 0.1, mass: 1e9, ...elastic },
      { x: 0.2, y: 0, radius: 0.1, mass: 1, ...elastic },
    ];
    const [world, , light] = await open({ gravity: SPACE, balls, walls: [segment(1.2, -1, 1.2, 1)] });
    world.step();
    expectNear(world.getBall(light).x, 1, 1e-6);
  });

  test('a ball that passes a sleeper closely does not wake it', async () => {
    const balls = [
      { x: -3, y: 0.2001, vx: 3, radius: 0.1 },
      { x: 0, y: 0, radius: 0.1 },
    ];
    const [world] = await open({ gravity: SPACE, balls });
    world.step(45);
    for (let step = 0; step < 30; step++) {
      world.step();
      expect(world.stats().awakeBalls).toBe(1);
    }
  });
});

describe.each(['auto', 'exact'])('hard cases end under %s', (solver) => {
  test('inelastic collapse against a wall', async () => {
    const balls = Array.from({ length: 9 }, (_, i) => ({
      x: 0.11 + 0.21 * i,
      y: 0,
      radius: 0.1,
      restitution: 0.05,
      vx: -i,
    }));
    const [world] = await open({ solver, gravity: SPACE, balls, walls: [segment(0, -1, 0, 1)] });
    const energy = energyOf(world);
    world.step(60);
    expect(energyOf(world)).toBeLessThan(energy);
    expect(Math.min(...ballsOf(world).map(({ vx }) => vx))).toBeGreaterThan(-1e-3);
    expect(worstOverlap(world)).toBeLessThan(0.02);
  });

  test('an elastic ball between two walls that it just fits', async () => {
    const walls = [segment(-0.125, -9, -0.125, 9), segment(0.125, -9, 0.125, 9)];
    const [world, id] = await open({
      solver,
      gravity: SPACE,
      walls,
      balls: [{ x: 0, y: 0, vx: 1, vy: 1, radius: 0.125, ...elastic }],
    });
    world.step(3);
    expectNear(world.getBall(id).x, 0, 0.002);
    expectNear(world.getBall(id).y, 3 * DT, 1e-6);
  });

  test('a rack of touching balls, struck dead centre, keeps energy and momentum', async () => {
    const balls = [{ x: -1, y: 0, vx: 8, radius: 0.5 / 16, mass: 1, ...elastic }];
    for (let row = 0; row < 5; row++) {
      for (let place = 0; place <= row; place++) {
        balls.push({ ...balls[0], x: (row * Math.sqrt(3)) / 32, y: (place - row / 2) / 16, vx: 0 });
      }
    }
    const [world] = await open({ solver, gravity: SPACE, balls });
    world.step(20);
    expect(solversUsed(world)).toEqual(['exact']);
    expectNear(energyOf(world), 32, 1e-6);
    expectNear(
      sum(ballsOf(world), (ball) => ball.vx),
      8,
      1e-12,
    );
    expect(worstOverlap(world)).toBeLessThan(1e-9);
  });
});

test('handing over between the solvers, both ways, adds no energy and shows no jump', async () => {
  // It slides along a shelf, falls off its end, bounces and comes to rest on the floor.
  const balls = [{ x: -1, y: 1.1, vx: 2, radius: 0.1, mass: 1, restitution: 0.6, friction: 0 }];
  const [world, id] = await open({ walls: [segment(-2, 1, 0, 1), floor()], balls });
  const used = [];
  for (let step = 0; step < 200; step++) {
    const [before, energy] = [world.getBall(id), energyOf(world, 10)];
    world.step();
    // A soft contact may give back what it stored: under a millionth of the ball's weight times a metre.
    expect(energyOf(world, 10)).toBeLessThan(energy + 1e-4);
    expectNear(world.getBall(id).x - before.x, 2 * DT, 1e-4);
    if (used.at(-1) !== solversUsed(world)[0]) used.push(solversUsed(world)[0]);
  }
  expect(used).toEqual(['impulse', 'exact', 'impulse']);
});

test('a bullet in a gas shares out its energy, and leaves no ball inside another', async () => {
  const between = dice(5);
  const balls = lattice(6400, 80, 0.32, () => ({ radius: 0.1, vx: between(-3, 3), vy: between(-3, 3), ...elastic }));
  Object.assign(balls[40 * 80 + 40], { vx: 2500, vy: 1600 });
  const [world] = await open({ gravity: SPACE, walls: [tank(25.6, 25.6, elastic)], balls });
  const energy = energyOf(world);
  world.step();
  expectNear(energyOf(world) / energy, 1, 1e-12);
  expect(worstOverlap(world)).toBeLessThan(1e-9);
  // It flies 300 mean free paths in a step, and loses half its energy in the average hit.
  expect(Math.max(...ballsOf(world).map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(1000);
});
