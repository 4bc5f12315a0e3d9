import { expect, test } from 'vitest';
import { bins, gas, pour } from '../../src/scenes/index.ts';
import { ballsOf, open } from './kit.ts';

/** A large island with bounces, rolling, debts, a giant that spans its strips, joints and a paddle. */
function busyPour() {
  const scene = pour({ balls: 4000 });
  const balls = scene.balls.map((ball, i) => ({ ...ball, rollingResistance: i % 7 ? 0 : 0.05, events: i % 50 === 0 }));
  return {
    ...scene,
    balls: [...balls, { x: 8, y: 5, radius: 2.5 }],
    joints: [
      { type: 'rod', a: 3, b: 40 },
      { type: 'spring', a: 900, b: 3000, stiffness: 1 },
    ],
    walls: [...scene.walls, { shape: 'box', x: 3, y: 2, width: 2, height: 0.2, spin: 3 }],
  };
}

const SCENES = { 'a busy pour': busyPour, bins: () => bins({ balls: 2000 }), gas: () => gas({ balls: 3000 }) };

test.each(Object.keys(SCENES))('%s has the same bits and events on 1, 2, 3 and 8 threads', async (name) => {
  const worlds = [];
  for (const threads of [1, 2, 3, 8]) worlds.push((await open(SCENES[name](), threads))[0]);
  for (let step = 1; step <= 50; step++) {
    const [first, ...others] = worlds.map((world) => ({ events: world.step(), hash: world.hash() }));
    for (const other of others) expect(other, `step ${step}`).toEqual(first);
  }
});

test('a world that keeps its lists of pairs has the bits of one that is restored, and so searches, at every step', async () => {
  const scene = { ...bins({ balls: 900 }), sleep: false };
  const [[kept], [fresh]] = [await open(scene), await open()];
  kept.step(150);
  for (let step = 0; step < 60; step++) {
    if (step % 20 === 5) kept.addBall({ x: 1.3, y: 2.7, vy: -4 * step, radius: 0.1 });
    fresh.restore(kept.snapshot());
    kept.step();
    fresh.step();
    expect(kept.hash(), `step ${step}`).toBe(fresh.hash());
  }
});

test.each([100, 2000])('%i balls are not changed by far-away ones of every other kind', async (count) => {
  const scene = pour({ balls: count });
  const strangers = pour({ balls: 1700, seed: 5 }).balls.map((ball, i) => ({
    ...ball,
    x: ball.x * (i < 60 ? 0.5 : 0.9) + (i < 60 ? 500 : 900),
    rollingResistance: 0.1,
    linearDamping: i % 2,
    events: true,
  }));
  const [[alone], [together]] = [await open(scene), await open({ ...scene, balls: [...scene.balls, ...strangers] })];
  alone.step(80);
  together.step(80);
  expect(ballsOf(together).slice(0, count)).toEqual(ballsOf(alone));
});
