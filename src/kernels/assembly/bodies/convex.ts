// The points of contact between two convexes that lie in one frame: the separating axis test, and then clipping.

import { measurePoint, normalX, normalY } from '../contacts/geometry';
import { clamp, greater, lesser } from '../core/math';
import { Convex, Corner, cornerAfter, cornerAt } from './layout';

/** The result. Its normal points from the second convex to the first, and is a plane that parts them if any does. */
export let facingX: f64 = 0;
export let facingY: f64 = 0;
/** 0 if they meet only where one is inside its own body. Two points come in the order of the tangent (-y, x). */
export let pointCount: u32 = 0;
export let firstX: f64 = 0;
export let firstY: f64 = 0;
export let firstGap: f64 = 0;
export let secondX: f64 = 0;
export let secondY: f64 = 0;
export let secondGap: f64 = 0;

/** One point, midway across a gap that begins at (x, y) on the second convex. */
export function setPoint(x: f64, y: f64, towardsX: f64, towardsY: f64, gap: f64): void {
  facingX = towardsX;
  facingY = towardsY;
  pointCount = 1;
  firstX = x + 0.5 * gap * towardsX;
  firstY = y + 0.5 * gap * towardsY;
  firstGap = gap;
}

export function setNoPoint(): void {
  pointCount = 0;
}

export function leastGap(): f64 {
  return pointCount === 0 ? Infinity : pointCount === 1 ? firstGap : lesser<f64>(firstGap, secondGap);
}

/** The edge that the last search chose. */
let bestEdge: u32 = 0;

// @inline
function heightOver(edge: Corner, x: f64, y: f64): f64 {
  return edge.normalX * (x - edge.x) + edge.normalY * (y - edge.y);
}

/** The least of a convex's corners along a direction. */
export function lowestAlong(convex: Convex, x: f64, y: f64): f64 {
  let lowest: f64 = Infinity;
  for (let index: u32 = 0; index < convex.count; index++) {
    lowest = lesser<f64>(lowest, x * cornerAt(convex, index).x + y * cornerAt(convex, index).y);
  }
  return lowest;
}

/** How far the corners of `other` lie outside an edge. */
// @inline
function clearanceOf(edge: Corner, other: Convex): f64 {
  return lowestAlong(other, edge.normalX, edge.normalY) - (edge.normalX * edge.x + edge.normalY * edge.y);
}

/** The same for two edges at once. */
// @inline
function clearancesOf(first: Corner, second: Corner, other: Convex): v128 {
  const x = f64x2(first.normalX, second.normalX);
  const y = f64x2(first.normalY, second.normalY);
  let lowest = f64x2.splat(Infinity);
  const end = changetype<usize>(cornerAt(other, other.count));
  for (let corner = other.corners; corner < end; corner += offsetof<Corner>()) {
    const along = f64x2.add(f64x2.mul(x, v128.load64_splat(corner)), f64x2.mul(y, v128.load64_splat(corner, 8)));
    lowest = f64x2.pmin(lowest, along);
  }
  return f64x2.sub(lowest, f64x2.add(f64x2.mul(x, f64x2(first.x, second.x)), f64x2.mul(y, f64x2(first.y, second.y))));
}

// @inline
function betterEdge(convex: Convex, index: u32, clearance: f64, best: f64, reach: f64): f64 {
  if (clearance <= best || (cornerAt(convex, index).inner && clearance < reach)) return best;
  bestEdge = index;
  return clearance;
}

/** The most of that over a convex's edges. An inner edge counts only from `reach` on: nothing is pushed out by it. */
export function separation(convex: Convex, other: Convex, reach: f64): f64 {
  let best: f64 = -Infinity;
  if (convex.count === 1) return best;
  for (let index: u32 = 0; index < convex.count; index += 2) {
    const next = min<u32>(index + 1, convex.count - 1);
    const clearances = clearancesOf(cornerAt(convex, index), cornerAt(convex, next), other);
    best = betterEdge(convex, index, f64x2.extract_lane(clearances, 0), best, reach);
    best = betterEdge(convex, next, f64x2.extract_lane(clearances, 1), best, reach);
  }
  return best;
}

/** Makes the result that of a disk as the second convex. `side` is -1 to make it the first. */
function collideDisk(convex: Convex, disk: Convex, side: f64): void {
  const x = cornerAt(disk, 0).x;
  const y = cornerAt(disk, 0).y;
  const reach = convex.radius + disk.radius;
  let distance = separation(convex, disk, -Infinity);
  const isInside = convex.count > 2 && distance <= 0;
  if (isInside) distance = separation(convex, disk, reach);
  const edge = cornerAt(convex, convex.count > 1 ? bestEdge : 0);
  const end = cornerAfter(convex, convex.count > 1 ? bestEdge : 0);
  const before = (x - edge.x) * (end.x - edge.x) + (y - edge.y) * (end.y - edge.y) <= 0;
  const beyond = (x - end.x) * (end.x - edge.x) + (y - end.y) * (end.y - edge.y) >= 0;
  let outX = edge.normalX;
  let outY = edge.normalY;
  if ((before || beyond) && !(isInside && distance === -Infinity)) {
    // From within, the way to that edge leads through a cut. The convexes on both sides of it agree on the corner.
    const sign: f64 = isInside ? -1 : 1;
    distance = sign * (before ? measurePoint(x - edge.x, y - edge.y) : measurePoint(x - end.x, y - end.y));
    outX = sign * normalX;
    outY = sign * normalY;
  } else if (distance === -Infinity || (edge.inner && distance < reach)) {
    setNoPoint();
    return;
  }
  const back = side > 0 ? disk.radius : distance - convex.radius;
  setPoint(x - back * outX, y - back * outY, -side * outX, -side * outY, distance - reach);
}

/** The edge that faces most against a direction. */
function incidentEdge(convex: Convex, x: f64, y: f64): u32 {
  let least: f64 = Infinity;
  let found: u32 = 0;
  for (let index: u32 = 0; index < convex.count; index++) {
    const facing = x * cornerAt(convex, index).normalX + y * cornerAt(convex, index).normalY;
    found = select<u32>(index, found, facing < least);
    least = lesser<f64>(least, facing);
  }
  return found;
}

// @inline
function squareBetween(a: Corner, b: Corner): f64 {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/** Makes the result that of the two nearest corners, and returns true, if they part the convexes by more than `least`. */
function collideCorners(first: Convex, second: Convex, least: f64): bool {
  let own = cornerAt(first, 0);
  let other = cornerAt(second, 0);
  let nearest: f64 = Infinity;
  for (let index: u32 = 0; index < first.count; index++) {
    for (let next: u32 = 0; next < second.count; next++) {
      const square = squareBetween(cornerAt(first, index), cornerAt(second, next));
      if (square >= nearest) continue;
      nearest = square;
      own = cornerAt(first, index);
      other = cornerAt(second, next);
    }
  }
  measurePoint(own.x - other.x, own.y - other.y);
  const apart = lowestAlong(first, normalX, normalY) + lowestAlong(second, -normalX, -normalY);
  if (apart <= least) return false;
  const radius = second.radius;
  setPoint(other.x + radius * normalX, other.y + radius * normalY, normalX, normalY, apart - first.radius - radius);
  return true;
}

/** Sets the result. One choice replaces another only if it is better by `tolerance`, so that none flickers. */
export function collide(first: Convex, second: Convex, tolerance: f64): void {
  if (second.count === 1 || first.count === 1) {
    if (second.count === 1) collideDisk(first, second, 1);
    else collideDisk(second, first, -1);
    return;
  }
  const reach = first.radius + second.radius;
  const ofFirst = separation(first, second, reach);
  const firstEdge = bestEdge;
  const ofSecond = separation(second, first, reach);
  const onFirst = ofFirst > ofSecond + tolerance;
  const apart = onFirst ? ofFirst : ofSecond;
  const reference = onFirst ? first : second;
  const incident = onFirst ? second : first;
  const edge = cornerAt(reference, onFirst ? firstEdge : bestEdge);
  const edgeEnd = cornerAfter(reference, onFirst ? firstEdge : bestEdge);
  const outX = edge.normalX;
  const outY = edge.normalY;

  // The incident edge runs against the reference edge, so its end comes first along that.
  const index = incidentEdge(incident, outX, outY);
  const low = cornerAfter(incident, index);
  const high = cornerAt(incident, index);
  const length = outX * (edgeEnd.y - edge.y) - outY * (edgeEnd.x - edge.x);
  const lowAlong = outX * (low.y - edge.y) - outY * (low.x - edge.x);
  const highAlong = outX * (high.y - edge.y) - outY * (high.x - edge.x);
  const lowHeight = heightOver(edge, low.x, low.y);
  const highHeight = heightOver(edge, high.x, high.y);
  const deepest = lowHeight < highHeight ? lowAlong : highAlong;
  const misses = highAlong < 0 || lowAlong > length;
  const overhangs = misses || (apart > tolerance && (deepest < 0 || deepest > length));
  if (overhangs && collideCorners(first, second, greater<f64>(apart, 0) + tolerance)) return;

  const span = highAlong - lowAlong;
  const isUpright = misses || span <= tolerance;
  const from = clamp<f64>(isUpright ? deepest : lowAlong, 0, length);
  const to = clamp<f64>(highAlong, 0, length);
  const slope = isUpright ? 0 : (highHeight - lowHeight) / span;
  const fromGap = (isUpright ? apart : lowHeight + slope * (from - lowAlong)) - reach;
  const toGap = lowHeight + slope * (to - lowAlong) - reach;
  pointCount = isUpright || to - from <= tolerance ? 1 : 2;
  facingX = onFirst ? -outX : outX;
  facingY = onFirst ? -outY : outY;
  const swaps = onFirst && pointCount === 2;
  firstGap = swaps ? toGap : fromGap;
  secondGap = swaps ? fromGap : toGap;
  firstX = edge.x - (swaps ? to : from) * outY + (reference.radius + 0.5 * firstGap) * outX;
  firstY = edge.y + (swaps ? to : from) * outX + (reference.radius + 0.5 * firstGap) * outY;
  secondX = edge.x - (swaps ? from : to) * outY + (reference.radius + 0.5 * secondGap) * outX;
  secondY = edge.y + (swaps ? from : to) * outX + (reference.radius + 0.5 * secondGap) * outY;
  if (apart === -Infinity) setNoPoint();
}

function slideAlong(convex: Convex, other: Convex, side: f64, vx: f64, vy: f64, graze: f64): bool {
  const closing = facingX * vx + facingY * vy;
  for (let index: u32 = 0; index < convex.count; index++) {
    const edge = cornerAt(convex, index);
    const x = side * edge.normalX;
    const y = side * edge.normalY;
    if (edge.inner || x * vx + y * vy < 0.25 * closing) continue;
    const gap = clearanceOf(edge, other) - convex.radius - other.radius + graze;
    if (gap <= 0) continue;
    const isFirst = pointCount === 1 || firstGap < secondGap;
    setPoint(isFirst ? firstX : secondX, isFirst ? firstY : secondY, x, y, gap);
    return true;
  }
  return false;
}

/**
 * What rests on a surface lies a little within it, and would trip over the corner of the next convex that makes it up.
 * So if the first convex, at the velocity (vx, vy), slides along an edge and no more than `graze` within it, that edge
 * replaces the result, set back by as much. Returns whether one did. A disk has no edge, unless it `isEnd` of an arc.
 */
export function passGhostCorner(first: Convex, second: Convex, isEnd: bool, vx: f64, vy: f64, graze: f64): bool {
  if (pointCount === 0 || facingX * vx + facingY * vy >= 0) return false;
  if ((second.count > 1 || isEnd) && slideAlong(second, first, 1, vx, vy, graze)) return true;
  return first.count > 1 && slideAlong(first, second, -1, vx, vy, graze);
}
