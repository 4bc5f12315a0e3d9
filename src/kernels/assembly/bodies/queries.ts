// What is asked of bodies outside the solver: touches, the places of contacts, queries and casts.

import { measureAt } from '../contacts/geometry';
import { pieceAt } from '../contacts/layout';
import { ballAt, PARTNER_INDEX, PARTNER_PIECE } from '../core/layout';
import { lesser, norm } from '../core/math';
import {
  collide,
  facingX,
  facingY,
  firstGap,
  firstX,
  firstY,
  leastGap,
  pointCount,
  secondGap,
  secondX,
  secondY,
} from './convex';
import { Convex, convexAt, cornerAt, hullOf, sizeOfPair } from './layout';
import { isZone } from './pairs';
import {
  collideProbe,
  faceOf,
  faceX,
  faceY,
  loadBox,
  loadDisk,
  loadProbe,
  ownX,
  ownY,
  partCountOf,
  probe,
  relate,
} from './probe';
import {
  convexOfKey,
  distanceWithin,
  isReversed,
  nextKey,
  partOfKey,
  relateAtRest,
  searched,
  searchForProbe,
} from './reach';

// The point and the normal that the last call found, in the world.
let foundX: f64 = 0;
let foundY: f64 = 0;
let foundNormalX: f64 = 0;
let foundNormalY: f64 = 0;

export function lastFound(which: u32): f64 {
  return which === 0 ? foundX : which === 1 ? foundY : which === 2 ? foundNormalX : foundNormalY;
}

/** Whether some convex lies in a zone. One that crosses its border meets the edges there. */
function liesInZone(slot: u32, partner: u32, time: f64): bool {
  const ball = ballAt(slot);
  for (let index: u32 = 0; index < hullOf(slot).count; index++) {
    const corner = cornerAt(convexAt(hullOf(slot), index), 0);
    faceOf(slot, 0);
    const x = ball.x + faceX * corner.x - faceY * corner.y;
    const y = ball.y + faceY * corner.x + faceX * corner.y;
    if (measureAt(pieceAt(partner & PARTNER_INDEX), x, y, time) < 0) return true;
  }
  return false;
}

/** The gap of a pair with a body in it, in sizes, if that is at most `most`. A wall is taken `time` into the slice. */
export function gapOfBodyPair(slot: u32, partner: u32, time: f64, most: f64): f64 {
  if (isZone(partner)) return liesInZone(slot, partner, time) ? -1 : Infinity;
  const size = sizeOfPair(slot, partner);
  const own = isReversed(slot, partner) ? partner & PARTNER_INDEX : slot;
  const other = own === slot ? partner : slot;
  relateAtRest(own, other, time);
  return distanceWithin(own, other, most * size) / size;
}

/** Finds where a body's contact lies now, and returns its overlap. `key` is as the contact holds it. */
export function locateContact(slot: u32, partner: u32, key: f64): f64 {
  const own = isReversed(slot, partner) ? partner : slot;
  const other = own === slot ? partner : slot;
  const whole = <u32>lesser<f64>(abs(key), 1e9);
  foundX = ballAt(own).x;
  foundY = ballAt(own).y;
  if (whole === 0 || convexOfKey(whole) >= hullOf(own).count || partOfKey(whole) >= partCountOf(other)) return 0;
  relateAtRest(own, other, 0);
  loadProbe(other, partOfKey(whole));
  collideProbe(convexAt(hullOf(own), convexOfKey(whole)), partOfKey(whole), 1e-3 * sizeOfPair(slot, partner));
  if (pointCount === 0) return 0;
  const isSecond = key < 0 && pointCount === 2;
  foundX += ownX * (isSecond ? secondX : firstX) - ownY * (isSecond ? secondY : firstY);
  foundY += ownY * (isSecond ? secondX : firstX) + ownX * (isSecond ? secondY : firstY);
  return -(isSecond ? secondGap : firstGap);
}

/** Makes the partner's frame the world's, with its origin at (x, y). */
function standAt(slot: u32, x: f64, y: f64): void {
  relate(slot, 0, PARTNER_PIECE, 0, x - ballAt(slot).x, y - ballAt(slot).y);
}

/** Whether a body comes within `radius` of an upright box with these half sides around (x, y). Either may be 0. */
export function bodyMeets(slot: u32, x: f64, y: f64, halfWidth: f64, halfHeight: f64, radius: f64): bool {
  standAt(slot, x, y);
  if (halfWidth + halfHeight > 0) loadBox(0, 0, 1, 0, halfWidth, halfHeight);
  else loadDisk(0);
  searchForProbe(slot, radius);
  for (let key = nextKey(); key; key = nextKey()) {
    collide(convexAt(searched, convexOfKey(key)), probe(), 0);
    if (pointCount === 0 || leastGap() <= radius) return true;
  }
  return false;
}

/** Larger than any fraction of a path. */
const MISS: f64 = 2;

/** Returns the gap between a convex and the point (x, y) of its frame. The probe is a point. */
export function gapAt(convex: Convex, x: f64, y: f64): f64 {
  cornerAt(probe(), 0).x = x;
  cornerAt(probe(), 0).y = y;
  collide(convex, probe(), 0);
  return leastGap();
}

/** Like `castBody`, for one convex and in its frame. Newton's steps, as for a wall. An inner edge is never reached first. */
export function castConvex(convex: Convex, x: f64, y: f64, dx: f64, dy: f64, radius: f64): f64 {
  const tolerance = 1e-13 * (norm<f64>(dx, dy) + norm<f64>(x, y) + convex.depth);
  for (let count = 0, fraction: f64 = 0; count < 64 && fraction <= 1; count++) {
    const gap = gapAt(convex, x + fraction * dx, y + fraction * dy) - radius;
    const closing = facingX * dx + facingY * dy;
    if (pointCount === 0 || closing <= 0) break;
    if (gap <= 2 * tolerance) return fraction + (gap > 0 ? gap / closing : 0);
    fraction += (gap - tolerance) / closing;
  }
  return MISS;
}

/** The fraction of the path from (x, y) by (dx, dy) at which a disk first touches a body that it begins clear of. */
export function castBody(slot: u32, x: f64, y: f64, dx: f64, dy: f64, radius: f64): f64 {
  if (bodyMeets(slot, x, y, 0, 0, radius * (1 - 1e-12))) return MISS;
  const startX = cornerAt(probe(), 0).x;
  const startY = cornerAt(probe(), 0).y;
  const wayX = ownX * dx + ownY * dy;
  const wayY = ownX * dy - ownY * dx;
  let first = MISS;
  for (let index: u32 = 0; index < hullOf(slot).count; index++) {
    const fraction = castConvex(convexAt(hullOf(slot), index), startX, startY, wayX, wayY, radius);
    if (fraction >= first) continue;
    first = fraction;
    foundNormalX = ownY * facingY - ownX * facingX;
    foundNormalY = -(ownY * facingX + ownX * facingY);
  }
  return first;
}
