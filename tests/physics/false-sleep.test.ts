import { describe, expect, test } from 'vitest';
import { ballsOf, DT, elastic, expectNear, floor, open, SPACE, segment, tank } from './kit.ts';
import { distance, G, range, rod, speedOf } from './random-scenes.ts';

const stepsIn = (seconds) => Math.round(seconds / DT);

describe('sleep does not freeze what moves', () => {
  // A rolling disk has the acceleration 2/3 g sin(a).
  test.each([
    [0.002, 0.01, 0, 2],
    [0.05, 0.002, 0.04, 8],
    [0.1, 0.0005, 0, 20],
    [3, 0.00005, 0, 60],
    [2, 0.02, 0.3, 8],
    [90, 0.1, 0, 10],
    [15, 0.003, 0.1, 25],
  ])('a ball of radius %f on a slope of %f, sent up at %f, rolls down', async (radius, angle, speed, seconds) => {
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const balls = [
      { x: -radius * sin, y: radius * cos, vx: speed * cos, vy: speed * sin, spin: -speed / radius, radius },
    ];
    const [world, id] = await open({ balls, walls: [segment(-99 * cos, -99 * sin, 99 * cos, 99 * sin)] });
    world.step(stepsIn(seconds));
    const { x, y } = world.getBall(id);
    const fall = (G * sin * seconds ** 2) / 3;
    expectNear(x * cos + y * sin, speed * seconds - fall, 0.02 * fall, 'its place along the slope');
  });

  test.each([
    [0.02, 0.001],
    [5, 0.05],
  ])('a ball of radius %f rolls on along a level floor at %f', async (radius, vx) => {
    const [world, id] = await open({ balls: [{ x: 0, y: radius, vx, spin: -vx / radius, radius }], walls: [floor()] });
    world.step(stepsIn(20));
    expectNear(world.getBall(id).x / (20 * vx), 1, 0.02, 'the share of its way');
  });

  test.each([
    ['rod', 40, 3, 0.05],
    ['rope', 6, 1, 0.03],
    ['rod', 900, 60, 0.2],
  ])(
    'a pendulum on a %s of %f, of radius %f, swings through its turning points at %f',
    async (type, length, radius, angle) => {
      const start = { x: length * Math.sin(angle), y: -length * Math.cos(angle), radius };
      const [world, id] = await open({ balls: [start], joints: [{ type, a: 0, b: SPACE }] });
      world.step(stepsIn(2.5 * Math.PI * Math.sqrt(length / G) * (1 + angle ** 2 / 16)));
      expectNear(world.getBall(id).x / start.x, 0, 0.03, 'its place after a period and a quarter');
    },
  );

  test.each([
    [0.01, 1e-4],
    [4, 0.02],
  ])('a ball of radius %f drifts on at %f while its rope is slack', async (radius, vx) => {
    const joints = [{ type: 'rope', a: 0, b: { x: 0, y: radius }, length: 50 * radius }];
    const [world, id] = await open({ gravity: SPACE, balls: [{ x: 0, y: 0, vx, radius }], joints });
    world.step(stepsIn(10));
    expectNear(world.getBall(id).x / (10 * vx), 1, 0.001, 'the share of its way');
  });

  test('a large ball on a slack rope falls under weak gravity', async () => {
    const joints = [{ type: 'rope', a: 0, b: SPACE, length: 200 }];
    const [world, id] = await open({ gravity: { x: 0, y: -0.05 }, balls: [{ x: 30, y: 0, radius: 20 }], joints });
    world.step(stepsIn(10));
    expectNear(world.getBall(id).y, -2.5, 0.01);
  });

  test.each([
    [0.3, 0.2, 0],
    [0.3, 0.2, G],
    [8, 0.5, G],
    [0.005, 0.1, G],
  ])('a ball of radius %f bobs on a soft spring of %f radians a second, under gravity %f', async (radius, rate, g) => {
    const rest = -10 * radius - g / rate ** 2;
    const joints = [{ type: 'spring', a: 0, b: SPACE, length: 10 * radius, stiffness: rate ** 2 }];
    const balls = [{ x: 0, y: rest - radius / 2, radius, mass: 1 }];
    const [world, id] = await open({ gravity: { x: 0, y: -g }, balls, joints });
    world.step(stepsIn(Math.PI / rate));
    expectNear((world.getBall(id).y - rest) / radius, 0.5, 0.05, 'its height in radii after half a period');
  });

  test.each([
    [0.003, 1e-5, 0],
    [50, 0.2, 0],
    [50, 0, 0.02],
  ])('a triangle of balls of radius %f flies on at %f, under gravity %f', async (radius, vx, g) => {
    const balls = [
      [0, 0],
      [3, 0],
      [0, 4],
    ].map(([x, y]) => ({ x: x * radius, y: y * radius, vx, radius }));
    const [world, id] = await open({ gravity: { x: 0, y: -g }, balls, joints: [rod(0, 1), rod(1, 2), rod(2, 0)] });
    world.step(stepsIn(10));
    const end = { x: 10 * vx, y: -50 * g };
    expect(distance(world.getBall(id), end) / distance(end, SPACE)).toBeLessThan(0.002);
  });

  // Each crosses its slot and returns a whole number of times in a step, so it seems to stand still.
  test.each([
    [0.004, 0.001, 3],
    [0.5, 0.02, 1],
    [3, 0.5, 8],
  ])('a ball of radius %f with %f of play rattles on, %i times a step', async (radius, play, times) => {
    const vx = (2 * play * times) / DT;
    const balls = [{ x: radius + play / 2, y: radius, vx, radius, ...elastic }];
    const [world, id] = await open({ balls, walls: [tank(2 * radius + play, 5 * radius)] });
    world.step(stepsIn(3));
    expectNear(speedOf(world.getBall(id)) / vx, 1, 0.02, 'the share of its speed');
  });

  test('a ball spins on where it lies on a smooth floor', async () => {
    const [world, id] = await open({ balls: [{ x: 0, y: 2, spin: 0.03, radius: 2, friction: 0 }], walls: [floor()] });
    world.step(stepsIn(15));
    expectNear(world.getBall(id).angle, 0.45, 0.005);
  });
});

describe('what is at rest still sleeps', () => {
  test.each([0.001, 0.06, 2, 100])('a stack and a hanging chain of radius %f', async (radius) => {
    const balls = range(8, (i) => ({ x: i < 4 ? 0 : 5 * radius, y: radius * (i < 4 ? 1 + 2 * i : 3 * i), radius }));
    const joints = [4, 5, 6, 7].map((a) => rod(a, a < 7 ? a + 1 : { x: 5 * radius, y: 24 * radius }));
    const [world] = await open({ balls, joints, walls: [floor()] });
    world.step(stepsIn(3 + 15 * Math.sqrt(radius / G)));
    expect(ballsOf(world).map((ball) => ball.asleep)).toEqual(balls.map(() => true));
  });
});
