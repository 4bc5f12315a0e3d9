// The soft step's records of chains. A chain is folded in the middle, and its halves lie in the two lanes of its rows:
//
//     first lane    anchor ─ 0 ─ 1 ─ 2 ┐
//                                      │  one ball
//     second lane     idle   4 ─ 3 ─ 2 ┘
//
// So both halves are worked on at once, and they meet in the last row. A row holds a ball and the link on its outer side.
// A link that the chain lacks is a rope too long ever to be taut, and a ball that it lacks is an idle body.

import { take, takeRecords } from '../core/arena';
import { Arena, BALL_LOADED, ballAt, NONE } from '../core/layout';
import { lesser } from '../core/math';
import { nearX, nearY } from '../core/periodic';
import { islandIndexOf } from '../islands/layout';
import { Body, bodyAt, nextBody } from '../soft-step/body';
import { substepsInStep } from '../soft-step/clock';
import { part } from '../soft-step/part';
import { isGrouped, mayWhip } from './groups';
import { attachmentOf, headOf, isMeshed, JOINT_ROPE, Joint, jointAt } from './layout';
import { rigidityOf } from './tuning';

/** Its vectors are two doubles, but for the velocities, which are packed. Normals point inwards, and impulses pull. */
@unmanaged
export class Row {
  first: Body;
  second: Body;
  /** The address of each link's joint, or 0. */
  firstJoint: Joint;
  secondJoint: Joint;
  inverseMass: v128;
  /** Its velocity without this substep's work of the chain, and that work. */
  unpulled: v128;
  pulled: v128;
  /** From the outer ball to its own, where their motion is 0. */
  offsetX: v128;
  offsetY: v128;
  restLength: v128;
  perRestLength: v128;
  normalX: v128;
  normalY: v128;
  length: v128;
  /** Its pull over a whole substep, from which the next begins. */
  tension: v128;
  total: v128;
  /** How fast it grows in the move by turning alone. */
  curving: v128;
  /** Its equation: see `tridiagonal.ts`. */
  load: v128;
  coupling: v128;
  perPivot: v128;
  impulse: v128;
  least: v128;
  /** Masks. A rope is active while it is taken to pull with more than its `least`. */
  isActive: v128;
  isRope: v128;
}

export const ROW: usize = offsetof<Row>();

@unmanaged
export class Chain {
  /** The reciprocal of its rods' stiffness. */
  compliance: f64;
  /** The share of a substep's forces that acts before the move: see `rattle.ts`. */
  share: f64;
  /** The square of how many times as many substeps it has asked for. */
  coarseness: f64;
  /** A row of zeros lies before these, and one that mirrors the last after them. */
  rows: usize;
  rowsEnd: usize;
  head: u32;
  hasRopes: bool;
  /** It needs more than its rows can do: see `unfold.ts`. */
  isUnruly: bool;
  isUnfolded: bool;
  /** Iterated joints pull on its balls, as contacts may. */
  isMeshed: bool;
}

export const CHAIN: usize = offsetof<Chain>();

const NEVER_TAUT: f64 = 1e100;

// @inline
export function rowAt(address: usize): Row {
  return changetype<Row>(address);
}

// @inline
export function outerOf(row: Row): Row {
  return rowAt(changetype<usize>(row) - ROW);
}

// @inline
export function innerOf(row: Row): Row {
  return rowAt(changetype<usize>(row) + ROW);
}

// @inline
function write(row: usize, lane: u32, field: usize, value: f64): void {
  store<f64>(row + 8 * lane + field, value);
}

// @inline
function bodyOf(slot: u32): Body {
  return bodyAt(islandIndexOf(slot).local);
}

// @inline
function otherEnd(joint: Joint, slot: u32): u32 {
  return select<u32>(joint.b, joint.a, joint.a === slot);
}

function fillAbsentLink(row: usize, lane: u32): void {
  write(row, lane, offsetof<Row>('restLength'), NEVER_TAUT);
  store<i64>(row + 8 * lane, -1, offsetof<Row>('isRope'));
}

/** Puts a ball into a lane, with the joint on its outer side, or NONE. */
// @inline
function fillLane(chain: Chain, row: usize, lane: u32, slot: u32, index: u32): void {
  const body = bodyOf(slot);
  store<Body>(row + 4 * lane, body, offsetof<Row>('first'));
  write(row, lane, offsetof<Row>('inverseMass'), 1 / ballAt(slot).mass);
  if (index === NONE) {
    fillAbsentLink(row, lane);
    return;
  }
  const joint = jointAt(index);
  const outer = otherEnd(joint, slot);
  const isRope = joint.kind === JOINT_ROPE;
  store<Joint>(row + 4 * lane, joint, offsetof<Row>('firstJoint'));
  write(row, lane, offsetof<Row>('offsetX'), nearX(body.x - (outer === NONE ? joint.anchorX : bodyOf(outer).x)));
  write(row, lane, offsetof<Row>('offsetY'), nearY(body.y - (outer === NONE ? joint.anchorY : bodyOf(outer).y)));
  write(row, lane, offsetof<Row>('restLength'), joint.length);
  write(row, lane, offsetof<Row>('tension'), joint.impulse / substepsInStep);
  store<i64>(row + 8 * lane, -1, offsetof<Row>('isActive'));
  store<i64>(row + 8 * lane, -(<i64>isRope), offsetof<Row>('isRope'));
  if (isRope) chain.hasRopes = true;
  if (joint.length > 0) write(row, lane, offsetof<Row>('perRestLength'), 1 / joint.length);
  else chain.isUnruly = true;
}

/** `rows` is all zeros. */
function fillChain(chain: Chain, head: u32, rows: usize): void {
  const count = attachmentOf(head).count;
  const middle = count / 2;
  let mass: f64 = 0;
  let lightest = Infinity;

  let flags: u32 = 0;
  chain.head = head;
  chain.rows = rows;
  chain.rowsEnd = rows + (middle + 1) * ROW;
  for (let place: u32 = 0, slot = head; place < count; place++) {
    const attachment = attachmentOf(slot);
    const ball = ballAt(slot);
    mass += ball.mass;
    lightest = lesser<f64>(lightest, ball.mass);

    flags |= ball.flags;
    if (place <= middle) fillLane(chain, rows + place * ROW, 0, slot, attachment.before);
    if (place >= middle) fillLane(chain, rows + (2 * middle - place) * ROW, 1, slot, attachment.after);
    if (attachment.after !== NONE) slot = otherEnd(jointAt(attachment.after), slot);
  }
  if (!(count & 1)) {
    rowAt(rows).second = bodyAt(part.idle);
    fillAbsentLink(rows, 1);
  }
  if (!chain.hasRopes && mayWhip(head, count)) chain.isUnruly = true;
  chain.compliance = 1 / rigidityOf(mass, lightest);
  chain.isMeshed = isMeshed(head);
  chain.share = chain.isMeshed || flags & BALL_LOADED ? 1 : 0.5;
  attachmentOf(head).chain = changetype<usize>(chain);
}

// @inline
function isHead(slot: u32): bool {
  return headOf(slot) === slot && !isGrouped(slot);
}

/** Makes the chains of the part's own balls. Returns false if there is no room. */
export function listChains(arena: Arena): bool {
  const first = part.bodies;
  const end = part.bodiesEnd;
  let count: u32 = 0;
  for (let body = first; body < end; body = nextBody(body)) count += <u32>isHead(bodyAt(body).slot);
  if (count === 0) return true;
  part.chains = takeRecords<Chain>(arena, count);
  part.chainsEnd = part.chains;
  if (!part.chains) return false;
  memory.fill(part.chains, 0, count * CHAIN);
  for (let body = first; body < end; body = nextBody(body)) {
    const slot = bodyAt(body).slot;
    if (!isHead(slot)) continue;
    const bytes = (attachmentOf(slot).count / 2 + 3) * <u32>ROW;
    const rows = take(arena, bytes);
    if (!rows) return false;
    memory.fill(rows, 0, bytes);
    fillChain(changetype<Chain>(part.chainsEnd), slot, rows + ROW);
    part.chainsEnd += CHAIN;
  }
  return true;
}
