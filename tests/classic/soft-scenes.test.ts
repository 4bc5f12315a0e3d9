import { describe, expect, test } from 'vitest';
import { cloth, rope, softBodies } from '../../src/scenes/index.ts';
import { open } from '../world/kit.ts';

const breaks = (events) => events.filter(({ type }) => type === 'break');
const span = ({ x, y }, { a, b }) => Math.hypot(x[a] - (b.x ?? x[b]), y[a] - (b.y ?? y[b]));

describe.each([
  ['the default solver', 'auto'],
  ['Verlet', { method: 'verlet' }],
])('under %s', (_, solver) => {
  test('a rope swings for ten seconds, and never gains energy', async () => {
    const scene = rope();
    const [world] = await open({ ...scene, solver });
    for (let second = 0; second < 10; second++) {
      world.step(60);
      const { y } = world.readBalls();
      const fallen = scene.balls.reduce((sum, ball, index) => sum + 10 * ball.mass * (ball.y - y[index]), 0);
      expect(world.stats().kineticEnergy).toBeLessThan(1.01 * fallen);
      expect(Math.min(...y)).toBeGreaterThan(-1.2 * 31 * 0.12);
    }
  });

  test.each([31, 501, 3001])('a cloth of %i balls bears itself', async (balls) => {
    const scene = cloth({ balls });
    const [world] = await open({ ...scene, balls: scene.balls.slice(0, -1), solver });
    expect(breaks(world.step(60))).toEqual([]);
  });

  test('the ball tears the bottom off a cloth, and leaves its top rows whole', async () => {
    const scene = cloth();
    const [world, first] = await open({ ...scene, solver });
    const torn = breaks(world.step(180)).map(({ a }) => scene.balls[a - first].y);
    expect(torn.length).toBeGreaterThan(25);
    expect(Math.max(...torn)).toBeLessThan(-2 * 0.16);
    expect(world.readBalls().y.filter((y) => y < -5).length).toBeGreaterThan(25);
  });

  test('soft bodies land in their trough and spring back into shape', async () => {
    const scene = softBodies({ balls: 76 });
    const [world] = await open({ ...scene, solver });
    world.step(480);
    const balls = world.readBalls();
    expect(Math.min(...balls.y)).toBeCloseTo(0.12, 1);
    expect(Math.max(...balls.y)).toBeLessThan(3);
    for (const joint of scene.joints) expect(Math.abs(span(balls, joint) / 0.3 - 1)).toBeLessThan(0.3);
  });
});
