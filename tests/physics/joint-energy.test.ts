import { describe, expect, test } from 'vitest';
import { ballsOf, DT, elastic, expectNear, floor, open, SPACE, segment, sum } from './kit.ts';
import { distance, energiesOver, G, range, rod, speedOf, worstChange } from './random-scenes.ts';

/** Beads from the origin along (dx, dy), each joined to the one before. */
function chain(count, dx, dy, joint, massOf = (_) => 1) {
  const radius = 0.3 * Math.hypot(dx, dy);
  const balls = range(count, (i) => ({ x: dx * (i + 1), y: dy * (i + 1), radius, mass: massOf(i) }));
  return { balls, joints: range(count, (a) => ({ ...joint, a, b: a ? a - 1 : SPACE })) };
}

const weightOf = (scene) => G * sum(scene.balls, (ball) => ball.mass);
const withDrag = (scene, linearDamping) => ({
  ...scene,
  balls: scene.balls.map((ball) => ({ ...ball, linearDamping })),
});
const forcesOf = (world) => world.ids('joint').map((id) => world.getJoint(id).force);

/** The most energy that a scene ever gains, as the height to which that would lift all of it. */
async function gainOf(scene, steps) {
  const [world] = await open(scene);
  const energies = energiesOver(world, steps);
  return (Math.max(...energies) - energies[0]) / weightOf(scene);
}

/** Runge and Kutta's fourth-order method, in 10,000 steps. */
function integrate(start, slopeOf, duration) {
  const h = duration / 10_000;
  const along = (state, slope, t) => state.map((value, i) => value + t * slope[i]);
  let state = start;
  for (let step = 0; step < 10_000; step++) {
    const a = slopeOf(state);
    const b = slopeOf(along(state, a, h / 2));
    const c = slopeOf(along(state, b, h / 2));
    const d = slopeOf(along(state, c, h));
    state = state.map((value, i) => value + (h / 6) * (a[i] + 2 * b[i] + 2 * c[i] + d[i]));
  }
  return state;
}

describe('joints make no energy', () => {
  test.each([
    ['rod', 12, 0.01, 1e4],
    ['rope', 20, 0.04, 500],
    ['rope', 8, 0.6, 1e4],
    ['rod', 45, 2, 200],
  ])('a chain of %ss, %i links of %f, that swings an end of %i times a bead', async (type, count, link, load) => {
    const scene = chain(count, 0.96 * link, 0.28 * link, { type }, (i) => (i === count - 1 ? load : 1));
    expect((await gainOf(scene, link > 1 ? 600 : 200)) / (count * link)).toBeLessThan(0.01);
  });

  test.each([
    ['rod', 15, 0.02, 1],
    ['rope', 25, 0.5, 1],
    ['rod', 11, 1.5, 300],
  ])('a taut bridge of %ss, %i links of %f, with %i times a bead in the middle', async (type, count, link, load) => {
    const scene = chain(count, link, 0, { type }, (i) => (i === count >> 1 ? load : 1));
    scene.joints.push({ type, a: count - 1, b: { x: link * (count + 1), y: 0 } });
    expect((await gainOf(scene, 240)) / (count * link)).toBeLessThan(0.002);
  });

  test.each([3e4, 1e7, 1e10])(
    'a braced wheel of springs of stiffness %d that is dropped on a floor',
    async (stiffness) => {
      const rim = range(9, (i) => ({
        x: 0.4 * Math.cos(0.1 + (2 * Math.PI * i) / 9),
        y: 1.5 + 0.4 * Math.sin(0.1 + (2 * Math.PI * i) / 9),
      }));
      const balls = [...rim, { x: 0, y: 1.5 }].map((place) => ({ ...place, radius: 0.08, mass: 0.2 }));
      const joints = range(9).flatMap((a) => [(a + 1) % 9, 9].map((b) => ({ type: 'spring', a, b, stiffness })));
      expect(await gainOf({ balls, joints, walls: [floor()] }, 150)).toBeLessThan(0.01);
    },
  );

  test.each([0.008, 0.6])('a string of overlapping beads of radius %f lies still where it fell', async (radius) => {
    const balls = range(12, (i) => ({
      x: 1.5 * radius * i,
      y: radius * (3 + 0.2 * i),
      radius,
      rollingResistance: 0.1,
    }));
    const [world] = await open({ balls, joints: range(11, (i) => rod(i, i + 1)), walls: [floor()], sleep: false });
    world.step(radius > 0.1 ? 360 : 90);
    const before = ballsOf(world);
    world.step(90);
    expect(Math.max(...ballsOf(world).map((ball, i) => distance(ball, before[i]))) / radius).toBeLessThan(0.05);
  });
});

describe('joints and curves lose no energy', () => {
  test.each([
    ['rod', 0.02, 150],
    ['rope', 0.4, 45],
    ['rod', 30, 8],
    ['rod', 0.3, 600],
  ])('a ball on a %s of %f whirls on at %i radians a second, and pulls with m ω² L', async (type, length, rate) => {
    const balls = [{ x: 0, y: length, vx: rate * length, radius: length / 8, mass: 2 }];
    const [world, ball] = await open({ gravity: SPACE, balls, joints: [{ type, a: 0, b: SPACE }] });
    world.step(180);
    expectNear(speedOf(world.getBall(ball)) / (rate * length), 1, 0.02, 'the share of its speed');
    expectNear(forcesOf(world)[0] / (2 * rate ** 2 * length), 1, 0.05, 'the share of the force');
  });

  test('a lopsided dumbbell that tumbles through space keeps its spin', async () => {
    const balls = [
      { x: 0, y: 0, vx: 3, radius: 0.03, mass: 500 },
      { x: 0.2, y: 0, vx: 3, vy: 12, radius: 0.01, mass: 1 },
    ];
    const [world, a, b] = await open({ gravity: SPACE, balls, joints: [rod(0, 1)] });
    world.step(300);
    const [p, q] = [world.getBall(a), world.getBall(b)];
    expectNear(Math.hypot(p.vx - q.vx, p.vy - q.vy), 12, 0.24, 'the relative speed');
    expectNear((500 * p.vx + q.vx) / 501, 3, 1e-3, 'the speed of the centre');
  });

  test.each([
    [0.03, 3],
    [0.5, 25],
    [40, 90],
  ])('a ball loops a smooth drum of radius %f at %i a second, and keeps its energy', async (radius, vx) => {
    const balls = [{ x: 0, y: radius / 10, vx, radius: radius / 10, friction: 0 }];
    const [world] = await open({ balls, walls: [{ shape: 'circle', x: 0, y: radius, radius, hollow: true }] });
    world.step();
    expectNear(worstChange(energiesOver(world, 240)), 0, 0.04, 'the change of energy');
  });

  test.each([
    [2, 0.04, 1],
    [3, 0.15, 1],
    [2, 0.7, 0.01],
    [2, 5, 50],
  ])('a pendulum of %i rods of %f, with an end of mass %f, keeps the energy of its fall', async (count, link, end) => {
    const scene = chain(count, link, 0, { type: 'rod' }, (i) => (i === count - 1 ? end : 1));
    const [world] = await open({ ...scene, balls: scene.balls.map((ball) => ({ ...ball, mask: 0 })) });
    const fall = sum(scene.balls, (ball) => ball.mass * G * ball.x);
    expectNear(worstChange(energiesOver(world, link > 1 ? 900 : 300), fall), 0, 0.05, 'the change of energy');
  });

  test.each([15, 70, 130, 400, 1500])('a spring between two balls rings on at %i radians a second', async (rate) => {
    const balls = [
      { x: 0, y: 0, radius: 0.02, mass: 0.3 },
      { x: 0.33, y: 0.44, radius: 0.02, mass: 0.6 },
    ];
    const joints = [{ type: 'spring', a: 0, b: 1, length: 0.5, stiffness: 0.2 * rate ** 2 }];
    const [world] = await open({ gravity: SPACE, balls, joints });
    expectNear(worstChange(energiesOver(world, 120)), 0, 0.1, 'the change of energy');
  });

  test.each([8, 120])('a damped spring of %i radians a second fades at the rate of its damping', async (rate) => {
    const joints = [{ type: 'spring', a: 0, b: SPACE, length: 2, stiffness: 3 * rate ** 2, damping: 3 }];
    const [world] = await open({ gravity: SPACE, balls: [{ x: 2.3, y: 0, radius: 0.1, mass: 3 }], joints });
    const energies = energiesOver(world, 120);
    // The energy ripples about e^(-c t / m) by c / 2mω.
    expectNear(energies[120] / energies[0] / Math.exp(-2), 1, 0.05 + 0.5 / rate, 'the share of the true energy');
  });
});

describe("joined balls follow Lagrange's equations", () => {
  test.each([0.03, 0.8, 50])('a double pendulum with rods of %f', async (length) => {
    const [upper, lower] = [0.9, 0.5];
    const steps = Math.round((10 * Math.sqrt(length / G)) / DT);
    const slope = ([a, b, u, v]) => {
      // Masses of 3 and 1.
      const [sin, cos, pull] = [Math.sin(a - b), Math.cos(a - b), G / length];
      const [first, second] = [-v * v * sin - 4 * pull * Math.sin(a), u * u * sin - pull * Math.sin(b)];
      return [u, v, (first - cos * second) / (4 - cos * cos), (4 * second - cos * first) / (4 - cos * cos)];
    };
    const tip = (...angles) => ({ x: length * sum(angles, Math.sin), y: -length * sum(angles, Math.cos) });
    const balls = [
      { ...tip(upper), radius: length / 10, mass: 3 },
      { ...tip(upper, lower), radius: length / 10, mass: 1 },
    ];
    const [world, , end] = await open({ balls, joints: [rod(0, SPACE), rod(1, 0)] });
    world.step(steps);
    const [a, b] = integrate([upper, lower, 0, 0], slope, steps * DT);
    expect(distance(world.getBall(end), tip(a, b)) / length).toBeLessThan(0.03);
  });

  test.each([0.02, 1.5, 80])('a pendulum on a spring of %f', async (length) => {
    const stiffness = (12 * G) / length;
    const steps = Math.round((8 * Math.sqrt(length / G)) / DT);
    const slope = ([x, y, vx, vy]) => {
      const pull = stiffness * (length / Math.hypot(x, y) - 1);
      return [vx, vy, pull * x, pull * y - G];
    };
    const start = { x: 0.6 * length, y: -0.8 * length, radius: length / 10, mass: 1 };
    const [world, ball] = await open({ balls: [start], joints: [{ type: 'spring', a: 0, b: SPACE, stiffness }] });
    world.step(steps);
    const [x, y] = integrate([start.x, start.y, 0, 0], slope, steps * DT);
    expect(distance(world.getBall(ball), { x, y }) / length).toBeLessThan(0.03);
  });
});

describe('the forces in joints', () => {
  test.each([
    ['rod', 0.01, 50],
    ['rope', 0.5, 1e4],
    ['rod', 20, 3000],
  ])('each %s of %f in a chain holds what hangs below it, with an end of %i times a bead', async (type, link, load) => {
    const [world] = await open(chain(7, 0, -link, { type }, (i) => (i === 6 ? load : 1)));
    world.step(60);
    for (const [i, force] of forcesOf(world).entries()) expectNear(force / (G * (load + 6 - i)), 1, 0.001, `link ${i}`);
  });

  test.each([
    [0.05, 400],
    [1.2, 1e4],
  ])(
    'a side force on a light bead bends a chain of links of %f, loaded with %i, as statics says',
    async (link, load) => {
      const scene = withDrag(
        chain(6, 0, -link, { type: 'rod' }, (i) => (i === 5 ? load : 1)),
        2 * Math.sqrt(G / (6 * link)),
      );
      const [world, ...ids] = await open(scene);
      const push = 0.2 * G * load;
      for (let step = 0; step < (link > 1 ? 480 : 120); step++) {
        world.applyForce(ids[2], { x: push, y: 0 });
        world.step();
      }
      const aside = sum(range(3), (i) => push / Math.hypot(push, G * (load + 5 - i)));
      expectNear(world.getBall(ids[2]).x / link / aside, 1, 0.02, 'the share of the true bend');
      expectNear(forcesOf(world)[0] / Math.hypot(push, G * (load + 5)), 1, 0.01, 'the share of the true force');
    },
  );

  test.each([
    [0.03, 1],
    [2, 500],
  ])(
    'a Warren truss with bays of %f, and %i times a node at its tip, is rigid and bears its moment',
    async (bay, load) => {
      const nodeAt = (i) => ({ x: i < 0 ? 0 : (bay * (i + 1)) / 2, y: i & 1 ? 0 : 0.8 * bay });
      const balls = range(12, (i) => ({ ...nodeAt(i), radius: bay / 10, mass: i === 11 ? load : 1, linearDamping: 2 }));
      const joints = range(12).flatMap((a) => [a - 2, a - 1].map((b) => rod(a, b < 0 ? nodeAt(b) : b)));
      const [world, ...ids] = await open({ balls, joints });
      world.step(240);
      expect(distance(world.getBall(ids[11]), balls[11]) / balls[11].x, 'the sag over the length').toBeLessThan(0.005);
      // Only the first rod, along the top, has a moment about the lower anchor.
      const moment = sum(balls, (ball) => ball.mass * G * ball.x);
      expectNear((forcesOf(world)[0] * 0.8 * bay) / moment, 1, 0.02, 'the share of the moment');
    },
  );
});

describe('an elastic pendulum keeps its energy through hundreds of bounces', () => {
  async function expectKept(scene, steps) {
    const [world] = await open(scene);
    const { kineticEnergy } = world.stats();
    expectNear(worstChange(energiesOver(world, steps), kineticEnergy), 0, 0.01, 'the change of energy');
  }

  const hanging = (x, radius, vx) => ({ x, y: 0, vx, radius, ...elastic });
  const rodOf = ({ x, radius }, a) => rod(a, { x, y: 12 * radius });

  test.each([0.002, 0.02])('on a wall, at a radius of %f', (radius) => {
    const balls = [hanging(0, radius, -0.2)];
    return expectKept({ balls, joints: balls.map(rodOf), walls: [segment(radius, -1, radius, 1, elastic)] }, 3600);
  });

  test.each([
    [2, 0.002],
    [7, 0.002],
    [5, 0.0125],
  ])('in a cradle of %i, at a radius of %f', (count, radius) => {
    const balls = range(count, (i) => hanging(2.01 * i * radius, radius, i ? 0 : -0.2));
    return expectKept({ balls, joints: balls.map(rodOf) }, 1800);
  });
});

test.each([
  [2, 0.05, 100],
  [2, 0.2, 1000],
  [10, 0.1, 1000],
])('a whip of %i links of %f m keeps its energy under an end of %i times the mass', async (count, length, mass) => {
  const scene = chain(count, length, 0, { type: 'rod' }, (i) => (i === count - 1 ? mass : 1));
  const [world] = await open({ ...scene, balls: scene.balls.map((ball) => ({ ...ball, mask: 0 })) });
  expectNear(worstChange(energiesOver(world, 600), mass * G * count * length), 0, 0.02, 'the change of energy');
});
