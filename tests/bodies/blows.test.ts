import { describe, expect, test } from 'vitest';
import {
  box,
  CUP,
  crate,
  DT,
  dice,
  disk,
  elastic,
  firstBody,
  floor,
  hinge,
  open,
  polygon,
  SPACE,
  segment,
  tank,
} from './kit.ts';

const ORIGIN = { x: 0, y: 0 };
const slider = (more) => ({ type: 'slider', a: { body: 0 }, axis: { x: 1, y: 0 }, ...more });

/** A ball of 1 kg at 5 m/s hits a gate of 1 kg. Also returns the impulse that the gate's joint reports. */
async function hitGate(joint, restitution = 1, y = 0) {
  const [world, ball] = await open({
    gravity: SPACE,
    bodies: [crate(0, 0, 0.2, 1, { mass: 1, friction: 0 })],
    balls: [{ x: -1, y, radius: 0.1, mass: 1, vx: 5, restitution }],
    joints: [joint],
  });
  const [id] = world.ids('joint');
  const sums = { impulse: 0, moment: 0 };
  for (let step = 0; step < 30; step++) {
    world.step();
    if (world.ids('joint').length === 0) break;
    sums.impulse += DT * world.getJoint(id).force;
    sums.moment += DT * world.getJoint(id).torque;
  }
  return { world, vx: world.getBall(ball).vx, ...sums };
}

describe('a blow on a joined body', () => {
  test.each([
    ["a slider's motor", slider({ motor: { speed: 0, maxForce: 1e6 } })],
    ["a hinge's motor", hinge(0, { x: 0, y: 0.5 }, { motor: { speed: 0, maxTorque: 1e6 } })],
    ["a slider's limit that bears no load", slider({ max: 0 })],
    ["a hinge's limit that bears no load", hinge(0, { x: 0, y: 0.5 }, { max: 0 })],
    ['a motor that has stalled on a limit', slider({ min: 0, motor: { speed: -1, maxForce: 1e6 } })],
  ])('comes back whole from %s', async (_, joint) => {
    expect((await hitGate(joint)).vx).toBeCloseTo(-5, 2);
  });

  test.each([
    ['a weak motor', slider({ motor: { speed: 0, maxForce: 1 } })],
    ['a limit behind it', slider({ min: 0 })],
  ])('is handed on, as between equal masses, despite %s', async (_, joint) => {
    const { world, vx } = await hitGate(joint);
    expect(Math.abs(vx)).toBeLessThan(0.01);
    expect(firstBody(world).vx).toBeGreaterThan(4.6);
  });

  test.each([0, 0.5, 1])('counts in the force and the torque of its weld, at restitution %d', async (restitution) => {
    const { impulse, moment } = await hitGate({ type: 'weld', a: { body: 0 } }, restitution, 0.2);
    expect(impulse).toBeCloseTo(5 * (1 + restitution), 2);
    expect(moment).toBeCloseTo(0.2 * 5 * (1 + restitution), 2);
  });

  test.each([
    [0.9, 0],
    [1.1, 1],
  ])('with a breakForce of %d times its force leaves %d welds', async (share, left) => {
    const { world } = await hitGate({ type: 'weld', a: { body: 0 }, breakForce: (share * 10) / DT });
    expect(world.ids('joint')).toHaveLength(left);
  });

  test.each([0.1, 10])('from a driven flipper of %d kg is that of a moving wall', async (mass) => {
    const [world, ball] = await open({
      gravity: SPACE,
      bodies: [crate(0.5, 0, 1, 0.05, { mass, vy: 5, spin: 10 })],
      balls: [{ x: 0.7, y: 0.4, radius: 0.05, mass: 1, friction: 0, restitution: 0.8 }],
      joints: [hinge(0, ORIGIN, { motor: { speed: 10, maxTorque: 1e6 } })],
    });
    world.step(8);
    const { vx, vy } = world.getBall(ball);
    expect(Math.hypot(vx, vy)).toBeCloseTo(1.8 * 10 * Math.sqrt(0.7 ** 2 + 0.4 ** 2 - 0.075 ** 2), 1);
  });

  test('a light driven piston doubles the energy of a gas as it halves its area', async () => {
    const between = dice(3);
    const balls = Array.from({ length: 200 }, (_, i) => ({
      x: 0.1 + (i % 20) * 0.09,
      y: 0.1 + Math.floor(i / 20) * 0.18,
      vx: between(-5, 5),
      vy: between(-5, 5),
      radius: 0.005,
      mass: 0.01,
      ...elastic,
    }));
    const [world] = await open({
      gravity: SPACE,
      balls,
      walls: [tank(2, 4)],
      bodies: [crate(1, 2.025, 1.998, 0.05, { mass: 0.1, friction: 0 })],
      joints: [slider({ axis: { x: 0, y: 1 }, motor: { speed: -0.1, maxForce: 1e6 } })],
    });
    const before = world.stats().kineticEnergy;
    world.step(600);
    expect(firstBody(world).y).toBeCloseTo(1.025, 3);
    expect(Math.abs(world.stats().kineticEnergy / before / 2 - 1)).toBeLessThan(0.05);
  });
});

test.each([30, 200])('a hinge reports the whole of a force that turns at %d rad/s', async (spin) => {
  const [world] = await open({
    gravity: SPACE,
    bodies: [crate(1, 0, 0.2, 0.2, { mass: 1, vy: spin, spin })],
    joints: [hinge(0, ORIGIN)],
  });
  world.step(60);
  expect(Math.abs(world.getJoint(world.ids('joint')[0]).force / spin ** 2 - 1)).toBeLessThan(0.02);
});

describe.each([0.5, 1])('at restitution %d, what lands flat rises straight', (restitution) => {
  const tiles = [-2, 2].map((x) => box(4, 1, { x, y: -0.5 }));
  test.each([
    ['an arch', [polygon(CUP.map(([x, y]) => [x, 1 - y]))], [floor()]],
    ['a table', [box(2, 0.1, { y: 0.45 }), box(0.1, 1, { x: -0.9 }), box(0.1, 1, { x: 0.9 })], [floor()]],
    ['a dumbbell', [disk(0.5, { x: -1 }), disk(0.5, { x: 1 }), box(2, 0.1)], [floor()]],
    ['a frame', [box(2, 1, { hollow: true })], [floor()]],
    ['a box on two tiles', [box(2, 1)], tiles],
  ])('%s', async (_, shapes, walls) => {
    const [world] = await open({ gravity: SPACE, walls, bodies: [{ x: 0, y: 1.37, vy: -7, restitution, shapes }] });
    world.step(30);
    const { vx, vy, spin } = firstBody(world);
    expect(vy).toBeCloseTo(7 * restitution, 2);
    expect(Math.abs(vx) + Math.abs(spin)).toBeLessThan(0.03);
  });
});

test('each of two feet that land at once has the friction of its own floor', async () => {
  const floors = [segment(-9, 0, 0, 0, { friction: 0.1 }), segment(0, 0, 9, 0, { friction: 0 })];
  const shapes = [disk(0.1, { x: -1 }), disk(0.1, { x: 1 }), box(2, 0.05)];
  for (const walls of [floors, floors.toReversed()]) {
    const body = { x: 0, y: 0.3, vx: 2, vy: -4, friction: 0.1, restitution: 1, shapes };
    const [world] = await open({ gravity: SPACE, walls, bodies: [body] });
    world.step(6);
    expect(firstBody(world).vx).toBeCloseTo(2 - (0.1 * 8) / 2, 2);
  }
});

test.each([1000, 3000])('a paddle that a motor of %i N m presses on the floor comes to rest', async (maxTorque) => {
  const [world] = await open({
    gravity: SPACE,
    walls: [floor()],
    bodies: [crate(0.5, 0.6, 1, 0.1, { mass: 1 })],
    joints: [hinge(0, { x: 0, y: 0.6 }, { motor: { speed: -5, maxTorque } })],
  });
  world.step(300);
  expect(firstBody(world).asleep).toBe(true);
});
