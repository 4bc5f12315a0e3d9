import { expect, test } from 'vitest';
import { ballsOf, expectNear, floor, lattice, open, SPACE, segment } from './kit.ts';

const tower = (x, count) => lattice(count, 1, 0.2, () => ({ x, radius: 0.1 }));

test('each tower is an island, and a touch wakes that one whole', async () => {
  const [world] = await open({ walls: [floor()], balls: [...tower(0, 4), ...tower(2, 3)] });
  world.step(60);
  expect(world.stats()).toMatchObject({ awakeBalls: 0, islands: 2, sleepingIslands: 2 });
  world.addBall({ x: 0, y: 1.2, radius: 0.1 });
  world.step(10);
  expect(world.stats().awakeBalls).toBe(1);
  world.step(10);
  expect(world.stats()).toMatchObject({ awakeBalls: 5, sleepingIslands: 1 });
});

test.each(['ball', 'wall'])('a sleeping tower falls when the %s under it goes', async (kind) => {
  const [world, ...ids] = await open({ walls: [floor()], balls: tower(0, 3) });
  world.step(60);
  world.remove(world.ids(kind)[0]);
  world.step(6);
  expectNear(world.getBall(ids[2]).vy, -1, 0.02);
});

test('a tower wakes without a jolt', async () => {
  const [world, first] = await open({ walls: [floor()], balls: tower(0, 12) });
  world.step(120);
  world.applyImpulse(first, { x: 0, y: -1e-9 });
  world.step();
  expect(world.stats().awakeBalls).toBe(12);
  expect(Math.max(...ballsOf(world).map(({ vy }) => Math.abs(vy)))).toBeLessThan(1e-3);
});

test.each(['auto', 'impulse'])('nothing sleeps in flight under %s, however large or slow', async (solver) => {
  const [sky, moon] = await open({ solver, gravity: { x: 0, y: -0.01 }, balls: [{ x: 0, y: 0, radius: 1000 }] });
  const [space, mote] = await open({ solver, gravity: SPACE, balls: [{ x: 0, y: 0, vx: 1e-4, radius: 1 }] });
  sky.step(300);
  space.step(300);
  expectNear(sky.getBall(moon).y, -0.125, 1e-5);
  expectNear(space.getBall(mote).x, 5e-4, 1e-9);
});

test('a ball that spins on the spot stays awake', async () => {
  const [world, id] = await open({
    walls: [segment(-1, 0, 1, 0)],
    balls: [{ x: 0, y: 0.1, radius: 0.1, spin: 1, friction: 0 }],
  });
  world.step(120);
  expectNear(world.getBall(id).angle, 2, 1e-4);
});
