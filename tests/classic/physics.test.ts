// What every classic method must get right, whatever its faults are.
import { describe, expect, test } from 'vitest';
import { elastic, floor, open, SPACE } from '../world/kit.ts';
import { H, relativeError, SOLVERS } from './kit.ts';

describe.each(SOLVERS)('under %s', (_, solver) => {
  const start = (scene) => open({ solver, sleep: false, ...scene });
  const resting = { x: 0, y: 0.5, radius: 0.5, mass: 2 };

  test('a ball falls by the sum that its integrator makes', async () => {
    const [world, ball] = await start({ balls: [{ x: 0, y: 0, radius: 1, gravityScale: 0.5 }] });
    world.step(60);
    // Σ k·g·h² over the velocities before each step, after it, or halfway through.
    const lead = solver.method === 'verlet' ? 0 : solver.integrator === 'explicit-euler' ? -1 : 1;
    expect(world.getBall(ball).y).toBeCloseTo(-2.5 * (1 + lead * H), 10);
    expect(world.getBall(ball).vy).toBeCloseTo(-5, 10);
  });

  test.each([0, 0.5, 1])('a head-on hit at restitution %d keeps momentum and parts at that share', async (e) => {
    const surface = { radius: 0.5, friction: 0, restitution: e };
    const balls = [
      { x: 0, y: 0, vx: 2, mass: 3, ...surface },
      { x: 1.51, y: 0, mass: 1, ...surface },
    ];
    const [world, ...ids] = await start({ gravity: SPACE, balls });
    world.step(60);
    const [a, b] = ids.map((id) => world.getBall(id).vx);
    expect(3 * a + b).toBeCloseTo(6, 9);
    // Baumgarte's bias adds a fifth of the overlap, which is at most one step's approach.
    expect(b - a).toBeGreaterThan(2 * e - 1e-9);
    expect(b - a).toBeLessThan(2 * e + (solver.correction === 'baumgarte' ? 0.4 : 1e-9));
  });

  test('a floor carries the weight of a ball', async () => {
    const [world] = await start({ walls: [floor()], balls: [resting] });
    world.step(120);
    const { count, normalForce } = world.readContacts();
    expect(count).toBe(1);
    expect(normalForce[0]).toBeCloseTo(20, 2);
  });

  test('a sliding disk ends up rolling at two thirds of its speed', async () => {
    const [world, ball] = await start({ walls: [floor()], balls: [{ ...resting, vx: 3 }] });
    world.step(120);
    expect(world.getBall(ball).vx).toBeCloseTo(2, 6);
    expect(world.getBall(ball).spin).toBeCloseTo(-4, 6);
  });

  test('rolling resistance slows a disk by two thirds of μ·g', async () => {
    const balls = [{ ...resting, vx: 3, spin: -6, rollingResistance: 0.1 }];
    const [world, ball] = await start({ walls: [floor()], balls });
    world.step(120);
    expect(relativeError(3 - world.getBall(ball).vx, 2 * (2 / 3))).toBeLessThan(0.02);
  });

  test('a moving floor drags a disk to a third of its speed', async () => {
    const [world, ball] = await start({ walls: [floor({ vx: 3 })], balls: [resting] });
    world.step(120);
    expect(world.getBall(ball).vx).toBeCloseTo(1, 6);
  });

  test('a rule for a pair replaces its friction, and a mask lets a ball through', async () => {
    const balls = [
      { ...resting, vx: 3, category: 2 },
      { ...resting, x: -5, mask: 0 },
    ];
    const pairs = [{ categories: [1, 2], friction: 0 }];
    const [world, slider, ghost] = await start({ walls: [floor()], balls, pairs });
    world.step(60);
    expect(world.getBall(slider).vx).toBe(3);
    expect(world.getBall(ghost).vy).toBeCloseTo(-10, 9);
  });

  test('damping, deceleration, a force and a torque follow their laws', async () => {
    const balls = [{ linearDamping: 1, angularDamping: 2 }, { deceleration: 1.5 }, { vx: 0, spin: 0 }].map(
      (more, index) => ({ x: 0, y: 5 * index, vx: 2, spin: 1, radius: 1, mass: 4, ...more }),
    );
    const [world, damped, braked, pushed] = await start({ gravity: SPACE, balls, substeps: 4 });
    world.applyForce(pushed, { x: 240, y: 0 });
    world.applyTorque(pushed, 120);
    world.step(60);
    expect(relativeError(world.getBall(damped).vx, 2 * Math.exp(-1))).toBeLessThan(0.01);
    expect(relativeError(world.getBall(damped).spin, Math.exp(-2))).toBeLessThan(0.01);
    expect(world.getBall(braked).vx).toBeCloseTo(0.5, 9);
    expect(world.getBall(pushed)).toMatchObject({ vx: expect.closeTo(1, 9), spin: expect.closeTo(1, 9) });
  });

  test('a pendulum crosses the middle after a quarter of 2π√(L/g)', async () => {
    const balls = [{ x: 10 * Math.sin(0.05), y: -10 * Math.cos(0.05), radius: 0.1 }];
    const [world, ball] = await start({ balls, joints: [{ type: 'rod', a: 0, b: SPACE }] });
    while (world.getBall(ball).x > 0 && world.stats().step < 200) world.step();
    expect(Math.abs(world.stats().time - Math.PI / 2)).toBeLessThan(2 * H);
  });

  test('a rope lets a ball fall until it is taut, then holds its weight', async () => {
    const joints = [{ type: 'rope', a: 0, b: { x: 0, y: 1 }, length: 1 }];
    const [world, ball] = await start({ balls: [resting], joints, substeps: 4 });
    world.step(12);
    expect(world.getBall(ball).vy).toBeCloseTo(-2, 9);
    world.step(240);
    expect(Math.abs(world.getBall(ball).y)).toBeLessThan(0.02);
    expect(world.getJoint(world.ids('joint')[0]).force).toBeCloseTo(20, 2);
  });

  test('a rod breaks under more than its breaking force, and not under less', async () => {
    const balls = [resting, { ...resting, x: 5 }];
    const joints = [19, 21].map((breakForce, a) => ({ type: 'rod', a, b: { x: 5 * a, y: 2 }, breakForce }));
    const [world, weak] = await start({ balls, joints });
    expect(world.step(60)).toMatchObject([{ type: 'break', a: weak }]);
  });

  test('a spring pulls no harder than its limit', async () => {
    const joints = [{ type: 'spring', a: 0, b: { x: 100, y: 0.5 }, length: 1, stiffness: 50, maxForce: 6 }];
    const [world, ball] = await start({ gravity: SPACE, balls: [resting], joints });
    world.step(60);
    expect(world.getBall(ball).vx).toBeCloseTo(3, 5);
  });

  test('a spring of no length damps a ball that circles its anchor', async () => {
    const balls = [{ x: 1, y: 0, vy: 2, radius: 0.1, mass: 1, ...elastic }];
    const joints = [{ type: 'spring', a: 0, b: SPACE, length: 0, stiffness: 4, damping: 4 }];
    const [world, ball] = await start({ gravity: SPACE, balls, joints, substeps: 8 });
    world.step(60);
    // Critically damped at ω = 2: x = (1 + 2t)·e^(−2t), and y = 2t·e^(−2t).
    expect(world.getBall(ball).x).toBeCloseTo(3 * Math.exp(-2), 2);
    expect(world.getBall(ball).y).toBeCloseTo(2 * Math.exp(-2), 2);
  });
});
