import { describe, expect, test } from 'vitest';
import { ballsOf, DT, dice, expectNear, open, sum } from './kit.ts';
import {
  distance,
  energiesOver,
  G,
  jumble,
  ORDERLY_KINDS,
  onEarth,
  orderly,
  radiusOf,
  range,
  SWINGING_KINDS,
  scaled,
  worstChange,
} from './random-scenes.ts';

const seeds = (first, count) => range(count, (i) => [first + i, Number(radiusOf(first + i).toPrecision(2))]);
const eachKind = (kinds, first, count) =>
  kinds.flatMap((kind, i) => seeds(first + i * count, count).map((seed) => [kind, ...seed]));

/** In units of √(r / g): long enough for a ball to fall through a jumble's tank four times. */
const DURATION = 20;

async function endOf(scene, steps) {
  const [world] = await open(scene);
  world.step(steps);
  return ballsOf(world);
}

/** How far apart two runs left any ball, with each run's lengths in its own unit. */
function furthestApart(first, firstUnit, second, secondUnit) {
  const place = ({ x, y }, unit) => ({ x: x / unit, y: y / unit });
  return Math.max(...first.map((ball, i) => distance(place(ball, firstUnit), place(second[i], secondUnit))));
}

describe('energy never rises without a source', () => {
  // Contacts are soft and hold a little energy that is not counted, so a rise from a low may be twice one from the start.
  async function expectNoRise(drawn, radius) {
    const { scene, steps } = onEarth(drawn, radius, DURATION);
    const [world] = await open(scene);
    const energies = energiesOver(world, steps);
    let [lowest, rise] = [energies[0], 0];
    for (const energy of energies) [lowest, rise] = [Math.min(lowest, energy), Math.max(rise, energy - lowest)];
    expect(Math.max(...energies) / energies[0] - 1, 'the gain over the start').toBeLessThan(0.01);
    expect(rise / energies[0], 'the rise from a low').toBeLessThan(0.02);
  }

  test.each(seeds(1, 60))('jumble %i, of radius %f', (seed, radius) => expectNoRise(jumble(seed), radius));

  test.each(seeds(1, 20))('jumble %i, of radius %f, whose balls cannot roll', (seed, radius) => {
    const drawn = jumble(seed);
    const balls = drawn.balls.map((ball) => ({ ...ball, friction: 1, rollingResistance: 2 }));
    return expectNoRise({ ...drawn, balls }, radius);
  });

  // The hardest of 300 more seeds of each kind.
  test.each([1030])('loose jumble %i', (seed) => expectNoRise(jumble(seed, { joined: false }), radiusOf(seed)));

  // In each, a heavy ball pinches a light one to which it is roped.
  test.each([210, 347, 521, 550, 697, 888, 904])('jumble %i', (seed) => expectNoRise(jumble(seed), radiusOf(seed)));

  test.each([1049, 1106, 1194, 1236])('jumble %i, with rods for its ropes', (seed) => {
    const drawn = jumble(seed);
    const joints = drawn.joints.map((joint) => (joint.type === 'rope' ? { ...joint, type: 'rod' } : joint));
    return expectNoRise({ ...drawn, joints }, radiusOf(seed));
  });
});

describe('a scene with no losses keeps its energy', () => {
  test.each(seeds(101, 20))('loose jumble %i, of radius %f', async (seed, radius) => {
    const { scene, steps } = onEarth(jumble(seed, { lossless: true, joined: false }), radius, DURATION);
    const [world] = await open(scene);
    expectNear(worstChange(energiesOver(world, steps)), 0, 0.001, 'the change of energy');
  });

  test.each(seeds(201, 40))('joined jumble %i, of radius %f', async (seed, radius) => {
    const { scene, steps } = onEarth(jumble(seed, { lossless: true }), radius, DURATION);
    const [world] = await open(scene);
    expectNear(worstChange(energiesOver(world, steps)), 0, 0.03, 'the change of energy');
  });
});

test.each([11, 14, 262, 287, 374, 432, 603, 616])(
  'a light ball on a rod keeps bouncing in lossless jumble %i',
  async (seed) => {
    const { scene, steps } = onEarth(jumble(seed, { lossless: true }), Number(radiusOf(seed).toPrecision(2)), DURATION);
    const [world] = await open(scene);
    expectNear(worstChange(energiesOver(world, steps)), 0, 0.03, 'the change of energy');
  },
);

describe('a scene scaled in length and time gives the scaled result', () => {
  // With the step scaled too, only rounding differs. The run is too short for chaos to make much of that.
  test.each(seeds(301, 20))('jumble %i, from a radius of 0.1 to %f, with its step', async (seed, radius) => {
    const { scene, steps, length } = onEarth(jumble(seed), 0.1, 4);
    const [wider, longer] = [radius / length, 10 ** dice(seed)(-1, 1)];
    const [first, second] = [
      await endOf(scene, steps),
      await endOf(scaled({ ...scene, timeStep: DT }, wider, longer), steps),
    ];
    expect(furthestApart(first, length, second, radius), 'the distance in radii').toBeLessThan(0.05);
  });

  // Paths are tens of radii long, so this is about 1% of them.
  test.each(eachKind(ORDERLY_KINDS, 401, 5))(
    'a %s (%i), from a radius of 1 to %f, at the default step',
    async (kind, seed, radius) => {
      const [first, second] = [1, radius].map((size) => onEarth(orderly(kind, seed), size, DURATION));
      const ends = [await endOf(first.scene, first.steps), await endOf(second.scene, second.steps)];
      expect(furthestApart(ends[0], first.length, ends[1], second.length), 'the distance in radii').toBeLessThan(0.2);
    },
  );
});

describe('sleep on and off end in the same place', () => {
  // Drag brings a scene to rest, or to a creep, which is where sleep can go wrong.
  test.each(eachKind(ORDERLY_KINDS, 501, 4))('a %s (%i), of radius %f', async (kind, seed, radius) => {
    const drawn = orderly(kind, seed);
    const linearDamping = [0, 0.2, 0.6, 3][seed % 4];
    const damped = { ...drawn, balls: drawn.balls.map((ball) => ({ ...ball, linearDamping })) };
    const { scene, steps, length } = onEarth(damped, radius, 2 * DURATION);
    const longer = Math.max(steps, 90);
    const [asleep, awake] = [await endOf(scene, longer), await endOf({ ...scene, sleep: false }, longer)];
    expect(furthestApart(asleep, length, awake, length), 'the distance in radii').toBeLessThan(0.05);
  });
});

describe('more substeps are never worse', () => {
  /** The median error of the scenes may grow by `noise` from one count to a later one, and no more. */
  async function expectNoWorse(scenes, noise, errorOf) {
    let least = Number.POSITIVE_INFINITY;
    for (const substeps of [4, 12, 40, 128]) {
      const worlds = await Promise.all(scenes.map((scene) => open({ ...scene, substeps })));
      const error = worlds.map(([world]) => errorOf(world)).sort((a, b) => a - b)[scenes.length >> 1];
      expect(error, `the error at ${substeps} substeps`).toBeLessThanOrEqual(least + noise);
      least = Math.min(least, error);
    }
  }

  test.each(eachKind(SWINGING_KINDS, 601, 3))(
    'for the energy of a %s (%i), of radius %f',
    async (kind, seed, radius) => {
      const { scene, steps, length } = onEarth(orderly(kind, seed), radius, DURATION);
      const liftByOneRadius = sum(scene.balls, (ball) => ball.mass * G * length);
      await expectNoWorse([scene], 0.002, (world) =>
        Math.abs(worstChange(energiesOver(world, steps), liftByOneRadius)),
      );
    },
  );

  test.each(seeds(701, 8))('for the height of stack %i, of radius %f', async (seed, radius) => {
    const { scene, steps, length } = onEarth(orderly('weight that is dropped on a stack', seed), radius, DURATION);
    await expectNoWorse([scene], 0.005, (world) => {
      world.step(Math.max(steps, 60));
      return Math.max(...ballsOf(world).map((ball, i) => Math.abs(ball.y / length - 1 - 2 * i)));
    });
  });

  test.each(seeds(801, 8))('for the energy of joined jumble %i, of radius %f', async (seed, radius) => {
    const { scene, steps } = onEarth(jumble(seed, { lossless: true }), radius, DURATION / 2);
    // These are chaotic, so one run's error is largely chance.
    const nearby = range(15, (i) => ({ ...scene, gravity: { x: 0, y: scene.gravity.y * (1 + i * 1e-4) } }));
    await expectNoWorse(nearby, 0.01, (world) => Math.abs(worstChange(energiesOver(world, steps))));
  });
});
