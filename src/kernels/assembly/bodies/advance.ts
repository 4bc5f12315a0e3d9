// The last guard against walls. Rows say little of a body that crosses rooms or turns by radians in one substep. So its
// path is followed by conservative advancement, and ends before any of its convexes is well within a wall.

import { pairRangeAt, partnerOf } from '../broad-phase/layout';
import { fromPieceFrame, localX, localY } from '../contacts/geometry';
import { PIECE_MOVING, PIECE_ONE_WAY, PIECE_SENSOR, Piece, pieceAt } from '../contacts/layout';
import { frameSpin, pivotTurn } from '../contacts/motion';
import { mix, restitution, surfaceOf } from '../contacts/surfaces';
import { PARTNER_INDEX, PARTNER_PIECE } from '../core/layout';
import { greater, lesser } from '../core/math';
import { add, all, div, lastOf, mul, rimOf, sub, xOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { endTime, substep } from '../soft-step/clock';
import { hullOf } from './layout';
import { bitOf, WELL_WITHIN } from './one-way';
import { Followed, sumOf } from './records';
import { reach, row, STRIDE, survey, toFrame, touched } from './survey';

/** An advance that ends in more overlap than this is taken back. So none reaches 1, where a convex might be through. */
const DEEPEST: f64 = 0.68;
/** A piece that overlaps by more where a path begins was made so, and the body is on its way out of it. */
const BORN: f64 = 0.88;
const MOST_ADVANCES: u32 = 1000;
/** In place of a wall's id: all those that do not move, and all of any kind. */
const FIXED: f64 = -1;
const ALL: f64 = -2;

/** One of a body's fixed partners, with the address 0 if it is no solid wall or repeats the one before. */
export function solidAt(body: Body, index: u32): Piece {
  const pairRange = pairRangeAt(body.slot);
  const partner = partnerOf(pairRange, pairRange.ballPairs + index);
  if (!(partner & PARTNER_PIECE) || (index > 0 && partner === partnerOf(pairRange, pairRange.ballPairs + index - 1)))
    return changetype<Piece>(0);
  const piece = pieceAt(partner & PARTNER_INDEX);
  return piece.flags & PIECE_SENSOR ? changetype<Piece>(0) : piece;
}

/** The walls that a body is being moved off, as in `Hull.passages`. */
let spared: u32 = 0;

function isOf(piece: Piece, wall: f64): bool {
  return (
    changetype<usize>(piece) !== 0 &&
    !(spared & bitOf(piece)) &&
    (wall === ALL || wall === (piece.flags & PIECE_MOVING ? piece.wall : FIXED))
  );
}

/**
 * Takes a body from a pose towards its present one, as far as a wall allows, as that stands at the substep's end. If the
 * wall held it from the start, returns the share of the way that is left, and otherwise 0.
 */
function advance(body: Body, from: v128, wall: f64): f64 {
  const pairRange = pairRangeAt(body.slot);
  const goal = body.motion;
  let reached = from;
  let pose = from;
  let ignored: u64 = 0;
  let first: f64 = 0;
  let left: f64 = 1;
  let share: f64 = 0;
  for (let count: u32 = 0; count < MOST_ADVANCES; count++) {
    const way = sub(goal, pose);
    const gone = share;
    share = 1;
    for (let index: u32 = 0, bit: u64 = 1; index < pairRange.fixedPairs && share >= 0; index++) {
      if (!isOf(solidAt(body, index), wall)) continue;
      bit = rotl<u64>(bit, 1);
      if (ignored & bit) continue;
      const overlap = survey(body, partnerOf(pairRange, pairRange.ballPairs + index), pose, way);
      const born = solidAt(body, index).flags & PIECE_ONE_WAY ? WELL_WITHIN : BORN;
      if (overlap < 0 || (count === 0 && overlap > born)) {
        ignored |= bit;
        continue;
      }
      if (count === 0) first = greater<f64>(first, overlap);
      share = overlap > greater<f64>(first, DEEPEST) ? -1 : lesser<f64>(share, reach);
    }
    if (share < 0) break;
    reached = pose;
    left *= 1 - gone;
    if (left === 0) break;
    pose = share < 1 ? add(pose, mul(all(<f32>share), way)) : goal;
  }
  body.motion = f32x4.replace_lane(reached, 3, lastOf(goal));
  return share < 0 && (first > STRIDE || left === 1) ? left : 0;
}

/** Takes a body back to a pose, unless the way from there is clear of all fixed walls but these. */
export function undoIfBlocked(body: Body, from: v128, walls: u32): void {
  const goal = body.motion;
  spared = walls;
  advance(body, from, FIXED);
  spared = 0;
  if (v128.any_true(f32x4.ne(body.motion, goal))) body.motion = from;
}

// Of the last wall that held a body: the share of the way that was left, and how far that wall has carried it.
let heldShare: f32 = 0;
let carried: v128 = i32x4(0, 0, 0, 0);

/** Returns false for a path that is a small share of the body's depth, and needs no guard. */
function guardPath(followed: Followed, from: v128, wall: f64): bool {
  const body = followed.body;
  if (sumOf(f32x4.abs(sub(body.motion, from))) <= 0.04 * hullOf(body.slot).depth) return false;
  const left = <f32>advance(body, from, wall);
  if (left > 0) {
    heldShare = left;
    carried = sub(from, followed.safe);
  }
  return true;
}

/**
 * A body that is held has met what its manifolds do not see, and would stand still at full speed. So it flies on by its
 * own velocity. If that is held too, it is due to bounce: off the deepest point, or else straight back.
 */
function flyOn(followed: Followed): void {
  const body = followed.body;
  const held = body.motion;
  const ofWall = mul(carried, all(<f32>(1 / (endTime - followed.time))));
  const velocity = f32x4.replace_lane(sub(body.unconstrained, ofWall), 3, 0);
  body.motion = add(held, mul(velocity, all(heldShare * substep)));
  if (advance(body, held, ALL) === 0) return;
  const back = mul(velocity, div(all(-xOf(body.inverseMass)), body.inverseMass));
  const own = sumOf(mul(row, velocity)) < 0 ? row : back;
  followed.row = f32x4.replace_lane(own, 3, sumOf(mul(own, ofWall)));
  followed.wall = touched;
}

/** Against a wall that moves, the path begins where the body would be, had it gone along. Fixed walls have the last word. */
export function guardBody(followed: Followed): void {
  const body = followed.body;
  let wall = FIXED;
  let isChecked = false;
  heldShare = 0;
  for (let index: u32 = 0; index < pairRangeAt(body.slot).fixedPairs; index++) {
    const piece = solidAt(body, index);
    if (!changetype<usize>(piece) || !(piece.flags & PIECE_MOVING) || piece.wall === wall) continue;
    wall = piece.wall;
    const before = toFrame(piece, body, followed.safe, followed.time);
    fromPieceFrame(piece, localX, localY, endTime);
    const rim = rimOf(followed.safe) + (frameSpin(piece) === 0 ? 0 : (pivotTurn - before) * body.radius);
    if (guardPath(followed, f32x4(<f32>(localX - body.x), <f32>(localY - body.y), <f32>rim, 0), wall)) isChecked = true;
  }
  if (pairRangeAt(body.slot).fixedPairs === 0 || !(guardPath(followed, followed.safe, FIXED) || isChecked)) return;
  if (heldShare > 0 && followed.time < endTime) flyOn(followed);
  followed.safe = body.motion;
  followed.time = endTime;
}

/** A smooth bounce, if one is due. It waits for the relaxing pass, whose impulses would add to it. */
export function bounceHeld(followed: Followed): void {
  if (!followed.wall) return;
  const body = followed.body;
  const own = f32x4.replace_lane(followed.row, 3, 0);
  const response = mul(own, body.inverseMass);
  const speed = sumOf(mul(own, body.velocity)) - lastOf(followed.row);
  mix(surfaceOf(body.slot), surfaceOf(followed.wall));
  followed.wall = 0;
  if (!(speed < 0)) return;
  const change = mul(response, all((<f32>lesser<f64>(1 + restitution, 2) * speed) / sumOf(mul(own, response))));
  body.velocity = sub(body.velocity, change);
  body.unconstrained = sub(body.unconstrained, change);
}
