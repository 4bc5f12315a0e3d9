// From a body's shapes to its outline as convexes, and to how its mass lies.

import type { ConvexShape, HullShape } from '../../engine/storage/bodies.ts';
import { magnitude } from '../../kernels/math.ts';
import { KorokoroError } from '../errors.ts';
import { limits } from '../limits.ts';
import type { BodyDef, BodyShape, Vec } from '../types.ts';
import { invalid, joinPath, type Path } from './check.ts';
import { convexPartsOf, type Part } from './convex-parts.ts';
import { wholeShape } from './defaults.ts';
import { checkPolygon, cornersOfBox, signedArea, turnOf } from './polygon.ts';

/** All that a body's shapes decide. It is never changed. */
export interface Figure extends HullShape {
  shapes: Required<BodyShape>[];
  /** Of mass, in the body's frame. */
  centre: Vec;
  area: number;
  /** Of the circle around it, about that centre. */
  radius: number;
  /** Its inertia over its mass and that radius squared. */
  inertiaFactor: number;
}

/** A line is at least this share of its length thick: with none, it would have no mass and no side to stay on. */
const THINNEST = 0.01;
/** A foil is rounded out to this share of its perimeter, without mass. The guards go by steps of its depth. */
const LEAST_DEPTH = 1e-4;
/** A convex's size is at least this share of its length, however thin it is. */
const LEAST_SIZE = 0.025;

/** A convex with its size, and with its mass at a density of 1. */
interface Piece extends ConvexShape {
  size: number;
  area: number;
  centre: Vec;
  /** About that centre. */
  inertia: number;
}

const distanceOf = (a: Vec, b: Vec): number => magnitude(a.x - b.x, a.y - b.y);
const sumOf = <Item>(items: readonly Item[], term: (item: Item, at: number) => number): number =>
  items.reduce((sum, item, at) => sum + term(item, at), 0);
const perimeterOf = (points: readonly Vec[]): number =>
  sumOf(points, (point, at) => distanceOf(point, points[(at + 1) % points.length]));

/** @param hasEnds Whether its two half disks have mass. In a chain they lie within its neighbours. */
function capsule(from: Vec, to: Vec, radius: number, hasEnds = true): Piece {
  const length = distanceOf(from, to);
  const [middle, ends] = [2 * radius * length, hasEnds || length === 0 ? Math.PI * radius * radius : 0];
  const ofEnds = (radius * radius) / 2 + (length * length) / 4 + (4 * radius * length) / (3 * Math.PI);
  return {
    corners: (length > 1e-9 * radius ? [from, to] : [from]).map(({ x, y }) => ({ x, y, inner: false })),
    radius,
    depth: radius,
    size: Math.max(radius, LEAST_SIZE * length),
    area: middle + ends,
    centre: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 },
    inertia: (middle * (length * length + 4 * radius * radius)) / 12 + ends * ofEnds,
  };
}

function chain(points: readonly Vec[], closed: boolean, thickness: number): Piece[] {
  const lines = points
    .slice(0, closed && points.length > 2 ? undefined : -1)
    .map((from, at) => [from, points[(at + 1) % points.length]])
    .filter(([from, to]) => distanceOf(from, to) > 0);
  if (lines.length === 0) return [capsule(points[0], points[0], thickness / 2)];
  const mean = sumOf(lines, ([from, to]) => distanceOf(from, to)) / lines.length;
  const radius = Math.max(thickness, THINNEST * mean) / 2;
  const pieces = lines.map(([from, to]) => capsule(from, to, radius, lines.length === 1));
  return pieces.map((piece) => ({ ...piece, size: Math.max(radius, LEAST_SIZE * mean) }));
}

/**
 * The tangent of half the angle at a part's sharpest tip. Overlap across a tip lets it slip that many times further into
 * the joint between two walls.
 */
function tipOf(corners: Part): number {
  const tangents = corners.map((at, place) => {
    const [from, to] = [corners[(place || corners.length) - 1], corners[(place + 1) % corners.length]];
    const along = (from.x - at.x) * (to.x - at.x) + (from.y - at.y) * (to.y - at.y);
    return from.inner || at.inner ? 1 : turnOf(from, at, to) / (distanceOf(from, at) * distanceOf(to, at) + along);
  });
  return Math.min(...tangents.map(Math.abs));
}

/** @param depth That of the whole polygon: its area over its perimeter, which for a plank is half its thickness. */
function polygon(corners: Part, depth: number): Piece {
  const [origin] = corners;
  const sums = { area: 0, x: 0, y: 0, inertia: 0 };
  for (let at = 2; at < corners.length; at++) {
    const [ax, ay] = [corners[at - 1].x - origin.x, corners[at - 1].y - origin.y];
    const [bx, by] = [corners[at].x - origin.x, corners[at].y - origin.y];
    const area = (ax * by - ay * bx) / 2;
    sums.area += area;
    sums.x += (area * (ax + bx)) / 3;
    sums.y += (area * (ay + by)) / 3;
    sums.inertia += (area * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
  }
  const [x, y, perimeter] = [sums.x / sums.area, sums.y / sums.area, perimeterOf(corners)];
  const least = LEAST_DEPTH * perimeter;
  const radius = Math.max(least - depth, 0);
  return {
    corners,
    radius,
    depth: Math.max(Math.min(1, 2 * tipOf(corners)) * Math.max(sums.area / perimeter, depth / 4), least),
    size: Math.max(2 * depth, (LEAST_SIZE * perimeter) / 2),
    area: sums.area,
    centre: { x: origin.x + x, y: origin.y + y },
    inertia: sums.inertia - sums.area * (x * x + y * y),
  };
}

function piecesOf(shape: Required<BodyShape>, path: Path): Piece[] {
  switch (shape.shape) {
    case 'segment': {
      const ends = [
        { x: shape.x1, y: shape.y1 },
        { x: shape.x2, y: shape.y2 },
      ];
      return chain(ends, false, shape.thickness);
    }
    case 'chain':
      return chain(shape.points, shape.closed, shape.thickness);
    case 'circle':
      if (!shape.hollow) return [capsule(shape, shape, shape.radius)];
      throw invalid(
        `${joinPath(path, 'hollow')} is true, but a body's circle is solid. Make a ring of a closed chain.`,
      );
    case 'box': {
      const depth = (shape.width * shape.height) / (2 * (shape.width + shape.height));
      const corners = cornersOfBox(shape).map((corner) => ({ ...corner, inner: false }));
      return shape.hollow ? chain(corners, true, 0) : [polygon(corners, depth)];
    }
    case 'polygon': {
      checkPolygon(shape.points, joinPath(path, 'points'));
      const depth = Math.abs(signedArea(shape.points)) / perimeterOf(shape.points);
      return convexPartsOf(shape.points, joinPath(path, 'points')).map((part) => polygon(part, depth));
    }
  }
}

function cornerCountOf(shape: BodyShape): number {
  if ('points' in shape) return shape.points.length;
  return shape.shape === 'box' ? 4 : shape.shape === 'segment' ? 2 : 1;
}

/** @param path That of the list of shapes. */
export function figureOf(defs: readonly BodyShape[], path: Path): Figure {
  const corners = sumOf(defs, cornerCountOf);
  if (corners > limits.bodyCorners) {
    throw new KorokoroError(
      'limit',
      `${path} have ${corners} corners, but limits.bodyCorners is ${limits.bodyCorners}.`,
    );
  }
  const shapes = defs.map(wholeShape) as Required<BodyShape>[];
  const pieces = shapes.flatMap((shape, index) => {
    const own = piecesOf(shape, joinPath(path, index));
    if (own.every(({ area, size }) => area > 0 && size >= limits.minRadius / 4)) return own;
    throw invalid(`${joinPath(path, index)} has no area, or is smaller than limits.minRadius, ${limits.minRadius}.`);
  });
  const area = sumOf(pieces, (piece) => piece.area);
  // Measured from the first piece, a lone one's centre is kept to the bit.
  const [x, y] = (['x', 'y'] as const).map(
    (axis) =>
      pieces[0].centre[axis] + sumOf(pieces, (own) => own.area * (own.centre[axis] - pieces[0].centre[axis])) / area,
  );
  const convexes = pieces.map(({ corners, radius, depth }) => ({
    corners: corners.map((corner) => ({ x: corner.x - x, y: corner.y - y, inner: corner.inner })),
    radius,
    depth,
  }));
  const reaches = convexes.map((own) => own.radius + Math.max(...own.corners.map((at) => magnitude(at.x, at.y))));
  const radius = Math.max(limits.minRadius, ...reaches);
  if (radius > limits.maxRadius) {
    throw invalid(`${path} reach ${radius} from their centre, but limits.maxRadius is ${limits.maxRadius}.`);
  }
  const inertia = sumOf(pieces, (own) => {
    const away = distanceOf(own.centre, { x, y });
    return own.inertia + own.area * away * away;
  });
  const inertiaFactor = Math.max(inertia / (area * radius * radius), 1e-6);
  const size = Math.min(...pieces.map((piece) => piece.size));
  return { shapes, convexes, size, centre: { x, y }, area, radius, inertiaFactor };
}

/** The mass of a body of this figure, whose density was `density`. */
export function massOf(figure: Figure, density: number, changes: Partial<BodyDef>, path: Path): number {
  if (changes.mass !== undefined && changes.density !== undefined) {
    throw invalid(`${path} has both a mass (${changes.mass}) and a density (${changes.density}). Give one of them.`);
  }
  const mass = changes.mass ?? (changes.density ?? density) * figure.area;
  if (mass >= limits.minMass && mass <= limits.maxMass) return mass;
  throw invalid(
    `${joinPath(path, 'shapes')} give a mass of ${mass} at this density, ` +
      `but a mass must be from ${limits.minMass} to ${limits.maxMass}.`,
  );
}

export const isBodyRef = (end: unknown): end is { body: number } => 'body' in Object(end);
