// Bodies that are put across a wall or inside one, and bodies part of the way through a one-way wall.
import { expect, test } from 'vitest';
import { FIGURES, isCut } from './arenas.ts';
import {
  bodiesOf,
  box,
  crate,
  dice,
  disk,
  expectNear,
  firstBody,
  floor,
  open,
  outlineOf,
  pointsOf,
  polygon,
  ring,
  SPACE,
  segment,
} from './kit.ts';

const NAMES = Object.keys(FIGURES);
const shapesOf = (name) => FIGURES[name].slice(1);
const heightsOf = (body) => outlineOf(body).strokes.flatMap(({ from, to, radius }) => [from.y - radius, to.y - radius]);
const lowestOf = (body) => Math.min(...heightsOf(body));

test.each(NAMES)(
  'a %s that is made across a thin wall goes to the side of its centre, and is not thrown',
  async (name) => {
    const between = dice(5);
    for (let round = 0; round < 8; round++) {
      const [world] = await open({ gravity: SPACE, walls: [floor()] });
      const id = world.addBody({ x: 0, y: 0, angle: between(0, 6), shapes: shapesOf(name) });
      const side = round % 2 ? 1 : -1;
      world.setBody(id, { y: side * between(0.01, 0.1) - firstBody(world).centre.y });
      world.step(60);
      const body = firstBody(world);
      expect(Math.min(...outlineOf(body).strokes.map(({ from, radius }) => side * from.y - radius))).toBeGreaterThan(
        -0.002,
      );
      expectNear(Math.hypot(body.vx, body.vy, body.spin), 0, 0.01, `round ${round}: the speed`);
    }
  },
);

const PAIR = { a: { body: 0 }, b: { body: 1 } };

test.each([
  ['a hinge to another', 2, () => ({ type: 'hinge', ...PAIR, at: { x: 0.6, y: 0 } })],
  ['a weld to another', 2, () => ({ type: 'weld', ...PAIR })],
  ['a rod to another', 2, () => ({ type: 'rod', ...PAIR })],
  ['a rope to the world', 1, (side) => ({ type: 'rope', a: { body: 0 }, b: { x: 0, y: 2 * side } })],
])('a body with %s that is made across a thin wall goes to one side with it', async (_, count, jointOn) => {
  const between = dice(3);
  for (const name of ['crate', 'cup', 'frame', 'star', 'hook']) {
    for (const side of [-1, 1]) {
      const bodies = [0, 1.2].slice(0, count).map((x) => ({ x, y: 0, angle: between(0, 6), shapes: shapesOf(name) }));
      const [world] = await open({ gravity: SPACE, walls: [floor()], bodies, joints: [jointOn(side)] });
      const height = bodiesOf(world).reduce((sum, { centre }) => sum + centre.y, 0);
      world.step(60);
      const sides = bodiesOf(world).map(({ centre }) => Math.sign(centre.y));
      expect(new Set(sides).size, name).toBe(1);
      if (count === 1 || Math.abs(height) > 0.01) expect(sides[0], name).toBe(count === 1 ? side : Math.sign(height));
      for (const body of bodiesOf(world)) {
        expect(isCut(body, floor(), 0.003), name).toBe(false);
        expect(Math.hypot(body.vx, body.vy), name).toBeLessThan(0.5);
      }
      world.dispose();
    }
  }
});

test.each([
  { type: 'hinge', at: { x: 0, y: 0.3 } },
  { type: 'hinge', at: { x: 1.5, y: 0.5 } },
  { type: 'rod', b: { x: 1, y: 2 } },
])('a plank that is made through a floor swings clear on its $type, and is not thrown', async (joint) => {
  for (const angle of [0.3, 0.8, 1.3, 2, 2.7]) {
    const [world] = await open({
      gravity: SPACE,
      walls: [floor()],
      bodies: [crate(0, 0.3, 3, 0.05, { angle })],
      joints: [{ ...joint, a: { body: 0 } }],
    });
    world.step(60);
    const body = firstBody(world);
    const anchor = joint.at ?? joint.b;
    expect(isCut(body, floor(), 0.003), `at ${angle} radians`).toBe(false);
    expectNear(Math.hypot(body.x - anchor.x, body.y - anchor.y), Math.hypot(anchor.x, 0.3 - anchor.y), 0.001);
    expectNear(Math.hypot(body.vx, body.vy, body.spin), 0, 0.01);
  }
});

test('a door that is hinged on a wall, and a bar that is welded across one, stay as they are', async () => {
  const [world] = await open({
    gravity: SPACE,
    walls: [floor()],
    bodies: [crate(0, 0.3, 0.1, 1), crate(3, 0.3, 0.1, 1)],
    joints: [
      { type: 'hinge', a: { body: 0 }, at: SPACE },
      { type: 'weld', a: { body: 1 } },
    ],
  });
  world.step(60);
  for (const body of bodiesOf(world)) expectNear(body.y, 0.3, 0.01);
});

const HILL = polygon([
  [-20, -9],
  [20, -9],
  [20, 0],
  [-20, 0],
]);

test.each(NAMES)('a %s that is made or put inside a filled polygon comes to rest on its nearest edge', async (name) => {
  const [world] = await open({
    walls: [HILL],
    bodies: [{ x: 0, y: -3, angle: 1, angularDamping: 3, shapes: shapesOf(name) }],
  });
  for (let round = 0; round < 2; round++) {
    world.step(240);
    expectNear(lowestOf(firstBody(world)), 0, 0.005);
    world.setBody(world.ids('body')[0], { y: -2 });
  }
});

test('a polygon that is made over a body moves it out, but not a hoop that lies around it', async () => {
  const hoop = { x: 9, y: 0, shapes: [{ shape: 'chain', points: ring(12, 2), closed: true }] };
  const [world] = await open({ gravity: SPACE, bodies: [crate(0, 0.5, 0.2, 0.2), hoop] });
  for (const x of [0, 9])
    world.addWall(
      polygon([
        [x - 1, -1],
        [x + 1, -1],
        [x + 1, 1],
        [x - 1, 1],
      ]),
    );
  world.step(30);
  const { x, y } = world.readBodies();
  expectNear(y[0], 1.1, 0.01);
  expect([x[1], y[1]]).toEqual([expect.closeTo(9, 9), expect.closeTo(0, 9)]);
});

test.each([
  [box(8, 8, { hollow: true }), { width: 3, height: 3 }],
  [disk(4, { hollow: true }), { radius: 1.5 }],
])('a hollow $shape that shrinks keeps its bodies', async (wall, changes) => {
  for (const name of NAMES) {
    const [world] = await open({ walls: [wall], bodies: [{ x: 2.2, y: -2.2, angle: 1, shapes: shapesOf(name) }] });
    world.setWall(world.ids('wall')[0], changes);
    world.step(60);
    const reaches = outlineOf(firstBody(world)).strokes.map(({ from: { x, y } }) =>
      wall.radius ? Math.hypot(x, y) : Math.max(Math.abs(x), Math.abs(y)),
    );
    expect(Math.max(...reaches), name).toBeLessThan(1.51);
  }
});

const ONE_WAY = {
  'an arch': { shape: 'arc', x: 0, y: -1, radius: 3, from: 0.6, to: 2.54 },
  'a bowl': { shape: 'arc', x: 0, y: 5, radius: 3, from: 3.74, to: 5.68 },
  'a roof': {
    shape: 'chain',
    points: pointsOf([
      [-3, 1.2],
      [0, 2],
      [3, 1.2],
    ]),
  },
  'a gutter': {
    shape: 'chain',
    points: pointsOf([
      [-3, 2.8],
      [0, 2],
      [3, 2.8],
    ]),
  },
  'short pieces': { shape: 'chain', points: Array.from({ length: 41 }, (_, at) => ({ x: 0.15 * at - 3, y: 2 })) },
  'a platform': segment(-3, 2, 3, 2),
};

test.each(Object.keys(ONE_WAY))(
  'a body never hangs in %s that is one-way, and is held once it has passed',
  async (kind) => {
    const between = dice(9);
    for (const name of NAMES) {
      for (const top of [between(1.6, 1.9), between(1.9, 2.2), between(2.2, 2.5), 3.2]) {
        const start = { x: between(-0.3, 0.3), y: 0.6, angle: between(0, 6), vy: Math.sqrt(20 * (top - 0.6)) };
        const [world] = await open({
          walls: [floor(), { ...ONE_WAY[kind], friction: 4, oneWay: { x: 0, y: 1 } }],
          bodies: [{ ...start, angularDamping: 20, shapes: shapesOf(name) }],
        });
        world.step(top > 3 ? 80 : 110);
        const body = firstBody(world);
        expect(isCut(body, ONE_WAY[kind], 0.01), `a ${name} that rises to ${top}`).toBe(false);
        if (top > 3) expect(body.centre.y, `a ${name}`).toBeGreaterThan(1.6);
        world.dispose();
      }
    }
  },
);

test.each(NAMES)('a piston that is driven through a floor leaves a %s above it', async (name) => {
  for (const vy of [-2, -7, -40]) {
    const [world] = await open({
      walls: [floor(), segment(-9, 1, 9, 1, { vy })],
      bodies: [{ x: 0, y: 0.55, angle: 0.3, shapes: shapesOf(name) }],
    });
    world.step(120);
    expect(lowestOf(firstBody(world)), `at ${vy} m/s`).toBeGreaterThan(-0.005);
  }
});

test('a foil under a crate of 2,500 times its mass stays on a thick floor, and sleeps', async () => {
  const [world] = await open({
    walls: [box(18, 2, { y: -1 })],
    bodies: [crate(0, 0.001, 2, 0.002), crate(0.2, 1.5, 1, 1, { density: 10 })],
  });
  world.step(400);
  expectNear(firstBody(world).y, 0.001, 0.0004);
  expect(firstBody(world).asleep).toBe(true);
});
