// Light jointed balls that bear heavy loads on a wall.
import { expect, test } from 'vitest';
import { expectNear, floor, open, segment } from './kit.ts';
import { braces, range, rod } from './random-scenes.ts';

test.each([500, 5000])('a truss of 81 balls rests on two ledges under %i kg', async (load) => {
  const bays = 40;
  const balls = [...range(bays + 1, (x) => ({ x, y: 0.1 })), ...range(bays, (x) => ({ x: x + 0.5, y: 1.1 }))].map(
    (place, index) => ({ ...place, radius: 0.1, mass: index === bays / 2 ? 1 + load : 1 }),
  );
  const joints = range(bays, (i) => {
    const top = bays + 1 + i;
    return [rod(i, i + 1), rod(i, top), rod(i + 1, top), ...(i > 0 ? [rod(top - 1, top)] : [])];
  }).flat();
  const walls = [segment(-1, 0, 0.3, 0), segment(bays - 0.3, 0, bays + 1, 0)];
  const [world] = await open({ balls, joints, walls });
  world.step(300);
  expect(world.stats().awakeBalls).toBe(0);
  for (const id of world.ids('wall')) expectNear(world.getWall(id).force.y / (5 * (81 + load)), -1, 0.01, 'its share');
});

/** It leans at 1 rad on a smooth wall with its weight at the top, so it needs a friction of cot 1 = 0.642. */
async function slipOfLadder(friction, mass) {
  const x = 0.05 + 2 * Math.cos(1);
  const [world, foot] = await open({
    walls: [floor({ friction }), segment(0, 0, 0, 9, { friction: 0 })],
    balls: [
      { x, y: 0.05, radius: 0.05, mass: 1, friction, rollingResistance: 2 },
      { x: 0.05, y: 0.05 + 2 * Math.sin(1), radius: 0.05, mass },
    ],
    joints: [rod(0, 1)],
  });
  world.step(300);
  return world.getBall(foot).x - x;
}

test.each([50, 1000])(
  'a ladder under %i kg stands with 5% of friction to spare, and falls with 5% too little',
  async (mass) => {
    expect(Math.abs(await slipOfLadder(0.675, mass))).toBeLessThan(0.002);
    expect(await slipOfLadder(0.6, mass)).toBeGreaterThan(0.5);
  },
);

test.each([1000, 10_000])(
  'a cart of %i kg coasts as far as its rolling resistance allows, and sleeps',
  async (mass) => {
    const wheel = { y: 0.1, radius: 0.1, mass: 1, vx: 2, spin: -20, rollingResistance: 0.02 };
    const [world, first] = await open({
      walls: [floor()],
      balls: [
        { x: 0, ...wheel },
        { x: 1, ...wheel },
        { x: 0.5, y: 0.4, radius: 0.1, mass, vx: 2 },
      ],
      joints: [rod(0, 1), rod(0, 2), rod(1, 2)],
    });
    world.step(700);
    expectNear(world.getBall(first).x, 2 ** 2 / (2 * 0.02 * 10), 0.1, 'its way');
    expect(world.stats().awakeBalls).toBe(0);
  },
);

test.each([10, 16])('a braced block that is %i balls wide does not rebound at restitution 0', async (side) => {
  const balls = range(side * side, (i) => ({
    x: (i % side) / 4,
    y: 0.5 + Math.floor(i / side) / 4,
    radius: 0.1,
    mass: 1,
  }));
  const [world] = await open({ walls: [floor()], balls, joints: braces(side) });
  const speeds = range(40, () => {
    world.step();
    return world.stats().momentum.y / balls.length;
  });
  expect(Math.max(...speeds)).toBeLessThan(0.02 * Math.sqrt(2 * 10 * 0.4));
});
