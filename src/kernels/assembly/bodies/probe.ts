// Brings one part of a ball, of a wall or of another body into the frame of a body, and collides it with a convex.

import { endXOf, endYOf, measurePoint, normalX, normalY } from '../contacts/geometry';
import { isRound, Piece, pieceAt, SHAPE_ARC, SHAPE_BOX } from '../contacts/layout';
import { ballAt, PARTNER_INDEX, PARTNER_PIECE, thread, world } from '../core/layout';
import { cosine, lesser, sine, turnBy } from '../core/math';
import { collide, facingX, facingY, leastGap, setNoPoint, setPoint } from './convex';
import { BODY_SCRATCH, Convex, Corner, convexAt, cornerAt, hullOf, isRigid, MOST_CORNERS } from './layout';

const TURN: f64 = 6.283185307179586;

/**
 * A curved wall has a part for each corner of a convex that is inside it, and this one for a convex outside. An arc's
 * two ends come after.
 */
export const OUTSIDE: u32 = MOST_CORNERS;

// Set by `faceOf`.
export let faceX: f64 = 1;
export let faceY: f64 = 0;

/** Finds the direction of a slot's own x axis, once it has turned further by `turn`. */
export function faceOf(slot: u32, turn: f64): void {
  const angle = ballAt(slot).angle;
  const hull = hullOf(slot);
  if (isRigid(slot) && hull.angle === angle) {
    faceX = hull.cosine;
    faceY = hull.sine;
  } else {
    turnBy(angle - TURN * nearest(angle / TURN));
    faceX = cosine;
    faceY = sine;
  }
  if (turn === 0) return;
  turnBy(turn);
  const x = faceX;
  faceX = cosine * x - sine * faceY;
  faceY = sine * x + cosine * faceY;
}

// The body's x axis in the world; and the partner's origin and x axis, in the body's frame.
export let ownX: f64 = 1;
export let ownY: f64 = 0;
export let originX: f64 = 0;
export let originY: f64 = 0;
let axisX: f64 = 1;
let axisY: f64 = 0;
/** The point of the world that is a wall's origin. */
let wallX: f64 = 0;
let wallY: f64 = 0;

export function setWallOrigin(x: f64, y: f64): void {
  wallX = x;
  wallY = y;
}

/** Sets the two frames. The partner's origin lies (x, y) from the body's, and each has turned since the slice began. */
export function relate(slot: u32, turn: f64, partner: u32, partnerTurn: f64, x: f64, y: f64): void {
  faceOf(slot, turn);
  ownX = faceX;
  ownY = faceY;
  faceX = 1;
  faceY = 0;
  if (!(partner & PARTNER_PIECE)) {
    if (isRigid(partner & PARTNER_INDEX)) faceOf(partner & PARTNER_INDEX, partnerTurn);
  } else if (partnerTurn !== 0) {
    turnBy(partnerTurn);
    faceX = cosine;
    faceY = sine;
  }
  originX = ownX * x + ownY * y;
  originY = ownX * y - ownY * x;
  axisX = ownX * faceX + ownY * faceY;
  axisY = ownX * faceY - ownY * faceX;
}

/** This thread's copy of the partner's part. */
// @inline
export function probe(): Convex {
  return changetype<Convex>(world.bodyScratch + thread * BODY_SCRATCH);
}

/** The wall whose curve the probe stands for, with the address 0 for none. The probe is then the point at its centre. */
export let curve: Piece = changetype<Piece>(0);

// @inline
export function isCurved(): bool {
  return changetype<usize>(curve) !== 0;
}

function beginProbe(count: u32, radius: f64, depth: f64): void {
  const convex = probe();
  convex.corners = changetype<usize>(convex) + offsetof<Convex>();
  curve = changetype<Piece>(0);
  convex.count = count;
  convex.radius = radius;
  convex.depth = depth;
}

/** From the partner's frame. */
function setCorner(index: u32, x: f64, y: f64, outX: f64, outY: f64, inner: u32): void {
  const corner = cornerAt(probe(), index);
  corner.x = originX + axisX * x - axisY * y;
  corner.y = originY + axisY * x + axisX * y;
  corner.normalX = axisX * outX - axisY * outY;
  corner.normalY = axisY * outX + axisX * outY;
  corner.inner = inner;
}

/** `setCorner` for each corner of a convex. */
// @inline
function setCorners(convex: Convex): void {
  const origin = f64x2(originX, originY);
  const along = f64x2(axisX, axisY);
  const across = f64x2(-axisY, axisX);
  const end = changetype<usize>(cornerAt(convex, convex.count));
  let to = probe().corners;
  for (let from = convex.corners; from < end; from += offsetof<Corner>(), to += offsetof<Corner>()) {
    const place = f64x2.add(origin, f64x2.mul(along, v128.load64_splat(from)));
    v128.store(to, f64x2.add(place, f64x2.mul(across, v128.load64_splat(from, offsetof<Corner>('y')))));
    const normal = f64x2.add(
      f64x2.mul(along, v128.load64_splat(from, offsetof<Corner>('normalX'))),
      f64x2.mul(across, v128.load64_splat(from, offsetof<Corner>('normalY'))),
    );
    v128.store(to, normal, offsetof<Corner>('normalX'));
    changetype<Corner>(to).inner = changetype<Corner>(from).inner;
  }
}

/** A disk around the partner's origin. */
export function loadDisk(radius: f64): void {
  beginProbe(1, radius, radius);
  setCorner(0, 0, 0, 1, 0, 0);
}

/** A box around the point (x, y) of the partner's frame, with these half sides along and across a unit vector. */
export function loadBox(x: f64, y: f64, alongX: f64, alongY: f64, along: f64, across: f64): void {
  beginProbe(4, 0, lesser<f64>(along, across));
  const sideX = along * alongX;
  const sideY = along * alongY;
  const upX = -across * alongY;
  const upY = across * alongX;
  setCorner(0, x - sideX - upX, y - sideY - upY, alongY, -alongX, 0);
  setCorner(1, x + sideX - upX, y + sideY - upY, alongX, alongY, 0);
  setCorner(2, x + sideX + upX, y + sideY + upY, -alongY, alongX, 0);
  setCorner(3, x - sideX + upX, y - sideY + upY, -alongX, -alongY, 0);
}

function loadWall(piece: Piece, part: u32): void {
  const x = piece.x - wallX;
  const y = piece.y - wallY;
  if (piece.shape === SHAPE_BOX) {
    loadBox(x, y, piece.axisX, piece.axisY, 0.5 * piece.length, 0.5 * piece.breadth);
  } else if (part > OUTSIDE) {
    const side: f64 = part === OUTSIDE + 1 ? 1 : -1;
    beginProbe(1, 0.5 * piece.breadth, 0.5 * piece.breadth);
    const endX = endXOf(piece, side);
    const endY = endYOf(piece, side);
    // Its normal is that of the curve's inside.
    setCorner(0, x + endX, y + endY, -endX / piece.radius, -endY / piece.radius, 0);
  } else if (isRound(piece)) {
    beginProbe(1, 0, 0.5 * piece.breadth);
    curve = piece;
    setCorner(0, x, y, piece.axisX, piece.axisY, 0);
  } else {
    beginProbe(piece.length > 0 ? 2 : 1, piece.radius, piece.radius);
    setCorner(0, x, y, piece.axisY, -piece.axisX, 0);
    setCorner(1, x + piece.length * piece.axisX, y + piece.length * piece.axisY, -piece.axisY, piece.axisX, 0);
  }
}

/** How many parts a partner has. */
export function partCountOf(partner: u32): u32 {
  const index = partner & PARTNER_INDEX;
  if (!(partner & PARTNER_PIECE)) return isRigid(index) ? hullOf(index).count : 1;
  return pieceAt(index).shape === SHAPE_ARC ? OUTSIDE + 3 : isRound(pieceAt(index)) ? OUTSIDE + 1 : 1;
}

/** After `relate`. */
export function loadProbe(partner: u32, part: u32): void {
  const index = partner & PARTNER_INDEX;
  if (partner & PARTNER_PIECE) {
    loadWall(pieceAt(index), part);
  } else if (isRigid(index)) {
    const convex = convexAt(hullOf(index), part);
    beginProbe(convex.count, convex.radius, convex.depth);
    setCorners(convex);
  } else {
    loadDisk(ballAt(index).radius);
  }
}

/** Loads a partner's only part, but not its corners. */
export function outlineProbe(partner: u32): void {
  if (partner & PARTNER_PIECE || !isRigid(partner)) {
    loadProbe(partner, 0);
    return;
  }
  const convex = convexAt(hullOf(partner), 0);
  beginProbe(convex.count, convex.radius, convex.depth);
}

// Of the last `collideProbe` with a curve: whether the convex is on the side that its part is for, and whether the
// curve reaches round to the point.
export let isOnSide: bool = true;
export let isOnCurve: bool = true;

function collideCurve(convex: Convex, part: u32): void {
  const centre = cornerAt(probe(), 0);
  const half = 0.5 * curve.breadth;
  if (part < OUTSIDE && part >= convex.count) {
    setNoPoint();
    return;
  }
  collide(convex, probe(), 0);
  const nearest = leastGap();
  const isInside = nearest < curve.radius - convex.depth || nearest === Infinity;
  if (part === OUTSIDE && nearest === Infinity) return;
  const corner = cornerAt(convex, part === OUTSIDE ? 0 : part);
  const furthest = measurePoint(corner.x - centre.x, corner.y - centre.y) + convex.radius;
  const outX = part === OUTSIDE ? facingX : normalX;
  const outY = part === OUTSIDE ? facingY : normalY;
  const side: f64 = part === OUTSIDE ? 1 : -1;
  const face = curve.radius + side * half;
  const gap = part === OUTSIDE ? nearest - face : face - furthest;
  setPoint(centre.x + face * outX, centre.y + face * outY, side * outX, side * outY, gap);
  isOnSide = isInside !== (part === OUTSIDE);
  if (curve.shape !== SHAPE_ARC) return;
  // A convex may reach in through an arc's opening, with a corner far behind its back.
  isOnSide = isOnSide && gap > -(convex.depth + half);
  isOnCurve = outX * centre.normalX + outY * centre.normalY >= curve.endCosine;
}

/** Collides a convex with the part that has been loaded. */
export function collideProbe(convex: Convex, part: u32, tolerance: f64): void {
  isOnSide = true;
  isOnCurve = true;
  if (isCurved()) collideCurve(convex, part);
  else collide(convex, probe(), tolerance);
}
