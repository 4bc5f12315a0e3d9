// Blows, uneven masses and mixed joints make no energy.
import { expect, test } from 'vitest';
import {
  crate,
  dice,
  elastic,
  expectNear,
  firstBody,
  floor,
  hinge,
  lattice,
  open,
  randomShape,
  SPACE,
  segment,
  tank,
  totalsOf,
} from './kit.ts';

const totalOf = (world) => world.stats().kineticEnergy + world.stats().potentialEnergy;

/** The most that the energy rises over its least so far. */
function greatestRise(world, steps) {
  let [least, rise] = [totalOf(world), 0];
  for (let step = 0; step < steps; step++) {
    world.step();
    const energy = totalOf(world);
    [least, rise] = [Math.min(least, energy), Math.max(rise, energy - least)];
  }
  return rise;
}

function randomJoint(between, index, bodies, balls) {
  const ball = index % balls.length;
  const [b, other] = between() < 0.3 ? [ball, balls[ball]] : [{ body: index + 1 }, bodies[index + 1]];
  const [a, { x, y }, share] = [{ body: index }, bodies[index], between()];
  const at = { x: x + share * (other.x - x), y: y + share * (other.y - y) };
  const anchorA = { x: x + between(-0.2, 0.2), y: y + between(-0.2, 0.2) };
  return [
    { type: 'hinge', a, b, at },
    { type: 'hinge', a, b, at, min: -0.5, max: 0.5 },
    { type: 'hinge', a, at: anchorA },
    { type: 'slider', a, b, axis: { x: 1, y: between(-1, 1) }, min: -0.3, max: 0.3 },
    { type: 'weld', a, b },
    { type: 'rod', a, b, anchorA },
    { type: 'rope', a, b, anchorA },
    { type: 'rod', a: ball, b: (ball + 1) % balls.length },
  ][Math.floor(between(0, 8))];
}

test('energy never rises among jointed things whose densities are up to 100 to 1', async () => {
  for (let seed = 1; seed <= 120 * Number(process.env.ROUNDS ?? 1); seed++) {
    const between = dice(seed);
    const speed = [0.5, 1.5, 5, 15][seed % 4];
    const things = lattice(12, 4, 1.5, () => ({
      angle: between(0, 6),
      spin: between(-4, 4),
      density: 10 ** between(-1, 1),
      friction: between(),
      restitution: between() < 0.6 ? 0 : between(0, 0.9),
    })).map((thing) => ({ ...thing, vx: speed * (3 - thing.x), vy: speed * (2.25 - thing.y) }));
    const bodies = things.filter((_, i) => i % 3).map((thing) => ({ ...thing, shapes: [randomShape(between)] }));
    const balls = things.filter((_, i) => i % 3 === 0).map((thing) => ({ ...thing, radius: between(0.05, 0.4) }));
    const joints = [0, 1, 3, 6].filter(() => between() < 0.7).map((i) => randomJoint(between, i, bodies, balls));
    const [world] = await open({
      ...(seed % 3 === 0 && { gravity: SPACE }),
      walls: [tank(6, 6)],
      bodies,
      balls,
      joints,
    });
    const start = totalOf(world);
    expect(greatestRise(world, 100) / start, `seed ${seed}`).toBeLessThan(0.005);
    world.dispose();
  }
});

const stack = (count, y, more) => Array.from({ length: count }, (_, i) => crate(2, y + 0.25 + i / 2, 1, 0.5, more));
const bed = lattice(160, 20, 0.2, (i) => ({ radius: 0.1 - 0.001 * (i % 3) }));

test.each([
  ['a stack of 20 on a floor', [], [], stack(20, 0.3)],
  ['a heavy crate on a stack', [], stack(5, 0), stack(1, 3, { density: 10 })],
  ['a heavy crate on a bed of balls', bed, [], stack(1, 2, { density: 10 })],
  ['a stack on a bed of balls', bed, [], stack(5, 2, { density: 3 })],
])('%s lands hard, and does not spring back', async (_, balls, bodies, dropped) => {
  for (const speed of [10, 30]) {
    const [world] = await open({ walls: [tank(4, 30)], balls, bodies });
    world.step(60);
    const top = dropped.map((body) => world.addBody({ ...body, vy: -speed })).at(-1);
    const rebounds = Array.from({ length: 60 }, () => world.step() && world.getBody(top).vy);
    // That is 1% of the energy.
    expect(Math.max(...rebounds)).toBeLessThan(0.1 * speed);
  }
});

test.each([0.1, 1, 100])('a crate of %f kg swings on a chain of light balls, and keeps its energy', async (mass) => {
  const balls = Array.from({ length: 8 }, (_, i) => ({
    x: 0.24 * (i + 1),
    y: -0.18 * (i + 1),
    radius: 0.05,
    mass: 0.1,
  }));
  for (const type of ['rod', 'rope']) {
    const joints = [...balls.keys(), { body: 0 }].map((a, i) => ({ type, a, b: i ? i - 1 : SPACE }));
    const [world] = await open({ balls, bodies: [crate(2.4, -1.8, 0.4, 0.4, { mass })], joints });
    const start = totalOf(world);
    // The crate can fall by 1.2 m, and the balls by 4.32 m together.
    for (let step = 0; step < 300; step++) expectNear(world.step() && totalOf(world), start, 0.01 * (12 * mass + 4.32));
    const snapshot = world.snapshot();
    const future = () => world.step(20) && world.hash();
    const hash = future();
    const [other] = await open();
    other.restore(snapshot);
    expect(other.step(20) && other.hash()).toBe(hash);
  }
});

test('the rods of a chain bear the weight of the crate that hangs on it', async () => {
  const balls = [1, 2].map((depth) => ({ x: 0, y: -depth, radius: 0.1, mass: 1 }));
  const joints = [0, 1, { body: 0 }].map((a, i) => ({ type: 'rod', a, b: i ? i - 1 : SPACE }));
  const [world] = await open({ balls, bodies: [crate(0, -3, 0.4, 0.4, { mass: 5 })], joints });
  world.step(10);
  for (const [index, id] of world.ids('joint').entries()) expectNear(world.getJoint(id).force, 70 - 10 * index, 0.01);
});

/** A curtain of 20 by 20 balls of 0.1 kg. The first 20 are its lowest row. */
function net() {
  const balls = lattice(400, 20, 0.2, () => ({ radius: 0.04, mass: 0.1 }));
  const joints = balls.flatMap(({ x, y }, a) => [
    { type: 'rod', a, b: a < 380 ? a + 20 : { x, y: y + 0.2 } },
    ...(a % 20 ? [{ type: 'rod', a, b: a - 1 }] : []),
  ]);
  return { balls, joints };
}

test.each([
  [1, 1],
  [10, 1],
  [100, 1],
  [1000, 1],
  [100, 2],
  [100, 12],
  [1000, 20],
])('a beam of %d kg that swings from a net by %d rods gains no energy', async (mass, rods) => {
  const { balls, joints } = net();
  const held = [...balls.keys()].slice(10 - (rods >> 1)).slice(0, rods);
  const middle = (balls[held[0]].x + balls[held.at(-1)].x) / 2;
  const [world] = await open({
    balls,
    bodies: [crate(middle, -0.9, 4, 0.4, { mass, vx: 3 })],
    joints: [...joints, ...held.map((b) => ({ type: 'rod', a: { body: 0 }, b, anchorA: { x: balls[b].x, y: -0.9 } }))],
  });
  const [start, swing] = [totalOf(world), 4.5 * mass];
  for (let step = 0; step < 150; step++) expectNear(world.step() && totalOf(world), start - 0.01 * swing, 0.02 * swing);
});

test('a net bears a heavy crate, and a restored world goes on alike', async () => {
  const { balls, joints } = net();
  const [world] = await open({
    balls,
    bodies: [crate(balls[10].x, -0.9, 0.4, 0.4, { mass: 100 })],
    joints: [...joints, { type: 'rod', a: { body: 0 }, b: 10 }],
  });
  world.step(10);
  // The top rod of that column also bears its 20 balls.
  expectNear(world.getJoint(world.ids('joint')[joints.findIndex(({ a }) => a === 390)]).force, 1020, 1);
  world.setBody(world.ids('body')[0], { vx: 2 });
  world.step(5);
  const [other] = await open();
  other.restore(world.snapshot());
  expect(other.step(20) && other.hash()).toBe(world.step(20) && world.hash());
});

test.each([{ type: 'rod' }, { type: 'spring', stiffness: 500 }])(
  'an elastic ball on a plain $type keeps its energy against a body',
  async (tie) => {
    const at = { x: 0.6, y: 0.3 };
    const [world] = await open({
      balls: [{ x: -1.6, y: 1.2, radius: 0.2, mass: 1, ...elastic }],
      bodies: [crate(at.x, at.y, 0.6, 0.6, { angle: 0.6, mass: 3, ...elastic })],
      joints: [{ ...tie, a: 0, b: { x: 0, y: 2.4 } }, hinge(0, at)],
    });
    const start = totalOf(world);
    world.step(600);
    expect(world.stats().impacts).toBeGreaterThan(4);
    // Of the 8 J that it can swing with.
    expectNear(totalOf(world), start, 0.04);
  },
);

const wheelJoint = (type, a, at) => ({ type, a, b: { body: 0 }, ...(type === 'hinge' && { at }) });

test.each([
  ['hinge', 1],
  ['hinge', 0.5],
  ['weld', 1],
  ['rod', 0.8],
])('a ball on a %s under a heavy body rebounds at %f of its speed', async (type, restitution) => {
  const [world] = await open({
    gravity: SPACE,
    walls: [{ ...floor(), restitution }],
    balls: [{ x: 0, y: 1, radius: 0.3, mass: 1, vy: -4, restitution }],
    bodies: [crate(0, 1.5, 1, 0.2, { mass: 10, vy: -4 })],
    joints: [wheelJoint(type, 0, { x: 0, y: 1 })],
  });
  world.step(30);
  expectNear(firstBody(world).vy, 4 * restitution, 0.01);
});

test.each([0, 1])('a wheel and a free ball bounce as two masses do, if ball %d is the wheel', async (wheel) => {
  const pair = [{ x: 0 }, { x: -2, vx: 6, spin: 5 }].map((at) => ({ y: 0, radius: 0.3, mass: 1, ...elastic, ...at }));
  const [world] = await open({
    gravity: SPACE,
    balls: (wheel ? pair.reverse() : pair).map((ball) => ({ ...ball, friction: 1 })),
    bodies: [crate(0, 0, 0.2, 0.2, { mass: 4 })],
    joints: [wheelJoint('hinge', wheel, SPACE)],
  });
  const before = totalsOf(world);
  world.step(30);
  const [own, free] = [wheel, 1 - wheel].map((index) => world.getBall(world.ids('ball')[index]));
  expectNear(free.vx, -4, 0.01);
  expectNear(own.vx, 2, 0.01);
  // Friction stops the rims from slipping: 1.5 m/s, against the inverse masses 1 + 1/5 and those of turning.
  const rub = 1.5 / (1.2 + 2 / own.inertiaFactor);
  expectNear(own.vy, rub / 5, 0.002);
  expectNear(own.spin, -rub / (0.3 * own.inertiaFactor), 0.01);
  expectNear(totalsOf(world).angular, before.angular, 1e-3);
});

test.each(['hinge', 'weld'])(
  'a cart with elastic balls on %ss keeps its energy among walls and balls',
  async (type) => {
    const wheels = [2.3, 3.7].map((x) => ({ x, y: 3, vx: 2, vy: -5 }));
    const others = [1, 2, 4, 5].map((x) => ({ x, y: 1, vx: 3, vy: x }));
    const [world] = await open({
      gravity: SPACE,
      walls: [tank(6, 6, elastic)],
      balls: [...wheels, ...others].map((ball) => ({ ...ball, radius: 0.3, mass: 1, ...elastic })),
      bodies: [crate(3, 3.3, 1.4, 0.2, { mass: 10, vx: 2, vy: -5, ...elastic })],
      joints: wheels.map(({ x, y }, a) => wheelJoint(type, a, { x, y })),
    });
    const start = totalOf(world);
    for (let step = 0; step < 400; step++) expectNear(world.step() && totalOf(world), start, 0.005 * start);
    expect(world.stats().impacts).toBeGreaterThan(50);
  },
);

test('a wheel keeps its bounce in an island that is large enough for threads', async () => {
  const [world] = await open({
    gravity: SPACE,
    walls: [{ ...floor(), ...elastic }],
    balls: [
      { x: 0, y: 0.5, radius: 0.3, mass: 1, vy: -4, ...elastic },
      ...lattice(1600, 40, 0.02, () => ({ radius: 0.01, mass: 1e-6, vy: -4 })).map((at) => ({ ...at, y: at.y + 1.1 })),
    ],
    bodies: [crate(0, 1, 2, 0.2, { mass: 10, vy: -4 })],
    joints: [wheelJoint('hinge', 0, { x: 0, y: 0.5 })],
  });
  world.step(5);
  expectNear(firstBody(world).vy, 4, 0.02);
});

test.each([30, 36, 40])('a pyramid of %d rows comes to rest, and sleeps', async (rows) => {
  const bodies = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, column) => crate(column + (row - rows) / 2, row + 0.5, 1, 1)),
  ).flat();
  const [world] = await open({ walls: [segment(-50, 0, 50, 0)], bodies });
  world.step(300);
  expect(world.stats().awakeBodies).toBe(0);
  const top = world.getBody(world.ids('body').at(-1));
  expectNear(top.x, -0.5, 0.02);
  expectNear(top.y, rows - 0.5, 0.0025 * rows);
});
