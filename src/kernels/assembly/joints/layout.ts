// The records of a joint, and of a ball that has one.

import { NONE, world } from '../core/layout';
import { element } from '../core/memory';

export const JOINT_ROD: u32 = 0;
export const JOINT_ROPE: u32 = 1;
export const JOINT_SPRING: u32 = 2;
export const JOINT_REMOVED: u32 = 3;
// The links, which turn their ends too. They are solved in `bodies/`, and are nothing to this folder.
export const JOINT_HINGE: u32 = 4;
export const JOINT_SLIDER: u32 = 5;
export const JOINT_WELD: u32 = 6;
export const JOINT_ANCHORED_ROD: u32 = 7;
export const JOINT_ANCHORED_ROPE: u32 = 8;
export const JOINT_ANCHORED_SPRING: u32 = 9;

@unmanaged
export class Joint {
  kind: u32;
  a: u32;
  /** A slot, or NONE for the anchor. */
  b: u32;
  /** The next joint with the same `a`. */
  next: u32;
  anchorX: f64;
  anchorY: f64;
  length: f64;
  stiffness: f64;
  damping: f64;
  /** Infinity for no limit, like `breakForce`. */
  maxForce: f64;
  breakForce: f64;
  id: f64;
  /** The last substep's impulse, times the substeps in a step. Positive pulls the ends together, like `force`. */
  impulse: f64;
  /** The mean over the last step. */
  force: f64;
  /** What the solver found, until the merge commits it. */
  nextImpulse: f64;
  nextForce: f64;
  /** From before the first slice of a step. */
  savedImpulse: f64;
  savedForce: f64;
  /** In a mesh, joints of one colour share no ball. The links of its chains have NONE. */
  colour: u32;
  /** 0 if its ends pass through each other. */
  collide: u32;
}

// @inline
export function jointAt(index: u32): Joint {
  return element<Joint>(world.joints, index);
}

// @inline
export function isLink(joint: Joint): bool {
  return joint.kind > JOINT_REMOVED;
}

// How the joints of a connected set of balls are solved. A ball that has none has the role 0.
/** Rods and ropes in one line, with anchors at its ends at most. */
export const ROLE_CHAIN: u32 = 1;
/** Rods and ropes that are too many abreast for a matrix. Chains run through them, and the other joints are iterated. */
export const ROLE_MESH: u32 = 2;
/** Many balls on springs alone, which are iterated as those of a mesh are. */
export const ROLE_WEB: u32 = 3;
export const ROLE_GROUP: u32 = 4;
/** A chain or a group that a link pulls on. Two solvers would fight over that ball, so its joints are solved as links. */
export const ROLE_LINKED: u32 = 5;
/** A mesh of rods with no anchor, and not too wide for a dearer matrix. It is a group while it may bounce or land. */
export const ROLE_BLOCK: u32 = 6;

/** What `plan.ts` knows of a ball from the joints' ends and kinds alone. */
@unmanaged
export class Attachment {
  role: u32;
  /** How many joints end at it, and how many of those are springs. */
  degree: u32;
  springs: u32;
  /** A slot that names the balls that rods hold together. */
  frame: u32;
  /** The slot of the first ball of its chain, and the chain's joints on either side of this one. Each may be NONE. */
  head: u32;
  before: u32;
  after: u32;
  /** For the first ball: how many the chain has, and its record in the present solve. */
  count: u32;
  chain: usize;
}

/** The scratch that planning takes for each slot and for each joint. */
export const PLAN_BYTES_A_SLOT: u32 = 32;
export const PLAN_BYTES_A_JOINT: u32 = 8;
/** Scratch for a pattern, for each node: a count, and up to 32 ascending ranks. */
export const PATTERN_BYTES: u32 = 132;

// @inline
export function attachmentOf(slot: u32): Attachment {
  return element<Attachment>(world.attachments, slot);
}

// @inline
export function roleOf(slot: u32): u32 {
  return slot < world.attachedSlots ? attachmentOf(slot).role : 0;
}

/** The first ball of a ball's chain, or NONE. */
// @inline
export function headOf(slot: u32): u32 {
  return slot < world.attachedSlots ? attachmentOf(slot).head : NONE;
}

// @inline
export function isMeshed(slot: u32): bool {
  const role = roleOf(slot);
  return role === ROLE_MESH || role === ROLE_BLOCK;
}

/** Whether a ball's joints are coloured. */
// @inline
export function isBatched(slot: u32): bool {
  return isMeshed(slot) || roleOf(slot) === ROLE_WEB;
}
