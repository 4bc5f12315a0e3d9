import { expect, test } from 'vitest';
import { dice, elastic, floor, open, reportedEnergy, SPACE, tank } from './kit.ts';
import { range } from './random-scenes.ts';

const BEAD = { radius: 0.05, mass: 1, ...elastic };
const spring = (a, b) => ({ type: 'spring', a, b, stiffness: 1e4 });

async function driftOf(scene, steps) {
  const [world] = await open(scene);
  const before = reportedEnergy(world);
  world.step(steps);
  return Math.abs(reportedEnergy(world) / before - 1);
}

test('a ring of elastic beads on stiff springs keeps its energy as it bounces', async () => {
  const reach = 0.06 / Math.sin(Math.PI / 30);
  const balls = range(30, (index) => {
    const angle = 0.1 + (2 * Math.PI * index) / 30;
    return { x: reach * Math.cos(angle), y: 1 + reach * (1 + Math.sin(angle)), ...BEAD };
  });
  const joints = range(30, (index) => spring(index, (index + 1) % 30));
  expect(await driftOf({ walls: [floor()], balls, joints }, 3600)).toBeLessThan(0.01);
});

test('so does a dense gas in which half of the balls are on such springs', async () => {
  const between = dice(1);
  const balls = range(400, (index) => ({
    x: 0.15 * (0.5 + (index % 20)),
    y: 0.15 * (0.5 + Math.floor(index / 20)),
    vx: between(-3, 3),
    vy: between(-3, 3),
    ...BEAD,
  }));
  const joints = range(100, (index) => spring(4 * index, 4 * index + 1));
  expect(await driftOf({ gravity: SPACE, walls: [tank(3, 3)], balls, joints }, 300)).toBeLessThan(0.02);
});
