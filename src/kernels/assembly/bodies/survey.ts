// How deep a body lies in one piece of wall, and how far it may go on before that needs another look.

import { endXOf, endYOf, localX, localY, measure, toPieceFrame } from '../contacts/geometry';
import { PIECE_ONE_WAY, Piece, pieceAt, SHAPE_ARC } from '../contacts/layout';
import { frameSpin, pivotTurn } from '../contacts/motion';
import { PARTNER_INDEX } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { rimOf, xOf, yOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { endTime } from '../soft-step/clock';
import { facingX, facingY, firstGap, firstX, firstY, leastGap, secondX, secondY } from './convex';
import { Convex, Corner, convexAt, hullOf } from './layout';
import { isPassing } from './one-way';
import {
  collideProbe,
  curve,
  isCurved,
  isOnCurve,
  isOnSide,
  loadBox,
  OUTSIDE,
  ownX,
  ownY,
  probe,
  relate,
  setWallOrigin,
} from './probe';
import { convexOfKey, nextKey, partOfKey, searchForParts } from './reach';

/**
 * Overlaps are shares of a convex's depth. Each advance aims at `AIMED`, which is more than a manifold allows, or else
 * goes by `STRIDE`.
 */
const AIMED: f64 = 0.55;
export const STRIDE: f64 = 0.2;
/** In an arc's radii: how much of it is as good as straight. */
const STRAIGHT: f64 = 0.2;

// Set by `survey`: the share of the way that the body may go on by, and the row and the wall of its deepest point.
export let reach: f64 = 0;
export let row: v128 = i32x4(0, 0, 0, 0);
export let touched: u32 = 0;
let deepest: f64 = 0;

/** Sets `localX` and `localY` for a body's centre, and returns how far the piece has turned. */
export function toFrame(piece: Piece, body: Body, pose: v128, time: f64): f64 {
  toPieceFrame(piece, body.x + xOf(pose), body.y + yOf(pose), time);
  return frameSpin(piece) === 0 ? 0 : pivotTurn;
}

/** A sharp tip is thinner than its depth, and would slip over a point. So an arc's end counts as a short line. */
function loadEnd(arc: Piece, side: f64, depth: f64): void {
  const x = endXOf(arc, side);
  const y = endYOf(arc, side);
  const half = 0.5 * lesser<f64>(depth, STRAIGHT * arc.radius);
  const alongX = (side * y) / arc.radius;
  const alongY = (-side * x) / arc.radius;
  loadBox(arc.x - localX + x + half * alongX, arc.y - localY + y + half * alongY, alongX, alongY, half, 0);
  probe().radius = 0.5 * arc.breadth;
}

/** Adds a convex and the probe to the survey. Returns false if the piece lets the body pass. */
function weigh(body: Body, partner: u32, convex: Convex, part: u32, way: v128): bool {
  const piece = pieceAt(partner & PARTNER_INDEX);
  collideProbe(convex, part, 0);
  const overlap = -leastGap() / convex.depth;
  const room = convex.depth * greater<f64>(abs(AIMED - overlap), STRIDE);
  const x = ownX * facingX - ownY * facingY;
  const y = ownY * facingX + ownX * facingY;
  const turning = abs<f64>(rimOf(way));
  const curving = isCurved() ? (norm<f64>(xOf(way), yOf(way)) + turning) * sqrt(room / curve.radius) : 0;
  const closing = abs(x * xOf(way) + y * yOf(way)) + turning * abs(1 - convex.radius / body.radius) + curving;
  reach = lesser<f64>(reach, room / closing);
  if (!isOnCurve || overlap <= 0) return true;
  // A one-way piece lets pass what meets its back. What is not on the side of a curve's front is behind that.
  const isBack = x * piece.passX + y * piece.passY <= 1e-6;
  if (piece.flags & PIECE_ONE_WAY && (isBack === isOnSide || isPassing(body.slot, piece))) return false;
  if (!isOnSide || overlap <= deepest) return true;
  const moment = leastGap() === firstGap ? firstX * facingY - firstY * facingX : secondX * facingY - secondY * facingX;
  deepest = overlap;
  touched = partner;
  row = f32x4(<f32>x, <f32>y, <f32>(moment / body.radius), 0);
  return true;
}

/** A thin wall that runs along a cut overlaps neither convex, and would go in like a knife. Its corners show that. */
function weighCorners(body: Body, partner: u32, convex: Convex, way: v128): void {
  const corners = probe().corners;
  const count = probe().count;
  probe().count = 1;
  for (let index: u32 = 0; index < count; index++) {
    probe().corners = corners + index * offsetof<Corner>();
    weigh(body, partner, convex, 0, way);
  }
  probe().corners = corners;
  probe().count = count;
}

/** Returns the deepest overlap of a body at some pose with one of its partners, or -1 if that lets it pass. */
export function survey(body: Body, partner: u32, pose: v128, way: v128): f64 {
  const piece = pieceAt(partner & PARTNER_INDEX);
  const hull = hullOf(body.slot);
  const turn = toFrame(piece, body, pose, endTime);
  const travel = norm<f64>(xOf(way), yOf(way));
  // However it turns, it stays within its circle.
  const clearance = measure(piece, localX, localY) - body.radius;
  deepest = 0;
  reach = Infinity;
  if (clearance > travel) return 0;
  setWallOrigin(localX, localY);
  relate(body.slot, <f64>rimOf(pose) / body.radius, partner, turn, 0, 0);
  searchForParts(
    body.slot,
    partner,
    travel + abs<f64>(rimOf(way)) + (piece.shape === SHAPE_ARC ? STRAIGHT * piece.radius : 0),
  );
  for (let key = nextKey(); key; key = nextKey()) {
    const convex = convexAt(hull, convexOfKey(key));
    if (partOfKey(key) > OUTSIDE) loadEnd(piece, partOfKey(key) === OUTSIDE + 1 ? 1 : -1, convex.depth);
    if (!weigh(body, partner, convex, partOfKey(key), way)) return -1;
    const mayBeCut = hull.count > 1 && convex.count > 2 && probe().count > 1;
    if (mayBeCut && !(piece.flags & PIECE_ONE_WAY)) weighCorners(body, partner, convex, way);
  }
  if (clearance > 0) reach = greater<f64>(reach, clearance / travel);
  return deepest;
}
