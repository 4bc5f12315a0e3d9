import { expect, test } from 'vitest';
import {
  ballsOf,
  DT,
  dice,
  energyOf,
  expectNear,
  open,
  SPACE,
  segment,
  solversUsed,
  sum,
  tank,
  worstOverlap,
} from './kit.ts';
import { separation, slowImpacts } from './slow-solver.ts';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);

function scatter(between, count, walls, make) {
  const balls = [];
  while (balls.length < count) {
    const ball = { x: between(-0.7, 0.7), y: between(-0.7, 0.7), radius: between(0.04, 0.14), ...make() };
    if ([...balls, ...walls].every((other) => separation(ball, other).gap > 0.01)) balls.push(ball);
  }
  return balls;
}

/** A drum with one wall of each other kind in it, and balls of all sorts. */
function arena(seed) {
  const between = dice(seed);
  const surface = () => ({ restitution: between(0.7, 1), friction: seed % 3 ? between(0, 0.6) : 0, events: true });
  const walls = [
    { shape: 'circle', x: 0, y: 0, radius: 1.2, hollow: true, ...surface() },
    { shape: 'circle', x: between(-0.5, 0.5), y: -0.8, radius: 0.035, ...surface() },
    { shape: 'box', x: 0.5, y: 0.3, width: 0.4, height: 0.07, angle: between(0, 3), ...surface() },
    segment(-0.6, between(-0.3, 0.3), -0.2, between(-0.3, 0.3), { thickness: seed % 2 ? 0.05 : 0, ...surface() }),
  ];
  const balls = scatter(between, 5, walls, () => ({
    vx: between(-9, 9),
    vy: between(-9, 9),
    spin: between(-30, 30),
    mass: between(0.2, 3),
    gravityScale: seed % 4 ? 1 : between(-1, 2),
    ...surface(),
  }));
  return { balls, walls, gravity: seed % 5 ? { x: between(-2, 2), y: -10 } : SPACE };
}

/** The same, with each wall sliding, or turning about a point near the middle, or both. */
function movingArena(seed) {
  const between = dice(300 + seed);
  const scene = arena(seed);
  const walls = scene.walls.map((wall, index) => {
    const [slides, turns] = [(seed + index) % 3 !== 0, (seed + index) % 3 !== 1];
    const pivot = { x: between(-0.1, 0.1), y: between(-0.1, 0.1) };
    return { ...wall, pivot, vx: slides * between(-1, 1), vy: slides * between(-1, 1), spin: turns * between(-8, 8) };
  });
  return { ...scene, walls };
}

test.each([
  ...seeds(30).map((seed) => ['fixed', seed, arena(seed)]),
  ...seeds(30).map((seed) => ['moving', seed, movingArena(seed)]),
])('the impacts among %s walls are those of a slow solver, in the same order (seed %i)', async (_, __, scene) => {
  // Each impact magnifies rounding, so only the first ones can be compared.
  const expected = slowImpacts(scene, 0.5, 14);
  const [world] = await open(scene);
  const hits = [];
  while (hits.length < expected.length && world.stats().step < 30) {
    const events = world.step();
    if (solversUsed(world).includes('impulse')) break;
    hits.push(...events.filter(({ type }) => type === 'hit'));
  }
  const compared = Math.min(hits.length, expected.length);
  expect(compared).toBeGreaterThanOrEqual(8);
  expect(hits.slice(0, compared).map(({ a, b }) => [a, b])).toEqual(
    expected.slice(0, compared).map(({ a, b }) => [a, b]),
  );
  for (let index = 0; index < compared; index++) {
    expectNear(hits[index].time, expected[index].time, 1e-9, `the time of impact ${index}`);
    expectNear(hits[index].speed, expected[index].speed, 1e-6, `the speed of impact ${index}`);
  }
});

test.each(seeds(25))('a free cloud keeps its momenta, gains no energy and never overlaps (seed %i)', async (seed) => {
  const between = dice(100 + seed);
  const make = () => ({
    mass: between(0.1, 10),
    spin: between(-20, 20),
    restitution: between(0.3, 1),
    friction: between(),
  });
  const balls = scatter(between, 18, [], make).map((ball) => {
    const rush = between(1, 5 * seed);
    return { ...ball, vx: -rush * ball.x, vy: -rush * ball.y };
  });
  const [world] = await open({ gravity: SPACE, balls });
  const momenta = () => {
    const now = ballsOf(world);
    const turning = (b) => b.mass * (b.x * b.vy - b.y * b.vx + 0.5 * b.radius ** 2 * b.spin);
    return [sum(now, (b) => b.mass * b.vx), sum(now, (b) => b.mass * b.vy), sum(now, turning)];
  };
  const [before, start] = [momenta(), energyOf(world)];
  // A cloud that collapses is finished by impulses, which round to 32 bits and overlap a little.
  let exact = true;
  for (let step = 0; step < 40; step++) {
    const energy = energyOf(world);
    world.step();
    exact &&= !solversUsed(world).includes('impulse');
    if (!exact) break;
    expect(energyOf(world)).toBeLessThanOrEqual(energy * (1 + 1e-14));
    expect(worstOverlap(world)).toBeLessThan(1e-9);
  }
  expect(world.stats().impacts).toBeGreaterThan(10);
  expect(energyOf(world)).toBeLessThan(start);
  for (const [index, momentum] of momenta()
    .slice(0, exact ? 3 : 2)
    .entries()) {
    expectNear(momentum, before[index], exact ? 1e-9 : 1e-3);
  }
});

test.each(seeds(10))('the step length does not change the path (seed %i)', async (seed) => {
  const between = dice(200 + seed);
  const make = () => ({ vx: between(-6, 6), vy: between(-6, 6), restitution: 1, friction: 0 });
  const scene = { gravity: SPACE, balls: scatter(between, 6, [], make), walls: [tank(2, 2, { x: 0, y: 0 })] };
  const [coarse] = await open({ ...scene, timeStep: 24 * DT });
  const [fine] = await open(scene);
  coarse.step();
  fine.step(24);
  expect(coarse.stats().impacts).toBe(fine.stats().impacts);
  for (const [index, ball] of ballsOf(coarse).entries()) expectNear(ball.x, ballsOf(fine)[index].x, 1e-8);
});
