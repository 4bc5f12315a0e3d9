// Lists the parts of a body and of its partner that are within a margin of each other. Each two have a key.

import { BOUND_BODY, BOUND_TRAVELS, boundAt, TreeNode } from '../broad-phase/layout';
import { localX, localY, toPieceFrame } from '../contacts/geometry';
import { pieceAt } from '../contacts/layout';
import { frameSpin, pivotTurn } from '../contacts/motion';
import { ballAt, NONE, PARTNER_INDEX, PARTNER_PIECE, PARTNER_SLEEPER } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { element } from '../core/memory';
import { leastGap, separation } from './convex';
import { Convex, convexAt, cornerAt, Hull, hullOf, isRigid, KEY_BASE } from './layout';
import {
  collideProbe,
  curve,
  isCurved,
  isOnCurve,
  isOnSide,
  loadProbe,
  outlineProbe,
  partCountOf,
  probe,
  relate,
  setWallOrigin,
} from './probe';

/** Whether a pair is seen from its partner: that is so if the partner is the only body, or has more convexes. */
export function isReversed(slot: u32, partner: u32): bool {
  const other = partner & PARTNER_INDEX;
  if (partner & PARTNER_PIECE || !isRigid(other)) return false;
  return !isRigid(slot) || hullOf(other).count > hullOf(slot).count;
}

// @inline
export function convexOfKey(key: u32): u32 {
  return (key - 1) / KEY_BASE;
}

// @inline
export function partOfKey(key: u32): u32 {
  return (key - 1) % KEY_BASE;
}

// The search that is under way.
export let searched: Hull = changetype<Hull>(0);
let sought: u32 = 0;
let margin: f64 = 0;
let part: u32 = 0;
let partCount: u32 = 0;
let nextNode: u32 = 0;
let low: v128 = i32x4(0, 0, 0, 0);
let high: v128 = i32x4(0, 0, 0, 0);

function boxProbe(): void {
  const convex = probe();
  let least = v128.load(convex.corners);
  let most = least;
  for (let index: u32 = 1; index < convex.count; index++) {
    least = f64x2.pmin(least, v128.load(changetype<usize>(cornerAt(convex, index))));
    most = f64x2.pmax(most, v128.load(changetype<usize>(cornerAt(convex, index))));
  }
  const room = f64x2.splat(margin + convex.radius + (isCurved() ? curve.radius + curve.breadth : 0));
  low = f64x2.sub(least, room);
  high = f64x2.add(most, room);
  nextNode = 0;
}

/** Begins a search for the probe as it stands, which is then the only part. */
export function searchForProbe(slot: u32, distance: f64): void {
  searched = hullOf(slot);
  margin = distance;
  part = 0;
  partCount = 1;
  boxProbe();
}

export function searchForParts(slot: u32, partner: u32, distance: f64): void {
  sought = partner;
  loadProbe(partner, 0);
  searchForProbe(slot, distance);
  partCount = partCountOf(partner);
}

/** It may take a convex that is somewhat further than the margin. */
function isNear(convex: Convex): bool {
  if (isCurved()) {
    // Either side may come to count, so that a larger margin never lists less.
    collideProbe(convex, part, 0);
    return leastGap() <= margin && (isOnSide || leastGap() >= -margin - 2 * convex.depth - curve.breadth);
  }
  const other = probe();
  const most = margin + convex.radius + other.radius;
  return separation(convex, other, -Infinity) <= most && separation(other, convex, -Infinity) <= most;
}

/** The next key of the search, or 0 after the last. Until the next call, the probe is that key's part. */
export function nextKey(): u32 {
  const nodes: u32 = 2 * searched.count - 1;
  while (true) {
    while (nextNode < nodes) {
      const node = element<TreeNode>(searched.tree, nextNode);
      const beginsBefore = f64x2.le(v128.load(changetype<usize>(node)), high);
      const endsAfter = f64x2.ge(v128.load(changetype<usize>(node), offsetof<TreeNode>('maxX')), low);
      const meets = i64x2.bitmask(v128.and(beginsBefore, endsAfter)) === 3;
      nextNode = meets ? nextNode + 1 : node.skip;
      if (meets && node.piece !== NONE && isNear(convexAt(searched, node.piece)))
        return 1 + node.piece * KEY_BASE + part;
    }
    if (part + 1 >= partCount) return 0;
    loadProbe(sought, ++part);
    boxProbe();
  }
}

// Set by `locate`: no point of an end gets further than this from where it would be, were its centre at (x, y).
let placeX: f64 = 0;
let placeY: f64 = 0;
let leeway: f64 = 0;

function locate(end: u32): void {
  const ball = ballAt(end & PARTNER_INDEX);
  placeX = ball.x;
  placeY = ball.y;
  leeway = 0;
  if (end & PARTNER_SLEEPER) return;
  const bound = boundAt(end);
  placeX = bound.x + 0.5 * bound.travelX;
  placeY = bound.y + 0.5 * bound.travelY;
  leeway = greater<f64>(bound.extent - ball.radius, 0);
  if (bound.flags & BOUND_TRAVELS) leeway += 0.5 * norm<f64>(bound.travelX, bound.travelY);
}

/** No part of an awake slot comes this near to the centre of its bound in this slice. */
export function hollowOf(slot: u32): f64 {
  const own = boundAt(slot);
  if ((own.flags & (BOUND_BODY | BOUND_TRAVELS)) !== BOUND_BODY) return 0;
  return hullOf(slot).hollow - (own.extent - ballAt(slot).radius);
}

/** Whether all that an awake `other` may do in this slice lies in the hollow of a body, as most of a drum's load does. */
export function staysInHollow(slot: u32, other: u32): bool {
  const hollow = hollowOf(slot);
  if (hollow <= 0) return false;
  const own = boundAt(slot);
  const bound = boundAt(other);
  const way = bound.flags & BOUND_TRAVELS ? abs<f64>(bound.travelX) + abs<f64>(bound.travelY) : 0;
  const room = hollow - bound.extent - way;
  const x = bound.x - own.x;
  const y = bound.y - own.y;
  return x * x + y * y < room * abs(room);
}

/** The circle about a slot's centre that it surely fills, with its leeway. */
// @inline
function coreOf(slot: u32): f64 {
  const filled = boundAt(slot).flags & BOUND_BODY ? ballAt(slot).radius + hullOf(slot).hollow : 0;
  return boundAt(slot).extent - filled;
}

/** For two awake slots of one part each: whether so much of them is in reach that no search is needed. */
export function coresMeet(slot: u32, other: u32): bool {
  const x = boundAt(slot).x - boundAt(other).x;
  const y = boundAt(slot).y - boundAt(other).y;
  const reach = coreOf(slot) + coreOf(other);
  return x * x + y * y <= reach * abs(reach);
}

/** Begins a search for the parts of a pair that may meet in this slice. This test alone decides their contacts. */
export function searchWithinBounds(slot: u32, partner: u32): void {
  const reversed = isReversed(slot, partner);
  const own = reversed ? partner : slot;
  const other = reversed ? slot : partner;
  locate(own);
  const x = placeX;
  const y = placeY;
  const ownLeeway = leeway;
  if (other & PARTNER_PIECE) leeway = pieceAt(other & PARTNER_INDEX).travel;
  else locate(other);
  setWallOrigin(x, y);
  relate(own & PARTNER_INDEX, 0, other, 0, placeX - x, placeY - y);
  searchForParts(own & PARTNER_INDEX, other, ownLeeway + leeway);
}

/** For a listed pair whose ends have one part each: leaves the search as `nextKey` would, but for the probe's corners. */
export function standAtOnlyKey(slot: u32, partner: u32): void {
  const reversed = isReversed(slot, partner);
  searched = hullOf(reversed ? partner : slot);
  outlineProbe(reversed ? slot : partner);
}

/** Sets the frames of a pair as it stands. A wall is taken `time` into the slice. */
export function relateAtRest(own: u32, other: u32, time: f64): void {
  const ball = ballAt(own);
  if (other & PARTNER_PIECE) {
    const piece = pieceAt(other & PARTNER_INDEX);
    toPieceFrame(piece, ball.x, ball.y, time);
    setWallOrigin(localX, localY);
    relate(own, 0, other, frameSpin(piece) === 0 ? 0 : pivotTurn, 0, 0);
  } else {
    relate(own, 0, other, 0, ballAt(other & PARTNER_INDEX).x - ball.x, ballAt(other & PARTNER_INDEX).y - ball.y);
  }
}

/** After `relateAtRest`: the distance between the two, if that is at most `most`. */
export function distanceWithin(own: u32, other: u32, most: f64): f64 {
  let least: f64 = Infinity;
  searchForParts(own, other, most);
  for (let key = nextKey(); key; key = nextKey()) {
    collideProbe(convexAt(searched, convexOfKey(key)), partOfKey(key), 0);
    if (isOnSide && isOnCurve) least = lesser<f64>(least, leastGap());
  }
  return least;
}
