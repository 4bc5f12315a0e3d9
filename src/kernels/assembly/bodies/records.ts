// What a part of the impulse solver keeps of rigid bodies and links.
//
// A body's `Body` holds its spin as the speed of its circle's rim. So each constraint is a row of two vectors: its
// speed is a · velocity of `a` − b · velocity of `b`, and an impulse acts along those two.

import { Contact, EventRecord } from '../contacts/layout';
import { add, mul, rimOf, sub, xOf, yOf } from '../core/vectors';
import { Body } from '../soft-step/body';
import { part } from '../soft-step/part';

/** A pair with a body in it, as the part of its lower slot lists it. */
@unmanaged
export class BodyPair {
  a: Body;
  /** Its address is 0 for a wall. */
  b: Body;
  partner: u32;
  /** Where its contacts are stored, and how many it has. */
  contacts: Contact;
  count: u32;
  /** The part that solves it: `OWN`, or as for the crossings of a large island. */
  owner: u32;
}

export const OWN: u32 = 0xfffffffe;

/** `a` is the pair's higher slot, so the contacts are stored the other way round. */
export const REVERSED: u32 = 1;
export const REPORTS_HITS: u32 = 2;
export const TWO_POINTS: u32 = 4;
/** `b` stands in for a wall that moves. */
export const MOVING_WALL: u32 = 8;
/** It is on the inside of a curve, whose tangent is no safe plane. */
export const CONCAVE: u32 = 16;
/** The convexes do not meet as they lie, so its rows are empty. */
export const VOID: u32 = 32;
/** The guard had to part it in the last substep. */
export const GUARDED: u32 = 64;
export const PENDING_BOUNCE: u32 = 128;
/** It has bounced since the partitions of its balls last looked. */
export const STRUCK: u32 = 256;
/** It has overlap to correct. */
export const CORRECTING: u32 = 512;
/** That end's part is not the same however the end is turned, as a disk about its centre is. */
export const TURNS_WITH_A: u32 = 1024;
export const TURNS_WITH_B: u32 = 2048;
/** Its ends are bodies of like mass, so it takes the `softScales`. */
export const STACKED: u32 = 4096;
/** One of its parts is a disk or a curve, and its path is followed: see `curves.ts`. */
export const ROUND: u32 = 8192;
/** The solve has allowed for the curve of its path since it was last aimed. */
export const BENT: u32 = 16384;

/** The contact of a convex of the body `a` with one part of `b`, at up to two points. The normal points to `a`. */
@unmanaged
export class Manifold {
  firstA: v128;
  firstB: v128;
  secondA: v128;
  secondB: v128;
  tangentA: v128;
  tangentB: v128;
  /** The motions at which it was aimed. Until the next aim, its gaps are linear in what is added to them. */
  aimedA: v128;
  aimedB: v128;
  /** With a ball: the last pose at which that was known to be on the right side of the convex. */
  safe: v128;
  a: Body;
  b: Body;
  /** At those motions, with the corrections added. */
  firstGap: f32;
  secondGap: f32;
  firstImpulse: f32;
  secondImpulse: f32;
  tangentImpulse: f32;
  firstMass: f32;
  secondMass: f32;
  /** How much of the other point's impulse each point need not give. */
  firstCoupling: f32;
  secondCoupling: f32;
  tangentMass: f32;
  friction: f32;
  restitution: f32;
  /** It is aimed anew once the two have moved this far against each other. */
  range: f32;
  /** The deepest that they may overlap. */
  limit: f32;
  flags: u32;
  firstTotal: f32;
  secondTotal: f32;
  tangentTotal: f32;
  /** The rolling resistance times the radius that rolls. */
  rolling: f32;
  rollImpulse: f32;
  surfaceSpeed: f32;
  /** The lesser of their sizes. */
  size: f32;
  /** Overlap that it was born with, and takes for none. It is let go a little in each substep. */
  firstCorrection: f32;
  secondCorrection: f32;
  /** From the centre of `a` to its nearer point. */
  armX: f32;
  armY: f32;
  /** A slot or a piece. */
  partner: u32;
  key: u32;
  contacts: Contact;
  /** When in the substep it is to bounce. */
  time: f32;
  /** The hit that it has landed with in this substep, with the address 0 for none. */
  landing: EventRecord;
  /** Names the substep and the bounces of its ends as they were when it was last found not to bounce. */
  judged: u32;
  padding: u64;
}

export const MANIFOLD: usize = offsetof<Manifold>();

/** One equation of a link. Its impulse acts along `pushA` and `pushB`, which leave the rows before it as they are. */
@unmanaged
export class Row {
  a: v128;
  b: v128;
  pushA: v128;
  pushB: v128;
  mass: f32;
  impulse: f32;
  /** The value of its coordinate, and the speed that the curve of its path adds to that in this substep. */
  position: f32;
  curvature: f32;
  /** The shares of the first two rows' pushes that have been taken out of its own. */
  ofFirst: f32;
  ofSecond: f32;
  /** The speed that it is held to. For the row with the motor and the limits, only while one of them holds. */
  target: f32;
  /** Its impulse in the last response to a unit blow. */
  blow: f32;
}

/** An end of some links. */
@unmanaged
export class Node {
  /** What a unit bounce adds to its velocity. While its links are solved, its velocity from before. */
  change: v128;
  body: Body;
  /** The node that names its mechanism: all that links connect. */
  root: Node;
  /** In the list of its mechanism, which begins at the root. */
  next: Node;
  /** Of a root: the list of the mechanism's bindings, as addresses. */
  first: usize;
  last: usize;
  /** Of a root: its `Equation`s, or 0 if it is too small or too wide for a matrix, and whether they are current. */
  equations: usize;
  isFactored: u16;
  /** Of a root: whether this substep pulls one of its links back from far off. */
  isAstray: bool;
  /** The links that end at it form a list: each item is an address, plus 1 if the node is that link's `b`. */
  links: usize;
}

export const NODE: usize = offsetof<Node>();

/** A link while it is being solved. Three `Row`s follow. */
@unmanaged
export class Binding {
  /** What this substep's blows have put on `a` through it, and how much of that through its motor. */
  blows: v128;
  motorBlows: f32;
  /** The sums over the substeps of its impulse on `a`, and of the torque about its anchor. */
  total: f32;
  torqueTotal: f32;
  /** Its motor holds against the present blow. */
  isBraced: bool;
  a: Node;
  b: Node;
  index: u32;
  /** How many rows hold exactly. If `isAxial`, one more has the spring, the motor and the limits. */
  rigidRows: u32;
  next: usize;
  previous: usize;
  springImpulse: f32;
  motorImpulse: f32;
  limitImpulse: f32;
  /** From the centre of `a` to its anchor. */
  armX: f32;
  armY: f32;
  isAxial: bool;
  /** It is a spring of no length, which has a row for x and one for y. */
  isPin: bool;
  /** Its motor or a limit holds its last row to that row's target. */
  isHeld: bool;
  isListed: bool;
  /** Its index in its mechanism, and the first link there that shares an end with it. */
  place: u32;
  earliest: Binding;
  matrixRows: u32;
  nextAtA: usize;
  nextAtB: usize;
  /** The distance by which its anchors can be moved before an end has turned by about half a radian. */
  leash: f32;
  /** About the length of its arms and of what lies between them. */
  span: f32;
  /** The ω² at which a unit force in it makes its ends swing sideways. */
  sway: f32;
}

export const BINDING: usize = offsetof<Binding>() + 3 * offsetof<Row>();

// @inline
export function rowOf(binding: Binding, index: u32): Row {
  return changetype<Row>(changetype<usize>(binding) + offsetof<Binding>() + index * offsetof<Row>());
}

/** A body of the part's own. */
@unmanaged
export class Followed {
  /** The last motion at which it was known to be on the right side of every wall. */
  safe: v128;
  /** The row along which it is due to bounce, and then the wall's speed along that. */
  row: v128;
  body: Body;
  /** That wall's partner, or 0 for none. */
  wall: u32;
  /** When in the slice it was at `safe`. */
  time: f64;
}

export const FOLLOWED: usize = offsetof<Followed>();

@unmanaged
export class RigidPart {
  /** The pairs of its own balls and bodies. */
  pairs: usize;
  pairsEnd: usize;
  /** Its own bodies, as `Followed` records. */
  bodies: usize;
  bodiesEnd: usize;
  /** What it solves: the manifolds of pairs, and last those with walls. Those with sensors follow. */
  manifolds: usize;
  manifoldsEnd: usize;
  sensorsEnd: usize;
  /** Room for a list of the manifolds that are about to bounce. */
  pending: usize;
  /** It stands for the world, and for walls at rest. */
  ground: Body;
  /** The first is the ground's, and the next two are lent to the ends of a bounce that have none. */
  nodes: usize;
  nodesEnd: usize;
  bindings: usize;
  bindingsEnd: usize;
  /** All its manifolds' flags together, as they were made. */
  flags: u32;
}

// @inline
export function rigidPart(): RigidPart {
  return changetype<RigidPart>(part.rigid);
}

// @inline
export function manifoldAt(address: usize): Manifold {
  return changetype<Manifold>(address);
}

/** The sum of the first three lanes. */
// @inline
export function sumOf(terms: v128): f32 {
  return xOf(terms) + yOf(terms) + rimOf(terms);
}

/** A row's rate of change, for two velocities or displacements. */
// @inline
export function rateOf(a: v128, b: v128, ofA: v128, ofB: v128): f32 {
  return sumOf(sub(mul(a, ofA), mul(b, ofB)));
}

/** The speed along one row that a unit impulse along another gives. */
// @inline
export function responseOf(a: Body, b: Body, ownA: v128, ownB: v128, otherA: v128, otherB: v128): f32 {
  return sumOf(add(mul(mul(ownA, a.inverseMass), otherA), mul(mul(ownB, b.inverseMass), otherB)));
}

/** Gives `a` one impulse, and `b` the opposite of another. */
// @inline
export function push(a: Body, b: Body, onA: v128, onB: v128): void {
  a.velocity = add(a.velocity, mul(onA, a.inverseMass));
  b.velocity = sub(b.velocity, mul(onB, b.inverseMass));
}

/** Adds such impulses to the next substep's warm start, and to no velocity. */
// @inline
export function warm(a: Body, b: Body, onA: v128, onB: v128): void {
  a.unconstrained = sub(a.unconstrained, mul(onA, a.inverseMass));
  b.unconstrained = add(b.unconstrained, mul(onB, b.inverseMass));
}
