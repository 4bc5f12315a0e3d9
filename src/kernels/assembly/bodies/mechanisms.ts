// Lists a part's links, sorts them into mechanisms, and stores them again.

import { FLAG_JOINTED, pairRangeAt } from '../broad-phase/layout';
import { take } from '../core/arena';
import { Arena, ballAt, NONE, world } from '../core/layout';
import { clamp, lesser, norm } from '../core/math';
import { element } from '../core/memory';
import { rimOf, xOf } from '../core/vectors';
import { islandIndexOf, nextStateAt } from '../islands/layout';
import {
  headOf,
  isLink,
  JOINT_HINGE,
  JOINT_ROPE,
  JOINT_SLIDER,
  Joint,
  jointAt,
  ROLE_LINKED,
  ROLE_MESH,
  roleOf,
} from '../joints/layout';
import { MOST_TURN } from '../joints/tuning';
import { accuracyOf, askForSubsteps, OVERLAP_UNITS, tallyOverlap } from '../soft-step/accuracy';
import { Body, bodyAt, nextBody } from '../soft-step/body';
import { substep, substepsInStep } from '../soft-step/clock';
import { part } from '../soft-step/part';
import { Link, LinkMemory, linkAt, MEMORY_NEXT, MEMORY_NOW, memoryOf, sizeOf } from './layout';
import { aimLink, chooseRows, isAlong, onA, onB, rowCountOf, sumImpulses } from './link-rows';
import { EQUATION, equationAt } from './matrix';
import { BINDING, Binding, NODE, Node, rigidPart, rowOf, warm } from './records';

/** The ground's node, and two spare ones. */
const FIRST_NODES: u32 = 3;

/** A mechanism has a matrix if its envelope is at most this many links wide, in the root mean square. */
const WIDEST: f64 = 16;

/** Whether it gets a `Binding`. */
function isBound(joint: Joint): bool {
  const role = roleOf(joint.a);
  if (isLink(joint) || role === ROLE_LINKED) return true;
  // A joint of a chain that its mesh has handed over.
  return role === ROLE_MESH && joint.colour === NONE && headOf(joint.a) === NONE;
}

export function countLinksOf(slot: u32): u32 {
  let count: u32 = 0;
  for (let index = ballAt(slot).firstJoint; index !== NONE; index = jointAt(index).next)
    count += <u32>isBound(jointAt(index));
  return count;
}

/** How many links the balls and bodies from `first` up to `end` own. */
export function countLinks(first: usize, end: usize): u32 {
  let count: u32 = 0;
  for (let address = first; address < end; address = nextBody(address)) {
    const slot = bodyAt(address).slot;
    if (pairRangeAt(slot).flags & FLAG_JOINTED) count += countLinksOf(slot);
  }
  return count;
}

export function countOwnLinks(): u32 {
  return world.links && part.flags & FLAG_JOINTED ? countLinks(part.bodies, part.bodiesEnd) : 0;
}

/** Its node, with the address 0 for none. Until a next state is stored, it holds the index, or else anything. */
export function findNode(body: Body): Node {
  const own = rigidPart();
  if (xOf(body.inverseMass) === 0) return changetype<Node>(own.nodes);
  const index = nextStateAt(body.slot).contactCount;
  const isThere = index >= FIRST_NODES && index < (own.nodesEnd - own.nodes) / NODE;
  return isThere && element<Node>(own.nodes, index).body === body
    ? element<Node>(own.nodes, index)
    : changetype<Node>(0);
}

/** Whether a ball or a body is an end of one of the present part's links. */
export function isInMechanism(body: Body): bool {
  return part.rigid !== 0 && xOf(body.inverseMass) > 0 && changetype<usize>(findNode(body)) !== 0;
}

function addNode(body: Body): Node {
  const node = changetype<Node>(rigidPart().nodesEnd);
  rigidPart().nodesEnd += NODE;
  node.body = body;
  node.root = node;
  return node;
}

function nodeOf(slot: u32): Node {
  const body = slot === NONE ? rigidPart().ground : bodyAt(islandIndexOf(slot).local);
  if (changetype<usize>(findNode(body))) return findNode(body);
  nextStateAt(slot).contactCount = <u32>((rigidPart().nodesEnd - rigidPart().nodes) / NODE);
  return addNode(body);
}

/** An anchor off its centre goes round a curve, as does a slider's track. */
function askForTurning(body: Body, isOff: bool): void {
  if (isOff && xOf(body.inverseMass) > 0)
    askForSubsteps(body, (abs<f32>(rimOf(body.velocity)) * substep) / (MOST_TURN * body.radius));
}

/** A plain joint keeps all that it is in its own record, and its `Link` is scratch. */
function describeAsLink(joint: Joint, link: Link): void {
  const old = memoryOf(link, MEMORY_NOW);
  memory.fill(changetype<usize>(link), 0, offsetof<Link>() + offsetof<LinkMemory>());
  link.anchorBX = joint.anchorX;
  link.anchorBY = joint.anchorY;
  link.min = -Infinity;
  link.max = joint.kind === JOINT_ROPE ? 0 : Infinity;
  old.first = old.spring = -joint.impulse;
  if (joint.kind === JOINT_ROPE) old.limit = -joint.impulse;
}

function addBinding(index: u32): void {
  const binding = changetype<Binding>(rigidPart().bindingsEnd);
  const joint = jointAt(index);
  const link = linkAt(index);
  const old = memoryOf(link, MEMORY_NOW);
  rigidPart().bindingsEnd += BINDING;
  if (!isLink(joint)) describeAsLink(joint, link);
  binding.index = index;
  binding.a = nodeOf(joint.a);
  binding.b = nodeOf(joint.b);
  binding.nextAtA = binding.a.links;
  binding.a.links = changetype<usize>(binding);
  binding.nextAtB = binding.b.links;
  binding.b.links = changetype<usize>(binding) + 1;
  chooseRows(binding);
  aimLink(binding);
  rowOf(binding, 0).impulse = <f32>old.first / substepsInStep;
  rowOf(binding, 1).impulse = <f32>old.second / substepsInStep;
  rowOf(binding, 2).impulse = <f32>old.third / substepsInStep;
  if (binding.isAxial) {
    binding.springImpulse = joint.stiffness + joint.damping > 0 ? <f32>old.spring / substepsInStep : 0;
    binding.motorImpulse = <f32>old.motor / substepsInStep;
    binding.limitImpulse = <f32>old.limit / substepsInStep;
    rowOf(binding, binding.rigidRows).impulse = binding.springImpulse + binding.motorImpulse + binding.limitImpulse;
  }
  sumImpulses(binding);
  warm(binding.a.body, binding.b.body, onA, onB);
  const slides = joint.kind === JOINT_SLIDER;
  askForTurning(binding.a.body, slides || norm<f64>(link.anchorAX, link.anchorAY) > 0.01 * binding.a.body.radius);
  askForTurning(binding.b.body, slides || norm<f64>(link.anchorBX, link.anchorBY) > 0.01 * binding.b.body.radius);
}

function append(root: Node, binding: Binding): void {
  const address = changetype<usize>(binding);
  binding.isListed = true;
  binding.previous = root.last;
  binding.place = root.last ? changetype<Binding>(root.last).place + 1 : 0;
  if (root.last) changetype<Binding>(root.last).next = address;
  else root.first = address;
  root.last = address;
}

/** Lists the links of a node that is first reached by `binding`. */
function reach(root: Node, node: Node, binding: Binding): void {
  if (changetype<usize>(node.root) || changetype<usize>(node) === rigidPart().nodes) return;
  node.root = root;
  if (node !== root) {
    node.next = root.next;
    root.next = node;
  }
  for (let item = node.links; item; ) {
    const other = changetype<Binding>(item & ~1);
    if (!other.isListed) append(root, other);
    if (!changetype<usize>(other.earliest) || binding.place < other.earliest.place) other.earliest = binding;
    item = item & 1 ? other.nextAtB : other.nextAtA;
  }
}

/** Gives a mechanism its matrix, if it can afford one. Returns false if there is no room. */
function takeMatrix(arena: Arena, root: Node): bool {
  const count = changetype<Binding>(root.last).place + 1;
  let entries: u32 = 0;
  let work: f64 = 0;
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const width = changetype<Binding>(next).place - changetype<Binding>(next).earliest.place;
    entries += 9 * width + 3;
    work += <f64>width * width;
  }
  if (count === 1 || work > WIDEST * WIDEST * count) return true;
  root.equations = take(arena, <u32>(3 * count * EQUATION) + 8 * entries);
  if (!root.equations) return false;
  let free = root.equations + 3 * count * EQUATION;
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    for (let place: u32 = 3 * binding.place; place < 3 * binding.place + 3; place++) {
      const equation = equationAt(root, place);
      equation.first = 3 * binding.earliest.place;
      equation.entries = free - 8 * equation.first;
      free += 8 * (place - equation.first);
    }
  }
  return true;
}

/** Orders each mechanism's links breadth first. Returns false if there is no room. */
function gatherMechanisms(arena: Arena): bool {
  const own = rigidPart();
  for (let address = own.nodes + FIRST_NODES * NODE; address < own.nodesEnd; address += NODE) {
    changetype<Node>(address).root = changetype<Node>(0);
  }
  for (let address = own.bindings; address < own.bindingsEnd; address += BINDING) {
    if (changetype<Binding>(address).isListed) continue;
    const root = changetype<Binding>(address).a;
    append(root, changetype<Binding>(address));
    for (let next = address; next; next = changetype<Binding>(next).next) {
      reach(root, changetype<Binding>(next).a, changetype<Binding>(next));
      reach(root, changetype<Binding>(next).b, changetype<Binding>(next));
    }
    if (!takeMatrix(arena, root)) return false;
  }
  return true;
}

/** Lists the `count` links that the balls and bodies from `first` up to `end` own. Returns false if there is no room. */
export function listLinks(arena: Arena, first: usize, end: usize, count: u32): bool {
  const own = rigidPart();
  const nodeBytes = (FIRST_NODES + 2 * count) * NODE;
  own.nodes = own.nodesEnd = take(arena, <u32>(nodeBytes + count * BINDING));
  if (!own.nodes) return false;
  memory.fill(own.nodes, 0, nodeBytes + count * BINDING);
  own.bindings = own.bindingsEnd = own.nodes + nodeBytes;
  for (let index: u32 = 0; index < FIRST_NODES; index++) addNode(own.ground);
  for (let address = first; address < end && count > 0; address = nextBody(address)) {
    for (let index = ballAt(bodyAt(address).slot).firstJoint; index !== NONE; index = jointAt(index).next) {
      if (isBound(jointAt(index))) addBinding(index);
    }
  }
  return gatherMechanisms(arena);
}

/** How far a link's anchors have parted counts as overlap, and so asks for substeps. */
function tallyDrift(binding: Binding): void {
  const joint = jointAt(binding.index);
  if (binding.rigidRows === 0) return;
  const isPoint = binding.rigidRows > 1 && joint.kind !== JOINT_SLIDER;
  const drift = norm<f64>(rowOf(binding, 0).position, isPoint ? rowOf(binding, 1).position : 0);
  const size = lesser<f64>(sizeOf(ballAt(joint.a)), joint.b === NONE ? Infinity : sizeOf(ballAt(joint.b)));
  tallyOverlap(accuracyOf(binding.a.body), <u32>(OVERLAP_UNITS * clamp<f64>(drift / size, 0, 1)));
}

/** After the last substep. */
export function storeLinks(): void {
  for (let address = rigidPart().bindings; address < rigidPart().bindingsEnd; address += BINDING) {
    const binding = changetype<Binding>(address);
    const joint = jointAt(binding.index);
    const next = memoryOf(linkAt(binding.index), MEMORY_NEXT);
    const rows = rowCountOf(binding);
    // Adding zero turns -0 into 0.
    next.first = substepsInStep * rowOf(binding, 0).impulse + 0;
    next.second = rows > 1 ? substepsInStep * rowOf(binding, 1).impulse + 0 : 0;
    next.third = rows > 2 ? substepsInStep * rowOf(binding, 2).impulse + 0 : 0;
    next.spring = substepsInStep * binding.springImpulse + 0;
    next.motor = substepsInStep * binding.motorImpulse + 0;
    next.limit = substepsInStep * binding.limitImpulse + 0;
    next.torque = binding.torqueTotal / world.span;
    joint.nextForce = binding.total / world.span;
    joint.nextImpulse = isAlong(joint) && !isLink(joint) ? -next.first : 0;
    tallyDrift(binding);
  }
}

/** Whether its centre of mass is hinged to the world, as a wheel's is. No contact then bears its weight. */
export function hangsOnWorld(slot: u32): bool {
  for (let index = ballAt(slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    if (jointAt(index).kind !== JOINT_HINGE || jointAt(index).b !== NONE) continue;
    if (abs(linkAt(index).anchorAX) + abs(linkAt(index).anchorAY) < 0.01 * ballAt(slot).radius) return true;
  }
  return false;
}
