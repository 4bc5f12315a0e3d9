import { expect, test } from 'vitest';
import { buildScene } from '../../src/bench/cases.ts';
import {
  mixBalls,
  withCutWalls,
  withFarBall,
  withFastBall,
  withHugeBall,
  withRattlingBall,
} from '../../src/bench/cliffs/variants.ts';
import { createWorld } from '../../src/index.ts';

const BALLS = 200;

async function ballsAfter(scene, use = (world) => world.step(60)) {
  const world = await createWorld(scene, { threads: 1 });
  use(world);
  const balls = world.readBalls();
  world.dispose();
  return balls;
}

test.each([withHugeBall, withFastBall, withFarBall])('the odd ball of %o meets no other', async (vary) => {
  const scene = vary(buildScene('gas', BALLS));
  const { y, vx = 0 } = scene.balls[BALLS];
  const after = await ballsAfter(scene);
  expect([after.y[BALLS], Math.abs(after.vx[BALLS])]).toEqual([y, expect.closeTo(vx, 6)]);
});

test('the fast ball stays above the scene', async () => {
  const { x } = await ballsAfter(withFastBall(buildScene('gas', BALLS)));
  expect(x[BALLS]).toSatisfy((at) => at > -1 && at < 6);
});

test('the light ball stays fast among the others, and does not heat them', async () => {
  const scene = buildScene('gas', BALLS);
  const speeds = ({ vx, vy }) => Array.from(vx, (_, ball) => Math.hypot(vx[ball], vy[ball])).sort((a, b) => b - a);
  const [fastest, next] = speeds(await ballsAfter(withRattlingBall(scene)));
  expect(fastest).toBeGreaterThan(500);
  expect(next).toBeLessThan(10);
});

test('cut walls are as long as the whole ones', () => {
  const length = ({ walls }) => walls.reduce((sum, { x1, y1, x2, y2 }) => sum + Math.hypot(x2 - x1, y2 - y1), 0);
  const scene = buildScene('bins', BALLS);
  const cut = withCutWalls(scene, 1000);
  expect(cut.walls).toHaveLength(1000);
  expect(length(cut)).toBeCloseTo(length(scene), 9);
});

test('mixing keeps the scene, and parts the balls that were created together', async () => {
  const scene = buildScene('gas', 900);
  const [before, after] = [await ballsAfter(scene, () => {}), await ballsAfter(scene, mixBalls)];
  const states = ({ x, y, vx, vy }) => Array.from(x, (_, ball) => [x[ball], y[ball], vx[ball], vy[ball]].join()).sort();
  expect(states(after)).toEqual(states(before));

  // Two random points in a square are 0.52 of its side apart on average.
  const { x, y } = after;
  const apart = x.slice(1).reduce((sum, _, ball) => sum + Math.hypot(x[ball + 1] - x[ball], y[ball + 1] - y[ball]), 0);
  expect(apart / 899 / Math.max(...x)).toBeCloseTo(0.52, 1);
});
