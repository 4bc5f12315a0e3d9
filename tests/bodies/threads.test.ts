// Large islands with bodies in them are shared between threads, and stay true.
import { expect, test } from 'vitest';
import { bodiesOf, crate, expectNear, firstBody, floor, hinge, lattice, open, ring, SPACE, sum, tank } from './kit.ts';

const grains = (count, columns, more) =>
  lattice(count, columns, 0.1, (i) => ({ radius: 0.046 + 0.001 * (i % 5), mass: 0.01, ...more }));

function drum(motor, surface = {}, mass = 200) {
  const balls = grains(6400, 80, surface)
    .map((ball) => ({ ...ball, x: ball.x - 4, y: ball.y - 4 }))
    .filter(({ x, y }) => Math.hypot(x, y) < 3.88)
    .slice(0, 2600);
  const shapes = [{ shape: 'chain', points: ring(32, 4), closed: true, thickness: 0.1 }];
  return { balls, bodies: [{ x: 0, y: 0, mass, shapes }], joints: [hinge(0, SPACE, { motor })] };
}

const lidded = (mass) => ({
  walls: [tank(20.05, 5)],
  balls: grains(2600, 200, { radius: 0.05 }).map((ball, i) => {
    const row = Math.floor(i / 200);
    return { ...ball, x: ball.x + 0.05 * (row % 2), y: 0.05 + 0.087 * row };
  }),
  bodies: [crate(10, 1.3, 19.9, 0.2, { mass })],
});

const pyramid = (rows) => ({
  walls: [floor({ friction: 0.6 })],
  bodies: Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, i) => crate(i + row / 2, row + 0.5, 1, 1, { friction: 0.6 })),
  ).flat(),
});

test.each([
  ['a driven drum', drum({ speed: 1, maxTorque: 1e6 })],
  ['a drum of bouncy balls', drum({ speed: 1, maxTorque: 1e6 }, { restitution: 0.4, events: true })],
  ['a lid on a bed', lidded(20)],
  ['a pyramid', pyramid(36)],
])('%s is shared out, with the same bits on any threads and after a restore', async (_, scene) => {
  const [world] = await open(scene);
  world.step(25);
  const snapshot = world.snapshot();
  world.step(15);
  for (const threads of [2, 3]) {
    const [other] = await open(scene, threads);
    if (threads === 2) other.step(25);
    else other.restore(snapshot);
    other.step(15);
    expect(other.hash()).toBe(world.hash());
    expect(Math.max(...other.profile().map((task) => task.partitions))).toBeGreaterThan(1);
  }
});

test.each([2, 200])(
  'the axle of a drum of %d kg bears its weight, and gives the angular momentum that it gains',
  async (mass) => {
    const [world] = await open(drum({ speed: 0.3, maxTorque: 1e6 }, {}, mass));
    const [joint] = world.ids('joint');
    const read = () => {
      const { x, y, vx, vy, spin, radius } = world.readBalls();
      const { inertiaFactor } = world.getBall(world.ids('ball')[0]);
      const turning = (i) => x[i] * vy[i] - y[i] * vx[i] + inertiaFactor * radius[i] ** 2 * spin[i];
      const angular = 0.01 * sum([...x.keys()], turning) + firstBody(world).inertia * firstBody(world).spin;
      return { angular, rising: world.stats().momentum.y, moment: -0.1 * sum([...x], (own) => own) };
    };
    world.step(120);
    const start = read();
    let [given, force] = [0, 0];
    for (let step = 0, last = start; step < 60; step++) {
      world.step();
      const now = read();
      given += (world.getJoint(joint).torque + (last.moment + now.moment) / 2) / 60;
      force += world.getJoint(joint).force / 60;
      last = now;
    }
    // The load's weight has a moment of some 100 N m.
    expectNear(given, read().angular - start.angular, 2);
    expectNear(force / (10 * (mass + 26) + read().rising - start.rising), 1, 0.005);
    expectNear(firstBody(world).spin, 0.3, 1e-3);
  },
);

test.each([0.5, 200])('a lid of %f kg comes to rest on a wide bed, which bears it', async (mass) => {
  const [world] = await open(lidded(mass));
  world.step(120);
  const forces = Array.from({ length: 30 }, () => world.step() && world.getWall(world.ids('wall')[0]).force.y);
  expect(Math.abs(firstBody(world).vy)).toBeLessThan(0.005);
  expectNear(sum(forces, (force) => force / 30) / (-10 * (mass + 26)), 1, 0.01);
  expect(world.stats().meanOverlap).toBeLessThan(0.02);
});

test('that bed falls asleep by itself', async () => {
  const [world] = await open({ ...lidded(1), bodies: [] });
  world.step(150);
  expect(world.stats().awakeBalls).toBe(0);
});

test('a pyramid of 36 rows stands still', async () => {
  const scene = pyramid(36);
  const [world] = await open(scene);
  world.step(200);
  for (const [index, { x, y, vx, vy }] of bodiesOf(world).entries()) {
    expectNear(Math.hypot(x - scene.bodies[index].x, y - scene.bodies[index].y), 0, 0.05);
    expect(Math.hypot(vx, vy)).toBeLessThan(0.03);
  }
});
