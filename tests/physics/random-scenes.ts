// Seeded scenes for the property tests. They are drawn in units where a ball's radius and gravity are about 1, and then
// scaled to a real size.

import { ballsOf, DT, dice, elastic, SPACE, segment, sum, tank } from './kit.ts';

export const G = 10;
const DOWN = { x: 0, y: -1 };

export const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));
export const rod = (a, b, more = {}) => ({ type: 'rod', a, b, ...more });
/** The rods of a square of balls that are listed row by row, with a diagonal in each cell. */
export const braces = (side) =>
  range(side * side).flatMap((i) => {
    const [right, up] = [i % side < side - 1, i + side < side * side];
    return [right && 1, up && side, right && up && side + 1].filter(Boolean).map((ahead) => rod(i, i + ahead));
  });
export const speedOf = (ball) => Math.hypot(ball.vx, ball.vy);
export const distance = (p, q) => Math.hypot(p.x - q.x, p.y - q.y);

const logBetween = (between, low, high) => low * (high / low) ** between();
const pick = (between, items) => items[Math.floor(between(0, items.length))];

/** Seeds in a row are spread evenly over the sizes from 1 mm to 100 m. */
export const radiusOf = (seed) => 0.001 * 1e5 ** ((seed * 0.618034) % 1);

/** The powers of length and of time in each field that has any. Masses stay as they are. */
const DIMENSIONS = {
  ...Object.fromEntries('x y x1 y1 x2 y2 radius width height length'.split(' ').map((name) => [name, [1, 0]])),
  vx: [1, -1],
  vy: [1, -1],
  spin: [0, -1],
  linearDamping: [0, -1],
  angularDamping: [0, -1],
  damping: [0, -1],
  stiffness: [0, -2],
  timeStep: [0, 1],
};

/** The same scene, with every length and every time multiplied. */
export function scaled(scene, length, time) {
  const scale = (value, name) => {
    if (name === 'gravity') return { x: (value.x * length) / time ** 2, y: (value.y * length) / time ** 2 };
    if (Array.isArray(value)) return value.map((item) => scale(item, ''));
    if (typeof value === 'object') {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, scale(item, key)]));
    }
    const [ofLength, ofTime] = DIMENSIONS[name] ?? [0, 0];
    return typeof value === 'number' ? value * length ** ofLength * time ** ofTime : value;
  };
  return scale(scene, '');
}

/** A scene in units, on Earth and at about this radius, such that `duration` units of time are whole default steps. */
export function onEarth(scene, radius, duration) {
  const steps = Math.ceil((duration * Math.sqrt(radius / G)) / DT);
  const time = (steps * DT) / duration;
  const length = G * time * time;
  return { scene: scaled({ gravity: DOWN, ...scene }, length, time), steps, length, time };
}

/** Returns what reads a world's energy: of motion, spin, height above y = 0 and springs. It does not ask `stats()`. */
function energyGauge(world) {
  const { gravity } = world.getSettings();
  const [ids, balls] = [world.ids('ball'), ballsOf(world)];
  const springs = world
    .ids('joint')
    .map((id) => world.getJoint(id))
    .filter(({ type }) => type === 'spring');
  return () => {
    const { x, y, vx, vy, spin } = world.readBalls();
    const placeOf = (end) => (typeof end === 'number' ? { x: x[ids.indexOf(end)], y: y[ids.indexOf(end)] } : end);
    const ofBalls = balls.map(({ mass, radius, inertiaFactor }, i) => {
      const motion = vx[i] ** 2 + vy[i] ** 2 + inertiaFactor * (radius * spin[i]) ** 2;
      return mass * (motion / 2 - gravity.x * x[i] - gravity.y * y[i]);
    });
    const ofSprings = springs.map(
      ({ a, b, length, stiffness }) => (stiffness * (distance(placeOf(a), placeOf(b)) - length) ** 2) / 2,
    );
    return sum([...ofBalls, ...ofSprings], (energy) => energy);
  };
}

export const totalEnergy = (world) => energyGauge(world)();

/** The energy now, and after each of `steps`. */
export function energiesOver(world, steps) {
  const energy = energyGauge(world);
  return range(steps + 1, (step) => {
    if (step > 0) world.step();
    return energy();
  });
}

/** The furthest that the energy gets from where it began, as a share of `scale`, or else of itself. Negative for a loss. */
export function worstChange(energies, scale = energies[0]) {
  const changes = energies.map((energy) => (energy - energies[0]) / scale);
  return changes.reduce((worst, change) => (Math.abs(change) <= Math.abs(worst) ? worst : change));
}

/**
 * Up to eight balls thrown about in a tank or a drum, among pegs and ramps, some of them joined. Nothing overlaps or is
 * strained at the start. A `lossless` one has no friction, damping or ropes, which snap taut without a bounce.
 */
export function jumble(seed, { lossless = false, joined = true } = {}) {
  const between = dice(seed);
  const ratio = pick(between, [1, 10, 100, 1e4]);
  const surface = () =>
    lossless ? elastic : { restitution: pick(between, [0, 0, between(), 1]), friction: pick(between, [0, between()]) };
  const cells = range(9, (i) => ({ x: 2 + 4 * (i % 3), y: 2 + 4 * Math.floor(i / 3), order: between() }));
  cells.sort((a, b) => a.order - b.order);
  const balls = cells.splice(0, Math.floor(between(2, 9))).map(({ x, y }, i) => ({
    x: x + between(-0.4, 0.4),
    y: y + between(-0.4, 0.4),
    vx: between(-2, 2),
    vy: between(-2, 2),
    spin: between(-2, 2),
    radius: between(0.5, 1.5),
    mass: [1, ratio][i] ?? logBetween(between, 1, ratio),
    ...surface(),
  }));
  const vessel = between() < 0.6 ? tank(12, 12) : { shape: 'circle', x: 6, y: 6, radius: 8, hollow: true };
  const obstacles = cells.slice(0, 2).map(({ x, y }) => {
    const tilt = between(-1, 1);
    const peg = { shape: 'circle', x, y, radius: between(0.2, 1) };
    return pick(between, [
      peg,
      segment(x - 1, y - tilt, x + 1, y + tilt),
      { shape: 'box', x, y, width: 2, height: 1, angle: tilt },
    ]);
  });
  const walls = [vessel, ...obstacles].map((wall) => ({ ...wall, ...surface() }));
  const joints = [];
  for (const [a, ball] of balls.entries()) {
    if (!joined || (a > 0 && between() < 0.4)) continue;
    const type = pick(between, lossless ? ['rod', 'spring'] : ['rod', 'rope', 'spring']);
    const other = a > 0 && between() < 0.75 ? Math.floor(between(0, a)) : undefined;
    const end = balls[other] ?? {
      x: ball.x + between(-3, 3),
      y: ball.y + between(2, 4),
      vx: 0,
      vy: 0,
      mass: ball.mass,
    };
    const joint = { type, a, b: other ?? { x: end.x, y: end.y } };
    if (type === 'spring') {
      const mass = Math.min(ball.mass, end.mass);
      const damping = lossless ? 0 : pick(between, [0, mass * between()]);
      Object.assign(joint, { stiffness: mass * logBetween(between, 0.1, 30), damping });
    } else {
      // A start that strains a rod would be an inelastic blow.
      const [nx, ny] = [(ball.x - end.x) / distance(ball, end), (ball.y - end.y) / distance(ball, end)];
      const parting = (ball.vx - end.vx) * nx + (ball.vy - end.vy) * ny;
      ball.vx -= parting * nx;
      ball.vy -= parting * ny;
    }
    joints.push(joint);
  }
  return { gravity: DOWN, balls, walls, joints };
}

const hung = (type) => (between) => {
  const [length, angle] = [between(3, 12), between(0.2, 1.4)];
  const ball = {
    x: length * Math.sin(angle),
    y: -length * Math.cos(angle),
    radius: 1,
    mass: logBetween(between, 1, 1e4),
  };
  return { balls: [ball], joints: [{ type, a: 0, b: SPACE }] };
};

/** Scenes without chaos, in which a small error stays small. */
const ORDERLY = {
  'pendulum on a rod': hung('rod'),
  'pendulum on a rope': hung('rope'),
  'double pendulum in a small swing'(between) {
    const [upper, lower, angle] = [between(3, 6), between(3, 6), between(0.1, 0.25)];
    const at = (length) => ({ x: length * Math.sin(angle), y: -length * Math.cos(angle), radius: 1 });
    const balls = [
      { ...at(upper), mass: 1 },
      { ...at(upper + lower), mass: logBetween(between, 0.01, 100) },
    ];
    return { balls, joints: [rod(0, SPACE), rod(1, 0)] };
  },
  'weight on a spring'(between) {
    const mass = logBetween(between, 1, 1e4);
    const joint = { type: 'spring', a: 0, b: SPACE, stiffness: mass * logBetween(between, 0.1, 2) };
    return { balls: [{ x: 0, y: -10, radius: 1, mass }], joints: [joint] };
  },
  'ball that slides in a bowl'(between) {
    const [length, angle] = [between(3, 12), between(0.2, 1.2)];
    const ball = { x: length * Math.sin(angle), y: -length * Math.cos(angle), radius: 1, mass: 1, friction: 0 };
    return { balls: [ball], walls: [{ shape: 'circle', x: 0, y: 0, radius: length + 1, hollow: true }] };
  },
  'ball that rolls up a slope and back'(between) {
    const [angle, speed] = [logBetween(between, 0.005, 0.4), between(2, 8)];
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const ball = {
      x: -sin,
      y: cos,
      vx: speed * sin * cos,
      vy: speed * sin * sin,
      spin: -speed * sin,
      radius: 1,
      mass: 1,
    };
    return { balls: [ball], walls: [segment(-900 * cos, -900 * sin, 900 * cos, 900 * sin)] };
  },
  'ball that bounces to a roll'(between) {
    const ball = { x: 0, y: between(3, 9), vx: between(0, 1), radius: 1, mass: 1, restitution: between(0.2, 0.8) };
    return { balls: [ball], walls: [segment(-900, 0, 900, 0)] };
  },
  'head-on blow on a floor'(between) {
    const surface = { friction: 0, restitution: between() };
    const balls = [
      { x: 0, y: 1, vx: between(0.5, 2), radius: 1, mass: logBetween(between, 1e-4, 1e4), ...surface },
      { x: between(3, 5), y: 1, radius: 1, mass: 1, ...surface },
    ];
    return { balls, walls: [segment(-900, 0, 900, 0)] };
  },
  'weight that is dropped on a stack'(between) {
    const count = Math.floor(between(1, 4));
    const balls = range(count, (i) => ({ x: 0, y: 1 + 2 * i, radius: 1, mass: 1 }));
    balls.push({ x: 0, y: 1 + 2 * count + between(0, 2), radius: 1, mass: logBetween(between, 1, 1e4) });
    return { balls, walls: [segment(-900, 0, 900, 0)] };
  },
};

export const ORDERLY_KINDS = Object.keys(ORDERLY);
/** Those of them that lose no energy. */
export const SWINGING_KINDS = ORDERLY_KINDS.slice(0, 5);

export const orderly = (kind, seed) => ({ gravity: DOWN, ...ORDERLY[kind](dice(seed)) });
