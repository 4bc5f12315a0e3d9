// What a weak force is turning round is slow for a long while, and is not at rest.
import { describe, expect, test } from 'vitest';
import { ballsOf, DT, expectNear, floor, open, SPACE, segment } from './kit.ts';
import { G, range, rod } from './random-scenes.ts';

const stepsIn = (seconds) => Math.round(seconds / DT);
/** A period and a quarter, after which what was let go from rest passes the middle. */
const swing = (rate) => stepsIn((2.5 * Math.PI) / rate);
const tether = (radius, stiffness, more = {}) => ({
  type: 'spring',
  a: 0,
  b: { x: 0, y: radius },
  length: 0,
  stiffness,
  ...more,
});
const plank = (more) => ({
  x: 0,
  y: 0,
  mass: 1,
  shapes: [{ shape: 'box', x: 0, y: 0, width: 1, height: 0.2 }],
  ...more,
});

describe('sleep does not freeze at its turning point', () => {
  // A rolling disk has 1.5 times its mass.
  test.each([
    [0.1, 0.1, 0.05],
    [0.1, 1, 0.01],
    [0.5, 0.02, 0.5],
    [0.1, 0.002, 2],
  ])('a ball of radius %f that rolls on a spring of %f, from %f', async (radius, stiffness, x) => {
    const balls = [{ x, y: radius, radius, mass: 1 }];
    const [world, id] = await open({ balls, walls: [floor()], joints: [tether(radius, stiffness)] });
    world.step(swing(Math.sqrt(stiffness / 1.5)));
    expectNear(world.getBall(id).x / x, 0, 0.03, 'the share of its swing');
  });

  test('a train of 20 balls that slides on a spring', async () => {
    const balls = range(20, (i) => ({ x: 0.05 + 0.3 * i, y: 0.1, radius: 0.1, mass: 1, friction: 0 }));
    const joints = [tether(0.1, 0.2, { b: { x: -9, y: 0.1 }, length: 9 }), ...range(19, (i) => rod(i, i + 1))];
    const [world, id] = await open({ balls, joints, walls: [floor({ friction: 0 })] });
    world.step(swing(0.1));
    expectNear(world.getBall(id).x / 0.05, 0, 0.03, 'the share of its swing');
  });

  test('a ball that rolls in a wide bowl', async () => {
    const [reach, angle] = [100, 0.0005];
    const balls = [{ x: reach * Math.sin(angle), y: -reach * Math.cos(angle), radius: 0.1 }];
    const walls = [{ shape: 'circle', x: 0, y: 0, radius: reach + 0.1, hollow: true }];
    const [world, id] = await open({ balls, walls });
    world.step(swing(Math.sqrt(G / (1.5 * reach))));
    expectNear(world.getBall(id).x / balls[0].x, 0, 0.03, 'the share of its swing');
  });

  test('a ball that is sent up a very gentle slope', async () => {
    const [angle, radius, speed, seconds] = [0.0003, 0.1, 0.01, 15];
    const balls = [{ x: 0, y: radius, vx: speed, vy: speed * angle, spin: -speed / radius, radius }];
    const [world, id] = await open({ balls, walls: [segment(-9, -9 * angle, 9, 9 * angle)] });
    world.step(stepsIn(seconds));
    expectNear(world.getBall(id).x, speed * seconds - (G * angle * seconds ** 2) / 3, 0.005);
  });

  test('a plank on a sprung hinge', async () => {
    const [rate, spin] = [0.1, 0.02];
    const joints = [{ type: 'hinge', a: { body: 0 }, at: SPACE, stiffness: (rate ** 2 * 1.04) / 12 }];
    const [world] = await open({ bodies: [plank({ spin })], joints });
    world.step(stepsIn(Math.PI / rate));
    expectNear((world.getBody(world.ids('body')[0]).angle * rate) / spin, 0, 0.03, 'the share of its swing');
  });

  test('a plank on a sprung slider', async () => {
    const [rate, vx] = [0.1, 0.02];
    const joints = [{ type: 'slider', a: { body: 0 }, axis: { x: 1, y: 0 }, stiffness: rate ** 2 }];
    const [world] = await open({ bodies: [plank({ vx })], joints });
    world.step(stepsIn(Math.PI / rate));
    expectNear((world.getBody(world.ids('body')[0]).x * rate) / vx, 0, 0.03, 'the share of its swing');
  });

  test('a pendulum that stands 0.0001 radians off upright', async () => {
    const balls = [{ x: Math.sin(1e-4), y: Math.cos(1e-4), radius: 0.05 }];
    const [world, id] = await open({ balls, joints: [rod(0, SPACE)] });
    world.step(stepsIn(2));
    expectNear(world.getBall(id).x / (1e-4 * Math.cosh(2 * Math.sqrt(G))), 1, 0.03, 'the share of its fall');
  });
});

describe('what is at rest on a spring still sleeps', () => {
  test.each([
    ['lies where the spring is slack', { x: 0 }, 0.002, {}, 2],
    ['is held against the spring by rolling resistance', { x: 0.5, rollingResistance: 0.1 }, 0.1, {}, 5],
    ['is damped to a stop', { x: 0.5 }, 10, { damping: 3 }, 10],
  ])('a ball on a floor that %s', async (_, ball, stiffness, more, seconds) => {
    const balls = [{ y: 0.1, radius: 0.1, mass: 1, ...ball }];
    const [world] = await open({ balls, walls: [floor()], joints: [tether(0.1, stiffness, more)] });
    world.step(stepsIn(seconds));
    expect(ballsOf(world)[0].asleep).toBe(true);
  });

  test('a plank that sags on a damped hinge', async () => {
    const joints = [{ type: 'hinge', a: { body: 0 }, at: { x: -0.5, y: 0 }, stiffness: 20, damping: 2 }];
    const [world] = await open({ bodies: [plank({})], joints });
    world.step(stepsIn(6));
    expect(world.stats().awakeBodies).toBe(0);
  });
});
