// A body that lies across a wall would be held from both sides, if each convex and each piece were judged by itself.

import { pairRangeAt } from '../broad-phase/layout';
import { cast } from '../contacts/casts';
import { measure, measurePoint, normalX, normalY } from '../contacts/geometry';
import { PIECE_ONE_WAY, Piece } from '../contacts/layout';
import { ballAt, NONE } from '../core/layout';
import { cosine, norm, sine, turnBy } from '../core/math';
import { add, rimOf, xOf, yOf } from '../core/vectors';
import { JOINT_ANCHORED_ROD, JOINT_ANCHORED_ROPE, JOINT_HINGE } from '../joints/layout';
import { Body } from '../soft-step/body';
import { solidAt, undoIfBlocked } from './advance';
import { Convex, convexAt, cornerAt, hullOf, isLinked } from './layout';
import { bitOf, notePassage } from './one-way';
import { faceOf, faceX, faceY } from './probe';
import { bodyMeets } from './queries';
import { Followed } from './records';
import { findSide, sideX, sideY } from './sides';

/** A body is moved off a wall by this share of its radius at a time, and so often at most. */
const NUDGE: f64 = 1 / 24.0;
const MOST_NUDGES: u32 = 64;

/**
 * Whether a body fills a small triangle behind the point (x, y) from its centre, against the last normal. The triangle
 * reaches deeper than the guards let a wall come.
 */
function fillsBehind(slot: u32, x: f64, y: f64, depth: f64): bool {
  const backX = -depth * normalX;
  const backY = -depth * normalY;
  for (let corner: f64 = -1; corner <= 1; corner++) {
    const back = 0.1 + 0.7 * abs(corner);
    const atX = ballAt(slot).x + x + back * backX - 0.3 * corner * backY;
    if (!bodyMeets(slot, atX, ballAt(slot).y + y + back * backY + 0.3 * corner * backX, 0, 0, 0)) return false;
  }
  return true;
}

/**
 * Casts spokes from the convex's middle to its corners, and just past its edges. A hit counts if the body goes on behind
 * it, or is being moved off the piece already.
 */
function isCut(body: Body, convex: Convex, piece: Piece, isLeaving: bool): bool {
  faceOf(body.slot, <f64>rimOf(body.motion) / body.radius);
  const cos = faceX;
  const sin = faceY;
  const centreX = body.x + xOf(body.motion);
  const centreY = body.y + yOf(body.motion);
  const x = cos * convex.middleX - sin * convex.middleY;
  const y = sin * convex.middleX + cos * convex.middleY;
  const beyond = convex.radius + 0.25 * convex.depth;
  const distance = measure(piece, centreX + x, centreY + y);
  const outX = beyond * normalX;
  const outY = beyond * normalY;
  for (let spoke: u32 = 0; spoke < 2 * convex.count; spoke++) {
    const first = cornerAt(convex, spoke >> 1);
    const second = cornerAt(convex, ((spoke + 1) >> 1) % convex.count);
    const toX = 0.5 * (first.x + second.x) - convex.middleX;
    const toY = 0.5 * (first.y + second.y) - convex.middleY;
    const dx = cos * toX - sin * toY - <f64>(spoke & 1) * outX;
    const dy = sin * toX + cos * toY - <f64>(spoke & 1) * outY;
    if (norm<f64>(dx, dy) < distance) continue;
    const share = cast(piece, centreX + x, centreY + y, dx, dy, 0);
    if (share <= 1 && (isLeaving || fillsBehind(body.slot, x + share * dx, y + share * dy, convex.depth))) return true;
  }
  return false;
}

function liesAcross(body: Body, piece: Piece, leaving: u32): bool {
  const hull = hullOf(body.slot);
  for (let index: u32 = 0; index < hull.count && changetype<usize>(piece); index++) {
    if (isCut(body, convexAt(hull, index), piece, (leaving & bitOf(piece)) !== 0)) return true;
  }
  return false;
}

/** Turns a body about its anchor in the world, either way, by the least angle that leaves it across no solid wall. */
function swingClear(body: Body, from: v128): void {
  const x = body.x + xOf(from) - sideX;
  const y = body.y + yOf(from) - sideY;
  for (let count: u32 = 2; count <= 2 * MOST_NUDGES; count++) {
    const share = <f64>(count >> 1) / MOST_NUDGES;
    const angle = (count & 1 ? -Math.PI : Math.PI) * share * share;
    turnBy(angle);
    const shift = f32x4(
      <f32>(cosine * x - sine * y - x),
      <f32>(sine * x + cosine * y - y),
      <f32>(angle * body.radius),
      0,
    );
    body.motion = add(from, shift);
    let isFree = true;
    for (let index: u32 = 0; index < pairRangeAt(body.slot).fixedPairs && isFree; index++) {
      const piece = solidAt(body, index);
      isFree = !liesAcross(body, piece, NONE) || (piece.flags & PIECE_ONE_WAY) !== 0;
    }
    if (isFree) return;
  }
  body.motion = from;
}

/**
 * Before a slice's manifolds are made: notes the one-way walls that a body is passing, and moves it off any other that
 * it lies across, to the side of its centre of mass, or its mechanism's. One that finds no room stays, as does one that
 * a weld or a slider holds to the world.
 */
export function beginGuard(followed: Followed): void {
  const body = followed.body;
  followed.safe = body.motion;
  followed.time = 0;
  followed.wall = 0;
  hullOf(body.slot).passages = 0;
  const isJointed = isLinked(body.slot);
  let walls: u32 = 0;
  let hold = NONE;
  for (let count: u32 = 0; count < MOST_NUDGES; count++) {
    let x: f64 = 0;
    let y: f64 = 0;
    let isFree = true;
    for (let index: u32 = 0; index < pairRangeAt(body.slot).fixedPairs; index++) {
      const piece = solidAt(body, index);
      if (!liesAcross(body, piece, count > 0 ? walls : 0)) continue;
      if (piece.flags & PIECE_ONE_WAY) {
        notePassage(body.slot, piece);
        continue;
      }
      if (isJointed && walls === 0) hold = findSide(body.slot);
      measure(piece, isJointed ? sideX : body.x + xOf(body.motion), isJointed ? sideY : body.y + yOf(body.motion));
      x += normalX;
      y += normalY;
      isFree = false;
      if (count === 0) walls |= bitOf(piece);
    }
    if (hold === JOINT_HINGE || hold === JOINT_ANCHORED_ROD) swingClear(body, followed.safe);
    if (isFree || hold < JOINT_ANCHORED_ROPE) {
      if (walls) undoIfBlocked(body, followed.safe, walls);
      followed.safe = body.motion;
      return;
    }
    measurePoint(x, y);
    body.motion = add(
      body.motion,
      f32x4(<f32>(NUDGE * body.radius * normalX), <f32>(NUDGE * body.radius * normalY), 0, 0),
    );
  }
  body.motion = followed.safe;
}
