// Soft contacts under heavy loads: columns stand, and what is stopped, driven or parted keeps its momenta.

import { describe, expect, it } from 'vitest';
import { bodiesOf, crate, firstBody, open, SPACE, segment, totalsOf } from './kit.ts';

const ground = (reach, more = {}) => ({ ...segment(-reach, 0, reach, 0), ...more });
const listOf = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Cubes, of which every other one is offset by 2%. */
const column = (side, count, x = 0, y = 0) =>
  listOf(count, (row) => crate(x + (row % 2) * 0.02 * side, y + side * (row + 0.5), side, side));

/** Layers of two cubes, and of one brick as wide as both. */
const bonded = (side, rows) =>
  listOf(rows, (row) =>
    row % 2
      ? [crate(0.04 * side, side * (row + 0.5), 2 * side, side)]
      : [-0.5, 0.5].map((x) => crate(x * side, side * (row + 0.5), side, side)),
  ).flat();

const pyramid = (side, rows) =>
  listOf(rows, (row) =>
    listOf(rows - row, (place) => crate(side * (place + (row + 1 - rows) / 2), side * (row + 0.5), side, side)),
  ).flat();

/** Returns the furthest that a body has gone sideways in that time, in sides. */
async function swayOf(side, bodies, steps = 300) {
  const [world] = await open({ walls: [ground(100 * side)], bodies });
  world.step(steps);
  expect(world.stats().cappedSteps).toBe(0);
  return Math.max(...bodiesOf(world).map(({ x }, index) => Math.abs(x - bodies[index].x))) / side;
}

describe('buckling', () => {
  it.each([
    [0.001, 6],
    [0.02, 10],
    [0.05, 15],
    [0.2, 30],
    [1, 50],
  ])('lets a column of cubes of %f m stand %i high', async (side, count) => {
    expect(await swayOf(side, column(side, count))).toBeLessThan(0.2);
  });

  it('lets a bonded tower stand', async () => {
    expect(await swayOf(0.02, bonded(0.02, 24))).toBeLessThan(0.2);
  });

  it('lets columns stand on one slab, and under one lintel', async () => {
    const columns = (y) => [-0.2, 0.2].flatMap((x) => column(0.02, 12, x, y));
    expect(await swayOf(0.02, [crate(0, 0.01, 0.5, 0.02), ...columns(0.02)])).toBeLessThan(0.2);
    expect(await swayOf(0.02, [...columns(0), crate(0, 0.25, 0.5, 0.02, { density: 0.2 })])).toBeLessThan(0.2);
  });

  it('lets a column stand on an island that is shared between threads', async () => {
    expect(await swayOf(0.2, [...pyramid(0.2, 34), ...column(0.2, 22, 0, 0.2 * 34)], 240)).toBeLessThan(0.5);
  });

  it('asks for no substeps for a pyramid', async () => {
    const [world] = await open({ sleep: false, walls: [ground(50)], bodies: pyramid(1, 40) });
    world.step(30);
    expect(world.stats().substeps).toBe(6);
  });

  it('reports a column as capped if it cannot have its substeps', async () => {
    const [world] = await open({ maxSubsteps: 12, walls: [ground(5)], bodies: column(1, 40) });
    world.step(60);
    expect(world.stats().cappedSteps).toBeGreaterThan(30);
  });
});

describe('heavy on light', () => {
  it('never gives energy to a plank on rollers', async () => {
    const radius = 0.005;
    const balls = listOf(30, (at) => ({
      x: (at - 14.5) * 3 * radius,
      y: radius,
      radius,
      mass: 1,
      vx: 0.005,
      spin: -1,
    }));
    const bodies = [crate(0, 2.5 * radius, 120 * radius, radius, { mass: 100, vx: 0.01 })];
    const [world] = await open({ walls: [ground(1)], balls, bodies });
    const energy = () => world.stats().kineticEnergy + world.stats().potentialEnergy;
    for (let second = 0; second < 10; second++) {
      const before = energy();
      world.step(60);
      expect(energy()).toBeLessThan(before);
    }
  });

  it.each([
    [0.3, 100],
    [0.3, 1000],
    [0.03, 300],
    [30, 1000],
  ])('drives a car with wheels of radius %f m and %i times their mass as its torque says', async (radius, mass) => {
    const axles = [-2.5, 2.5].map((x) => ({ x: x * radius, y: radius }));
    // Each wheel adds 1.5 times its mass, so the car gains 1 m/s a second.
    const motor = { speed: -1e4, maxTorque: (radius * (mass + 3)) / 2 };
    const [world] = await open({
      walls: [ground(1000, { friction: 1 })],
      balls: axles.map((at) => ({ ...at, radius, mass: 1, friction: 1 })),
      bodies: [crate(0, 1.6 * radius, 7 * radius, radius, { mass })],
      joints: axles.map((at, a) => ({ type: 'hinge', a, b: { body: 0 }, at, motor })),
    });
    world.step(120);
    expect(Math.abs(firstBody(world).vx / 2 - 1)).toBeLessThan(0.01);
  });

  it('keeps the angular momentum of a spinning plank that ploughs through light balls', async () => {
    const balls = listOf(1200, (index) => {
      const row = Math.floor(index / 40);
      return { x: ((index % 40) - 20 + (row % 2) / 2) * 0.102, y: 0.09 * row, radius: 0.05, mass: 0.01 };
    });
    const bodies = [crate(0.5, 3.5, 3, 0.3, { mass: 1000, vy: -20, spin: 3 })];
    const [world] = await open({ gravity: SPACE, balls, bodies });
    const before = totalsOf(world).angular;
    world.step(20);
    expect(Math.abs(totalsOf(world).angular / before - 1)).toBeLessThan(1e-3);
  });

  it.each([
    [1, 1000, 1],
    [1, 10_000, 0.1],
    [10, 10_000, 2],
    [100, 10_000, 10],
  ])('stops a crate of %f m that lands on one %i times lighter', async (side, mass, drop) => {
    const bodies = [crate(0, side / 2, side, side, { mass: 1 }), crate(0, 1.5 * side + drop, side, side, { mass })];
    const [world] = await open({ walls: [ground(50 * side)], bodies });
    let rebound = 0;
    for (let step = 0; step < 200; step++) {
      world.step();
      rebound = Math.max(rebound, bodiesOf(world)[1].vy);
    }
    expect(rebound / Math.sqrt(2 * 10 * drop)).toBeLessThan(0.1);
  });
});
