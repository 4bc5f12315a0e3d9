import { limits } from '../../src/index.ts';
import { seededRandom } from '../../src/kernels/math.ts';

const signed = (most) => [-most, -1e-300, 0, 5e-324, Math.sqrt(most), most];
const upTo = (most, least = 0) => [least, least || 1e-300, Math.sqrt(most), most];
const [place, speed, amount] = [signed(limits.coordinate), signed(limits.speed), upTo(1e30)];
const size = upTo(limits.coordinate, limits.minRadius);

/** For each field, the ends of its range and some awkward values between them. */
const EXTREMES = {
  ...Object.fromEntries(['x', 'y', 'x1', 'y1', 'x2', 'y2', 'angle'].map((field) => [field, place])),
  ...Object.fromEntries(['vx', 'vy', 'spin'].map((field) => [field, speed])),
  ...Object.fromEntries(['stiffness', 'damping', 'maxForce', 'breakForce'].map((field) => [field, amount])),
  ...Object.fromEntries(['thickness', 'length', 'spread'].map((field) => [field, upTo(limits.coordinate)])),
  ...Object.fromEntries(
    ['linearDamping', 'angularDamping', 'deceleration'].map((field) => [field, upTo(limits.speed)]),
  ),
  width: size,
  height: size,
  radius: upTo(limits.maxRadius, limits.minRadius),
  mass: upTo(limits.maxMass, limits.minMass),
  inertiaFactor: upTo(1e6, 1e-6),
  gravityScale: signed(1e6),
  friction: upTo(1e6),
  rollingResistance: upTo(1e6),
  restitution: [0, 1e-300, 1 - 1e-16, 1],
  timeStep: upTo(1000, 1e-9),
  substeps: [1, 2, limits.substeps],
};

const SOLVERS = ['auto', 'auto', 'auto', 'impulse', 'exact', { method: 'verlet' }, { method: 'sequential' }];

function plainScene(solver) {
  const surface = { friction: 0.3, restitution: 0.5, rollingResistance: 0, events: true };
  const drag = { linearDamping: 0, angularDamping: 0, deceleration: 0, gravityScale: 1, inertiaFactor: 0.5 };
  const ball = (x, y, vx = 0) => ({ x, y, radius: 0.1, vx, vy: 0, angle: 0, spin: 0, mass: 1, ...drag, ...surface });
  const wall = { ...surface, ...(solver !== 'exact' && { vx: 0, vy: 0, spin: 0 }) };
  const joints = [
    { type: 'rod', a: 3, b: 4, length: 0.3, breakForce: 1e6 },
    { type: 'rope', a: 4, b: { x: 0.8, y: 1 }, length: 0.5 },
    { type: 'spring', a: 2, b: 3, length: 0.4, stiffness: 50, damping: 1, maxForce: 1e30 },
  ];
  return {
    solver,
    gravity: { x: 0, y: -10 },
    timeStep: 1 / 60,
    substeps: 6,
    balls: [ball(0, 0.1), ball(0, 0.3), ball(0.2, 0.1), ball(0.5, 0.5), ball(0.8, 0.5), ball(-0.5, 0.7, 3)],
    walls: [
      { shape: 'box', x: 0, y: 1, width: 2, height: 2, angle: 0, hollow: true, ...wall },
      { shape: 'segment', x1: -1, y1: 0.6, x2: -0.3, y2: 0.5, thickness: 0.05, ...wall },
      { shape: 'circle', x: -0.2, y: 0.1, radius: 0.1, ...wall },
      { shape: 'circle', x: 0, y: 0.6, radius: 1.1, hollow: true, ...wall },
      { shape: 'box', x: 0.6, y: 0.2, width: 0.4, height: 0.4, angle: 0, ...wall },
      { shape: 'circle', x: 0, y: 0.5, radius: 0.3, sensor: true, ...wall },
    ],
    joints: solver === 'exact' ? [] : joints,
    emitters: [{ ball: ball(0, 1), rate: 20, spread: 0.1, limit: 3 }],
  };
}

function fieldsOf(value) {
  return Object.entries(value).flatMap(([key, inner]) => {
    if (typeof inner === 'object') return fieldsOf(inner);
    return key in EXTREMES ? [[value, key]] : [];
  });
}

/** A small, busy and valid scene, in which up to `most` values have been made extreme. */
export function extremeScene(seed, most) {
  const random = seededRandom(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const scene = plainScene(pick(SOLVERS));
  const fields = fieldsOf(scene);
  for (let left = Math.ceil(most * random()); left > 0; left--) {
    // Picking the name first gives the one time step as good a chance as the many coordinates.
    const name = pick([...new Set(fields.map(([, key]) => key))]);
    const [owner] = pick(fields.filter(([, key]) => key === name));
    owner[name] = pick(owner === scene.gravity ? speed : EXTREMES[name]);
  }
  return scene;
}
