// What each text of the Compare view tells the reader to look for, on the scene and the methods that it shows.
import { expect, test } from 'vitest';
import { EXPERIMENTS } from '../../src/playground/compare/experiments.ts';
import { method } from '../../src/playground/compare/methods.ts';
import { methodTable } from '../../src/playground/compare/table.ts';
import { runTrial } from '../../src/playground/compare/trial.ts';
import { H, relativeError } from './kit.ts';

const runSide = (name, side, steps) => runTrial(EXPERIMENTS[name].setup(), EXPERIMENTS[name].methods[side], steps);
const run = async (name, steps) => [await runSide(name, 0, steps), await runSide(name, 1, steps)];
const most = (samples, key) => Math.max(...samples.map((sample) => sample[key]));
const kept = (samples) => samples.at(-1).energy / samples[0].energy;
const wobble = (samples) => Math.max(...samples.map(({ energy }) => relativeError(energy, samples[0].energy)));

const CLAIMS = {
  async crowded() {
    const [pushback, exact] = await run('crowded', 300);
    expect(most(pushback, 'overlap')).toBeGreaterThan(0.1);
    expect(kept(pushback)).toBeLessThan(0.95);
    expect(most(exact, 'overlap')).toBeLessThan(1e-9);
    // A graze on the floor that is slower than two substeps' fall is dropped, and each costs up to 4·10⁻⁷ of the whole.
    expect(wobble(exact)).toBeLessThan(1e-5);
  },

  async fast() {
    const [pushback, exact] = await run('fast', 300);
    expect(pushback.at(-1).escaped).toBeGreaterThan(3);
    expect(most(exact, 'escaped')).toBe(0);
  },

  async euler() {
    const [explicit, backward] = await run('euler', 300);
    const factor = 1 + 9 * H * H;
    for (let step = 1; step <= 300; step++) {
      expect(explicit[step].energy / explicit[step - 1].energy).toBeCloseTo(factor, 9);
      expect(backward[step - 1].energy / backward[step].energy).toBeCloseTo(factor, 9);
    }
  },

  async symplectic() {
    const [euler, verlet] = await run('symplectic', 1800);
    // Each keeps a shadow energy, which differs from the true one by up to ωh/2 and (ωh)²/4.
    expect(relativeError(wobble(euler), (3 * H) / 2)).toBeLessThan(0.05);
    expect(relativeError(wobble(verlet), (3 * H) ** 2 / 4)).toBeLessThan(0.05);
  },

  async stiff() {
    await expect(runSide('stiff', 0, 300)).rejects.toThrow(/diverged in step \d+/);
    expect(kept(await runSide('stiff', 1, 300))).toBeLessThan(1e-6);
  },

  async 'warm-start'() {
    const [cold, warm] = await run('warm-start', 300);
    // At rest, the energy is the height of the centre of mass.
    expect(kept(cold)).toBeLessThan(0.7);
    expect(kept(warm)).toBeCloseTo(1, 1);
    expect(warm.at(-1).overlap).toBeLessThan(0.05);
  },

  async substeps() {
    const [iterations, substeps] = await run('substeps', 300);
    expect(EXPERIMENTS.substeps.methods.map((each) => each.iterations * each.substeps)).toEqual([16, 16]);
    expect(substeps.at(-1).overlap).toBeLessThan(iterations.at(-1).overlap / 5);
  },

  async baumgarte() {
    const [baumgarte, split] = await run('baumgarte', 120);
    expect(baumgarte[0]).toMatchObject({ energy: 0, overlap: expect.closeTo(0.95, 1) });
    expect(most(baumgarte, 'energy')).toBeGreaterThan(100);
    expect(most(split, 'energy')).toBe(0);
    expect(split.at(-1).overlap).toBeLessThan(0.02);
  },

  async projection() {
    const [split, projection] = await run('projection', 60);
    const beyondSlop = (samples, step) => samples[step].overlap - 0.01;
    expect(most([...split, ...projection], 'energy')).toBe(0);
    expect(beyondSlop(split, 1) / beyondSlop(split, 0)).toBeCloseTo(0.8, 2);
    expect(beyondSlop(projection, 1) / beyondSlop(projection, 0)).toBeLessThan(0.25);
    expect(beyondSlop(split, 60)).toBeLessThan(1e-3);
  },

  async rope() {
    const [verlet, standard] = await run('rope', 120);
    expect(most(verlet, 'stretch')).toBeGreaterThan(0.2);
    expect(most(standard, 'stretch')).toBeLessThan(0.02);
    const finer = await runTrial(EXPERIMENTS.rope.setup(), method('verlet', { substeps: 6 }), 120);
    expect(most(finer, 'stretch')).toBeLessThan(0.05);
  },

  async cloth() {
    const [verlet, standard] = await run('cloth', 120);
    expect(verlet.at(-1).broken).toBeGreaterThan(20);
    expect(standard.at(-1).broken).toBeGreaterThan(verlet.at(-1).broken);
    // Up to the first tear, and so under the same load.
    const whole = (samples) => samples.filter(({ broken }) => broken === 0);
    expect(most(whole(verlet), 'stretch')).toBeGreaterThan(3 * most(whole(standard), 'stretch'));
  },

  async 'soft-bodies'() {
    const [verlet, standard] = await run('soft-bodies', 420);
    expect(relativeError(verlet.at(-1).energy, standard.at(-1).energy)).toBeLessThan(0.1);
    const explicit = method('sequential', { integrator: 'explicit-euler' });
    await expect(runTrial(EXPERIMENTS['soft-bodies'].setup(), explicit, 420)).rejects.toThrow(/diverged/);
  },
};

test.each(Object.keys(EXPERIMENTS))('the experiment "%s" shows what its text says', (name) => CLAIMS[name]());

test('the table of methods holds measured figures, and says where a method refuses', async () => {
  const rows = {};
  for await (const line of methodTable(4)) {
    const [name, ...cells] = line.slice(2, -2).split(' | ');
    rows[name] = cells;
  }
  const spring = rows.Method.indexOf('Spring drift');
  // (1 + (ωh)²)⁴ is 1.01.
  expect(['… explicit Euler', '… backward Euler'].map((name) => rows[name][spring])).toEqual(['+1%', '−0.99%']);
  expect(rows['Time of impact'][spring]).toBe('refused');
});
