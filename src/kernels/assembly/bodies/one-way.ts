// What a one-way wall lets through. A manifold's partner is a wall here, and its part has been loaded.

import { isRound, PIECE_ONE_WAY, Piece, pieceAt } from '../contacts/layout';
import { PARTNER_INDEX } from '../core/layout';
import { lesser } from '../core/math';
import { facingX, facingY, firstX, firstY, leastGap, lowestAlong, pointCount, secondX, secondY } from './convex';
import { convexAt, hullOf } from './layout';
import { ownX, ownY } from './probe';
import { convexOfKey } from './reach';
import { Manifold } from './records';

/** A convex that overlaps by this share of its depth is well within the wall. One that it stops never gets so far. */
export const WELL_WITHIN: f64 = 0.75;

export function bitOf(piece: Piece): u32 {
  return 1 << (<u32>(<u64>piece.wall));
}

export function isPassing(slot: u32, piece: Piece): bool {
  return (hullOf(slot).passages & bitOf(piece)) !== 0;
}

/** For a piece that a body lies across. One that runs along its own direction holds nothing, and does not count. */
export function notePassage(slot: u32, piece: Piece): void {
  if (isRound(piece) || abs(piece.axisX * piece.passY - piece.axisY * piece.passX) > 1e-3)
    hullOf(slot).passages |= bitOf(piece);
}

/**
 * Whether the last contact is ahead of the body's hindmost point, along (x, y) of its frame. A T that has not cleared a
 * platform must not hang by its bar, but it may stand on one turn of a chain with its bar in the next.
 */
function isAhead(manifold: Manifold, x: f64, y: f64): bool {
  const hull = hullOf(manifold.a.slot);
  const own = convexAt(hull, convexOfKey(manifold.key));
  const first = x * firstX + y * firstY;
  const rear =
    (pointCount === 2 ? lesser<f64>(first, x * secondX + y * secondY) : first) - own.radius - 0.5 * own.depth;
  for (let index: u32 = 0; index < hull.count; index++) {
    if (lowestAlong(convexAt(hull, index), x, y) - convexAt(hull, index).radius < rear) return true;
  }
  return false;
}

/** After its convex has been collided. The wall stops only what comes against its direction, and is not well within it. */
export function passesOneWay(manifold: Manifold): bool {
  const piece = pieceAt(manifold.partner & PARTNER_INDEX);
  if (!(piece.flags & PIECE_ONE_WAY)) return false;
  const x = ownX * piece.passX + ownY * piece.passY;
  const y = ownX * piece.passY - ownY * piece.passX;
  if (facingX * x + facingY * y <= 1e-6 || leastGap() < -2 * WELL_WITHIN * manifold.limit) return true;
  return isPassing(manifold.a.slot, piece) && isAhead(manifold, x, y);
}
