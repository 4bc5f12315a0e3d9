// The soft step's records of joints: balls are nodes, and joints are constraints between them.

import { clamp, norm } from '../core/math';
import { add, xOf, yOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { Lane } from '../soft-step/lane';
import { Joint } from './layout';

/** A ball that has a constraint. One more node, whose body never moves, stands for all anchors and walls. */
@unmanaged
export class Node {
  /** Its body's velocity, in full precision: the pulls on a light bead nearly cancel. */
  vx: f64;
  vy: f64;
  /** For the direct solver: an impulse from outside, and then the change of velocity that it finds. */
  pushX: f64;
  pushY: f64;
  changeX: f64;
  changeY: f64;
  /** Its symmetric block on the matrix's diagonal, and then its factors. */
  xx: f64;
  xy: f64;
  yy: f64;
  mass: f64;
  inverseMass: f64;
  /** The sum of its springs' stiffness, or of its joints' tension over their length, times h² / m. */
  stiffness: f64;
  body: Body;
  group: Group;
  /** Its constraints form a list. A link is a constraint's address, plus 1 if the node is its `b`. */
  firstLink: usize;
  /** Its place in the order of elimination, and the blocks below its own in the matrix. */
  rank: u32;
  column: usize;
  columnEnd: usize;
  isReached: bool;
  padding: u16;
  /** A union-find of the nodes that rods and ropes connect. */
  linkage: Node;
}

export const ROD: u8 = 0;
export const ROPE: u8 = 1;
/** A spring that the substep can follow, and so is a plain force. */
export const SPRING: u8 = 2;
/** One that it cannot, or whose damping is strong. */
export const STIFF_SPRING: u8 = 3;
/** A contact: see `contact-rows.ts`. It pulls along its normal reversed, as a rope does along its own. */
export const CONTACT_ROW: u8 = 4;

/** Its normal points from `b` to `a`, and a positive impulse pulls them together. */
@unmanaged
export class Constraint {
  normalX: f64;
  normalY: f64;
  // The direct solver finds `change` = `load` + `stiffness` × (the change in the rate of stretch), but no less than
  // `least`. It does the same across the normal, without a limit. A `stiffness` of 0 leaves the constraint out.
  stiffness: f64;
  load: f64;
  least: f64;
  change: f64;
  sideStiffness: f64;
  sideLoad: f64;
  sideChange: f64;
  /** The two stiffnesses that the factored matrix has. */
  factored: f64;
  sideFactored: f64;
  /** From `b` to `a` where the bodies' motion is 0, and their distance when last measured. */
  offsetX: f64;
  offsetY: f64;
  length: f64;
  /** Its pull over a whole substep, from which the next begins. */
  tension: f64;
  /** What it has given in this half of the substep. */
  impulse: f64;
  sideImpulse: f64;
  /** What `b` has had from it in this substep. */
  appliedX: f64;
  appliedY: f64;
  total: f64;
  /** How much it grows in the move by turning alone. */
  curvature: f64;
  /** The damping across it that keeps a taut, light link stable. */
  steadying: f64;
  /** For a spring: the part of its stiffness that is taken implicitly. */
  implicitStiffness: f64;
  a: Node;
  b: Node;
  joint: Joint;
  lane: Lane;
  nextLinkA: usize;
  nextLinkB: usize;
  /** The block of the matrix between its two nodes, or 0. */
  block: usize;
  kind: u8;
  /** Otherwise it is solved by itself, as contacts are. */
  inMatrix: bool;
  inTree: bool;
  /** Whether it is taken to be above its `least`. */
  isActive: bool;
}

/** Nodes that constraints connect, other than through anchors and walls. */
@unmanaged
export class Group {
  /** The stiffness of its rods, as a mass. */
  rigidity: f64;
  /** The same in a bounce. */
  hardness: f64;
  /** See `energy.ts`. */
  energy: f64;
  /** See `firmnessOf` and `wallFirmnessOf`. */
  firmness: f64;
  wallFirmness: f64;
  /** The share of a substep's forces that acts before the move: see `rattle.ts`. */
  share: f64;
  /** The time that it is being taken through, which is a substep but for `subcycling.ts`, and its reciprocal. */
  span: f64;
  perSpan: f64;
  /** How many times as many such spans its motion would take to follow. */
  coarseness: f64;
  /** Lists of addresses. The nodes are in the order of elimination, and the contacts come after the joints. */
  nodes: usize;
  nodesEnd: usize;
  constraints: usize;
  jointsEnd: usize;
  constraintsEnd: usize;
  /** Some joint is in the matrix, and some stiff one is not. */
  isDirect: bool;
  isIterated: bool;
  /** Normals have turned since the matrix was factored. */
  isStale: bool;
  /** It has been taken through the whole of this substep already. */
  isAhead: bool;
  /** The shorter spans that it has tried in this slice. */
  subcycles: u32;
  /** See `mayWhip`. */
  isWhip: bool;
  /** Whether `energy` is to be restored after this substep. */
  keepsEnergy: bool;
  /** A contact bore on it in the last substep. */
  isHeld: bool;
}

export const GROUP: usize = offsetof<Group>();

// @inline
export function isGround(node: Node): bool {
  return node.inverseMass === 0;
}

/** The group of a ball's body. Its address is 0 if it has none. */
// @inline
export function groupOfBody(body: Body): Group {
  return body.extra ? changetype<Node>(body.extra).group : changetype<Group>(0);
}

// @inline
export function hasContactRows(group: Group): bool {
  return group.constraintsEnd > group.jointsEnd;
}

export function linkageOf(start: Node): Node {
  let node = start;
  while (node.linkage !== node) node = node.linkage = node.linkage.linkage;
  return node;
}

/** Whether it is a rod or a rope in the matrix. */
// @inline
export function isRigid(constraint: Constraint): bool {
  return constraint.inMatrix && constraint.kind <= ROPE;
}

/** A rod or rope of no length holds its ends together in both directions, and a spring of none is damped in both. */
// @inline
export function isPin(constraint: Constraint): bool {
  return constraint.joint.length === 0;
}

// @inline
export function relativeX(constraint: Constraint): f64 {
  return constraint.a.vx - constraint.b.vx;
}

// @inline
export function relativeY(constraint: Constraint): f64 {
  return constraint.a.vy - constraint.b.vy;
}

// @inline
export function stretchRate(constraint: Constraint): f64 {
  return constraint.normalX * relativeX(constraint) + constraint.normalY * relativeY(constraint);
}

/** How fast `a` passes `b`, across the normal. */
// @inline
export function sideRate(constraint: Constraint): f64 {
  return constraint.normalX * relativeY(constraint) - constraint.normalY * relativeX(constraint);
}

// @inline
export function separationX(constraint: Constraint): f64 {
  return constraint.offsetX + (<f64>xOf(constraint.a.body.motion) - <f64>xOf(constraint.b.body.motion));
}

// @inline
export function separationY(constraint: Constraint): f64 {
  return constraint.offsetY + (<f64>yOf(constraint.a.body.motion) - <f64>yOf(constraint.b.body.motion));
}

/** Sets a joint's normal and length. */
// @inline
export function measureJoint(constraint: Constraint): void {
  const x = separationX(constraint);
  const y = separationY(constraint);
  const length = norm<f64>(x, y);
  const inverse = length > 0 ? 1 / length : 0;
  constraint.normalX = x * inverse;
  constraint.normalY = length > 0 ? y * inverse : 1;
  constraint.length = length;
}

export function loadVelocities(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    v128.store(changetype<usize>(node), f64x2.promote_low_f32x4(node.body.velocity));
  }
}

export function storeVelocities(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    const velocity = f32x4.demote_f64x2_zero(v128.load(changetype<usize>(node)));
    node.body.velocity = v128.shuffle<f64>(velocity, node.body.velocity, 0, 3);
  }
}

// @inline
export function nextLink(link: usize): usize {
  return link & 1 ? changetype<Constraint>(link - 1).nextLinkB : changetype<Constraint>(link).nextLinkA;
}

/**
 * The change of velocity that gravity and its joints will give a node in this substep, as far as is known before it.
 * Ropes count as rods.
 */
export function pullOn(node: Node, withRods: bool): v128 {
  let x: f64 = 0;
  let y: f64 = 0;
  for (let link = node.firstLink; link; link = nextLink(link)) {
    const constraint = changetype<Constraint>(link & ~1);
    if (!withRods && constraint.kind <= ROPE) continue;
    const sign: f64 = link & 1 ? 1 : -1;
    const isKnown = isPlainForce(constraint);
    x += sign * (isKnown ? plainImpulse(constraint) * constraint.normalX : constraint.appliedX);
    y += sign * (isKnown ? plainImpulse(constraint) * constraint.normalY : constraint.appliedY);
  }
  return add(node.body.gain, f32x4(<f32>(x * node.inverseMass), <f32>(y * node.inverseMass), 0, 0));
}

// @inline
export function springForce(constraint: Constraint): f64 {
  return constraint.joint.stiffness * (constraint.length - constraint.joint.length);
}

// @inline
export function isPlainForce(constraint: Constraint): bool {
  return constraint.kind === SPRING && constraint.implicitStiffness === 0;
}

/** What such a spring would give in a substep at its present length. */
// @inline
export function plainImpulse(constraint: Constraint): f64 {
  return (
    clamp<f64>(springForce(constraint), -constraint.joint.maxForce, constraint.joint.maxForce) * constraint.a.group.span
  );
}
