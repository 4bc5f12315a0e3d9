import { describe, expect, test } from 'vitest';
import { pile, rope } from '../../src/scenes/index.ts';
import { ballsOf, DT, energyOf, expectNear, open, SPACE, sum } from './kit.ts';

const ORIGIN = { x: 0, y: 0 };

/** The largest share by which a rod's length is off, or a rope's is passed. */
function worstStretch(world) {
  const stretches = world.ids('joint').map((id) => {
    const { type, a, b, length } = world.getJoint(id);
    const [p, q] = [world.getBall(a), typeof b === 'number' ? world.getBall(b) : b];
    const stretch = Math.hypot(p.x - q.x, p.y - q.y) / length - 1;
    return type === 'rod' ? Math.abs(stretch) : stretch;
  });
  return Math.max(...stretches);
}

/** Beads from the origin along (dx, dy), each joined to the one before. */
function chain(type, count, dx, dy, massOf) {
  const balls = Array.from({ length: count }, (_, i) => ({
    x: dx * (i + 1),
    y: dy * (i + 1),
    radius: 0.03,
    mass: massOf(i),
  }));
  return { balls, joints: balls.map((_, a) => ({ type, a, b: a ? a - 1 : ORIGIN })) };
}

describe('rods and ropes', () => {
  test.each(['rod', 'rope'])(
    'a pendulum on a %s has the period of its swing, keeps its energy, and pulls 3mg at the bottom',
    async (type) => {
      const [world, id] = await open(chain(type, 1, 1, 0, () => 2));
      const [joint] = world.ids('joint');
      let [crossings, last, strongest] = [0, 0, 0];
      for (let step = 1; step <= 600; step++) {
        const before = world.getBall(id).x;
        world.step();
        const after = world.getBall(id).x;
        if (before * after < 0) [crossings, last] = [crossings + 1, DT * (step - after / (after - before))];
        strongest = Math.max(strongest, world.getJoint(joint).force);
      }
      // A quarter of the period from level is K(1/√2) √(L/g).
      expectNear(last / (2 * crossings - 1), 1.854075 / Math.sqrt(10), 0.002);
      expectNear(energyOf(world, 10), 0, 0.02 * 20);
      expectNear(strongest, 60, 0.6);
    },
  );

  test.each([
    ['rod', 100],
    ['rod', 3000],
    ['rope', 100],
  ])('a swinging chain of %ss does not stretch under %i times a bead', async (type, load) => {
    const [world] = await open(chain(type, 15, 0.08, -0.06, (i) => (i === 14 ? load : 1)));
    const energy = energyOf(world, 10);
    for (let step = 0; step < 400; step++) {
      world.step();
      expect(worstStretch(world)).toBeLessThan(0.01);
    }
    expect(energyOf(world, 10)).toBeLessThan(energy + 0.01 * Math.abs(energy));
  });

  test('a whipping rope keeps its length', async () => {
    const [world] = await open({ ...rope(), sleep: false });
    for (let step = 0; step < 600; step++) {
      world.step();
      expect(worstStretch(world)).toBeLessThan(0.02);
    }
  });

  test('a slack rope lets its ball fall freely, then holds its weight and sleeps', async () => {
    const [world, id] = await open({
      balls: [{ x: 0, y: 0, radius: 0.1, mass: 3 }],
      joints: [{ type: 'rope', a: 0, b: { x: 0, y: 1 }, length: 3 }],
    });
    world.step(30);
    expectNear(world.getBall(id).y, -1.25, 1e-5);
    world.step(90);
    expect(world.getBall(id)).toMatchObject({ y: expect.closeTo(-2, 3), asleep: true });
    expectNear(world.getJoint(world.ids('joint')[0]).force, 30, 0.01);
  });

  test('a spinning braced square keeps its shape and its angular momentum', async () => {
    const corners = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ];
    const balls = corners.map(([x, y]) => ({ x, y, vx: -3 * y, vy: 3 * x, radius: 0.1, mass: 1 }));
    const joints = [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 0],
      [0, 2],
      [1, 3],
    ].map(([a, b]) => ({ type: 'rod', a, b }));
    const [world] = await open({ gravity: SPACE, balls, joints });
    world.step(600);
    expect(worstStretch(world)).toBeLessThan(1e-3);
    expectNear(
      sum(ballsOf(world), (b) => b.x * b.vy - b.y * b.vx),
      12,
      0.01,
    );
  });

  test.each([1, 0.97])('a chain between two anchors %f of its length apart stays calm', async (share) => {
    const scene = chain('rod', 12, 0.1, 0, () => 1);
    scene.joints.push({ type: 'rod', a: 11, b: { x: 1.3, y: 0 } });
    const [world] = await open({ ...scene, joints: scene.joints.map((joint) => ({ ...joint, length: 0.1 * share })) });
    world.step(300);
    expect(Math.max(...ballsOf(world).map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(0.5);
    expect(Math.max(...ballsOf(world).map(({ y }) => Math.abs(y)))).toBeLessThan(0.1);
  });

  test('a rod holds within a pile that is cut into regions', async () => {
    const scene = pile({ balls: 2000 });
    const [world] = await open(
      {
        ...scene,
        joints: [
          { type: 'rod', a: 5, b: 1990 },
          { type: 'rod', a: 1500, b: { x: 0, y: 20 } },
        ],
      },
      2,
    );
    world.step(120);
    expect(worstStretch(world)).toBeLessThan(1e-3);
  });
});

describe('springs', () => {
  const hung = (spring, ball = {}) => ({
    gravity: SPACE,
    balls: [{ x: 3, y: 0, radius: 0.1, mass: 2, ...ball }],
    joints: [{ type: 'spring', a: 0, b: ORIGIN, length: 2, ...spring }],
  });

  test('a spring swings at √(k/m) and keeps its amplitude', async () => {
    const [world, id] = await open(hung({ stiffness: 50 }));
    world.step(600);
    expectNear(world.getBall(id).x, 2 + Math.cos(50), 0.01);
  });

  test('damping takes the amplitude down by e^(-ct/2m)', async () => {
    const [world, id] = await open(hung({ stiffness: 50, damping: 2 }));
    world.step(120);
    const rate = Math.sqrt(25 - 0.25);
    expectNear(world.getBall(id).x, 2 + Math.exp(-1) * (Math.cos(2 * rate) + (0.5 / rate) * Math.sin(2 * rate)), 0.01);
  });

  test('a spring far too stiff for the step settles at its length', async () => {
    const [world, id] = await open(hung({ stiffness: 1e12 }, { x: 2.001 }));
    world.step(60);
    expectNear(world.getBall(id).x, 2, 1e-5);
  });

  test('a spring pulls no harder than its limit', async () => {
    const [world, id] = await open(hung({ stiffness: 1e4, maxForce: 1 }));
    world.step(60);
    expectNear(world.getBall(id).vx, -0.5, 1e-4);
  });

  test('a damped spring of no length brings a circling ball to its anchor', async () => {
    const [world, id] = await open(hung({ stiffness: 200, damping: 40, length: 0 }, { vy: 9 }));
    world.step(120);
    expect(Math.hypot(world.getBall(id).x, world.getBall(id).y)).toBeLessThan(1e-3);
  });
});
