import { beforeEach, expect, test, vi } from 'vitest';

beforeEach(() => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
});

test('the merge game merges fruit and loses none', async () => {
  const { dropped, levels } = await import('../../examples/merge-game.ts');
  expect(levels.reduce((sum, level) => sum + 2 ** level, 0)).toBe(dropped);
  expect(levels.length).toBeLessThan(dropped / 2);
});

test('the pool shot strikes where its aim line ends, and pots the ball', async () => {
  const { aim, firstHit, potted, target } = await import('../../examples/pool-shot.ts');
  expect(aim.id).toBe(target);
  expect(firstHit).toMatchObject({ b: target, x: expect.closeTo(aim.x, 4), y: expect.closeTo(aim.y, 4) });
  expect(potted).toEqual([target]);
});

test('the lockstep peers roll back and end on one hash', async () => {
  const { hashes, peers } = await import('../../examples/lockstep.ts');
  expect(peers.map((peer) => peer.rollbacks)).toEqual([16, 18]);
  expect(hashes[0]).toBe(hashes[1]);
});

test("the hopper's walls carry the weight, and it pours at about Beverloo's rate", async () => {
  const { load, grainsPerSecond } = await import('../../examples/hopper.ts');
  expect((load.onWalls + load.onGate) / load.weight).toBeCloseTo(1, 1);
  expect(load.onGate).toBeLessThan(load.onWalls);
  // In two dimensions: grains per area × √g × (outlet - 2 diameters)^1.5, times a constant near 1.
  const beverloo = (0.8 / (Math.PI * 0.01 ** 2)) * Math.sqrt(9.81) * (0.16 - 0.04) ** 1.5;
  expect(grainsPerSecond / beverloo).toBeGreaterThan(0.7);
  expect(grainsPerSecond / beverloo).toBeLessThan(2);
});
