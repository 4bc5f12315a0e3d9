import { expect, test } from 'vitest';
import {
  bodiesOf,
  box,
  CUP,
  crate,
  dice,
  disk,
  elastic,
  energyOf,
  expectNear,
  firstBody,
  floor,
  hinge,
  lattice,
  open,
  pointsOf,
  polygon,
  ring,
  SPACE,
  segment,
  sum,
  tank,
} from './kit.ts';

test('a crate rests on two points that share its weight, and sleeps', async () => {
  const [world] = await open({ walls: [floor()], bodies: [crate(0, 0.3, 2, 0.5)] });
  world.step(150);
  const contacts = world.readContacts();
  expect([...contacts.x].sort().map((x) => Math.round(100 * x))).toEqual([-100, 100]);
  for (const force of contacts.normalForce) expectNear(force, 5, 0.01);
  expectNear(firstBody(world).y, 0.25, 1e-3);
  expectNear(world.getWall(world.ids('wall')[0]).force.y, -10, 0.01);
  expect(world.stats()).toMatchObject({ balls: 0, awakeBalls: 0, bodies: 1, awakeBodies: 0, sleepingIslands: 1 });
});

test.each([0.25, 0.5])('on a slope of %f a box slides by g (sin − μ cos), or holds', async (angle) => {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const [world] = await open({
    walls: [segment(-50 * cos, -50 * sin, cos, sin)],
    bodies: [crate(-0.1 * sin, 0.1 * cos, 1, 0.2, { angle })],
  });
  world.step(120);
  expectNear(Math.hypot(firstBody(world).vx, firstBody(world).vy), Math.max(0, 20 * (sin - 0.3 * cos)), 0.02);
});

test('a sliding disk ends up rolling at two thirds of its speed', async () => {
  const [world] = await open({ walls: [floor()], bodies: [{ x: 0, y: 0.5, vx: 3, shapes: [disk(0.5)] }] });
  world.step(120);
  expectNear(firstBody(world).vx, 2, 0.01);
  expectNear(firstBody(world).spin, -4, 0.02);
});

test('a box that lands flat rebounds flat, at its restitution', async () => {
  const [world] = await open({
    gravity: SPACE,
    walls: [floor()],
    bodies: [crate(0, 0.71, 1, 0.4, { vy: -3, restitution: 0.5 })],
  });
  world.step(30);
  expectNear(firstBody(world).vy, 1.5, 1e-3);
  expectNear(firstBody(world).spin, 0, 1e-3);
});

test.each([
  ['a box', [box(1, 0.5)], 0.25],
  ['a disk', [disk(0.25)], 0.25],
])('%s slides over the seams of a floor without tripping', async (_, shapes, y) => {
  const points = Array.from({ length: 60 }, (_, i) => ({ x: 0.7 * i - 2, y: 0 }));
  for (const vx of [0.3, 8]) {
    const [world] = await open({ walls: [{ shape: 'chain', points, friction: 0 }], bodies: [{ x: 0, y, vx, shapes }] });
    for (let step = 0; step < 240; step++) {
      world.step();
      expectNear(firstBody(world).y, y, 0.002, 'the height');
    }
    expectNear(firstBody(world).vx, vx, 0.01 * vx, 'the speed');
  }
});

test('a concave body holds balls, and bears their weight', async () => {
  const balls = lattice(24, 8, 0.24, (i) => ({
    radius: 0.1 + 0.001 * (i % 3),
    mass: 0.1,
    rollingResistance: 0.05,
  })).map((ball) => ({ ...ball, x: ball.x - 0.96, y: ball.y + 1 }));
  const [world] = await open({ walls: [floor()], balls, bodies: [{ x: 0, y: 0, mass: 1, shapes: [polygon(CUP)] }] });
  world.step(400);
  const { x, y } = world.readBalls();
  expect(Math.max(...x.map(Math.abs))).toBeLessThan(0.92);
  expectNear(Math.min(...y), 0.6, 0.005);
  expectNear(world.getWall(world.ids('wall')[0]).force.y, -34, 0.2);
});

test('balls that are made inside a body leave it, and are not thrown', async () => {
  const balls = pointsOf([
    [0.2, 0.2],
    [-1.2, 0.3],
    [1.2, 1.5],
    [1.1, 0.4],
  ]).map((at) => ({ ...at, radius: 0.1 }));
  const [world] = await open({ gravity: SPACE, balls, bodies: [{ x: 0, y: 0, shapes: [polygon(CUP)] }] });
  // Two lie on cuts between convex parts.
  world.step(120);
  for (const id of world.ids('ball')) {
    const ball = world.getBall(id);
    expect(world.queryCircle(ball, 0.09, { bodies: true })).toEqual([id]);
    expect(Math.hypot(ball.vx, ball.vy)).toBeLessThan(0.05);
  }
});

test.each([0, 1])('at a restitution of %d, no ball passes through a thin plank at any speed', async (restitution) => {
  const between = dice(7);
  for (const vx of [5, 50, 500, 5000, 1e5]) {
    for (let round = 0; round < 4; round++) {
      const balls = [{ x: between(-3, -1), y: between(-0.5, 0.5), vx, radius: 0.02, mass: 1, restitution }];
      const [world, ball] = await open({
        gravity: SPACE,
        balls,
        bodies: [crate(0, 0, 0.01, 2, { mass: 1e5, angle: between(-0.3, 0.3) })],
      });
      world.step(Math.ceil(240 / vx));
      expect(Math.abs(world.getBall(ball).x - balls[0].x)).toBeGreaterThan(0);
      expect(world.getBall(ball).vx, `from ${vx} m/s`).toBeLessThan(0.2 * vx);
    }
  }
});

test('a fast ball that passes a body by is not disturbed', async () => {
  const [world, ball] = await open({
    gravity: SPACE,
    balls: [{ x: -5, y: 0.76, vx: 400, radius: 0.05 }],
    bodies: [crate(0, 0, 1, 1, { angle: Math.PI / 4 })],
  });
  world.step(3);
  expect([world.getBall(ball).vx, world.getBall(ball).vy, firstBody(world).vx]).toEqual([400, 0, 0]);
});

test.each([
  ['a tank', tank(6, 6), (at) => Math.max(Math.abs(at.x - 3), Math.abs(at.y - 3))],
  ['a drum', disk(3, { x: 3, y: 3, hollow: true }), (at) => Math.hypot(at.x - 3, at.y - 3)],
])('no body leaves %s at any speed or spin', async (_, wall, distanceOf) => {
  const between = dice(3);
  const stick = { shape: 'segment', x1: -0.5, y1: 0, x2: 0.5, y2: 0 };
  for (const speed of [30, 300, 3000, 3e4]) {
    for (const shape of [
      box(0.6, 0.02),
      box(0.5, 0.5),
      stick,
      disk(0.05),
      polygon(CUP.map((at) => at.map((part) => part / 4))),
    ]) {
      const motion = { vx: between(-speed, speed), vy: between(-speed, speed), spin: between(-speed, speed) };
      const [world] = await open({
        walls: [wall],
        bodies: [{ x: 3, y: 3, ...motion, restitution: between() < 0.5 ? 0 : 0.9, shapes: [shape] }],
      });
      for (let step = 0; step < 40; step++) {
        world.step();
        expect(distanceOf(firstBody(world).centre), `a ${shape.shape} at ${speed}, in step ${step}`).toBeLessThan(3);
      }
    }
  }
});

test('a crate of 1,000 times their mass does not crush the balls under it', async () => {
  const balls = lattice(5, 5, 0.3, () => ({ y: 0.1, radius: 0.1, mass: 1 }));
  const [world] = await open({ walls: [tank(1.5, 4)], balls, bodies: [crate(0.75, 0.8, 1.4, 0.5, { mass: 1000 })] });
  world.step(300);
  expectNear(firstBody(world).y, 0.45, 0.01);
});

test('a free piston settles where the pressures of two gases are equal, and the energy is kept', async () => {
  const between = dice(5);
  const gas = (count, x) =>
    lattice(count, 20, 0.24, () => ({ radius: 0.02, mass: 1, vx: between(-4, 4), vy: between(-4, 4), ...elastic })).map(
      (ball) => ({ ...ball, x: ball.x + x }),
    );
  const [world] = await open({
    gravity: SPACE,
    walls: [tank(10.2, 5, elastic)],
    balls: [...gas(300, 0), ...gas(100, 5.3)],
    bodies: [crate(5.1, 2.5, 0.2, 4.99, { mass: 30, ...elastic })],
    joints: [{ type: 'slider', a: { body: 0 }, axis: { x: 1, y: 0 } }],
  });
  const start = energyOf(world, 0);
  world.step(600);
  const places = Array.from({ length: 60 }, () => world.step(10) && firstBody(world).x);
  const { x } = world.readBalls();
  expect(x.filter((own) => own < firstBody(world).x).length).toBe(300);
  expectNear(energyOf(world, 0) / start, 1, 1e-3, 'the share of the energy');
  // From 6.3, if neither side exchanges heat, to 7.5 once both are as warm.
  expectNear(sum(places, (place) => place) / 60 - 0.1, 6.9, 0.7, 'the mean place');
});

test('a ball that falls on a sleeping stack wakes it, and a far one does not', async () => {
  const [world] = await open({ walls: [floor()], bodies: [crate(0, 0.25, 4, 0.5), crate(1.5, 0.75, 0.5, 0.5)] });
  world.step(200);
  world.addBall({ x: 0, y: 2, radius: 0.1 });
  world.step(10);
  expect(world.stats().awakeBodies).toBe(0);
  world.step(40);
  expect(world.stats().awakeBodies).toBe(2);
  expectNear(world.readBalls().y[0], 0.6, 0.005);
});

test('a driven drum of 3,000 balls is shared between threads, and lets none out', async () => {
  const balls = lattice(6400, 80, 0.1, (i) => ({ radius: 0.046 + 0.001 * (i % 4) }))
    .map((ball) => ({ ...ball, x: ball.x - 4, y: ball.y - 4 }))
    .filter(({ x, y }) => Math.hypot(x, y) < 3.8)
    .slice(0, 3000);
  const bodies = [
    { x: 0, y: 0, mass: 20, shapes: [{ shape: 'chain', points: ring(32, 4), closed: true, thickness: 0.1 }] },
  ];
  const [world] = await open({ balls, bodies, joints: [hinge(0, SPACE, { motor: { speed: 1, maxTorque: 1e6 } })] }, 2);
  world.step(120);
  expect(Math.max(...world.profile().map((task) => task.partitions))).toBeGreaterThan(1);
  expectNear(firstBody(world).angle, 2, 0.01);
  const { x, y } = world.readBalls();
  expect(Math.max(...x.map((own, i) => Math.hypot(own, y[i])))).toBeLessThan(3.91);
  expect(world.stats().meanOverlap).toBeLessThan(0.03);
});

test('a pyramid of twelve rows stands, and sleeps', async () => {
  const bodies = Array.from({ length: 12 }, (_, row) =>
    Array.from({ length: 12 - row }, (_, i) => crate(i + row / 2, row + 0.5, 1, 1, { friction: 0.6 })),
  ).flat();
  const [world] = await open({ walls: [floor({ friction: 0.6 })], bodies });
  world.step(300);
  for (const [index, body] of bodiesOf(world).entries()) {
    expectNear(Math.hypot(body.x - bodies[index].x, body.y - bodies[index].y), 0, 0.02);
    expect(body.asleep).toBe(true);
  }
});

test('a conveyor, a moving floor and a shaken one carry a box', async () => {
  for (const motion of [{ surfaceSpeed: 2 }, { vx: 2 }]) {
    const [world] = await open({ walls: [floor(motion)], bodies: [crate(0, 0.25, 1, 0.5)] });
    world.step(30);
    expectNear(firstBody(world).vx, 1.5, 0.02, 'the speed while it slips');
    world.step(60);
    expectNear(firstBody(world).vx, 2, 1e-3);
  }
  const [world] = await open({
    walls: [floor({ oscillate: { y: 0.1, frequency: 1, phase: -Math.PI / 2 } })],
    bodies: [crate(0, 0.15, 1, 0.5)],
  });
  world.step(90);
  expectNear(firstBody(world).y, 0.35, 0.002);
});

test('a one-way floor lets a body up at any speed, and then holds it', async () => {
  for (const vy of [6, 300]) {
    const [world] = await open({
      walls: [floor({ oneWay: { x: 0, y: 1 } }), segment(-9, 3, 9, 3)],
      bodies: [crate(0, -1, 1, 0.4, { vy })],
    });
    world.step(240);
    expectNear(firstBody(world).y, 0.2, 0.005);
  }
});

test('a bumper kicks a body', async () => {
  const [world] = await open({
    gravity: SPACE,
    walls: [disk(0.5, { restitution: 1.5, kick: 2 })],
    bodies: [crate(1.23, 0, 0.4, 0.4, { vx: -2 })],
  });
  world.step(30);
  expectNear(firstBody(world).vx, 5, 1e-3);
});

test('a body rests in an arc, across its ends, on its back, and on a polygon', async () => {
  const bowl = { shape: 'arc', x: 0, y: 0, radius: 1, from: Math.PI, to: 2 * Math.PI };
  for (const [wall, width, height] of [
    [bowl, 1.2, -0.8],
    [bowl, 3, 0],
    [{ ...bowl, from: 0, to: Math.PI, thickness: 0.2 }, 1.2, 1.1],
    [polygon(CUP), 1.2, 0.5],
  ]) {
    const [world] = await open({ walls: [wall], bodies: [crate(0, 1.5, width, 0.2)] });
    world.step(120);
    expectNear(firstBody(world).y, height + 0.1, 0.003);
  }
});

test('fields act on a body, and attraction does not', async () => {
  const [world] = await open({ fields: [{ type: 'drag', rate: 2, vx: 3 }], bodies: [crate(0, 0, 1, 0.2)] });
  world.step(400);
  expectNear(firstBody(world).vx, 3, 0.01);
  expectNear(firstBody(world).vy, -5, 0.01);
  const [sticky, ball] = await open({
    gravity: SPACE,
    pairs: [{ categories: [1, 1], attraction: 1, range: 1 }],
    balls: [{ x: 0, y: 0.25, radius: 0.1 }],
    bodies: [crate(0, 0, 1, 0.2)],
  });
  sticky.step(10);
  expect(sticky.getBall(ball).vy).toBe(0);
});

test.each([1e-3, 1e3])('a scene that is %f times the size, far from the origin, does the same', async (scale) => {
  const run = async (size, x) => {
    const bodies = [crate(x, size, size, 0.3 * size, { angle: 0.4 })];
    const [world] = await open({
      gravity: { x: 0, y: -10 * size },
      walls: [segment(x - 9 * size, 0, x + 9 * size, 0)],
      bodies,
    });
    world.step(150);
    return [(firstBody(world).x - x) / size, firstBody(world).y / size, firstBody(world).angle];
  };
  const [plain, scaled] = [await run(1, 0), await run(scale, 1e6 * scale)];
  for (const [index, value] of plain.entries()) expectNear(scaled[index], value, 0.002);
});

// Each is 1 high, and stands on its origin.
const TALL = {
  'a T': [
    polygon([
      [-0.1, 0],
      [0.1, 0],
      [0.1, 0.8],
      [0.5, 0.8],
      [0.5, 1],
      [-0.5, 1],
      [-0.5, 0.8],
      [-0.1, 0.8],
    ]),
  ],
  'two boxes': [box(0.5, 0.5, { y: 0.25 }), box(0.5, 0.5, { y: 0.75 })],
};

test.each(Object.keys(TALL))('a one-way platform holds %s only once all of it has passed', async (name) => {
  for (const rise of [0.8, 1.2, 1.7]) {
    const [world] = await open({
      walls: [floor(), segment(-2, 1.5, 2, 1.5, { oneWay: { x: 0, y: 1 } })],
      bodies: [{ x: 0, y: 0, vy: Math.sqrt(20 * rise), shapes: TALL[name] }],
    });
    world.step(150);
    expectNear(firstBody(world).y, rise > 1.5 ? 1.5 : 0, 0.005);
  }
});

test('a narrow one-way platform holds a cup that is dropped over it upside down', async () => {
  const [world] = await open({
    walls: [segment(-0.8, 0, 0.8, 0, { oneWay: { x: 0, y: 1 } })],
    bodies: [{ x: 0, y: 3, angle: Math.PI, shapes: [polygon(CUP)] }],
  });
  world.step(120);
  expectNear(firstBody(world).y, 0.5, 0.005);
});
