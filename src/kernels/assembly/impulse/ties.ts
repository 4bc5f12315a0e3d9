// The impulse solver's records of joints, and their split into a forest and the rest.
import { take } from '../arena';
import { Arena, JOINT_SPRING, Joint, NONE } from '../layout';
import { ballAt, jointAt, norm, seatOf } from '../state';
import { xOf, yOf } from '../vectors';
import { Body, bodiesBetween, bodyAt, clearBody, nextBody, takeBodies } from './body';
import { part } from './records';

/** A ball that has joints. One more knot, whose body never moves, stands for all anchors. */
@unmanaged
export class Knot {
  /** Its response to an impulse, and its velocity, with the subtree that hangs from it. */
  responseXX: f64;
  responseXY: f64;
  responseYY: f64;
  vx: f64;
  vy: f64;
  /** The sum of the impulses that a direct solve has found for it so far. */
  impulseX: f64;
  impulseY: f64;
  body: Body;
  /** Its rods and ropes form a list. A link is a tie's address, plus 1 if the knot is its `b`. */
  firstLink: usize;
  nextInQueue: usize;
  reached: bool;
  padding: u16;
}

/** A joint. Its normal points from `b` to `a`, and a positive impulse pulls them together. */
@unmanaged
export class Tie {
  offsetX: f64;
  offsetY: f64;
  normalX: f64;
  normalY: f64;
  stretch: f64;
  impulse: f64;
  /** Across the normal, for a spring of no length. */
  sideImpulse: f64;
  /** The impulse that `b` has had in this substep. */
  appliedX: f64;
  appliedY: f64;
  total: f64;
  compliance: f64;
  // What the direct solve keeps between its two passes.
  gainX: f64;
  gainY: f64;
  excess: f64;
  joint: Joint;
  a: Knot;
  b: Knot;
  nextLinkA: usize;
  nextLinkB: usize;
  inForest: bool;
  active: bool;
  padding: u16;
}

export const KNOT: usize = offsetof<Knot>();
export const TIE: usize = offsetof<Tie>();

// @inline
export function tieAt(address: usize): Tie {
  return changetype<Tie>(address);
}

/** Sets a tie's normal and stretch to what they will be after `time` at the present velocities. */
export function measureTie(tie: Tie, time: f64): void {
  const a = tie.a.body;
  const b = tie.b.body;
  const x = tie.offsetX + (<f64>xOf(a.motion) - <f64>xOf(b.motion)) + time * (xOf(a.velocity) - xOf(b.velocity));
  const y = tie.offsetY + (<f64>yOf(a.motion) - <f64>yOf(b.motion)) + time * (yOf(a.velocity) - yOf(b.velocity));
  const length = norm<f64>(x, y);
  tie.normalX = length > 0 ? x / length : 0;
  tie.normalY = length > 0 ? y / length : 1;
  tie.stretch = length - tie.joint.length;
}

function addKnot(body: Body): Knot {
  const knot = changetype<Knot>(part.knotsEnd);
  part.knotsEnd += KNOT;
  memory.fill(changetype<usize>(knot), 0, KNOT);
  knot.body = body;
  return knot;
}

function knotOf(slot: u32): Knot {
  const body = bodyAt(seatOf(slot).local);
  if (!body.extra) body.extra = changetype<usize>(addKnot(body));
  return changetype<Knot>(body.extra);
}

function fillTie(tie: Tie, joint: Joint): void {
  const anchored = joint.b === NONE;
  memory.fill(changetype<usize>(tie), 0, TIE);
  tie.joint = joint;
  tie.a = knotOf(joint.a);
  tie.b = anchored ? changetype<Knot>(part.knots) : knotOf(joint.b);
  tie.offsetX = tie.a.body.x - (anchored ? joint.anchorX : tie.b.body.x);
  tie.offsetY = tie.a.body.y - (anchored ? joint.anchorY : tie.b.body.y);
  tie.impulse = joint.impulse;
  if (joint.kind === JOINT_SPRING) return;
  tie.nextLinkA = tie.a.firstLink;
  tie.nextLinkB = tie.b.firstLink;
  tie.a.firstLink = changetype<usize>(tie);
  tie.b.firstLink = changetype<usize>(tie) + 1;
}

/** Appends a copy of a tie to the part's, with its ends swapped if `reversed`. */
function appendTie(tie: Tie, reversed: bool): void {
  const copy = tieAt(part.tiesEnd);
  part.tiesEnd += TIE;
  memory.copy(changetype<usize>(copy), changetype<usize>(tie), TIE);
  if (!reversed) return;
  copy.a = tie.b;
  copy.b = tie.a;
  copy.offsetX = -tie.offsetX;
  copy.offsetY = -tie.offsetY;
}

/** Appends a tree, breadth first, so that each tie hangs its `a` from a `b` that came earlier. */
function growTree(root: Knot): void {
  root.reached = true;
  let last = root;
  for (let address = changetype<usize>(root); address; address = changetype<Knot>(address).nextInQueue) {
    for (let link = changetype<Knot>(address).firstLink; link; ) {
      const tie = tieAt(link & ~1);
      const fromB = (link & 1) !== 0;
      const child = fromB ? tie.a : tie.b;
      link = fromB ? tie.nextLinkB : tie.nextLinkA;
      if (child.reached) continue;
      child.reached = true;
      last.nextInQueue = changetype<usize>(child);
      last = child;
      tie.inForest = true;
      appendTie(tie, !fromB);
    }
  }
}

function countJoints(first: usize, end: usize): u32 {
  let count: u32 = 0;
  for (let body = first; body < end; body = nextBody(body)) {
    for (let index = ballAt(bodyAt(body).slot).firstJoint; index !== NONE; index = jointAt(index).next) count++;
  }
  return count;
}

/**
 * Lists the joints of a run of bodies: first a forest of rods and ropes, grown from the anchors, then the springs and
 * what closes a loop. Returns false if there is no room.
 */
export function listTies(arena: Arena, temporary: Arena, first: usize, end: usize): bool {
  const count = countJoints(first, end);
  const knots = min<u32>(2 * count, bodiesBetween(first, end)) + 1;
  const unsorted = take(temporary, count * <u32>TIE);
  const ground = takeBodies(arena, 1);
  part.knots = take(arena, <u32>(knots * KNOT + count * TIE));
  if (!unsorted || !ground || !part.knots) return false;
  part.knotsEnd = part.knots;
  part.ties = part.knots + knots * KNOT;
  part.tiesEnd = part.ties;
  addKnot(clearBody(ground));
  let unsortedEnd = unsorted;
  for (let body = first; body < end; body = nextBody(body)) {
    for (let index = ballAt(bodyAt(body).slot).firstJoint; index !== NONE; index = jointAt(index).next) {
      fillTie(tieAt(unsortedEnd), jointAt(index));
      unsortedEnd += TIE;
    }
  }
  for (let knot = part.knots; knot < part.knotsEnd; knot += KNOT) {
    if (!changetype<Knot>(knot).reached) growTree(changetype<Knot>(knot));
  }
  part.looseTies = part.tiesEnd;
  for (let tie = unsorted; tie < unsortedEnd; tie += TIE) if (!tieAt(tie).inForest) appendTie(tieAt(tie), false);
  return true;
}
