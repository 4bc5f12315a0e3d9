// A step that has to be redone many times.
import { expect, test } from 'vitest';
import { engineOf } from '../../src/world/world.ts';
import { ballsOf, dice, open, tank } from '../physics/kit.ts';

/** Bouncy balls at up to 300 radii a second, strewn at random over nine tenths of a tank. */
function jam(seed, count, left = 0) {
  const between = dice(seed);
  const side = Math.sqrt((count * Math.PI * 0.01) / 0.9) + 0.3;
  const balls = Array.from({ length: count }, () => ({
    x: left + between(0.15, side - 0.15),
    y: between(0.15, side - 0.15),
    vx: between(-30, 30),
    vy: between(-30, 30),
    radius: 0.1,
    restitution: 0.9,
  }));
  return { balls, walls: [tank(side, side, { x: left + side / 2 })] };
}

/** Takes a step, and returns how many rounds it took. */
function stepInRounds(world) {
  const engine = engineOf(world);
  const { strategy } = engine;
  let rounds = 0;
  engine.strategy = (...args) => {
    rounds++;
    strategy(...args);
  };
  world.step();
  engine.strategy = strategy;
  return rounds;
}

test('a jam settles its pairs in a dozen rounds, with the same bits on three threads', async () => {
  const scene = jam(1, 2000);
  const [alone] = await open(scene);
  const [shared] = await open(scene, 3);
  const rounds = stepInRounds(alone);
  expect(rounds).toBeGreaterThan(5);
  expect(rounds).toBeLessThanOrEqual(12);
  shared.step();
  expect(shared.hash()).toBe(alone.hash());
});

test('a jam keeps its bits beside a far one that needs more rounds', async () => {
  const far = jam(9, 1000, 1000);
  for (const seed of [5, 6]) {
    const near = jam(seed, 200);
    const [alone] = await open(near);
    const [both] = await open({ balls: [...near.balls, ...far.balls], walls: [...near.walls, ...far.walls] });
    expect(stepInRounds(both)).toBeGreaterThan(stepInRounds(alone));
    expect(ballsOf(both).slice(0, 200)).toEqual(ballsOf(alone));
  }
});
