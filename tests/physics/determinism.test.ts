import { expect, test } from 'vitest';
import { bins, gas, pour } from '../../src/scenes/index.ts';
import { ballsOf, lattice, open } from './kit.ts';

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

/** 6,000 balls in eight rows, which make one island of eight regions. Nothing bounces, and no contact is left over. */
function longHeap(y = 0) {
  const still = { restitution: 0 };
  const at = (i) => ({ x: 0.1 + 0.2 * (i >> 3) + 0.1 * (i & 1), y: y + 0.1 + 0.174 * (i & 7) });
  return {
    sleep: false,
    balls: Array.from({ length: 6000 }, (_, i) => ({ ...at(i), radius: 0.1, ...still })),
    walls: [{ shape: 'segment', x1: -50, y1: y, x2: 200, y2: y, ...still }],
  };
}

test('a long island has the same bits whatever turns it was expected to need, and however many run as one wave', async () => {
  const scene = longHeap();
  // Beside a jointed, bouncy island every kind of turn is expected, and each ends everywhere before the next begins.
  const other = longHeap(-5000);
  const crowded = {
    sleep: false,
    balls: [...scene.balls, ...other.balls.slice(0, 1600).map((ball) => ({ ...ball, restitution: 0.1 }))],
    walls: [...scene.walls, ...other.walls],
  };
  const [[alone], [threaded], [beside]] = [await open(scene), await open(scene, 2), await open(crowded)];
  const [first, second] = beside.ids('ball').slice(-2);
  beside.addJoint({ type: 'rod', a: first, b: second });
  const everyTenthColumn = Array.from({ length: 30 }, (_, i) => 7 + 80 * i);
  const surprises = {
    // Debts, whose repayment shifts balls across seams; then bounces; then contacts that span more than a seam.
    4: [everyTenthColumn, { radius: 0.3 }],
    8: [everyTenthColumn, { restitution: 0.8, vx: 4, vy: -6 }],
    12: [[4007], { radius: 10_000, y: 10_001.4, vy: -1, mass: 1 }],
  };
  for (let step = 1; step <= 16; step++) {
    const [indexes, changes] = surprises[step] ?? [[]];
    for (const world of [alone, threaded, beside]) {
      const ids = world.ids('ball');
      for (const index of indexes) world.setBall(ids[index], changes);
      world.step();
    }
    expect(threaded.hash(), `step ${step}`).toBe(alone.hash());
    expect(ballsOf(beside).slice(0, 6000), `step ${step}`).toEqual(ballsOf(alone));
  }
  expect(alone.stats().impacts).toBeGreaterThan(0);
});

test('a long island that grows denser has the same bits whether or not its regions share memory', async () => {
  // Square packing has two pairs a ball, and the hexagonal packing after it three.
  const balls = lattice(15_000, 10, 0.2, (i) => {
    const column = Math.floor(i / 10);
    const staggered = Math.max(0, column - 900);
    return { x: 0.2 * column - 0.026 * staggered, y: 0.2 * (i % 10) + 0.1 * (staggered % 2), vx: i % 3, radius: 0.1 };
  });
  const scene = { solver: 'impulse', sleep: false, balls };
  // A joint ends each wave early, so no region is stored before all are prepared.
  const far = balls.slice(-1600).map((ball) => ({ ...ball, y: ball.y + 1000 }));
  const joints = [{ type: 'rod', a: 15_000, b: 15_001 }];
  const [[alone], [beside]] = [await open(scene, 1), await open({ ...scene, balls: [...balls, ...far], joints }, 1)];
  alone.step(3);
  beside.step(3);
  expect(alone.stats().islands).toBe(1);
  expect(ballsOf(beside).slice(0, 15_000)).toEqual(ballsOf(alone));
});

test('the most substeps take a jointed, bouncy island through thousands of turns, with the same bits on five threads', async () => {
  const heap = longHeap();
  const balls = heap.balls.slice(0, 1600).map((ball, i) => ({ ...ball, restitution: 0.5, vy: -(i & 7) / 4 }));
  const scene = { ...heap, balls, substeps: 256, solver: 'impulse', joints: [{ type: 'rod', a: 7, b: 15 }] };
  const [[alone], [threaded]] = [await open(scene), await open(scene, 5)];
  for (const world of [alone, threaded]) world.step(3);
  expect(threaded.hash()).toBe(alone.hash());
  expect(alone.stats().impacts).toBeGreaterThan(0);
});

test('every ball of a large island falls for a whole step, however many waves that takes', async () => {
  const balls = longHeap().balls.map((ball) => ({ ...ball, radius: 0.095, restitution: 0.5 }));
  const [world] = await open({ gravity: { x: 0, y: -10 }, balls, substeps: 50, solver: 'impulse' }, 3);
  world.step();
  expect(world.stats().islands).toBe(1);
  const errors = ballsOf(world).map(({ y }, i) => Math.abs(y - (balls[i].y - 5 / 60 ** 2)));
  expect(Math.max(...errors)).toBeLessThan(1e-8);
});
