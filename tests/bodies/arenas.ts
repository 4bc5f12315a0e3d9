// Random closed arenas with a body in them, and an independent judge of whether it has got through a wall.
import { box, CUP, disk, distanceTo, outlineOf, pointsOf, polygon, ring } from './kit.ts';

const line = (x1, y1, x2, y2, thickness = 0) => ({ shape: 'segment', x1, y1, x2, y2, thickness });
const arc = (x, y, radius, from, to, thickness = 0) => ({ shape: 'arc', x, y, radius, from, to, thickness });
const pick = (between, choices) => Object.entries(choices)[Math.floor(between(0, Object.keys(choices).length))];
const sides = (make) => ring(4, 1).map(make);

/** Each is about 1 across. Its number is the thickness of its thinnest part. */
export const FIGURES = {
  crate: [0.5, box(0.5, 0.5)],
  plank: [0.02, box(1, 0.02)],
  foil: [0.002, box(1, 0.002)],
  stick: [0.01, line(-0.5, 0, 0.5, 0)],
  pellet: [0.1, disk(0.05)],
  cup: [0.125, polygon(CUP.map((at) => at.map((part) => part / 4)))],
  frame: [0.007, box(0.8, 0.6, { hollow: true })],
  wedge: [
    0.05,
    polygon([
      [-0.5, 0],
      [0.5, 0],
      [-0.5, 0.1],
    ]),
  ],
  star: [
    0.1,
    {
      shape: 'polygon',
      points: ring(10, 1).map(({ x, y }, at) => ({ x: x * (at % 2 ? 0.12 : 0.5), y: y * (at % 2 ? 0.12 : 0.5) })),
    },
  ],
  hook: [
    0.03,
    {
      shape: 'chain',
      points: pointsOf([
        [-0.4, 0.3],
        [-0.4, 0],
        [0.4, 0],
        [0.4, -0.3],
      ]),
      thickness: 0.03,
    },
  ],
  dumbbell: [0.04, disk(0.15, { x: -0.35 }), disk(0.08, { x: 0.4 }), box(0.8, 0.04)],
};

const SQUARE = ring(4, 3 * Math.SQRT2).map(({ x, y }) => ({ x: (x - y) / Math.SQRT2, y: (x + y) / Math.SQRT2 }));
const JAGGED = ring(10, 1).map(({ x, y }, at) => ({ x: x * (at % 2 ? 2.8 : 4), y: y * (at % 2 ? 2.8 : 4) }));

/** Each has the outline of its inside, and then its walls. */
const ENCLOSURES = {
  tank: [SQUARE, box(6, 6, { hollow: true })],
  drum: [ring(96, 3.01), disk(3, { hollow: true })],
  arcs: [ring(96, 3.01), arc(0, 0, 3, 0, 2), arc(0, 0, 3, 2, 2 * Math.PI)],
  chain: [JAGGED, { shape: 'chain', points: JAGGED, closed: true }],
  segments: [SQUARE, ...sides(({ x, y }) => line(3 * x - 4 * y, 3 * y + 4 * x, 3 * x + 4 * y, 3 * y - 4 * x, 0.02))],
  boxes: [SQUARE, ...sides(({ x, y }, at) => box(0.2, 7, { x: 3.1 * x, y: 3.1 * y, angle: (at * Math.PI) / 2 }))],
  polygons: [
    SQUARE,
    ...sides(({ x, y }) =>
      polygon([
        [3 * x - 4 * y, 3 * y + 4 * x],
        [4 * x, 4 * y],
        [3 * x + 4 * y, 3 * y - 4 * x],
      ]),
    ),
  ],
};

const OBSTACLES = {
  nothing: [],
  pegs: sides(({ x, y }) => disk(0.03, { x: 1.4 * x, y: 1.4 * y })),
  fins: [line(1, 0, 1.6, 0.5), line(-1, -1, -1, 0.5)],
  bowl: [arc(0, 0, 1.4, 3.5, 6)],
  rock: [
    polygon([
      [0.9, -0.5],
      [1.6, 0],
      [0.9, 0.6],
      [1.2, 0],
    ]),
  ],
};

const LENGTHS = ['x', 'y', 'x1', 'y1', 'x2', 'y2', 'width', 'height', 'radius', 'thickness'];

export function scaled(shape, scale) {
  const lengths = LENGTHS.filter((name) => name in shape).map((name) => [name, scale * shape[name]]);
  return {
    ...shape,
    ...Object.fromEntries(lengths),
    ...(shape.points && { points: shape.points.map((at) => scaled(at, scale)) }),
  };
}

/** Speeds are in the body's lengths a second, from 10 to `fastest`. With `moves`, the walls move as one. */
export function randomArena(between, fastest, moves) {
  const scale = 10 ** between(-3, 2);
  const speed = 10 * (fastest / 10) ** between();
  const [figure, [thickness, ...shapes]] = pick(between, FIGURES);
  const [enclosure, [inside, ...bounds]] = pick(between, ENCLOSURES);
  const [obstacle, obstacles] = pick(between, OBSTACLES);
  const pace = speed ** between();
  const [motion, ofWalls] = moves
    ? pick(between, { driven: { vx: scale * pace, vy: 0.3 * scale * pace }, spun: { spin: Math.min(pace, 500) } })
    : ['still', {}];
  const surface = { restitution: [0, 0.5, 1][Math.floor(between(0, 3))], friction: between() < 0.5 ? 0 : 0.6 };
  const [vx, vy, spin] = [scale, scale, between() < 0.3 ? 0 : 2].map((unit) => unit * between(-speed, speed));
  return {
    name: `a ${figure} of ${scale.toPrecision(2)} m at ${speed.toPrecision(2)} in ${motion} ${enclosure} with ${obstacle}`,
    scale,
    thickness: scale * thickness,
    inside: inside.map((at) => scaled(at, scale)),
    scene: {
      gravity: { x: 0, y: 0 },
      walls: [...bounds, ...obstacles].map((wall) => ({
        ...scaled(wall, scale),
        ...surface,
        ...ofWalls,
        pivot: { x: 0, y: 0 },
      })),
      bodies: [
        {
          x: 0,
          y: 0,
          angle: between(0, 6),
          vx,
          vy,
          spin,
          ...surface,
          shapes: shapes.map((shape) => scaled(shape, scale)),
        },
      ],
    },
  };
}

/** The middle lines of a wall, as it was made. */
function linesOf(wall) {
  if (wall.shape !== 'arc' && !(wall.shape === 'circle' && wall.hollow))
    return outlineOf({ x: 0, y: 0, shapes: [wall] }).strokes;
  const { x, y, radius, from = 0, to = 2 * Math.PI } = wall;
  const at = (share) => ({
    x: x + radius * Math.cos(from + share * (to - from)),
    y: y + radius * Math.sin(from + share * (to - from)),
  });
  return Array.from({ length: 200 }, (_, index) => ({ from: at(index / 200), to: at((index + 1) / 200) }));
}

const sideOf = ({ from, to }, { x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
const cross = (a, b) => sideOf(a, b.from) * sideOf(a, b.to) < 0 && sideOf(b, a.from) * sideOf(b, a.to) < 0;

/** Whether a wall runs through a body, so that no shift by `leeway` would free it. */
export function isCut(body, wall, leeway) {
  const lines = linesOf(wall);
  return [{ x: 0, y: 0 }, ...ring(16, leeway), ...ring(16, leeway / 3)].every(({ x, y }) =>
    outlineOf({ ...body, x: body.x + x, y: body.y + y }).strokes.some((own) =>
      lines.some((other) => cross(own, other)),
    ),
  );
}

/** What is wrong with the place of the arena's body at some time, if anything. */
export function breachOf({ scene: { walls }, inside, thickness }, body, time) {
  const { vx = 0, vy = 0, spin = 0 } = walls[0];
  const [x, y, cos, sin] = [body.x - vx * time, body.y - vy * time, Math.cos(spin * time), Math.sin(spin * time)];
  const seen = { ...body, x: cos * x + sin * y, y: cos * y - sin * x, angle: body.angle - spin * time };
  const room = outlineOf({ x: 0, y: 0, shapes: [{ shape: 'polygon', points: inside }] });
  if (outlineOf(seen).strokes.some(({ from }) => distanceTo(room, from) > thickness)) return 'outside';
  return walls.some((wall) => isCut(seen, wall, thickness)) ? 'cut' : undefined;
}
