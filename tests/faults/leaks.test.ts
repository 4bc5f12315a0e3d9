import { expect, test } from 'vitest';
import { inNode } from './kit.ts';

const MB = 1_000_000;

/** Runs `round` `warmUp` times and then `rounds` times, and says what the second lot left behind. */
function leftBy(round, warmUp, rounds) {
  const program = `async (korokoro) => {
    const memories = [];
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct: (Memory, [limits]) => memories[memories.push(new WeakRef(new Memory(limits))) - 1].deref(),
    });
    const context = {};
    const repeat = async (times) => {
      for (let time = 0; time < times; time++) await (${round})(korokoro, context);
      // Workers end, and memories are released, a little after they are let go.
      const workers = () => process.report.getReport().workers.length;
      for (let wait = 0; wait < 3 || (wait < 100 && workers() > 0); wait++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
        gc();
      }
      const alive = memories.flatMap((memory) => memory.deref() ?? []);
      memories.splice(0, memories.length, ...alive.map((memory) => new WeakRef(memory)));
      const wasm = alive.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
      return { workers: workers(), wasm, ...process.memoryUsage() };
    };
    const [before, after] = [await repeat(${warmUp}), await repeat(${rounds})];
    const growth = (name) => after[name] - before[name];
    return { workers: after.workers, wasm: growth('wasm'), heap: growth('heapUsed'), resident: growth('rss') };
  }`;
  return inNode(program, { flags: ['--expose-gc'], timeout: 110_000 });
}

test('1,000 worlds made and disposed leave no workers and no growth', { timeout: 120_000 }, async () => {
  const left = await leftBy(
    async ({ createWorld, pour }, context) => {
      context.made = (context.made ?? 0) + 1;
      const world = await createWorld(pour({ balls: 50 }), { threads: context.made % 20 === 0 ? 2 : 1 });
      world.step(2);
      world.dispose();
    },
    200,
    1000,
  );
  expect(left).toMatchObject({ workers: 0, wasm: 0 });
  // One kilobyte kept for each world would show.
  expect(left.heap).toBeLessThan(1 * MB);
  // A world's memory starts at a quarter of a megabyte, and a helper takes ten.
  expect(left.resident).toBeLessThan(100 * MB);
});

test('simulations disposed while they play leave no workers, nor their helpers', { timeout: 120_000 }, async () => {
  const left = await leftBy(
    async ({ createSimulation, pour }) => {
      const sim = await createSimulation(pour({ balls: 50 }), { threads: 2 });
      sim.play();
      await sim.world.step();
      sim.dispose();
    },
    4,
    16,
  );
  expect(left.workers).toBe(0);
  expect(left.heap).toBeLessThan(1 * MB);
  expect(left.resident).toBeLessThan(100 * MB);
});

test('100,000 balls added and removed leave no growth', { timeout: 120_000 }, async () => {
  const left = await leftBy(
    async ({ createWorld }, context) => {
      const floor = { shape: 'segment', x1: -1, y1: -0.5, x2: 1000, y2: -0.5 };
      context.world ??= await createWorld({ walls: [floor] }, { threads: 1 });
      const { world } = context;
      // They touch and report it, and no two batches are of one material.
      const friction = 1 / (1 + world.stats().step);
      const ids = world.addBalls(
        Array.from({ length: 1000 }, (_, x) => ({ x, y: 0, radius: 0.5, friction, events: true })),
      );
      world.addJoint({ type: 'rope', a: ids[0], b: ids[1] });
      world.step(2);
      for (const id of ids) world.remove(id);
    },
    20,
    100,
  );
  expect(left.wasm).toBe(0);
  // Ten bytes kept for each ball would show.
  expect(left.heap).toBeLessThan(1 * MB);
});

test.each([
  ['pile', 1],
  ['pour', 2],
  ['gas', 2],
])('a steady step of %s on %i threads leaves no garbage but the list that it returns', async (...argument) => {
  const program = async (korokoro, [scene, threads]) => {
    const { getHeapStatistics } = process.getBuiltinModule('node:v8');
    const kept = [];
    const medianBytes = (work, calls) => {
      const sizes = new Float64Array(calls);
      for (let call = 0; call < calls; call++) {
        sizes[call] = getHeapStatistics().used_heap_size;
        kept[0] = work();
      }
      return sizes.map((size, call) => size - sizes.at(call - 1)).sort()[calls / 2];
    };
    const garbageOf = async (balls, steps) => {
      const world = await korokoro.createWorld({ ...korokoro[scene]({ balls }), sleep: false }, { threads });
      const bytes = medianBytes(() => world.step(), steps) - medianBytes(() => kept, steps);
      world.dispose();
      return bytes;
    };
    // Only the clock needs optimised code. V8 drops most of the rest with the first world.
    await garbageOf(50, 3000);
    for (let collection = 0; collection < 3; collection++) await gc({ execution: 'async' });
    return garbageOf(3000, 40);
  };
  // An empty list takes four words.
  expect(await inNode(program, { argument, flags: ['--expose-gc', '--no-concurrent-recompilation'] })).toBe(32);
});

test('Node exits by itself with a world and a paused simulation undisposed, but not while one plays', async () => {
  const steps = await inNode(async ({ createSimulation, createWorld, gas }) => {
    const world = await createWorld(gas({ balls: 2000 }), { threads: 3 });
    world.step(3);
    const sim = await createSimulation({ balls: [{ x: 0, y: 0, radius: 1 }] }, { threads: 3 });
    await sim.world.addWall({ shape: 'segment', x1: -1, y1: -1.5, x2: 1, y2: -1.5, events: true });
    sim.play();
    // Nothing but the playing simulation keeps Node running until the ball lands.
    const [{ step }] = await new Promise((resolve) => sim.on('events', resolve));
    sim.pause();
    return [world.stats().step, step];
  });
  // It falls by 0.5 in √(1 / 9.81) s, which is in the 20th step.
  expect(steps).toEqual([3, expect.toBeOneOf([19, 20])]);
});

test.each(['compile', 'instantiate'])("Node's event loop is not left empty during WebAssembly.%s", async (argument) => {
  const program = async ({ createWorld }, name) => {
    const call = WebAssembly[name];
    let delayed = 0;
    // This timer fires only if something else keeps the loop running. Otherwise Node exits with an error.
    WebAssembly[name] = (...args) =>
      new Promise((resolve) => setTimeout(() => resolve(delayed++), 200).unref()).then(() => call(...args));
    await createWorld({}, { threads: 1 });
    return delayed;
  };
  expect(await inNode(program, { argument })).toBe(1);
});
