import { describe, expect, test } from 'vitest';
import { pile } from '../../src/scenes/index.ts';
import { refusal } from '../world/kit.ts';
import {
  ballsOf,
  dice,
  elastic,
  energyOf,
  expectNear,
  floor,
  lattice,
  open,
  overlapsOf,
  SPACE,
  sum,
  tank,
  worstOverlap,
} from './kit.ts';

const slope = (angle) => ({ x: 10 * Math.sin(angle), y: -10 * Math.cos(angle) });

describe('friction', () => {
  test.each([0.5, 0.4, 1])(
    'a ball with inertia factor %f rolls down a slope at g sin θ / (1 + k)',
    async (inertiaFactor) => {
      const balls = [{ x: 0, y: 0.2, radius: 0.2, inertiaFactor, friction: 0.6 }];
      const [world, id] = await open({ gravity: slope(0.3), walls: [floor({ friction: 0.6 })], balls });
      world.step(120);
      const speed = (20 * Math.sin(0.3)) / (1 + inertiaFactor);
      expectNear(world.getBall(id).vx, speed, 1e-3);
      expectNear(world.getBall(id).spin, -speed / 0.2, 1e-2);
      expectNear(world.getBall(id).angle, -world.getBall(id).x / 0.2, 0.05);
    },
  );

  test('on a steep slope it slips, at g (sin θ - μ cos θ)', async () => {
    const balls = [{ x: 0, y: 0.2, radius: 0.2, friction: 0.4 }];
    const [world, id] = await open({ gravity: slope(1), walls: [floor({ friction: 0.1 })], balls });
    world.step(60);
    expectNear(world.getBall(id).vx, 10 * (Math.sin(1) - 0.2 * Math.cos(1)), 1e-3);
  });

  test('backspin brings a disk back', async () => {
    const [world, id] = await open({ walls: [floor()], balls: [{ x: 0, y: 0.5, vx: 1, spin: 10, radius: 0.5 }] });
    world.step(90);
    expectNear(world.getBall(id).vx, (2 * 1 - 10 * 0.5) / 3, 1e-3);
  });

  test('rolling resistance holds a ball on a slope with tan θ under it, and slows one on a steeper slope', async () => {
    const ballOn = async (angle) => {
      const balls = [{ x: 0, y: 0.1, radius: 0.1, rollingResistance: 0.1 }];
      const [world, id] = await open({ gravity: slope(angle), walls: [floor()], balls });
      world.step(120);
      return world.getBall(id);
    };
    expect((await ballOn(0.09)).asleep).toBe(true);
    expectNear((await ballOn(0.2)).vx, (20 * (Math.sin(0.2) - 0.1 * Math.cos(0.2))) / 1.5, 2e-3);
  });

  test('a smooth ball leaves a dome where cos θ = 2/3', async () => {
    const walls = [{ shape: 'circle', x: 0, y: 0, radius: 1.9 }];
    const [world, id] = await open({ walls, balls: [{ x: 0, y: 2, vx: 0.05, radius: 0.1, friction: 0 }] });
    world.step(190);
    expect(world.getBall(id).y).toBeLessThan(0);
    expectNear(world.getBall(id).vx, (2 / 3) * Math.sqrt((2 / 3) * 10 * 2), 0.01);
  });

  test('a smooth ball swings in a bowl without running down', async () => {
    const walls = [{ shape: 'circle', x: 0, y: 1, radius: 1.1, hollow: true }];
    const [world] = await open({ walls, balls: [{ x: 0, y: 0, vx: 3, radius: 0.1, mass: 1, friction: 0 }] });
    world.step(600);
    expectNear(energyOf(world, 10), 4.5, 0.1);
  });
});

describe('piles', () => {
  test.each([600, 2500])('%i balls settle firmly, rest their whole weight on the walls, and sleep', async (count) => {
    const [world] = await open({ ...pile({ balls: count }), gravity: { x: 0, y: -10 }, sleep: true }, 2);
    for (let second = 0; second < 40 && world.stats().awakeBalls > 0; second++) world.step(60);
    expect(world.stats().awakeBalls).toBe(0);
    const overlaps = overlapsOf(world);
    expect(sum(overlaps, (depth) => depth) / overlaps.length).toBeLessThan(0.015);
    expect(worstOverlap(world)).toBeLessThan(0.15);
    const walls = new Set(world.ids('wall'));
    const { b, nx, ny, normalForce, tangentForce } = world.readContacts();
    const lift = sum([...b.keys()], (i) => (walls.has(b[i]) ? normalForce[i] * ny[i] + tangentForce[i] * nx[i] : 0));
    expectNear(Math.abs(lift) / sum(ballsOf(world), (ball) => 10 * ball.mass), 1, 0.005, 'the share of the weight');
  });

  test('a light ball bears one a hundred times its mass', async () => {
    const balls = [
      { x: 0, y: 0.25, radius: 0.25, mass: 2 },
      { x: 0, y: 1.5, radius: 1, mass: 200 },
    ];
    const [world, , top] = await open({ walls: [floor()], balls });
    world.step(240);
    expectNear(world.getBall(top).y, 1.5, 0.01);
    expect(world.getBall(top).asleep).toBe(true);
  });

  test('a stack behaves alike in pixels, and a thousand kilometres from the origin', async () => {
    const sinking = async (scale, x) => {
      const balls = lattice(8, 1, 0.2 * scale, () => ({ x, radius: 0.1 * scale }));
      const walls = [{ shape: 'segment', x1: x - scale, y1: 0, x2: x + scale, y2: 0 }];
      const [world, ...ids] = await open({ gravity: { x: 0, y: -10 * scale }, balls, walls });
      world.step(100);
      return 1.5 - world.getBall(ids[7]).y / scale;
    };
    const plain = await sinking(1, 0);
    expect(plain).toBeLessThan(0.003);
    expectNear(await sinking(128, 0), plain, 1e-9);
    expectNear(await sinking(1, 1e6), plain, 1e-9);
  });
});

describe('an island that is cut into regions', () => {
  test.each([0, 0.5])(
    'falls as its balls would alone, each with its own drag and force (e = %f)',
    async (restitution) => {
      const between = dice(5);
      const balls = lattice(2700, 90, 0.215, () => ({
        radius: 0.1,
        mass: 2,
        vy: -1,
        linearDamping: between(0, 0.2),
        restitution,
      }));
      const [world] = await open({ solver: 'impulse', balls }, 2);
      const pushes = world.ids('ball').map((id) => [id, between(-1, 1)]);
      for (const [id, x] of pushes) world.applyForce(id, { x, y: 0 });
      world.step();
      expect(world.stats().islands).toBe(1);
      for (const [index, [id, force]] of pushes.entries()) {
        const { linearDamping } = balls[index];
        const kept = Math.exp(-linearDamping / 60);
        expectNear(world.getBall(id).vx, ((force / 2) * (1 - kept)) / linearDamping, 1e-5);
        expectNear(world.getBall(id).vy, -kept - (10 * (1 - kept)) / linearDamping, 1e-5);
      }
    },
  );

  test('passes a blow along a row from end to end, through every seam', async () => {
    const balls = lattice(2600, 100, 0.21, (i) => ({ radius: 0.1, vx: i % 100 ? 0 : 1, ...elastic }));
    const [world] = await open({ solver: 'impulse', gravity: SPACE, balls, sleep: false });
    world.step();
    expect(world.stats().islands).toBe(1);
    world.step(79);
    for (const [index, ball] of ballsOf(world).entries()) expectNear(ball.vx, index % 100 === 99 ? 1 : 0, 1e-4);
  });
});

describe('bounces', () => {
  test('a blow passes through a row of balls that rest on the floor', async () => {
    const balls = [0, 1, 1.201, 1.402].map((x) => ({ x, y: 0.1, vx: x ? 0 : 2, radius: 0.1, ...elastic }));
    const [world] = await open({ walls: [floor()], balls });
    world.step(60);
    for (const [index, ball] of ballsOf(world).entries()) expectNear(ball.vx, index === 3 ? 2 : 0, 1e-3);
  });

  test.each(['ball', 'peg', 'end'])('a very fast ball passes close by a %s untouched', async (kind) => {
    const balls = [{ x: -7, y: 0.21, vx: 2000, radius: 0.1, ...elastic }];
    const others = {
      ball: { balls: [...balls, { x: 0, y: 0, vy: -6, radius: 0.1 }].map((ball) => ({ ...ball, y: ball.y / 1.1 })) },
      peg: { walls: [{ shape: 'circle', x: 0, y: 0, radius: 0.1 }] },
      end: { walls: [{ shape: 'segment', x1: -9, y1: -1, x2: 0, y2: 0.1 }] },
    };
    const [world, id] = await open({ solver: 'impulse', gravity: SPACE, balls, ...others[kind] });
    world.step();
    expect(world.getBall(id)).toMatchObject({ vx: 2000, vy: 0 });
  });

  test('a dropped ball rebounds by its restitution', async () => {
    const [world, id] = await open({
      solver: 'impulse',
      walls: [floor()],
      balls: [{ x: 0, y: 5.1, radius: 0.1, restitution: 0.5 }],
    });
    world.step(90);
    expectNear(world.getBall(id).y, 0.1 + 5 / 4, 0.03);
    expect(world.stats().impacts).toBe(1);
  });

  test('a dense elastic gas, large enough for regions, keeps nearly all its energy and gains none', async () => {
    const between = dice(3);
    const balls = lattice(3600, 60, 0.23, () => ({ radius: 0.1, vx: between(-2, 2), vy: between(-2, 2), ...elastic }));
    const [world] = await open({ solver: 'impulse', gravity: SPACE, balls, walls: [tank(13.8, 13.8)] });
    const energy = energyOf(world);
    world.step(120);
    expect(world.stats().impacts).toBeGreaterThan(100_000);
    expect(energyOf(world) / energy).toBeGreaterThan(0.997);
    expect(energyOf(world) / energy).toBeLessThan(1 + 1e-5);
  });
});

describe('overlap', () => {
  test.each([2, 7, 200])('%i balls on one spot part without speed', async (count) => {
    const [world] = await open({
      gravity: SPACE,
      balls: Array(count).fill({ x: 3, y: 4, radius: 0.25, restitution: 1 }),
    });
    world.step(300);
    expect(worstOverlap(world)).toBeLessThan(0.02);
    expect(Math.max(...ballsOf(world).map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(0.01);
    expectNear(sum(ballsOf(world), (ball) => ball.x) / count, 3, 1e-4);
  });

  test.each([3000, 50_000])('%i balls on one spot are refused, and the world goes on without them', async (count) => {
    const [world, ...ids] = await open({ balls: Array(count).fill({ x: 0, y: 0, radius: 1 }) });
    expect(refusal(() => world.step())).toMatchObject({ code: 'limit', message: expect.stringContaining('Spread') });
    world.apply(ids.slice(1).map((id) => ({ type: 'remove', id })));
    world.step(60);
    expectNear(world.getBall(ids[0]).y, -5, 1e-9);
  });

  test('a ball that swells under others lifts them and throws none', async () => {
    const balls = lattice(3, 1, 0.2, () => ({ radius: 0.1 }));
    const [world, lowest, , top] = await open({ walls: [floor()], balls });
    world.step(60);
    world.setBall(lowest, { radius: 0.25 });
    for (let step = 0; step < 90; step++) {
      world.step();
      expect(world.getBall(top).y).toBeLessThan(0.81);
    }
    expectNear(world.getBall(top).y, 0.8, 0.002);
  });

  test('a ball that is made inside a solid wall comes out of its nearest side', async () => {
    const walls = [{ shape: 'box', x: 0, y: 0, width: 4, height: 1 }];
    const [world, id] = await open({ gravity: SPACE, walls, balls: [{ x: 0.5, y: 0.2, radius: 0.1 }] });
    world.step(60);
    expect(world.getBall(id)).toMatchObject({ x: 0.5, y: expect.closeTo(0.6, 3), vy: expect.closeTo(0, 3) });
  });
});
