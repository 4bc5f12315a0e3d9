import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { createWorld, limits, parseScene, replay } from '../../src/index.ts';
import { sceneJsonSchema } from '../../src/world/definitions/json-schema.ts';
import { everything } from '../world/kit.ts';
import {
  bodiesOf,
  box,
  CUP,
  crate,
  dice,
  disk,
  distanceTo,
  expectNear,
  firstBody,
  floor,
  hinge,
  lattice,
  open,
  outlineOf,
  polygon,
  randomShape,
  refusal,
  ring,
  SPACE,
  sum,
  tank,
} from './kit.ts';

function workshop() {
  const between = dice(2);
  return {
    walls: [tank(8, 8), disk(0.7, { x: 4, y: 0.5, sensor: true })],
    balls: lattice(40, 20, 0.4, (i) => ({ radius: 0.15, restitution: i % 2 ? 0.6 : 0, events: i % 5 === 0 })),
    bodies: Array.from({ length: 8 }, (_, i) => ({
      x: 1 + 1.7 * (i % 4),
      y: 2 + 1.5 * (i >> 2),
      angle: i,
      tag: i,
      color: i,
      shapes: [randomShape(between)],
    })),
    joints: [
      hinge(0, { x: 1.2, y: 2 }, { min: -2, max: 2, motor: { speed: 1, maxTorque: 3 } }),
      { type: 'slider', a: { body: 2 }, b: { body: 1 }, axis: { x: 1, y: 0 }, stiffness: 5, damping: 0.1, min: -0.5 },
      { type: 'rod', a: 0, b: 1 },
      { type: 'weld', a: 39, b: { body: 3 } },
      { type: 'rope', a: { body: 5 }, b: { x: 3, y: 6 }, anchorA: { x: 2.8, y: 3.6 } },
    ],
    emitters: [{ ball: { x: 4, y: 7, radius: 0.1 }, rate: 3, spread: 0.5 }],
    fields: [{ type: 'drag', rate: 0.1 }],
  };
}

test("a scene's ids ascend through balls, walls, joints, emitters, bodies and fields", async () => {
  const [world] = await open(workshop());
  const ids = ['ball', 'wall', 'joint', 'emitter', 'body', 'field'].flatMap((kind) => world.ids(kind));
  expect(ids).toEqual(ids.map((_, index) => index + 1));
  expect(world.readBalls().count).toBe(40);
  expect([...world.readBodies().id]).toEqual(world.ids('body'));
});

test('mass, centre and inertia are those of the shapes, by counting points', async () => {
  const between = dice(4);
  const [world] = await open();
  const spiral = ring(40, 1).map(({ x, y }, i) => [x * (i % 2 ? 0.6 : 0.3), y * 0.5]);
  const shapes = [
    polygon(spiral),
    polygon(CUP.map(([x, y]) => [x / 4, y / 4]).reverse()),
    { shape: 'polygon', points: ring(50, 0.5) },
  ];
  while (shapes.length < 14) shapes.push(randomShape(between));
  for (const shape of shapes.filter((own) => own.shape !== 'chain')) {
    const body = world.getBody(world.addBody({ x: 0.1, y: -0.1, angle: 1, density: 2, shapes: [shape] }));
    const outline = outlineOf(body);
    const inside = lattice(40_000, 200, 0.008, () => ({}))
      .map(({ x, y }) => ({ x: x - 0.7, y: y - 0.9 }))
      .filter((at) => distanceTo(outline, at) < 0);
    const [x, y] = ['x', 'y'].map((axis) => sum(inside, (at) => at[axis]) / inside.length);
    expectNear(body.mass / (inside.length * 1.28e-4), 1, 0.02, 'the mass');
    expectNear(Math.hypot(body.centre.x - x, body.centre.y - y), 0, 0.003, 'the centre');
    expectNear(
      body.inertia / sum(inside, (at) => 1.28e-4 * ((at.x - x) ** 2 + (at.y - y) ** 2)),
      1,
      0.03,
      'the inertia',
    );
  }
});

test('a polygon with a cut to a hole has that hole', async () => {
  const frame = [
    [0, 0],
    [3, 0],
    [3, 3],
    [0, 3],
    [0, 0],
    [1, 1],
    [1, 2],
    [2, 2],
    [2, 1],
    [1, 1],
  ];
  const [world] = await open({ bodies: [{ x: 0, y: 0, shapes: [polygon(frame)] }] });
  expectNear(firstBody(world).mass, 8, 1e-9);
  expect(world.queryPoint({ x: 1.5, y: 1.5 }, { bodies: true })).toEqual([]);
});

test('queries and casts agree with brute force', async () => {
  const between = dice(9);
  const bodies = Array.from({ length: 16 }, (_, i) => ({
    x: 1.4 * (i % 4),
    y: 1.4 * (i >> 2),
    angle: i,
    shapes: [randomShape(between)],
  }));
  const [world] = await open({ bodies });
  const [ids, outlines] = [world.ids('body'), bodies.map(outlineOf)];
  let hits = 0;
  for (let round = 0; round < 300; round++) {
    const [from, to] = [0, 1].map(() => ({ x: between(-1, 5), y: between(-1, 5) }));
    const radius = round % 2 ? between(0, 0.4) : 0;
    const near = ids.filter((_, index) => distanceTo(outlines[index], from) <= radius);
    expect(world.queryCircle(from, radius, { bodies: true })).toEqual(near);
    expect(world.queryCircle(from, radius)).toEqual([]);
    const corner = { x: from.x + 0.3, y: from.y + 0.2 };
    const boxed = world.queryBox(from, corner, { bodies: true });
    for (const [index, id] of ids.entries()) {
      const distance = distanceTo(outlines[index], { x: from.x + 0.15, y: from.y + 0.1 });
      if (distance < 0.1 || distance > 0.181) expect(boxed.includes(id)).toBe(distance < 0.1);
    }
    const hit = world.castBall(from, to, radius);
    const along = (share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    const others = outlines.filter((_, index) => !near.includes(ids[index]));
    for (let share = 0; share < (hit?.fraction ?? 1); share += 0.01)
      expect(Math.min(...others.map((outline) => distanceTo(outline, along(share))))).toBeGreaterThan(radius - 1e-9);
    if (!hit) continue;
    hits++;
    const outline = outlines[ids.indexOf(hit.id)];
    expectNear(distanceTo(outline, along(hit.fraction)), radius, 1e-9);
    expectNear(distanceTo(outline, hit), 0, 1e-9);
    expect(hit.nx * (to.x - from.x) + hit.ny * (to.y - from.y)).toBeLessThan(0);
  }
  expect(hits).toBeGreaterThan(100);
});

test('a body reports its hit, its touch and the sensors that it passes, at any speed', async () => {
  const zone = {
    ...polygon([
      [-3, 2],
      [3, 2],
      [3, 5],
      [-3, 5],
    ]),
    sensor: true,
  };
  for (const vy of [-4, -900]) {
    const [world] = await open({
      gravity: SPACE,
      walls: [floor(), zone],
      bodies: [crate(0, 6.21, 1, 0.4, { vy, mass: 2, events: true, tag: 7 })],
    });
    const [[a], [ground, sensor]] = [world.ids('body'), world.ids('wall')];
    const events = world.step(100);
    expect(events.filter(({ b }) => b === sensor).map(({ type }) => type)).toEqual(['enter', 'exit']);
    const [hit, begin] = events.filter(({ b }) => b === ground);
    expect([hit, begin]).toMatchObject([
      { type: 'hit', a, tagA: 7, nx: 0, ny: 1 },
      { type: 'begin', a },
    ]);
    expectNear(hit.time, 6.01 / -vy, 1e-4);
    expectNear(hit.speed, -vy, 1e-3);
    expectNear(hit.impulse / (-2 * vy), 1, 0.01);
  }
});

test('a drain takes a body, and its joints go with it', async () => {
  const [world] = await open({
    walls: [floor({ drain: true })],
    bodies: [crate(0, 1, 1, 1)],
    joints: [{ type: 'slider', a: { body: 0 }, axis: { x: 0, y: 1 } }],
  });
  world.step(60);
  expect([world.ids('body'), world.ids('joint')]).toEqual([[], []]);
});

test('an impulse or a force at a point turns a body about its centre of mass', async () => {
  const [world] = await open({ gravity: SPACE, bodies: [{ x: 0, y: 0, mass: 3, shapes: [box(2, 2, { x: 5 })] }] });
  const [id] = world.ids('body');
  world.applyImpulse(id, { x: 0, y: 6 }, { x: 6, y: 0 });
  expectNear(world.getBody(id).vy, 2, 1e-12);
  expectNear(world.getBody(id).spin, 3, 1e-12);
  world.applyForce(id, { x: 0, y: -360 }, { x: 6, y: 0 });
  world.step();
  expectNear(world.getBody(id).vy, 0, 1e-5);
  expectNear(world.getBody(id).spin, 0, 1e-5);
});

test('setBody turns a body about its frame, and new shapes keep the density and the hinge', async () => {
  const [world] = await open({
    gravity: SPACE,
    bodies: [{ x: 1, y: 0, density: 3, shapes: [box(2, 1, { x: 1 })] }],
    joints: [hinge(0, { x: 1, y: 0 })],
  });
  const [id] = world.ids('body');
  world.setBody(id, { angle: Math.PI / 2 });
  world.setBody(id, { shapes: [box(4, 1, { x: 2 })] });
  world.step(20);
  const { x, y, centre, mass } = world.getBody(id);
  for (const [value, expected] of [
    [x, 1],
    [y, 0],
    [centre.x, 1],
    [centre.y, 2],
    [mass, 12],
  ])
    expectNear(value, expected, 1e-6);
});

test('a colour wakes no body, and what getBody and getJoint give is accepted again', async () => {
  const [world] = await open({ walls: [floor()], bodies: [crate(0, 0.5, 1, 1)] });
  world.step(200);
  world.setBody(world.ids('body')[0], { color: '#ff0000', tag: 3 });
  expect(firstBody(world)).toMatchObject({ color: 0xff0000, tag: 3, asleep: true });

  const [busy] = await open(workshop());
  busy.step(40);
  for (const id of busy.ids('body'))
    expectNear(busy.getBody(busy.addBody(busy.getBody(id))).inertia, busy.getBody(id).inertia, 1e-12);
  for (const id of busy.ids('joint')) {
    const [joint, copy] = [busy.getJoint(id), busy.getJoint(busy.addJoint(busy.getJoint(id)))];
    expect(Object.keys(copy).sort()).toEqual(Object.keys(joint).sort());
    if (joint.type !== 'weld') expectNear(copy.position ?? copy.length, joint.position ?? joint.length, 1e-9);
  }
});

test('toScene gives a file that the schema accepts, and that goes on in the same way', async () => {
  const [world] = await open(workshop());
  world.step(10);
  const scene = parseScene(JSON.stringify(world.toScene()));
  expect(new Ajv({ strict: false }).validate(sceneJsonSchema(), scene)).toBe(true);
  const [copy] = await open(scene);
  for (const own of [world, copy]) own.step(5);
  for (const [index, body] of bodiesOf(copy).entries()) {
    const twin = bodiesOf(world)[index];
    expectNear(Math.hypot(body.x - twin.x, body.y - twin.y, body.angle - twin.angle), 0, 0.005);
    expect(body.tag).toBe(index);
  }
});

test('a snapshot, a checkpoint and a recording each give the same future', async () => {
  const [world] = await open(workshop());
  world.startRecording({ hashEvery: 1 });
  world.step(70);
  world.setBody(world.ids('body')[6], { shapes: [polygon(CUP)], y: 5 });
  world.applyForce(world.ids('body')[7], { x: 1, y: 2 }, SPACE);
  expect(await replay(JSON.parse(JSON.stringify(world.stopRecording())))).toMatchObject({
    done: true,
    firstDifference: null,
  });
  const [snapshot, checkpoint, before] = [world.snapshot(), world.checkpoint(), everything(world)];
  const future = [world.step(60), everything(world)];
  const [other] = await open({}, 2);
  other.restore(snapshot);
  world.remove(world.ids('body')[0]);
  world.rewind(checkpoint);
  for (const own of [other, world]) {
    expect(everything(own)).toEqual(before);
    expect([own.step(60), everything(own)]).toEqual(future);
  }
});

test('the hash covers shapes and links', async () => {
  const hashes = new Set();
  for (const [width, max] of [
    [1, 1],
    [2, 1],
    [1, 2],
  ]) {
    const [world] = await open({ bodies: [crate(0, 0, width, 3 - width)], joints: [hinge(0, SPACE, { max })] });
    hashes.add(world.hash());
  }
  expect(hashes.size).toBe(3);
});

test('far bodies do not change the bits of balls, or of each other', async () => {
  const [scene, far] = [workshop(), [crate(50, 50, 1, 1, { vx: 9, spin: 3, restitution: 1 }), crate(53, 50, 1, 1)]];
  const [[alone], [among]] = [await open(scene), await open({ ...scene, bodies: [...scene.bodies, ...far] })];
  for (const world of [alone, among]) world.step(120);
  expect(bodiesOf(among).slice(0, 8)).toEqual(bodiesOf(alone));
  expect(among.readBalls().x).toEqual(alone.readBalls().x);
});

test.each([
  [
    {
      shapes: [
        polygon([
          [0, 0],
          [1, 1],
          [1, 0],
          [0, 1],
        ]),
      ],
    },
    /body\.shapes\[0\]\.points make a polygon that crosses itself/,
  ],
  [
    {
      shapes: [
        box(1, 1),
        polygon([
          [0, 0],
          [1, 1],
          [2, 2],
        ]),
      ],
    },
    /shapes\[1\]\.points make a polygon that has no area/,
  ],
  [
    {
      shapes: [
        polygon([
          [0, 0],
          [1, 1],
          [3, 3],
          [3, -1],
          [1, 1],
          [0, 2],
        ]),
      ],
    },
    /crosses or covers itself/,
  ],
  [{ shapes: [{ shape: 'segment', x1: 1, y1: 1, x2: 1, y2: 1 }] }, /shapes\[0\] has no area/],
  [{ shapes: [disk(1, { hollow: true })] }, /shapes\[0\]\.hollow is true/],
  [{ shapes: [{ shape: 'arc', x: 0, y: 0, radius: 1, from: 0, to: 1 }] }, /shapes\[0\]\.shape must be one of/],
  [{ shapes: [] }, /shapes must be at least 1/],
  [{ shapes: [box(1, 1)], mass: 1, density: 1 }, /both a mass/],
  [{ shapes: [box(1e10, 1)] }, /limits\.maxRadius/],
  [{ shapes: [{ shape: 'chain', points: ring(limits.bodyCorners + 1, 9) }] }, /limits\.bodyCorners/],
])('a bad body is refused by name, and changes nothing: %#', async (def, message) => {
  const [world] = await open({ bodies: [crate(0, 0, 1, 1)] });
  const before = world.hash();
  expect(refusal(() => world.addBody({ x: 0, y: 0, ...def })).message).toMatch(message);
  expect(refusal(() => world.setBody(1, def)).message).toMatch(/^changes/);
  expect(world.hash()).toBe(before);
});

test('a body with as many corners as the limit lands, and rests', async () => {
  const points = ring(limits.bodyCorners, 1).map(({ x, y }, i) =>
    i % 2 ? { x, y: y / 2 } : { x: 0.99 * x, y: 0.495 * y },
  );
  const [world] = await open({ walls: [floor()], bodies: [{ x: 0, y: 0.55, shapes: [{ shape: 'polygon', points }] }] });
  world.step(30);
  expectNear(firstBody(world).y, 0.5, 0.002);
});

test('bad joints, and calls for balls that name a body, are refused', async () => {
  const [world] = await open({ bodies: [crate(0, 0, 1, 1)] });
  for (const [call, message] of [
    [() => world.addJoint({ type: 'hinge', a: 1, at: SPACE, min: 1, max: 0 }), /joint\.min is 1, which is above max/],
    [() => world.addJoint({ type: 'slider', a: 1, axis: SPACE }), /joint\.axis must be a direction/],
    [
      () => world.addJoint({ type: 'slider', a: 1, axis: { x: 1, y: 0 }, motor: { speed: 1, maxTorque: 1 } }),
      /maxForce/,
    ],
    [() => world.addJoint({ type: 'weld', a: 1, b: 9 }), /joint\.b must name a live/],
    [() => world.addJoint({ type: 'rod', a: 1, b: SPACE, anchorB: SPACE }), /joint\.anchorB/],
    [() => world.getBall(1), /the id of a body/],
    [() => world.setBall(1, { radius: 2 }), /the id of a body/],
    [() => world.writeBalls({ id: [1], radius: [2] }), /the id of a body/],
    [() => parseScene(JSON.stringify({ joints: [hinge(2, SPACE)] })), /joints\[0\]\.a\.body is 2/],
  ])
    expect(refusal(call).message).toMatch(message);
});

test.each([
  [{ solver: { method: 'verlet' } }, /"verlet" method cannot simulate a (body|hinge)/],
  [{ solver: 'exact' }, /"exact" solver cannot simulate a (body|joint)/],
  [{ periodic: { x: [0, 99] } }, /periodic world cannot hold a (body|hinge)/],
])('%o refuses bodies and hinges by name', async (settings, message) => {
  const hinged = { balls: [{ x: 0, y: 0, radius: 1 }], joints: [{ type: 'hinge', a: 0, at: SPACE }] };
  for (const things of [{ bodies: [crate(0, 0, 1, 1)] }, hinged])
    await expect(createWorld({ ...settings, ...things }, { threads: 1 })).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringMatching(message),
    });
});

test('an inertia that is given decides how a body turns, and is kept by every copy', async () => {
  const [world] = await open({ gravity: SPACE, bodies: [crate(0, 0, 2, 1, { mass: 3, inertia: 10 })] });
  const [id] = world.ids('body');
  world.applyImpulse(id, { x: 0, y: 5 }, { x: 1, y: 0 });
  world.step();
  expectNear(world.getBody(id).spin, 0.5, 1e-6);
  world.setBody(id, { inertia: 20, spin: 0 });
  world.applyTorque(id, 600);
  world.step();
  expectNear(world.getBody(id).spin, 0.5, 1e-6);
  world.setBody(id, { mass: 6, friction: 0.1 });
  const [[copy], [restored]] = [await open(parseScene(JSON.stringify(world.toScene()))), await open()];
  restored.restore(world.snapshot());
  for (const own of [world, copy, restored]) {
    expectNear(firstBody(own).inertia, 40, 1e-9);
    expectNear(own.readBodies().inertia[0], 40, 1e-9);
  }
  world.setBody(id, { shapes: [box(1, 1)], mass: 6 });
  expectNear(world.getBody(id).inertia, 1, 1e-9);
  expect(world.toScene().bodies[0]).not.toHaveProperty('inertia');
  expect(refusal(() => world.setBody(id, { inertia: 0 })).message).toMatch(/inertia must be from .* but is 0/);
});

test('a centre cannot be set, but may come back with what getBody gave', async () => {
  const [world] = await open({ bodies: [{ x: 1, y: 2, angle: 0.4, shapes: [polygon(CUP)] }] });
  const [id] = world.ids('body');
  const body = world.getBody(id);
  const centre = { x: 0, y: 0 };
  for (const call of [
    () => world.setBody(id, { centre }),
    () => world.setBody(id, { ...body, centre }),
    () => world.addBody(crate(5, 5, 1, 1, { centre })),
  ])
    expect(refusal(call).message).toMatch(/centre is {"x":0,"y":0}, but .* cannot be set/);
  world.step(10);
  world.setBody(id, world.getBody(id));
  world.setBody(id, { ...body, x: 4 });
  expectNear(world.getBody(id).centre.x, body.centre.x + 3, 1e-12);
  expectNear(world.getBody(world.addBody({ ...body, x: 9 })).centre.x, body.centre.x + 8, 1e-12);
});

test('a refusal that is about a body does not call it a ball', async () => {
  const [world] = await open({ bodies: [crate(0, 0, 1, 1)] });
  const [id] = world.ids('body');
  for (const call of [
    () => world.applyImpulse(id, { x: 1e12, y: 0 }),
    () => world.addJoint({ type: 'weld', a: id, b: id }),
  ])
    expect(refusal(call).message).not.toMatch(/ball/);
  expect(refusal(() => world.addBody({ x: 0, y: 0, shapes: [] })).message).toMatch(/at least 1 shape,/);
});

test('each weld of a beam reports the torque on its first end, awake and asleep', async () => {
  const [world] = await open({
    bodies: [0.5, 1.5].map((x) => crate(x, 0, 1, 0.1, { mass: 2 })),
    joints: [
      { type: 'weld', a: { body: 0 } },
      { type: 'weld', a: { body: 0 }, b: { body: 1 } },
    ],
  });
  for (const steps of [10, 300]) {
    world.step(steps);
    const [root, middle] = world.ids('joint').map((id) => world.getJoint(id));
    expectNear(root.torque, 20, 0.05);
    expectNear(middle.torque, -20, 0.05);
  }
  expect(firstBody(world).asleep).toBe(true);
});
