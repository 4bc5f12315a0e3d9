import { describe, expect, test } from 'vitest';
import { reportedEnergy } from '../physics/kit.ts';
import { box, crate, disk, firstBody, floor, open, SPACE } from './kit.ts';

const bowl = (more) => disk(2, { hollow: true, ...more });
/** How far the centre of a box of 0.4 by 0.2 is from that of the bowl, with two corners on it. */
const BOX_PATH = Math.sqrt(2 ** 2 - 0.2 ** 2) - 0.1;

/** The change of energy in 20 s, as a share of the most kinetic energy. */
async function driftOf(scene) {
  const [world] = await open(scene);
  const before = reportedEnergy(world);
  let most = 0;
  for (let step = 0; step < 1200; step++) {
    world.step();
    most = Math.max(most, world.stats().kineticEnergy);
  }
  return Math.abs(reportedEnergy(world) - before) / most;
}

const inBowl = (radius, angle) => ({ x: radius * Math.sin(angle), y: -radius * Math.cos(angle), angle });

describe('a body keeps its energy', () => {
  test.each([
    ['a disk that slides', 1.8, disk(0.2), 0],
    ['a disk that rolls', 1.8, disk(0.2), 1],
    ['a box that slides', BOX_PATH, box(0.4, 0.2), 0],
  ])('in a bowl, as %s', async (_, radius, shape, friction) => {
    const body = { ...inBowl(radius, 1.2), friction, shapes: [shape] };
    expect(await driftOf({ walls: [bowl({ friction })], bodies: [body] })).toBeLessThan(0.01);
  });

  test.each([0, 25, -10])('round a smooth drum that turns at %d rad/s', async (spin) => {
    const body = crate(0, -BOX_PATH, 0.4, 0.2, { vx: 30, spin: 30 / BOX_PATH, friction: 0 });
    expect(await driftOf({ gravity: SPACE, walls: [bowl({ spin })], bodies: [body] })).toBeLessThan(0.01);
  });

  test.each([0, 1])('as it rocks on a round foot, with friction %d', async (friction) => {
    const shapes = [disk(0.1), disk(0.06, { y: -0.039 }), disk(0.06, { y: -0.039 })];
    const body = { x: 0, y: 0.1, angle: 2, friction, shapes };
    expect(await driftOf({ walls: [floor({ friction })], bodies: [body] })).toBeLessThan(0.02);
  });

  test.each([
    ['a wall', { walls: [disk(1, { y: -1, friction: 1 })] }],
    ['a ball', { balls: [{ x: 0, y: -1, radius: 1, mass: 1, friction: 1 }], joints: [{ type: 'weld', a: 0 }] }],
  ])('as a plank that rocks on %s', async (_, log) => {
    const plank = crate(0, 0.05, 2, 0.1, { mass: 1, spin: 0.5, vx: -0.025, friction: 1 });
    expect(await driftOf({ ...log, bodies: [plank] })).toBeLessThan(0.03);
  });

  test.each([10, 20, 30])('off the end of an arc, at %d m/s', async (speed) => {
    for (const angle of [0.05, 0.1, 0.15, 0.2]) {
      const motion = { vx: speed * Math.cos(angle), vy: speed * Math.sin(angle), spin: speed / BOX_PATH };
      const [world] = await open({
        gravity: SPACE,
        walls: [{ shape: 'arc', x: 0, y: 0, radius: 2, from: -2, to: 0 }],
        bodies: [{ ...inBowl(BOX_PATH, angle), ...motion, friction: 0, shapes: [box(0.4, 0.2)] }],
      });
      world.step(300 / speed);
      expect(firstBody(world).vy / speed).toBeGreaterThan(0.99);
    }
  });
});

test.each(['balls', 'bodies'])('%s gain no energy in a bowl that they nearly fill', async (kind) => {
  const own = kind === 'balls' ? { radius: 0.08 } : { shapes: [disk(0.08)] };
  const [world] = await open({
    walls: [disk(0.1, { hollow: true })],
    [kind]: [{ ...inBowl(0.02, 0.6), ...own, mass: 1, friction: 0 }],
  });
  const before = reportedEnergy(world) + 10 * 0.02;
  world.step(3600);
  const share = (reportedEnergy(world) + 10 * 0.02) / before;
  expect(share).toBeLessThan(1.02);
  expect(share).toBeGreaterThan(0.9);
});
