import { expect, test } from 'vitest';
import { bodiesOf, crate, elastic, energyOf, expectNear, firstBody, floor, hinge, open, SPACE } from './kit.ts';

const firstJoint = (world) => world.getJoint(world.ids('joint')[0]);
const arm = (more = {}) => crate(0.5, 0, 1, 0.05, { mass: 1, ...more });
/** Of that arm about its end. */
const INERTIA = 1.0025 / 12 + 0.25;

test('a hinged plank swings through the bottom at the speed that its energy gives, for ever', async () => {
  const [world] = await open({ bodies: [arm()], joints: [hinge(0, SPACE)] });
  world.step(1800);
  const spins = Array.from({ length: 120 }, () => world.step() && Math.abs(firstBody(world).spin));
  expectNear(Math.max(...spins), Math.sqrt(10 / INERTIA), 0.02);
});

test.each([2, 10])('a chain of %d planks holds together, and never gains energy', async (count) => {
  const bodies = Array.from({ length: count }, (_, i) => arm({ x: i + 0.5, mask: 0 }));
  const joints = bodies.map((_, i) => hinge(i, { x: i, y: 0 }, i ? { b: { body: i - 1 } } : {}));
  const [world] = await open({ bodies, joints });
  const scale = 5 * count * count;
  for (let step = 0; step < 600; step++) {
    world.step();
    expect(energyOf(world) / scale).toBeLessThan(0.02);
    const all = bodiesOf(world);
    const endOf = ({ x, y, angle }, side) => [x + side * Math.cos(angle), y + side * Math.sin(angle)];
    for (let i = 1; i < count; i++) {
      const [from, to] = [endOf(all[i - 1], 0.5), endOf(all[i], -0.5)];
      expectNear(Math.hypot(from[0] - to[0], from[1] - to[1]), 0, 0.01, 'a gap');
    }
  }
  expect(energyOf(world) / scale).toBeGreaterThan(count === 2 ? -0.02 : -0.25);
});

test('a ball rebounds from a see-saw as the lever law says', async () => {
  const balls = [{ x: 0.4, y: 0.53, vy: -2, radius: 0.05, mass: 1, ...elastic }];
  const [world, ball] = await open({
    gravity: SPACE,
    balls,
    bodies: [crate(-0.1, 0, 1.2, 0.1, { mass: 6 })],
    joints: [hinge(0, SPACE)],
  });
  world.step(20);
  const mass = (6 * (1.45 / 12 + 0.01)) / 0.16;
  expectNear(world.getBall(ball).vy, (2 * (mass - 1)) / (mass + 1), 0.005);
  expectNear(world.stats().kineticEnergy, 2, 0.005);
});

test.each([
  [5.5, 0],
  [4.5, -0.3],
])('a motor of %f holds an arm at %f, and the hinge reports its load', async (maxTorque, angle) => {
  const [world] = await open({
    bodies: [arm()],
    joints: [hinge(0, SPACE, { min: -0.3, max: 0.3, motor: { speed: 0, maxTorque } })],
  });
  world.step(240);
  expectNear(firstJoint(world).position, angle, 0.002);
  expectNear(firstJoint(world).torque, 5 * Math.cos(angle), 0.01);
  expectNear(firstJoint(world).force, 10, 0.01);
  expect(firstBody(world).asleep).toBe(true);
});

test('a motor speeds up by its torque, and however slowly it runs, it does not sleep', async () => {
  const [world] = await open({
    gravity: SPACE,
    bodies: [arm()],
    joints: [hinge(0, SPACE, { motor: { speed: 9, maxTorque: 1 } })],
  });
  world.step(60);
  expectNear(firstBody(world).spin, 1 / INERTIA, 0.01);
  world.setGravity({ x: 0, y: -10 });
  world.setJoint(world.ids('joint')[0], { motor: { speed: 0.001, maxTorque: 1000 } });
  world.step(10);
  const { position } = firstJoint(world);
  world.step(600);
  expectNear(firstJoint(world).position - position, 0.01, 1e-4);
});

test('a sprung hinge swings at √(k / I), and keeps its energy', async () => {
  const [world] = await open({
    gravity: SPACE,
    bodies: [arm()],
    joints: [hinge(0, SPACE, { stiffness: INERTIA * (2 * Math.PI) ** 2, position: 0.5 })],
  });
  const energy = world.stats().potentialEnergy;
  expectNear(energy, (INERTIA * Math.PI ** 2) / 2, 1e-9);
  world.step(330);
  expectNear(firstJoint(world).position, -0.5, 0.002);
});

test('a slider keeps to its axis, falls by the part of gravity along it, and stops at its limit', async () => {
  const joints = [{ type: 'slider', a: { body: 0 }, axis: { x: 3, y: -4 }, max: 2 }];
  const [world] = await open({ bodies: [arm({ spin: 3 })], joints });
  world.step(30);
  expectNear(firstJoint(world).position, 1, 0.01);
  world.step(60);
  const { x, y, angle } = firstBody(world);
  for (const [value, expected] of [
    [x, 1.7],
    [y, -1.6],
    [angle, 0],
  ])
    expectNear(value, expected, 1e-3);
});

test('a sprung slider sags by m g / k, and a motor lifts only what it can', async () => {
  const slider = { type: 'slider', a: { body: 0 }, axis: { x: 0, y: 1 } };
  for (const [more, position] of [
    [{ stiffness: 50, damping: 10 }, -0.2],
    [{ min: 0, motor: { speed: 0.5, maxForce: 20 } }, 1.5],
    [{ min: 0, motor: { speed: 0.5, maxForce: 9 } }, 0],
  ]) {
    const [world] = await open({ bodies: [arm()], joints: [{ ...slider, ...more }] });
    world.step(180);
    expectNear(firstJoint(world).position, position, 0.015);
  }
});

test('a weld holds a beam level, and breaks past its force', async () => {
  const joints = [
    { type: 'weld', a: { body: 0 }, breakForce: 25 },
    { type: 'weld', a: { body: 1 }, b: { body: 0 } },
  ];
  const [world] = await open({ bodies: [arm(), arm({ x: 1.5 })], joints });
  world.step(60);
  expectNear(bodiesOf(world)[1].y, 0, 1e-3);
  expectNear(firstJoint(world).torque, 10, 0.05);
  const [[a, tip], [joint]] = [world.ids('body'), world.ids('joint')];
  world.applyForce(tip, { x: 0, y: -10 });
  expect(world.step()).toMatchObject([{ type: 'break', a, b: 0, joint }]);
});

test('a car with balls for wheels drives at the speed of their rims', async () => {
  const balls = [-0.6, 0.6].map((x) => ({ x, y: 0.3, radius: 0.3, friction: 1 }));
  const joints = balls.map((at, a) => ({
    type: 'hinge',
    a,
    b: { body: 0 },
    at: { x: at.x, y: at.y },
    motor: { speed: -10, maxTorque: 1 },
  }));
  const [world] = await open({ walls: [floor({ friction: 1 })], balls, bodies: [crate(0, 0.45, 1.6, 0.3)], joints });
  world.step(180);
  expectNear(firstBody(world).vx, 3, 0.01);
  expectNear(firstBody(world).y, 0.45, 0.002);
});

test.each([
  [{ type: 'rod' }, -1],
  [{ type: 'rope', length: 1.5 }, -1.5],
  [{ type: 'spring', stiffness: 40, damping: 5 }, -1.25],
  [{ type: 'spring', stiffness: 40, damping: 5, length: 0 }, -0.25],
])('a plank hangs from its end by %o', async (joint, height) => {
  const bodies = [arm({ y: -1, linearDamping: 3, angularDamping: 3 })];
  const [world] = await open({ bodies, joints: [{ ...joint, a: { body: 0 }, anchorA: { x: 0, y: -1 }, b: SPACE }] });
  world.step(600);
  expectNear(firstBody(world).y, height - 0.5, 0.005);
  expectNear(firstJoint(world).anchorA.y, height, 0.005);
  expectNear(firstJoint(world).force, 10, 0.05);
});

test('the ends of a hinge pass through each other, unless it says that they collide', async () => {
  for (const collide of [undefined, true]) {
    const bodies = [arm({ spin: 0 }), arm({ x: -0.55 })];
    const [world] = await open({
      bodies,
      joints: [hinge(0, { x: -0.02, y: 0 }, { b: { body: 1 }, collide, motor: { speed: 3, maxTorque: 1 } })],
      gravity: SPACE,
    });
    world.step(120);
    expect(firstJoint(world).position > 4).toBe(!collide);
  }
});

test('a ball on a rod to a body swings with a chain of balls', async () => {
  const balls = [1, 2].map((x) => ({ x, y: 0, radius: 0.1, mass: 1 }));
  const joints = [
    { type: 'rod', a: 0, b: SPACE },
    { type: 'rod', a: 0, b: 1 },
    { type: 'rod', a: 1, b: { body: 0 }, anchorB: { x: 3, y: 0 } },
  ];
  const [world, , ball] = await open({ balls, bodies: [arm({ x: 3.5 })], joints });
  for (let step = 0; step < 300; step++) {
    world.step();
    const [end, { anchorB }] = [world.getBall(ball), world.getJoint(world.ids('joint')[2])];
    expectNear(Math.hypot(end.x - anchorB.x, end.y - anchorB.y), 1, 0.01);
    expect(energyOf(world)).toBeLessThan(1.5);
  }
});

test.each([{ angle: 0.5 }, { x: 2, y: 1 }, { x: 50, y: 50, angle: 3 }])(
  'a hinged body that is moved to %o is drawn back to its hinge, and not set swinging',
  async (changes) => {
    const [world] = await open({ gravity: SPACE, bodies: [arm()], joints: [hinge(0, SPACE)] });
    world.setBody(world.ids('body')[0], changes);
    world.step(90);
    const { x, y, angle, spin } = firstBody(world);
    expect(Math.hypot(x - 0.5 * Math.cos(angle), y - 0.5 * Math.sin(angle))).toBeLessThan(1e-3);
    expect(Math.abs(spin)).toBeLessThan(0.01);
  },
);

test('a chassis that is moved far from its wheels meets them at their centre of mass, at rest', async () => {
  const [world] = await open({
    gravity: SPACE,
    bodies: [crate(0, 0, 2, 0.3, { mass: 2 })],
    balls: [-0.7, 0.7].map((x) => ({ x, y: 0, radius: 0.3, mass: 1 })),
    joints: [-0.7, 0.7].map((x, a) => ({ type: 'hinge', a, b: { body: 0 }, at: { x, y: 0 } })),
  });
  world.setBody(world.ids('body')[0], { x: 20, y: 4 });
  world.step(60);
  expectNear(firstBody(world).x, 10, 0.01);
  expectNear(firstBody(world).y, 2, 0.01);
  expect(world.stats().kineticEnergy).toBeLessThan(1e-6);
});

test('a rope that is too short draws its body in, and does not throw it', async () => {
  const anchorA = { x: 2, y: 0.2 };
  const [world] = await open({
    gravity: SPACE,
    bodies: [crate(3, 0, 2, 0.4)],
    joints: [{ type: 'rope', a: { body: 0 }, b: SPACE, anchorA, length: 0.5 }],
  });
  world.step(30);
  expectNear(Math.hypot(firstJoint(world).anchorA.x, firstJoint(world).anchorA.y), 0.5, 0.01);
  expect(world.stats().kineticEnergy).toBeLessThan(1e-6);
});

test.each([
  { type: 'slider', axis: { x: 0, y: 1 }, stiffness: 200 },
  { type: 'slider', axis: { x: 0, y: 1 }, stiffness: 20_000 },
  { type: 'slider', axis: { x: 0, y: 1 }, stiffness: 3e7 },
  { type: 'slider', axis: { x: 0, y: 1 }, stiffness: 1e12 },
  { type: 'spring', b: SPACE, length: 0, stiffness: 200 },
  { type: 'spring', b: SPACE, length: 0, stiffness: 1e9 },
])('an elastic ball keeps its energy on a board that is held by a $type of stiffness $stiffness', async (joint) => {
  const smooth = { restitution: 1, friction: 0 };
  const [world] = await open({
    bodies: [crate(0, 0, 2, 0.3, { mass: 5, ...smooth })],
    balls: [{ x: 0, y: 2, radius: 0.1, mass: 1, ...smooth }],
    joints: [{ a: { body: 0 }, ...joint }],
  });
  world.step(1200);
  const { kineticEnergy, potentialEnergy } = world.stats();
  expect(Math.abs((kineticEnergy + potentialEnergy) / 20 - 1)).toBeLessThan(0.04);
});
