// The last guard against walls. Rows say little of a body that crosses rooms or turns by radians in one substep. So its
// path is followed by conservative advancement, and ends before any of its convexes is well within a wall.

import { pairRangeAt, partnerOf } from '../broad-phase/layout';
import { fromPieceFrame, localX, localY, measure, toPieceFrame } from '../contacts/geometry';
import { PIECE_MOVING, PIECE_ONE_WAY, PIECE_SENSOR, Piece, pieceAt } from '../contacts/layout';
import { frameSpin, pivotTurn } from '../contacts/motion';
import { PARTNER_INDEX, PARTNER_PIECE } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { add, all, lastOf, mul, rimOf, sub, xOf, yOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { endTime } from '../soft-step/clock';
import { facingX, facingY, firstGap, firstX, firstY, leastGap, secondX, secondY } from './convex';
import { convexAt, hullOf } from './layout';
import { isPassing } from './one-way';
import { collideProbe, curve, isCurved, isOnCurve, isOnSide, ownX, ownY, probe, relate, setWallOrigin } from './probe';
import { convexOfKey, nextKey, partOfKey, searchForParts } from './reach';
import { Followed, sumOf } from './records';

/**
 * Overlaps, as shares of the two depths. Each advance aims at `AIMED`, which is more than a manifold allows, or else
 * goes by `STRIDE`. It is taken back if it ends beyond `DEEPEST`. So none reaches 1, where a convex might be through.
 */
const AIMED: f64 = 0.6;
const STRIDE: f64 = 0.2;
const DEEPEST: f64 = 0.75;
/** A piece that overlaps by more where a path begins was made so, and the body is on its way out of it. */
const BORN: f64 = 0.88;
/** In sizes. A foil counts as this deep, or it could hardly turn beside a wall. */
const LEAST_DEPTH: f64 = 0.005;
const MOST_ADVANCES: u32 = 1000;
/** In place of a wall's id: all those that do not move. */
const FIXED: f64 = -1;

/** One of a body's fixed partners, with the address 0 if it is no solid wall or repeats the one before. */
export function solidAt(body: Body, index: u32): Piece {
  const pairRange = pairRangeAt(body.slot);
  const partner = partnerOf(pairRange, pairRange.ballPairs + index);
  if (!(partner & PARTNER_PIECE) || (index > 0 && partner === partnerOf(pairRange, pairRange.ballPairs + index - 1)))
    return changetype<Piece>(0);
  const piece = pieceAt(partner & PARTNER_INDEX);
  return piece.flags & PIECE_SENSOR ? changetype<Piece>(0) : piece;
}

function isOf(piece: Piece, wall: f64): bool {
  return changetype<usize>(piece) !== 0 && wall === (piece.flags & PIECE_MOVING ? piece.wall : FIXED);
}

/** Sets `localX` and `localY` for a body's centre, and returns how far the piece has turned. */
function toFrame(piece: Piece, body: Body, pose: v128, time: f64): f64 {
  toPieceFrame(piece, body.x + xOf(pose), body.y + yOf(pose), time);
  return frameSpin(piece) === 0 ? 0 : pivotTurn;
}

// Set by `survey`: the share of the way that the body may go on by, and the row of its deepest point.
let reach: f64 = 0;
let row: v128 = i32x4(0, 0, 0, 0);

/** Returns the deepest overlap of a body at some pose with one of its partners, or -1 if that lets it pass. */
function survey(body: Body, partner: u32, pose: v128, way: v128): f64 {
  const piece = pieceAt(partner & PARTNER_INDEX);
  const hull = hullOf(body.slot);
  const turn = toFrame(piece, body, pose, endTime);
  const travel = norm<f64>(xOf(way), yOf(way));
  const turning = abs<f64>(rimOf(way));
  // However it turns, it stays within its circle.
  const clearance = measure(piece, localX, localY) - body.radius;
  let deepest: f64 = 0;
  reach = Infinity;
  if (clearance > travel) return deepest;
  setWallOrigin(localX, localY);
  relate(body.slot, <f64>rimOf(pose) / body.radius, partner, turn, 0, 0);
  searchForParts(body.slot, partner, travel + turning);
  for (let key = nextKey(); key; key = nextKey()) {
    const convex = convexAt(hull, convexOfKey(key));
    collideProbe(convex, partOfKey(key), 0);
    const depth = greater<f64>(convex.depth + probe().depth, LEAST_DEPTH * hull.size);
    const room = greater<f64>(abs(leastGap() + AIMED * depth), STRIDE * depth);
    const x = ownX * facingX - ownY * facingY;
    const y = ownY * facingX + ownX * facingY;
    const closing = x * xOf(way) + y * yOf(way);
    const curving = isCurved() ? (travel + turning) * sqrt(room / curve.radius) : 0;
    reach = lesser<f64>(reach, room / (abs(closing) + turning * abs(1 - convex.radius / body.radius) + curving));
    if (!isOnSide || !isOnCurve) continue;
    const overlap = -leastGap() / depth;
    const isLeaving = x * piece.passX + y * piece.passY <= 1e-6 || (overlap > DEEPEST && closing >= 0);
    if (piece.flags & PIECE_ONE_WAY && (isLeaving || isPassing(body.slot, piece))) return -1;
    if (overlap <= deepest) continue;
    deepest = overlap;
    const moment =
      leastGap() === firstGap ? firstX * facingY - firstY * facingX : secondX * facingY - secondY * facingX;
    row = f32x4(<f32>x, <f32>y, <f32>(moment / body.radius), 0);
  }
  if (clearance > 0) reach = greater<f64>(reach, clearance / travel);
  return deepest;
}

/** For a body that a wall holds fast, and whose manifolds do not see it: a blow with no rebound, along the last row. */
function stop(body: Body): void {
  const response = mul(row, body.inverseMass);
  const speed = lesser<f32>(sumOf(mul(row, body.velocity)), 0);
  const change = mul(response, all(speed / sumOf(mul(row, response))));
  body.velocity = sub(body.velocity, change);
  body.unconstrained = sub(body.unconstrained, change);
}

/** Takes a body from a pose towards its present one, as far as a wall allows, as that stands at the substep's end. */
function advance(body: Body, from: v128, wall: f64): void {
  const pairRange = pairRangeAt(body.slot);
  const goal = body.motion;
  let reached = from;
  let pose = from;
  let ignored: u64 = 0;
  let first: f64 = 0;
  for (let count: u32 = 0; count < MOST_ADVANCES; count++) {
    const way = sub(goal, pose);
    let share: f64 = 1;
    for (let index: u32 = 0, bit: u64 = 1; index < pairRange.fixedPairs && share >= 0; index++) {
      if (!isOf(solidAt(body, index), wall)) continue;
      bit = rotl<u64>(bit, 1);
      if (ignored & bit) continue;
      const overlap = survey(body, partnerOf(pairRange, pairRange.ballPairs + index), pose, way);
      const born = solidAt(body, index).flags & PIECE_ONE_WAY ? DEEPEST : BORN;
      if (overlap < 0 || (count === 0 && overlap > born)) {
        ignored |= bit;
        continue;
      }
      if (count === 0) first = greater<f64>(first, overlap);
      share = overlap > greater<f64>(first, DEEPEST) ? -1 : lesser<f64>(share, reach);
    }
    if (share < 0 && first > STRIDE && wall === FIXED) stop(body);
    if (share < 0) break;
    reached = pose;
    if (!v128.any_true(way)) return;
    pose = share < 1 ? add(pose, mul(all(<f32>share), way)) : goal;
  }
  body.motion = f32x4.replace_lane(reached, 3, lastOf(goal));
}

/** A path that is a small share of a body's depth needs no guard. */
function guardPath(body: Body, from: v128, wall: f64): bool {
  const isLong = sumOf(f32x4.abs(sub(body.motion, from))) > 0.04 * hullOf(body.slot).depth;
  if (isLong) advance(body, from, wall);
  return isLong;
}

/** Against a wall that moves, the path begins where the body would be, had it gone along. Fixed walls have the last word. */
export function guardBody(followed: Followed): void {
  const body = followed.body;
  let wall = FIXED;
  let isChecked = false;
  for (let index: u32 = 0; index < pairRangeAt(body.slot).fixedPairs; index++) {
    const piece = solidAt(body, index);
    if (!changetype<usize>(piece) || !(piece.flags & PIECE_MOVING) || piece.wall === wall) continue;
    wall = piece.wall;
    const before = toFrame(piece, body, followed.safe, followed.time);
    fromPieceFrame(piece, localX, localY, endTime);
    const rim = rimOf(followed.safe) + (frameSpin(piece) === 0 ? 0 : (pivotTurn - before) * body.radius);
    if (guardPath(body, f32x4(<f32>(localX - body.x), <f32>(localY - body.y), <f32>rim, 0), wall)) isChecked = true;
  }
  if (pairRangeAt(body.slot).fixedPairs === 0 || !(guardPath(body, followed.safe, FIXED) || isChecked)) return;
  followed.safe = body.motion;
  followed.time = endTime;
}
