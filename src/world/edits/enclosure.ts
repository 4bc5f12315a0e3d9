// Keeps the balls and bodies that are inside a hollow wall or a closed chain inside it, when an edit moves or shrinks it,
// and keeps them out of solid polygons. Only a body's centre of mass is brought across: the step moves the rest to the
// same side.

import type { Engine } from '../../engine/engine.ts';
import { middleOf } from '../../engine/storage/bodies.ts';
import type { PieceShape, WallBody } from '../../engine/storage/walls.ts';
import type { Ball as BallRecord } from '../../kernels/generated/layout.ts';
import { PIECE_ABSENT } from '../../kernels/generated/layout.ts';
import { cosine, magnitude, sine } from '../../kernels/math.ts';
import { boxAround, polygonHolds, signedArea } from '../definitions/polygon.ts';
import type { Periodic, Vec, Wall } from '../types.ts';
import { forEachMover } from './balls.ts';
import { toWorld } from './frames.ts';
import { imageNear } from './periodic.ts';
import { ownPieceCount } from './wall-shapes.ts';

/** A centre that is left this many radii inside needs no help: the step pushes the ball clear. */
const CLEARANCE = 0.5;

interface Inside {
  centre: Vec;
  /** How far within it a point lies. */
  depthOf(point: Vec): number;
  /** A point, brought to lie at least `depth` within it. `spread` says how much further, for how far it was out. */
  bringIn(point: Vec, depth: number, spread: (excess: number, room: number) => number): Vec;
}

function limited(value: number, size: number, depth: number, spread: (excess: number, room: number) => number): number {
  const room = Math.max(size - depth, 0);
  const excess = Math.abs(value) - room;
  return excess > 0 ? Math.sign(value) * (room - spread(excess, room)) : value;
}

/** The point of an edge that is nearest to a point. */
function footOn(edge: PieceShape, { x, y }: Vec): Vec {
  const along = Math.min(Math.max((x - edge.x) * edge.axisX + (y - edge.y) * edge.axisY, 0), edge.length);
  return { x: edge.x + along * edge.axisX, y: edge.y + along * edge.axisY };
}

/** A closed chain need not be convex, so a point is brought in across its nearest edge, until none is too near. */
function insideOfChain(edges: PieceShape[]): Inside {
  /** At the point that was last measured. */
  let inwards: Vec;
  const depthOf = (point: Vec): number => {
    const side = polygonHolds(edges, point) ? 1 : -1;
    let least = Number.POSITIVE_INFINITY;
    for (const edge of edges) {
      const { x, y } = footOn(edge, point);
      const distance = magnitude(point.x - x, point.y - y);
      if (distance >= least) continue;
      least = distance;
      const share = side / distance;
      // From on an edge either side will do: the next round turns back from the wrong one.
      inwards =
        distance > 1e-9 * edge.length
          ? { x: share * (point.x - x), y: share * (point.y - y) }
          : { x: -edge.axisY, y: edge.axisX };
    }
    return side * least - edges[0].radius;
  };
  const bringIn: Inside['bringIn'] = (point, depth, spread) => {
    for (let round = 0; round < 20; round++) {
      const excess = depth - depthOf(point);
      if (excess <= 1e-3 * depth) break;
      const way = excess + spread(excess, Number.POSITIVE_INFINITY);
      point = { x: point.x + way * inwards.x, y: point.y + way * inwards.y };
    }
    return point;
  };
  const { left, bottom, right, top } = boxAround(edges);
  const centre = bringIn({ x: (left + right) / 2, y: (bottom + top) / 2 }, 1e-3 * (right - left), () => 0);
  return { centre, depthOf, bringIn };
}

function insideOf({ wall, body }: Placed): Inside | undefined {
  if (wall.sensor || wall.drain) return undefined;
  if (wall.shape === 'chain' && wall.closed) return insideOfChain(body.pieces.slice(0, ownPieceCount(wall)));
  if ((wall.shape !== 'circle' && wall.shape !== 'box') || !wall.hollow) return undefined;
  const { x, y } = wall;
  if (wall.shape === 'circle') {
    const distanceOf = (point: Vec): number => magnitude(point.x - x, point.y - y);
    return {
      centre: wall,
      depthOf: (point) => wall.radius - distanceOf(point),
      bringIn(point, depth, spread): Vec {
        const share = limited(distanceOf(point), wall.radius, depth, spread) / distanceOf(point) || 0;
        return { x: x + share * (point.x - x), y: y + share * (point.y - y) };
      },
    };
  }
  const [cos, sin] = [cosine(wall.angle), sine(wall.angle)];
  const along = (point: Vec): number => cos * (point.x - x) + sin * (point.y - y);
  const across = (point: Vec): number => cos * (point.y - y) - sin * (point.x - x);
  return {
    centre: wall,
    depthOf: (point) => Math.min(wall.width / 2 - Math.abs(along(point)), wall.height / 2 - Math.abs(across(point))),
    bringIn(point, depth, spread): Vec {
      const u = limited(along(point), wall.width / 2, depth, spread);
      const v = limited(across(point), wall.height / 2, depth, spread);
      return { x: x + cos * u - sin * v, y: y + sin * u + cos * v };
    },
  };
}

/** Projecting on to two convex shapes in turn closes in on a point of both, if there is one. */
function overlap(first: Inside, second: Inside): boolean {
  let point = second.centre;
  let onFirst = point;
  for (let round = 0; round < 200; round++) {
    onFirst = first.bringIn(point, 0, () => 0);
    if (second.depthOf(onFirst) > 0) return true;
    point = second.bringIn(onFirst, 0, () => 0);
    if (first.depthOf(point) > 0) return true;
  }
  return -second.depthOf(onFirst) < 1e-6 * second.depthOf(second.centre);
}

/** How far from a wall the centre of a ball or a body is put. */
const radiusOf = (engine: Engine, ball: BallRecord): number => engine.bodies.shapeOf(ball)?.size ?? ball.radius;

/** Whether a ball's centre is in some place, or that of a body and a part of it too. A hoop may lie around the place. */
function liesIn(engine: Engine, ball: BallRecord, holds: (point: Vec) => boolean): boolean {
  const convexes = engine.bodies.shapeOf(ball)?.convexes;
  return holds(ball) && (convexes?.some((convex) => holds(toWorld(ball, middleOf(convex)))) ?? true);
}

export function keepInside(engine: Engine, before: Placed, after: Placed, periodic: Periodic): void {
  const [from, to] = [insideOf(before), insideOf(after)];
  if (!from || !to || !overlap(from, to)) return;
  // A chain is dear to measure, and the deepest ball so far vouches for those around it.
  let deepest = { x: 0, y: 0, depth: 0 };
  forEachMover(engine, (ball, slot) => {
    const radius = radiusOf(engine, ball);
    const image = imageNear(ball, from.centre, periodic);
    if (magnitude(image.x - deepest.x, image.y - deepest.y) + radius < deepest.depth) return;
    const depth = to.depthOf(image);
    if (depth > deepest.depth) deepest = { x: image.x, y: image.y, depth };
    if (depth >= CLEARANCE * radius || from.depthOf(image) <= Math.max(depth, 0)) return;
    if (
      !meets(engine, ball, after.wall) ||
      !liesIn(engine, ball, (at) => from.depthOf(imageNear(at, from.centre, periodic)) > 0)
    )
      return;
    // Balls that were left far out are folded back in, or they would all land on one line, or in one corner.
    const place = to.bringIn(image, radius, (excess, room) => Math.max(excess - 2 * radius, 0) % (2 * room) || 0);
    engine.balls.displace(slot);
    ball.x = place.x;
    ball.y = place.y;
    engine.kernel.wrapBall(slot);
  });
}

/** The place at which a ball that is inside a polygon would touch its nearest edge from outside. */
function wayOut(edges: readonly PieceShape[], point: Vec, radius: number): Vec {
  const reach = signedArea(edges) > 0 ? radius : -radius;
  let [place, least] = [point, Number.POSITIVE_INFINITY];
  for (const edge of edges) {
    const { x, y } = footOn(edge, point);
    const distance = magnitude(point.x - x, point.y - y);
    if (edge.length === 0 || distance >= least) continue;
    // In a narrow notch a whole radius would reach the far side.
    const outside = [1, 1e-3]
      .map((share) => ({ x: x + share * reach * edge.axisY, y: y - share * reach * edge.axisX }))
      .find((at) => !polygonHolds(edges, at));
    if (outside) [place, least] = [outside, distance];
  }
  return place;
}

interface Placed {
  wall: Wall;
  body: WallBody;
}

/** The edges of a solid polygon, and those of each of its images. */
export function outlinesOf({ wall, body: { pieces } }: Placed): PieceShape[][] {
  const count = ownPieceCount(wall);
  const outlines = Array.from({ length: pieces.length / count }, (_, image) =>
    pieces.slice(image * count, (image + 1) * count),
  );
  return outlines.filter(([edge]) => !(edge.imageFlags & PIECE_ABSENT));
}

/** Moves these balls and bodies, or all, out of a solid polygon. Its edges then keep them out. */
export function keepOutside(engine: Engine, solid: Placed, ids?: ArrayLike<number>): void {
  for (const edges of outlinesOf(solid)) keepOutsideOf(engine, solid.wall, edges, ids);
}

function keepOutsideOf(engine: Engine, wall: Wall, edges: PieceShape[], ids?: ArrayLike<number>): void {
  const { left, bottom, right, top } = boxAround(edges);
  const expel = (ball: BallRecord, slot: number): void => {
    if (ball.x < left || ball.x > right || ball.y < bottom || ball.y > top) return;
    if (!meets(engine, ball, wall) || !liesIn(engine, ball, (at) => polygonHolds(edges, at))) return;
    engine.balls.displace(slot);
    Object.assign(ball, wayOut(edges, ball, radiusOf(engine, ball)));
    engine.kernel.wrapBall(slot);
  };
  if (!ids) forEachMover(engine, expel);
  for (let index = 0; ids && index < ids.length; index++) {
    const slot = engine.balls.find(ids[index]);
    if (slot >= 0) expel(engine.balls.at(slot), slot);
  }
}

function meets(engine: Engine, ball: BallRecord, wall: Wall): boolean {
  const { category, mask } = engine.materials.get(ball.material);
  return (category & wall.mask) !== 0 && (mask & wall.category) !== 0;
}
