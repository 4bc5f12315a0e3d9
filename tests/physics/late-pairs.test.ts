// A ball that is thrown just past its margin must still meet what is there on time.
import { expect, test } from 'vitest';
import { elastic, expectNear, floor, lattice, open, reportedEnergy, SPACE, segment } from './kit.ts';
import { range } from './random-scenes.ts';

const RADIUS = 0.05;
const bead = (more) => ({ y: 0, radius: RADIUS, mass: 1, ...elastic, ...more });
const spring = (a, b) => ({ type: 'spring', a, b, stiffness: 1e4 });
const WALL = segment(0, -5, 0, 5);

/** The most energy that a scene ends with, and the deepest that its first ball gets into the wall, in radii. */
async function worstOf(scenes, steps) {
  const worst = { energy: 0, depth: 0 };
  for (const scene of scenes) {
    const [world, id] = await open({ gravity: SPACE, walls: [WALL], ...scene });
    const start = reportedEnergy(world);
    for (let step = 0; step < steps; step++) {
      world.step();
      worst.depth = Math.max(worst.depth, 1 - world.getBall(id).x / RADIUS);
    }
    worst.energy = Math.max(worst.energy, reportedEnergy(world) / start);
    world.dispose();
  }
  return worst;
}

test.each([0, 0.5, 1])('a ringing dumbbell gains no energy from a wall, at restitution %f', async (restitution) => {
  const scenes = range(40, (i) => ({
    balls: [bead({ x: 0.2 + 0.0137 * i, vx: -4, restitution }), bead({ x: 0.7 + 0.0137 * i, vx: 2, restitution })],
    joints: [spring(0, 1)],
  }));
  const { energy, depth } = await worstOf(scenes, 60);
  expect(energy).toBeLessThan(1.03);
  expect(depth).toBeLessThan(0.03);
});

test('a ringing dumbbell that is tied to a crowd does not get into a wall', async () => {
  const crowd = lattice(300, 20, 2.1 * RADIUS, () => ({ radius: RADIUS })).map((ball) => ({ ...ball, x: ball.x + 2 }));
  const scenes = range(20, (i) => ({
    balls: [bead({ x: 0.2 + 0.0137 * i, vx: -4 }), bead({ x: 0.7 + 0.0137 * i, vx: 2 }), ...crowd],
    joints: [spring(0, 1), { type: 'rope', a: 1, b: 2, length: 10 }],
  }));
  expect((await worstOf(scenes, 30)).depth).toBeLessThan(0.03);
});

test('a ball that a blow throws at a wall does not get into it', async () => {
  const scenes = range(20, (i) => {
    const x = RADIUS * (1.2 + 0.04 * i);
    return { solver: 'impulse', balls: [bead({ x }), bead({ x: x + 2.1 * RADIUS, vx: -2.4 })] };
  });
  expect((await worstOf(scenes, 5)).depth).toBeLessThan(0.03);
});

test.each([3, 10])('a ring of %i beads on springs bounces for 30 s with its energy', async (count) => {
  const size = 0.06 / Math.sin(Math.PI / count);
  const angles = range(count, (i) => (2 * Math.PI * i) / count + 0.1);
  const [world] = await open({
    walls: [floor()],
    balls: angles.map((angle) => bead({ x: size * Math.cos(angle), y: 1 + size * (1 + Math.sin(angle)) })),
    joints: range(count, (i) => spring(i, (i + 1) % count)),
  });
  const start = reportedEnergy(world);
  world.step(1800);
  expectNear(reportedEnergy(world) / start, 1, 0.05, 'the share of its energy');
});
