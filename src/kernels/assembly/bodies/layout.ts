// The records of rigid bodies, and of the joints that act on more than centres.
//
// A rigid body takes a ball's slot. That ball is the circle around it, centred on its centre of mass, and its material
// names its `Hull`. So grids, islands, sleep, slices and rollback treat it as a ball, and only contacts differ.

import { Ball, ballAt, materialAt, materialOf, NONE, PARTNER_INDEX, PARTNER_PIECE, world } from '../core/layout';
import { lesser } from '../core/math';
import { element } from '../core/memory';
import { isLink, JOINT_ANCHORED_SPRING, Joint } from '../joints/layout';

export const MOST_CORNERS: u32 = 16;

/** A body has fewer convexes than this, so two of their indexes make a key that an f32 holds exactly. */
export const KEY_BASE: u32 = 4096;

/** Each thread has this many bytes of `Header.bodyScratch`. */
export const BODY_SCRATCH: u32 = 1024;

/** A corner of a convex, and the edge from it to the next one anticlockwise. */
@unmanaged
export class Corner {
  x: f64;
  y: f64;
  normalX: f64;
  normalY: f64;
  /** Not 0 if the edge lies inside the body, against another convex. */
  inner: u32;
  padding: u32;
}

/** All that is within `radius` of a point, a segment or a convex polygon. */
@unmanaged
export class Convex {
  corners: usize;
  count: u32;
  radius: f64;
  /** About half the thickness of the shape that it is a part of, and less if it has a sharp tip. */
  depth: f64;
  /** The mean of its corners. */
  middleX: f64;
  middleY: f64;
}

/** The outline of one body, measured from its centre of mass. */
@unmanaged
export class Hull {
  /** What a radius is to a ball: the length that tolerances scale with. */
  size: f64;
  /** An angle that the body has had, with its cosine and sine. */
  angle: f64;
  cosine: f64;
  sine: f64;
  /** That of its thinnest convex. */
  depth: f64;
  convexes: usize;
  count: u32;
  /** A bounding tree of the convexes, as `TreeNode`s. */
  tree: usize;
  /** Not 0 if a link ends at it. */
  linked: u32;
  /** The one-way walls that it lay across when the slice began: a bit for each, by its id modulo 32. */
  passages: u32;
  /** No convex comes this near to the centre of mass. If negative, one holds all that is so near to it. */
  hollow: f32;
}

/** What a link carries from step to step. The impulses are the last substep's, times the substeps in a step. */
@unmanaged
export class LinkMemory {
  first: f64;
  second: f64;
  third: f64;
  spring: f64;
  motor: f64;
  limit: f64;
  /** On `a` about its anchor, averaged over the last step. */
  torque: f64;
}

/**
 * A link is a joint with a kind above `JOINT_REMOVED`. This is the rest of it, at the joint's index in `Header.links`.
 * Three `LinkMemory` records follow: the present one, the solver's next, and that from before a step's first slice.
 */
@unmanaged
export class Link {
  /** Each in the frame of its end. Without `b`, that is the world's. */
  anchorAX: f64;
  anchorAY: f64;
  anchorBX: f64;
  anchorBY: f64;
  axisX: f64;
  axisY: f64;
  /** The angle of `a` less that of `b`, at the position 0. */
  angle: f64;
  /** Infinite for no limit. A rope's position is its stretch, whose greatest is 0. */
  min: f64;
  max: f64;
  motorSpeed: f64;
  /** The motor's greatest force or torque, or -1 for no motor. */
  maxMotor: f64;
}

export const LINK_BYTES: u32 = 256;
export const MEMORY_NOW: u32 = 0;
export const MEMORY_NEXT: u32 = 1;
export const MEMORY_SAVED: u32 = 2;

// @inline
export function linkAt(index: u32): Link {
  return changetype<Link>(world.links + index * LINK_BYTES);
}

// @inline
export function memoryOf(link: Link, which: u32): LinkMemory {
  return element<LinkMemory>(changetype<usize>(link) + offsetof<Link>(), which);
}

// @inline
export function hullOf(slot: u32): Hull {
  return changetype<Hull>(materialOf(slot).hull);
}

// @inline
export function isRigid(slot: u32): bool {
  return materialOf(slot).hull !== 0;
}

// @inline
export function isLinked(slot: u32): bool {
  return isRigid(slot) && hullOf(slot).linked !== 0;
}

/** Whether a joint is a link that passes on the bounces of a ball. */
export function holdsBall(joint: Joint): bool {
  if (!isLink(joint) || joint.kind === JOINT_ANCHORED_SPRING) return false;
  return !isRigid(joint.a) || (joint.b !== NONE && !isRigid(joint.b));
}

/** Whether a slot or its partner, of any kind, is a rigid body. */
// @inline
export function involvesBody(slot: u32, partner: u32): bool {
  return world.bodyCount > 0 && (isRigid(slot) || (!(partner & PARTNER_PIECE) && isRigid(partner & PARTNER_INDEX)));
}

/** A ball's radius, or a body's size. */
// @inline
export function sizeOf(ball: Ball): f64 {
  const hull = materialAt(ball.material).hull;
  return hull ? changetype<Hull>(hull).size : ball.radius;
}

/** The length that the tolerances of a pair with a body in it scale with. A ball has its own, unless it is the larger. */
export function sizeOfPair(slot: u32, partner: u32): f64 {
  const own = ballAt(slot);
  if (partner & PARTNER_PIECE) return sizeOf(own);
  const other = ballAt(partner & PARTNER_INDEX);
  if (isRigid(slot) && isRigid(partner & PARTNER_INDEX)) return lesser<f64>(sizeOf(own), sizeOf(other));
  return lesser<f64>(own.radius, other.radius);
}

// @inline
export function convexAt(hull: Hull, index: u32): Convex {
  return element<Convex>(hull.convexes, index);
}

// @inline
export function cornerAt(convex: Convex, index: u32): Corner {
  return element<Corner>(convex.corners, index);
}

// @inline
export function cornerAfter(convex: Convex, index: u32): Corner {
  return cornerAt(convex, select<u32>(0, index + 1, index + 1 === convex.count));
}
