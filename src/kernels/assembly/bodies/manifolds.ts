// Makes a part's manifolds from what their contacts remember, and stores them again. A `Contact` of a body has no use
// for a warm start of rolling, and keeps its key in that place: negative for a manifold's second point.

import { FLAG_REFINED } from '../broad-phase/layout';
import { BLANK_CONTACT, Contact, contactsOf, PIECE_MOVING, pieceAt } from '../contacts/layout';
import { movePiece, pivotShiftX, pivotShiftY, pivotSpin, pivotTurn, pivotVx, pivotVy } from '../contacts/motion';
import { friction, mix, reportsHits, restitution, rollingResistance, surfaceOf } from '../contacts/surfaces';
import { Ball, ballAt, PARTNER_INDEX, PARTNER_PIECE } from '../core/layout';
import { clamp, cosine, greater, lesser, sine, turnBy } from '../core/math';
import { after } from '../core/memory';
import { sub, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { isCrowd } from '../islands/near-misses';
import { accuracyOf, OVERLAP_UNITS, tallyOverlap } from '../soft-step/accuracy';
import { clearBody, nextBody } from '../soft-step/body';
import { contactBiasRate, contactStiffness, substepsInStep } from '../soft-step/clock';
import { aim, impulseOnA, impulseOnB, stateOf } from './aim';
import { poseOf } from './ball-guard';
import { Convex, convexAt, cornerAt, sizeOfPair } from './layout';
import { hasOneKey, isSensor, pointsOf } from './pairs';
import { isCurved, OUTSIDE, probe } from './probe';
import { convexOfKey, isReversed, nextKey, partOfKey, searched, searchWithinBounds, standAtOnlyKey } from './reach';
import {
  BodyPair,
  CONCAVE,
  CORRECTING,
  MANIFOLD,
  Manifold,
  MOVING_WALL,
  manifoldAt,
  REPORTS_HITS,
  REVERSED,
  ROUND,
  rigidPart,
  STACKED,
  TURNS_WITH_A,
  TURNS_WITH_B,
  TWO_POINTS,
  warm,
} from './records';

/**
 * Two convexes overlap by at most this share of their depths, and a ball by this share of its radius. A wall's depth does
 * not count, or a thin body could slip into the seam between two thick ones.
 */
const DEEPEST: f64 = 0.5;
/** Overlap under this many sizes is left to the contact's spring. */
export const LEAST_CORRECTION: f32 = 2e-4;
/** A contact's spring is on the lighter mass. Beyond this ratio of masses, it has no stiffness to spare. */
const MOST_ALIKE: f32 = 16;
/** The restitution that stands for a kick. */
const KICKING: f32 = 1000;

/** The `Body` for the next wall that moves. */
let standIn: usize = 0;

export function setStandIns(first: usize): void {
  standIn = first;
}

// @inline
export function isMovingWall(partner: u32): bool {
  return (partner & PARTNER_PIECE) !== 0 && (pieceAt(partner & PARTNER_INDEX).flags & PIECE_MOVING) !== 0;
}

/** A wall's stand-in follows the point of the wall from which the motion of `a` is measured. */
export function moveStandIn(manifold: Manifold, time: f64): void {
  const piece = pieceAt(manifold.partner & PARTNER_INDEX);
  const radius = <f64>manifold.b.radius;
  const x = manifold.a.x - piece.pivotX;
  const y = manifold.a.y - piece.pivotY;
  movePiece(piece, time);
  turnBy(pivotTurn);
  const armX = cosine * x - sine * y;
  const armY = sine * x + cosine * y;
  manifold.b.motion = f32x4(
    <f32>(pivotShiftX + (armX - x)),
    <f32>(pivotShiftY + (armY - y)),
    <f32>(pivotTurn * radius),
    0,
  );
  const velocity = f32x4(
    <f32>(pivotVx - pivotSpin * armY),
    <f32>(pivotVy + pivotSpin * armX),
    <f32>(pivotSpin * radius),
    0,
  );
  manifold.b.velocity = velocity;
  manifold.b.unconstrained = velocity;
}

function setWall(manifold: Manifold): void {
  const piece = pieceAt(manifold.partner & PARTNER_INDEX);
  manifold.b = rigidPart().ground;
  manifold.surfaceSpeed = <f32>piece.surfaceSpeed;
  if (piece.kick > 0) manifold.restitution = KICKING;
  if (isCurved() && partOfKey(manifold.key) < OUTSIDE) manifold.flags |= CONCAVE;
  if (!isMovingWall(manifold.partner)) return;
  manifold.b = clearBody(standIn);
  standIn = nextBody(standIn);
  manifold.b.surface = manifold.a.surface;
  manifold.flags |= MOVING_WALL;
  moveStandIn(manifold, 0);
}

// @inline
function rollingRadiusOf(convex: Convex): f64 {
  return convex.count === 1 && convex.radius > 0 ? convex.radius : Infinity;
}

/** While the search stands at its key. */
function describe(manifold: Manifold, pair: BodyPair, key: u32): void {
  const reversed = isReversed(pair.a.slot, pair.partner);
  const convex = convexAt(searched, convexOfKey(key));
  for (let offset: usize = 0; offset < MANIFOLD; offset += 16)
    v128.store(changetype<usize>(manifold) + offset, i32x4(0, 0, 0, 0));
  manifold.a = reversed ? pair.b : pair.a;
  manifold.b = reversed ? pair.a : pair.b;
  manifold.partner = reversed ? pair.a.slot : pair.partner;
  manifold.key = key;
  manifold.flags =
    select<u32>(REVERSED, 0, reversed) |
    select<u32>(TWO_POINTS, 0, pointsOf(pair.a.slot, pair.partner) === 2) |
    select<u32>(REPORTS_HITS, 0, reportsHits(surfaceOf(pair.a.slot), surfaceOf(pair.partner)));
  mix(surfaceOf(pair.a.slot), surfaceOf(pair.partner));
  manifold.friction = <f32>friction;
  manifold.restitution = <f32>restitution;
  const isWall = (pair.partner & PARTNER_PIECE) !== 0;
  const radius = lesser<f64>(rollingRadiusOf(convex), isWall ? Infinity : rollingRadiusOf(probe()));
  manifold.rolling = radius < Infinity ? <f32>(rollingResistance * radius) : 0;
  manifold.size = <f32>sizeOfPair(pair.a.slot, pair.partner);
  manifold.limit = <f32>(
    (DEEPEST * ((isWall ? 0 : probe().depth) + (isWall || manifold.flags & TWO_POINTS ? convex.depth : 0)))
  );
  if (convex.count > 1 || cornerAt(convex, 0).x !== 0 || cornerAt(convex, 0).y !== 0) manifold.flags |= TURNS_WITH_A;
  if (probe().count > 1) manifold.flags |= TURNS_WITH_B;
  // In a crowd, the error of a ball's straight rows is lost among the energy of all the others.
  const shows = (manifold.flags & TWO_POINTS) !== 0 || !isCrowd(islandOf(pair.a.slot));
  if (shows && (convex.count === 1 || probe().count === 1)) manifold.flags |= ROUND;
  if (isWall) setWall(manifold);
  const ratio = xOf(manifold.b.inverseMass) / xOf(manifold.a.inverseMass);
  if (manifold.flags & TWO_POINTS && ratio < MOST_ALIKE && ratio * MOST_ALIKE > 1) manifold.flags |= STACKED;
}

/** The first of a ball's contacts whose partner is not below `partner`. */
function firstContactWith(ball: Ball, partner: u32): u32 {
  let low: u32 = 0;
  for (let high = ball.contactCount; low < high; ) {
    const middle = (low + high) >> 1;
    if (after<Contact>(contactsOf(ball), middle).partner < partner) low = middle + 1;
    else high = middle;
  }
  return low;
}

function findOld(ball: Ball, first: u32, partner: u32, key: f32): Contact {
  for (let index = first; index < ball.contactCount; index++) {
    const contact = after<Contact>(contactsOf(ball), index);
    if (contact.partner !== partner) break;
    if (contact.rollImpulse === key) return contact;
  }
  return changetype<Contact>(BLANK_CONTACT);
}

/** An island that is solved again with stiffer contacts keeps their forces, and the rest of their overlap is pending. */
function correctionOf(manifold: Manifold, old: Contact, gap: f32, impulse: f32, mass: f32): f32 {
  let pending = lesser<f32>(old.correction, -gap);
  if (gap < 0 && islandOf(manifold.a.slot).flags & FLAG_REFINED) {
    const stiffness = <f32>(contactStiffness * contactBiasRate * (manifold.flags & STACKED ? 0.5 : 1));
    pending = greater<f32>(pending, -gap - impulse / (stiffness * mass));
  }
  return pending > LEAST_CORRECTION * manifold.size ? pending : 0;
}

function begin(manifold: Manifold, first: Contact, second: Contact): void {
  const share: f32 = 1 / substepsInStep;
  manifold.firstImpulse = share * greater<f32>(first.normalImpulse, 0);
  manifold.secondImpulse = share * greater<f32>(second.normalImpulse, 0);
  manifold.tangentImpulse = share * first.tangentImpulse;
  manifold.safe = poseOf(manifold);
  aim(manifold, 0, false);
  manifold.firstCorrection = correctionOf(
    manifold,
    first,
    manifold.firstGap,
    manifold.firstImpulse,
    manifold.firstMass,
  );
  manifold.secondCorrection = correctionOf(
    manifold,
    second,
    manifold.secondGap,
    manifold.secondImpulse,
    manifold.secondMass,
  );
  manifold.firstGap += manifold.firstCorrection;
  manifold.secondGap += manifold.secondCorrection;
  if (manifold.firstCorrection + manifold.secondCorrection > 0) manifold.flags |= CORRECTING;
  warm(manifold.a, manifold.b, impulseOnA(manifold), impulseOnB(manifold));
}

/** Makes a pair's manifolds from `first` on, and returns their end. */
export function makeManifolds(pair: BodyPair, first: usize): usize {
  const slot = pair.a.slot;
  const points = pointsOf(slot, pair.partner);
  const senses = isSensor(pair.partner);
  let end = first;
  let used: u32 = 0;
  const isKnown = hasOneKey(slot, pair.partner);
  if (isKnown) standAtOnlyKey(slot, pair.partner);
  else searchWithinBounds(slot, pair.partner);
  for (; used + points <= pair.count; used += points, end += MANIFOLD) {
    const key = isKnown ? 1 : nextKey();
    if (!key) break;
    describe(manifoldAt(end), pair, key);
    manifoldAt(end).contacts = after<Contact>(pair.contacts, used);
  }
  assert(used === pair.count);
  const ball = ballAt(slot);
  const old = firstContactWith(ball, pair.partner);
  for (let address = first; address < end; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const key = <f32>manifold.key;
    if (senses) aim(manifold, 0, false);
    else
      begin(
        manifold,
        findOld(ball, old, pair.partner, key),
        points === 2 ? findOld(ball, old, pair.partner, -key) : changetype<Contact>(BLANK_CONTACT),
      );
    rigidPart().flags |= manifold.flags;
  }
  return end;
}

function storePoint(manifold: Manifold, contact: Contact, total: f32, impulse: f32, gap: f32, correction: f32): void {
  const reversed = (manifold.flags & REVERSED) !== 0;
  const push = reversed ? -total : total;
  contact.partner = reversed ? manifold.a.slot : manifold.partner;
  contact.pushX = push * xOf(manifold.firstA);
  contact.pushY = push * yOf(manifold.firstA);
  contact.normalImpulse = substepsInStep * impulse;
  contact.correction = correction;
  // A foil needs substeps enough to keep it off its limit, where it would never rest.
  const size = lesser<f32>(manifold.size, 10 * manifold.limit);
  if (impulse > 0) tallyOverlap(accuracyOf(manifold.a), <u32>(OVERLAP_UNITS * clamp<f32>(-gap / size, 0, 1)));
}

/** After the last substep. */
export function storeManifolds(): void {
  for (let address = rigidPart().manifolds; address < rigidPart().manifoldsEnd; address += MANIFOLD) {
    const manifold = manifoldAt(address);
    const state = stateOf(manifold);
    const first = manifold.contacts;
    // What other balls have shifted a ball by is pending here too.
    const shift = sub(manifold.b.shift, manifold.a.shift);
    const shifted = greater<f32>(xOf(shift) * xOf(manifold.firstA) + yOf(shift) * yOf(manifold.firstA), 0);
    const total = manifold.firstTotal + manifold.secondTotal;
    const share = manifold.secondTotal > 0 ? manifold.secondTotal / total : 0;
    storePoint(
      manifold,
      first,
      manifold.firstTotal,
      manifold.firstImpulse,
      xOf(state),
      manifold.firstCorrection + shifted,
    );
    first.tangentTotal = (1 - share) * manifold.tangentTotal;
    first.tangentImpulse = substepsInStep * manifold.tangentImpulse;
    first.rollImpulse = <f32>manifold.key;
    if (!(manifold.flags & TWO_POINTS)) continue;
    const second = after<Contact>(first, 1);
    storePoint(manifold, second, manifold.secondTotal, manifold.secondImpulse, yOf(state), manifold.secondCorrection);
    second.tangentTotal = share * manifold.tangentTotal;
    second.tangentImpulse = 0;
    second.rollImpulse = -first.rollImpulse;
  }
}
