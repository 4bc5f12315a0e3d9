// Lists a part's constraints, sorts them into groups, and chooses those that each group's matrix can afford.

import { FLAG_BOUNCY, FLAG_DIRECT } from '../broad-phase/layout';
import { take, takeRecords } from '../core/arena';
import { Arena, ballAt, NONE, world } from '../core/layout';
import { lesser } from '../core/math';
import { CHECKED } from '../core/memory';
import { nearX, nearY } from '../core/periodic';
import { Island, islandIndexOf, islandOf } from '../islands/layout';
import { askForSubsteps } from '../soft-step/accuracy';

import { Body, bodiesBetween, bodyAt, nextBody } from '../soft-step/body';
import { perSubstep, substep, substepsInStep } from '../soft-step/clock';
import { firmnessOf, wallFirmnessOf } from '../soft-step/direct-islands';
import { laneAt, nextLane } from '../soft-step/lane';
import { DIRECT, part } from '../soft-step/part';
import { mayContradictRods } from './bracing';
import {
  CONTACT_ROW,
  Constraint,
  GROUP,
  Group,
  hasContactRows,
  isGround,
  linkageOf,
  Node,
  nextLink,
  ROD,
  ROPE,
  SPRING,
  STIFF_SPRING,
} from './graph';
import {
  attachmentOf,
  isLink,
  JOINT_ROPE,
  JOINT_SPRING,
  Joint,
  jointAt,
  PATTERN_BYTES,
  ROLE_BLOCK,
  ROLE_GROUP,
  ROLE_WEB,
  roleOf,
} from './layout';
import { BLOCK, findPattern, takeBlocks } from './sparse';
import { HARDNESS, rigidityOf, SPRING_PHASE, STIFFEST_FORCE } from './tuning';

/** A spring's damping is strong if it would take this share of the speed in a substep. */
const STRONG_DAMPING: f64 = 0.5;
/** A whip has at most this many balls. */
const MOST_IN_WHIP: u32 = 64;

const NODE: usize = offsetof<Node>();
const CONSTRAINT: usize = offsetof<Constraint>();

// The records of the part that is being listed. The first node is the ground.
let nodes: usize = 0;
let nodesEnd: usize = 0;
let constraintsEnd: usize = 0;
let nodeLists: usize = 0;
let constraintLists: usize = 0;
let patterns: usize = 0;

function addNode(body: Body): Node {
  const node = changetype<Node>(nodesEnd);
  nodesEnd += NODE;
  node.body = body;
  node.linkage = node;
  return node;
}

function nodeOf(body: Body): Node {
  if (!body.extra) {
    const node = addNode(body);
    node.mass = ballAt(body.slot).mass;
    node.inverseMass = 1 / node.mass;
    body.extra = changetype<usize>(node);
  }
  return changetype<Node>(body.extra);
}

function nodeOfSlot(slot: u32): Node {
  const body = bodyAt(islandIndexOf(slot).local);
  if (CHECKED) assert(body.slot === slot);
  return nodeOf(body);
}

function addConstraint(a: Node, b: Node, kind: u8): Constraint {
  const address = constraintsEnd;
  const constraint = changetype<Constraint>(address);
  constraintsEnd += CONSTRAINT;
  constraint.a = a;
  constraint.b = b;
  constraint.kind = kind;
  constraint.nextLinkA = a.firstLink;
  constraint.nextLinkB = b.firstLink;
  a.firstLink = address;
  if (!isGround(b)) b.firstLink = address + 1;
  return constraint;
}

/** Between `beginListing` and `endListing`. */
export function addJoint(joint: Joint): Constraint {
  const anchored = joint.b === NONE;
  const a = nodeOfSlot(joint.a);
  const b = anchored ? changetype<Node>(nodes) : nodeOfSlot(joint.b);
  const kind = joint.kind === JOINT_SPRING ? SPRING : joint.kind === JOINT_ROPE && joint.length > 0 ? ROPE : ROD;
  const constraint = addConstraint(a, b, kind);
  constraint.joint = joint;
  constraint.offsetX = nearX(a.body.x - (anchored ? joint.anchorX : b.body.x));
  constraint.offsetY = nearY(a.body.y - (anchored ? joint.anchorY : b.body.y));
  constraint.tension = joint.impulse / substepsInStep;
  if (kind === SPRING) {
    const stiffness = joint.stiffness * substep * substep;
    a.stiffness += stiffness * a.inverseMass;
    b.stiffness += stiffness * b.inverseMass;
  } else if (!anchored) {
    linkageOf(a).linkage = linkageOf(b);
  }
  return constraint;
}

/** Whether it may have a bounce that passes through joints. */
function mayBounce(island: Island): bool {
  return !changetype<usize>(part.island) && ((island.flags & FLAG_BOUNCY) !== 0 || world.pairRuleCount > 0);
}

/** Iterated rods would swallow a block's bounce, and at a wall they would spring back from a blow that has none. */
function mayLand(island: Island): bool {
  return mayBounce(island) || (!changetype<usize>(part.island) && island.fixedPairs > 0);
}

/** Only a group has a matrix for springs that the substeps cannot follow, and tells a bounce how its springs pull. */
function needsGroupedSprings(island: Island): bool {
  return island.substeps >= world.mostSubsteps || mayBounce(island);
}

/** Chains, meshes and webs have solvers of their own, unless their contacts are to join them in a matrix. */
// @inline
export function isGrouped(slot: u32): bool {
  const role = roleOf(slot);
  if (role === ROLE_GROUP || (role === ROLE_WEB && needsGroupedSprings(islandOf(slot)))) return true;
  if (role === ROLE_BLOCK && mayLand(islandOf(slot))) return true;
  return (part.features & DIRECT) !== 0 && (islandOf(slot).flags & FLAG_DIRECT) !== 0;
}

/** A wall may bear all of a linkage on one light ball. If that contact were iterated it would lag, and pump the linkage. */
function isFoot(slot: u32): bool {
  return isGrouped(slot) && attachmentOf(slot).degree > attachmentOf(slot).springs;
}

/** Counts the constraints of a run of bodies and of the part's contacts, and adds them if `adding`. */
function visitConstraints(first: usize, end: usize, adding: bool): u32 {
  let count: u32 = 0;
  for (let body = first; body < end; body = nextBody(body)) {
    if (!isGrouped(bodyAt(body).slot)) continue;
    for (let index = ballAt(bodyAt(body).slot).firstJoint; index !== NONE; index = jointAt(index).next) {
      if (isLink(jointAt(index))) continue;
      count++;
      if (adding) addJoint(jointAt(index));
    }
  }
  if (changetype<usize>(part.island) || !(count || part.features & DIRECT)) return count;
  const lanes = part.features & DIRECT ? part.batches : part.fixedBatches;
  for (let address = lanes; address < part.batchesEnd; address = nextLane(address, part.stride)) {
    const lane = laneAt(address);
    if (changetype<usize>(lane.a) >= end) continue;
    if (!(islandOf(lane.a.slot).flags & FLAG_DIRECT) && !(lane.isFixed && isFoot(lane.a.slot))) continue;
    if (adding && !lane.isFixed && mayContradictRods(lane)) continue;
    count++;
    if (adding)
      addConstraint(nodeOf(lane.a), lane.isFixed ? changetype<Node>(nodes) : nodeOf(lane.b), CONTACT_ROW).lane = lane;
  }
  return count;
}

// @inline
function otherEnd(link: usize): Node {
  return link & 1 ? changetype<Constraint>(link - 1).a : changetype<Constraint>(link).b;
}

function listOwn(group: Group, contacts: bool): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    for (let link = load<Node>(next).firstLink; link; link = nextLink(link)) {
      if (link & 1 || (changetype<Constraint>(link).kind === CONTACT_ROW) !== contacts) continue;
      store<usize>(group.constraintsEnd, link);
      group.constraintsEnd += 4;
    }
  }
}

/**
 * Whether a snap of these few balls needs `subcycling.ts`, since their island can have no more substeps. A scene that
 * fixes their count gets just that many.
 */
export function mayWhip(slot: u32, count: u32): bool {
  if (count > MOST_IN_WHIP) return false;
  return islandOf(slot).substeps >= world.mostSubsteps && world.leastSubsteps < world.mostSubsteps;
}

/** Lists all that is connected to `start`. */
function flood(group: Group, start: Node): void {
  let mass: f64 = 0;
  let lightest = start.mass;

  start.group = group;
  store<Node>(group.nodes, start);
  group.nodesEnd = group.nodes + 4;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    mass += node.mass;
    lightest = lesser<f64>(lightest, node.mass);

    for (let link = node.firstLink; link; link = nextLink(link)) {
      const other = otherEnd(link);
      if (isGround(other) || other.group === group) continue;
      other.group = group;
      store<Node>(group.nodesEnd, other);
      group.nodesEnd += 4;
    }
  }
  group.rigidity = rigidityOf(mass, lightest);
  group.hardness = rigidityOf(HARDNESS * mass, lightest);
  group.constraintsEnd = group.constraints;
  listOwn(group, false);
  group.jointsEnd = group.constraintsEnd;
  listOwn(group, true);
  const count = <u32>(group.nodesEnd - group.nodes) / 4;
  group.isWhip = mayWhip(start.body.slot, count) && group.jointsEnd > group.constraints;
  const island = islandOf(start.body.slot);
  group.firmness = hasContactRows(group) ? firmnessOf(island) : 1;
  group.wallFirmness = group.jointsEnd > group.constraints ? wallFirmnessOf(island) : group.firmness;
}

function classifySpring(constraint: Constraint): void {
  const joint = constraint.joint;
  const phaseSquared = constraint.a.stiffness + constraint.b.stiffness;
  askForSubsteps(constraint.a.body, sqrt(phaseSquared) / SPRING_PHASE);
  if (phaseSquared > STIFFEST_FORCE) constraint.implicitStiffness = joint.stiffness;
  const damping = joint.damping * substep * (constraint.a.inverseMass + constraint.b.inverseMass);
  // The direct solver knows no upper limit.
  if (joint.maxForce === Infinity && (phaseSquared > STIFFEST_FORCE || damping > STRONG_DAMPING))
    constraint.kind = STIFF_SPRING;
}

/** The end of the queue of `orderNodes`, which fills the group's list from the back. */
let reached: usize = 0;

function reach(node: Node): void {
  node.isReached = true;
  reached -= 4;
  store<Node>(reached, node);
}

/** Orders the nodes breadth first from the anchors, in reverse, and marks the trees of that search. */
function orderNodes(group: Group, scratch: usize): void {
  const end = scratch + (group.nodesEnd - group.nodes);
  memory.copy(scratch, group.nodes, end - scratch);
  for (let next = scratch; next < end; next += 4) load<Node>(next).isReached = false;
  reached = group.nodesEnd;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    constraint.inTree = isGround(constraint.b);
    if (constraint.inTree && constraint.inMatrix && !constraint.a.isReached) reach(constraint.a);
  }
  for (let next = group.nodesEnd, root = scratch; next > group.nodes; next -= 4) {
    for (; next === reached; root += 4) if (!load<Node>(root).isReached) reach(load<Node>(root));
    for (let link = load<Node>(next - 4).firstLink; link; link = nextLink(link)) {
      const constraint = changetype<Constraint>(link & ~1);
      const other = otherEnd(link);
      if (!constraint.inMatrix || isGround(other) || other.isReached) continue;
      constraint.inTree = true;
      reach(other);
    }
  }
}

/** The matrix takes all that it can afford: everything, or all joints, or those that close no loop. */
function planMatrix(arena: Arena, group: Group, scratch: usize): bool {
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.kind === SPRING) classifySpring(constraint);
    constraint.inMatrix = constraint.kind !== SPRING;
  }
  orderNodes(group, scratch);
  let blocks = findPattern(group, scratch);
  if (blocks < 0 && hasContactRows(group)) {
    for (; group.constraintsEnd > group.jointsEnd; group.constraintsEnd -= 4)
      load<Constraint>(group.constraintsEnd - 4).inMatrix = false;
    orderNodes(group, scratch);
    blocks = findPattern(group, scratch);
  }
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (blocks < 0 && !constraint.inTree) constraint.inMatrix = false;
    if (constraint.inMatrix) group.isDirect = true;
    else if (constraint.kind !== SPRING || constraint.implicitStiffness > 0) group.isIterated = true;
  }
  return takeBlocks(arena, group, scratch, blocks < 0 ? findPattern(group, scratch) : blocks);
}

/** Makes room for up to `balls` nodes and `count` constraints. Returns false if there is none. */
export function beginListing(arena: Arena, temporary: Arena, balls: u32, count: u32): bool {
  const most = balls + 1;
  const bytes = <u32>(most * NODE + count * CONSTRAINT);
  patterns = take(temporary, most * PATTERN_BYTES);
  nodeLists = take(arena, 4 * (most + count));
  nodes = take(arena, bytes);
  if (!patterns || !nodeLists || !nodes) return false;
  memory.fill(nodes, 0, bytes);
  constraintLists = nodeLists + 4 * most;
  nodesEnd = nodes;
  constraintsEnd = nodes + most * NODE;
  addNode(bodyAt(part.idle));
  return true;
}

/** Appends the groups of what has been added to the part's. Returns false if there is no room. */
export function endListing(arena: Arena): bool {
  for (let node = nodes + NODE; node < nodesEnd; node += NODE) {
    if (changetype<usize>(changetype<Node>(node).group)) continue;
    const group = changetype<Group>(part.groupsEnd);
    memory.fill(part.groupsEnd, 0, GROUP);
    part.groupsEnd += GROUP;
    group.span = substep;
    group.perSpan = perSubstep;
    group.nodes = nodeLists;
    group.constraints = constraintLists;
    flood(group, changetype<Node>(node));
    nodeLists = group.nodesEnd;
    constraintLists = group.constraintsEnd;
    if (!planMatrix(arena, group, patterns)) return false;
  }
  return true;
}

/** The bytes that listing a chain takes at most: two blocks a ball, and four requests that round up to a line. */
export function roomToList(balls: u32): u32 {
  return (balls + 1) * <u32>(NODE + CONSTRAINT + 2 * BLOCK + PATTERN_BYTES + 8) + 4 * 64;
}

/** Makes the groups of a run of bodies, and leaves room for `spare` more. Returns false if there is no room. */
export function listGroups(arena: Arena, temporary: Arena, first: usize, end: usize, spare: u32): bool {
  const count = visitConstraints(first, end, false);
  const balls = min<u32>(2 * count, bodiesBetween(first, end));
  part.groups = takeRecords<Group>(arena, balls + spare);
  part.groupsEnd = part.groups;
  if (!part.groups) return false;
  if (count === 0) return true;
  if (!beginListing(arena, temporary, balls, count)) return false;
  visitConstraints(first, end, true);
  return endListing(arena);
}
