import { describe, expect, test } from 'vitest';
import { ballsOf, EARTH, elastic, expectNear, floor, open, SPACE, tank } from './kit.ts';
import { braces, energiesOver, G, range, rod } from './random-scenes.ts';

const smooth = { friction: 0 };
const bead = (x, y, more = {}) => ({ x, y, radius: 0.05, mass: 1, ...smooth, ...more });

/** The most that a scene's energy strays, as a share of what is `free` to move it. */
async function strayOf(scene, steps, free) {
  const [world] = await open({ gravity: EARTH, ...scene });
  const energies = energiesOver(world, steps);
  expect(world.stats().cappedSteps).toBe(0);
  return Math.max(...energies.map((energy) => Math.abs(energy - energies[0]))) / free;
}

describe('jointed balls keep their energy on a wall', () => {
  test.each([
    [1, 0.1, 0],
    [0.2, 1, 0],
    [1, 1, 1],
  ])('a pendulum of %f under a trolley of mass %f, at friction %f', async (length, mass, friction) => {
    const bob = bead(length * Math.sin(1), 0.05 - length * Math.cos(1), { mask: 0 });
    const scene = {
      walls: [floor({ friction })],
      balls: [bead(0, 0.05, { mass, friction }), bob],
      joints: [rod(0, 1)],
    };
    expect(await strayOf(scene, 3600, G * length * (1 - Math.cos(1)))).toBeLessThan(0.02);
  });

  test('an elastic dumbbell that topples again and again', async () => {
    const more = { radius: 0.02, ...elastic };
    const balls = [bead(0, 0.02, more), bead(0.2 * Math.sin(0.1), 0.02 + 0.2 * Math.cos(0.1), more)];
    expect(await strayOf({ walls: [floor(smooth)], balls, joints: [rod(0, 1)] }, 900, G * 0.2)).toBeLessThan(0.01);
  });

  test('a dumbbell that slides in a bowl', async () => {
    const balls = [0.4, 1.2].map((angle) => bead(0.25 * Math.sin(angle), -0.25 * Math.cos(angle)));
    const walls = [{ shape: 'circle', x: 0, y: 0, radius: 0.3, hollow: true, ...smooth }];
    const free = G * 0.25 * (2 * Math.cos(0.4) - Math.cos(0.4) - Math.cos(1.2));
    expect(await strayOf({ walls, balls, joints: [rod(0, 1)] }, 1800, free)).toBeLessThan(0.005);
  });

  // Velocity Verlet's energy swings by (ωh)² / 4, and a spring asks for ωh ≤ 0.2.
  test.each([
    ['another ball', [bead(0, 0.05)], 1],
    ['an anchor', [], { x: 0, y: 0.05 }],
  ])('a ball on a floor, with a spring to %s', async (_, others, b) => {
    const joints = [{ type: 'spring', a: 0, b, length: 1, stiffness: 2500 }];
    const scene = { walls: [floor(smooth)], balls: [bead(1.3, 0.05), ...others], joints };
    expect(await strayOf(scene, 600, 0.5 * 2500 * 0.3 ** 2)).toBeLessThan(0.011);
  });
});

describe('jointed balls obey friction on a wall', () => {
  test('a light foot under a heavy load is braked by μg', async () => {
    const rough = { friction: 0.1, vx: 3, spin: 200 };
    const balls = [bead(0, 0.05, rough), bead(1, 0.05, rough), bead(0.5, 0.3, { vx: 3, mass: 2 })];
    const joints = [rod(0, 1), rod(1, 2), rod(0, 2)];
    const [world] = await open({ gravity: EARTH, walls: [floor({ friction: 0.1 })], balls, joints });
    world.step(60);
    expectNear(ballsOf(world)[2].vx, 3 - 0.1 * G, 0.01);
  });

  test('a truss of uneven balls does not creep down a slope', async () => {
    const balls = range(4, (i) =>
      bead(0.15 * i, 0.05 + 0.25 * (i % 2), { mass: i === 1 ? 5 : 1, friction: 1, rollingResistance: 1 }),
    );
    const joints = [rod(0, 1), rod(0, 2), rod(1, 2), rod(1, 3), rod(2, 3)];
    const scene = { sleep: false, gravity: { x: 2, y: -G }, walls: [floor({ friction: 1 })], balls, joints };
    const [world] = await open(scene);
    world.step(120);
    const { x } = ballsOf(world)[0];
    world.step(600);
    expectNear(ballsOf(world)[0].x, x, 1e-5);
  });

  test('a heap of dumbbells falls asleep', async () => {
    const balls = range(16, (i) => {
      const [pair, side] = [i >> 1, i % 2 ? 0.06 : -0.06];
      const [x, y] = [0.2 + 0.3 * (pair % 2), 0.2 + 0.3 * (pair >> 1)];
      return bead(x + side * Math.cos(pair), y + side * Math.sin(pair), { friction: 0.6 });
    });
    const joints = range(8, (i) => rod(2 * i, 2 * i + 1));
    const [world] = await open({ gravity: EARTH, walls: [tank(0.72, 9)], balls, joints });
    world.step(600);
    expect(world.stats().awakeBalls).toBe(0);
  });
});

/** A square of balls, with a diagonal in each cell. */
function block(side, y, more = elastic) {
  const balls = range(side * side, (i) => bead(0.3 * (i % side), y + 0.3 * Math.floor(i / side), more));
  return { balls, joints: braces(side) };
}

describe('a wide block of rods', () => {
  test.each([10, 16])('of side %i keeps its energy in an elastic fall', async (side) => {
    const scene = { walls: [floor(smooth)], ...block(side, 2.05) };
    expect(await strayOf(scene, 60, 2 * G * side * side)).toBeLessThan(0.01);
  });

  test('meets a blow through its centre with all its mass', async () => {
    const { balls, joints } = block(11, 0);
    const shot = bead(-1, 1.5, { ...elastic, vx: 5, mass: 20 });
    const [world] = await open({ gravity: SPACE, balls: [...balls, shot], joints });
    world.step(30);
    expectNear(ballsOf(world).at(-1).vx, (5 * (20 - 121)) / (20 + 121), 0.01);
  });

  test('comes to rest after lossy bounces', async () => {
    const scene = block(10, 0.55, { restitution: 0.5, friction: 0.5, rollingResistance: 0.1 });
    const [world] = await open({ gravity: EARTH, walls: [floor()], ...scene });
    world.step(600);
    expect(world.stats().kineticEnergy).toBeLessThan(1e-3);
  });

  test('is capped if it is too wide to pass a bounce on', async () => {
    const [world] = await open({ gravity: EARTH, walls: [floor(smooth)], ...block(24, 2.05) });
    world.step(60);
    expect(world.stats().cappedSteps).toBeGreaterThan(0);
  });
});
