// What a one-way wall lets through. A manifold's partner is a wall here, and its part has been loaded.

import { isRound, PIECE_ONE_WAY, Piece, pieceAt } from '../contacts/layout';
import { PARTNER_INDEX } from '../core/layout';
import { facingX, facingY, leastGap, lowestAlong } from './convex';
import { convexAt, hullOf } from './layout';
import { ownX, ownY } from './probe';
import { convexOfKey } from './reach';
import { Manifold } from './records';

/** A convex that overlaps by this share of its depth is well within the wall. One that it stops never gets so far. */
const WELL_WITHIN: f64 = 0.75;

function isOneWay(manifold: Manifold): bool {
  return (pieceAt(manifold.partner & PARTNER_INDEX).flags & PIECE_ONE_WAY) !== 0;
}

/** The cosine between the last normal and the wall's direction. */
function facingOf(manifold: Manifold): f64 {
  const piece = pieceAt(manifold.partner & PARTNER_INDEX);
  return (ownX * facingX - ownY * facingY) * piece.passX + (ownY * facingX + ownX * facingY) * piece.passY;
}

/** After its convex has been collided. The wall stops only what comes against its direction, and is not well within it. */
export function passesOneWay(manifold: Manifold): bool {
  return isOneWay(manifold) && (facingOf(manifold) <= 1e-6 || leastGap() < -2 * WELL_WITHIN * manifold.limit);
}

function bitOf(piece: Piece): u32 {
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
 * Whether the body is on its way through the wall, and has another convex further back. A T that has not cleared a
 * platform must not hang by its bar.
 */
export function straddles(manifold: Manifold): bool {
  const hull = hullOf(manifold.a.slot);
  const piece = pieceAt(manifold.partner & PARTNER_INDEX);
  if (!isPassing(manifold.a.slot, piece) || !isOneWay(manifold)) return false;
  const x = ownX * piece.passX + ownY * piece.passY;
  const y = ownX * piece.passY - ownY * piece.passX;
  const own = convexAt(hull, convexOfKey(manifold.key));
  const rear = lowestAlong(own, x, y) - own.radius - 0.5 * own.depth;
  for (let index: u32 = 0; index < hull.count; index++) {
    if (lowestAlong(convexAt(hull, index), x, y) - convexAt(hull, index).radius < rear) return true;
  }
  return false;
}
