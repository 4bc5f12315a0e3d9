import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { createWorld, KorokoroError, limits, parseRecording, parseScene } from '../../src/index.ts';
import { checkBall } from '../../src/world/check-balls.ts';
import { pack, unpack } from '../../src/world/container.ts';
import { ballSchema } from '../../src/world/schema.ts';
import { everything, funfair, open, refusal } from './kit.ts';
import { editMaker } from './random-edits.ts';

const ball = { x: 0, y: 0, radius: 1 };

test.each([
  [{ balls: [ball, { ...ball, radius: -1 }] }, /^balls\[1\]\.radius must be .* but is -1\.$/],
  [{ balls: [{ x: 0, y: 0 }] }, /^balls\[0\]\.radius is missing/],
  [{ balls: [{ x: 0, y: 0, raduis: 1 }] }, /"raduis".*Did you mean "radius"/],
  [{ balls: [{ ...ball, restitusion: 1 }] }, /^balls\[0\]\.restitusion .*Did you mean "restitution"/],
  [{ balls: [{ ...ball, vy: Number.NaN }] }, /^balls\[0\]\.vy .*NaN/],
  [{ balls: [{ ...ball, x: '1.5' }] }, /^balls\[0\]\.x .*"1\.5".*quotes/],
  [{ balls: [{ ...ball, mass: 1, density: 2 }] }, /^balls\[0\] has both a mass/],
  [{ balls: [{ ...ball, radius: 1e9, density: 1e9 }] }, /^balls\[0\]\.radius .*mass/],
  [{ balls: [null] }, /^balls\[0\] must be an object, but is null/],
  [{ balls: 3 }, /^balls must be an array, but is 3/],
  [{ timestep: 0.1 }, /Did you mean "timeStep"/],
  [{ substeps: 2.5 }, /^substeps must be a whole number/],
  [{ solver: 'exactt' }, /^solver .*Did you mean "exact"/],
  [{ gravity: [0, -1] }, /^gravity must be an object/],
  [{ walls: [{ shape: 'cirlce', ...ball }] }, /^walls\[0\]\.shape .*Did you mean "circle"/],
  [{ walls: [{ shape: 'chain', points: [{ x: 0, y: 0 }] }] }, /^walls\[0\]\.points must be at least 2/],
  [{ walls: [{ shape: 'chain', points: [{ x: 0, y: 0 }, { x: 0 }] }] }, /^walls\[0\]\.points\[1\]\.y is missing/],
  [{ balls: [ball], joints: [{ type: 'rod', a: 0, b: 1 }] }, /^joints\[0\]\.b is 1, .*index/],
  [{ balls: [ball], joints: [{ type: 'rod', a: 0, b: 0 }] }, /^joints\[0\]\.b .*itself/],
  [{ balls: [ball], joints: [{ type: 'spring', a: 0, b: { x: 0, y: 0 } }] }, /^joints\[0\]\.stiffness is missing/],
  [{ emitters: [{ ball: { ...ball, mass: 1, density: 1 }, rate: 1 }] }, /^emitters\[0\]\.ball has both/],
  [{ pairs: [{ categories: [1] }] }, /^pairs\[0\]\.categories/],
])('the scene %j is refused with its path and cause', async (scene, message) => {
  await expect(createWorld(scene)).rejects.toMatchObject({
    name: 'KorokoroError',
    code: 'invalid-input',
    message: expect.stringMatching(message),
  });
});

test('options are checked', async () => {
  await expect(createWorld({}, { threads: limits.threads + 1 })).rejects.toThrow(/options\.threads/);
  await expect(createWorld({}, { thread: 1 })).rejects.toThrow(/Did you mean "threads"/);
});

test('past a limit comes a refusal, and the world is still usable', async () => {
  const [world] = await open();
  const emitter = { type: 'addEmitter', emitter: { ball, rate: 0 } };
  expect(refusal(() => world.apply(Array(limits.emitters + 1).fill(emitter))).code).toBe('limit');
  expect(refusal(() => world.addBalls(Array(limits.balls + 1).fill(ball))).code).toBe('limit');
  expect(world.addBall(ball)).toBe(1);
});

const odd = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    Number.NaN,
    Number.POSITIVE_INFINITY,
    -1,
    -0,
    0,
    1,
    2,
    0.5,
    2 ** 32,
    1e300,
    '',
    '1',
    true,
    [],
    {},
    1n,
    Symbol('odd'),
    () => 1,
  ),
  fc.anything({ maxDepth: 1, withNullPrototype: true, withTypedArray: true, withSparseArray: true }),
);

/** A copy of `value` with one part, chosen by `route`, replaced. */
function spoil(value, [turn, ...route], replacement) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (turn === undefined || keys.length === 0) return replacement;
  const key = keys[turn % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: spoil(value[key], route, replacement),
  });
}
const route = fc.array(fc.noBias(fc.nat(1000)), { minLength: 1, maxLength: 6 });

/** The call is refused and changes nothing, or it leaves a world that steps and saves. */
function expectRefusedOrSound(world, call) {
  const [bytes, hash] = [world.snapshot(), world.hash()];
  try {
    call();
  } catch (error) {
    if (!(error instanceof KorokoroError)) throw error;
    expect(world.hash()).toBe(hash);
    return;
  }
  world.step(2);
  const { x, y, vx, vy, spin } = world.readBalls();
  expect([...x, ...y, ...vx, ...vy, ...spin].every(Number.isFinite)).toBe(true);
  world.restore(world.snapshot());
  world.restore(bytes);
}

test('the quick check of a ball agrees with the schema', () => {
  const keys = fc.constantFrom(...Object.keys(ballSchema.entries), 'other');
  fc.assert(
    fc.property(keys, odd, (key, value) => {
      const def = { ...ball, [key]: value };
      const { success, output } = v.safeParse(ballSchema, def);
      if (success) expect(checkBall(def, 'ball')).toEqual(output);
      else refusal(() => checkBall(def, 'ball'));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('any call with any arguments is refused or leaves a sound world', async () => {
  const [world] = await open(funfair());
  // A valid count of steps may be huge.
  const calls = Object.keys(world).filter((name) => name !== 'dispose' && name !== 'step');
  fc.assert(
    fc.property(fc.constantFrom(...calls), fc.array(odd, { maxLength: 4 }), (name, args) =>
      expectRefusedOrSound(world, () => world[name](...args)),
    ),
    { seed: 2, numRuns: 1500 },
  );
  for (const count of [-1, 0.5, Number.NaN, '1', null, {}]) refusal(() => world.step(count));
});

test('a command with one part spoilt is refused or leaves a sound world', async () => {
  const [world] = await open(funfair());
  const makeEdit = editMaker(3);
  fc.assert(
    fc.property(route, odd, (route, value) =>
      expectRefusedOrSound(world, () => world.apply([spoil(makeEdit(world), route, value)])),
    ),
    { seed: 3, numRuns: 1500, endOnFailure: true },
  );
});

test('a scene with one part spoilt is refused or makes a sound world', async () => {
  const attempt = async (route, value) => {
    const world = await createWorld(spoil(funfair(), route, value), { threads: 1 }).catch((error) => error);
    if (world instanceof Error) return void expect(world).toBeInstanceOf(KorokoroError);
    expectRefusedOrSound(world, () => {});
    world.dispose();
  };
  await fc.assert(fc.asyncProperty(route, odd, attempt), { seed: 4, numRuns: 400 });
});

async function midRun() {
  const [world] = await open(funfair());
  world.startRecording();
  world.step(70);
  world.applyForce(5, { x: 1, y: 0 });
  world.apply([{ type: 'remove', id: 7 }], { step: 72 });
  return world;
}

test('a cut, damaged, foreign or newer snapshot is refused as such, and the world stays as it was', async () => {
  const world = await midRun();
  const bytes = world.snapshot();
  world.step();
  const before = everything(world);
  const codeOf = (input) => refusal(() => world.restore(input)).code;
  const flipped = (index, bit) => bytes.map((byte, at) => (at === index ? byte ^ bit : byte));
  for (const length of [0, 5, 20, 40, bytes.length - 8, bytes.length - 1])
    expect(codeOf(bytes.slice(0, length))).toBe('truncated-file');
  for (let index = 16; index < bytes.length; index += 97)
    expect(codeOf(flipped(index, 1 << (index % 8)))).toBe('damaged-file');
  expect(codeOf(new Uint8Array([...bytes, 10]))).toBe('damaged-file');
  expect(codeOf(new TextEncoder().encode('{"balls": []}'))).toBe('foreign-file');
  expect(codeOf(flipped(8, 2))).toBe('newer-file');
  expect(codeOf('KOROKORO')).toBe('invalid-input');
  expect(everything(world)).toEqual(before);
});

test('a snapshot whose checksum holds but whose contents are spoilt is refused or makes a sound world', async () => {
  const world = await midRun();
  const bytes = world.snapshot();
  const inState = (route, value) => {
    const { state, tables } = unpack(bytes);
    expectRefusedOrSound(world, () => world.restore(pack({ state: spoil(state, route, value), tables })));
  };
  const inTable = (which, where, value) => {
    const { state, tables } = unpack(bytes);
    const [values] = tables[which % tables.length].chunks;
    values[where % values.length] = value;
    expectRefusedOrSound(world, () => world.restore(pack({ state, tables })));
  };
  const place = fc.noBias(fc.nat(1e6));
  const number = fc.constantFrom(
    Number.NaN,
    Number.NEGATIVE_INFINITY,
    -1,
    0,
    0.5,
    1,
    2,
    3,
    30,
    62,
    63,
    68,
    2 ** 32,
    1e300,
  );
  fc.assert(fc.property(route, fc.oneof(number, fc.jsonValue({ maxDepth: 1 })), inState), { seed: 5, numRuns: 400 });
  fc.assert(fc.property(place, place, number, inTable), { seed: 6, numRuns: 1500 });
});

test('a cut or spoilt recording or scene file is refused or opens', async () => {
  const world = await midRun();
  const recording = world.stopRecording();
  fc.assert(
    fc.property(route, odd, (route, value) =>
      expectRefusedOrSound(world, () => world.startReplay(spoil(recording, route, value))),
    ),
    { seed: 7, numRuns: 300 },
  );
  for (const [parse, text] of [
    [parseRecording, JSON.stringify(recording)],
    [parseScene, JSON.stringify(funfair(), null, 1)],
  ]) {
    for (let length = 0; length < text.length; length += Math.ceil(text.length / 101)) {
      expect(refusal(() => parse(text.slice(0, length))).code).toBe('truncated-file');
    }
  }
});
