// Sorts the connected sets of joints into chains, meshes, webs and groups, after an edit. It reads only their ends and kinds,
// in the order of their ids. So what it finds holds from step to step, and a restored world finds the same.

import { NONE, world } from '../core/layout';
import { CHECKED, element, setWord, wordAt } from '../core/memory';
import {
  Attachment,
  attachmentOf,
  isBatched,
  isLink,
  JOINT_REMOVED,
  JOINT_ROD,
  JOINT_SPRING,
  Joint,
  jointAt,
  PLAN_BYTES_A_JOINT,
  PLAN_BYTES_A_SLOT,
  ROLE_BLOCK,
  ROLE_CHAIN,
  ROLE_GROUP,
  ROLE_LINKED,
  ROLE_MESH,
  ROLE_WEB,
} from './layout';
import { BASE_WORK, BLOCK_WORK, clearPattern, couple, fillPattern } from './pattern';

/** The scratch of a slot. */
@unmanaged
class Vertex {
  /** Its joints form a list. A link is twice a joint's index, plus 1 if the ball is its `b`. */
  firstLink: u32;
  /** Its place in a breadth-first search, from 1, or 0. */
  order: u32;
  /** The rods and ropes between it and where that search began. */
  depth: u32;
  /** A bit for each colour among its joints, and the next colour beyond those bits. */
  colours: u32;
  extraColours: u32;
  /** 1 if a hinge, a slider, a weld or an anchored joint ends at it. */
  isPulled: u32;
}

/** The colours that are chosen greedily. */
const GREEDY: u32 = 32;

/** A smaller set of springs stays a group, which follows each of its own contacts as it comes and goes. */
const FEWEST_IN_WEB: u32 = 16;

/** More links on one mesh could make their mechanism too wide for a matrix, if their chains joined it. */
const MOST_PULLS: u32 = 12;

let vertices: usize = 0;
/** Each link's successor. */
let links: usize = 0;
/** The slots of the set that is being planned, and the same in the order of a search along its rods and ropes. */
let members: usize = 0;
let searched: usize = 0;
let searchedCount: u32 = 0;
let pattern: usize = 0;

// @inline
function vertexOf(slot: u32): Vertex {
  return element<Vertex>(vertices, slot);
}

// @inline
function jointOf(link: u32): Joint {
  return jointAt(link >> 1);
}

// @inline
function indexOf(link: u32): u32 {
  return select<u32>(NONE, link >> 1, link === NONE);
}

/** A slot, or NONE for an anchor. */
// @inline
function otherEnd(link: u32): u32 {
  return select<u32>(jointOf(link).a, jointOf(link).b, link & 1);
}

function frameOf(start: u32): u32 {
  let slot = start;
  while (attachmentOf(slot).frame !== slot) {
    attachmentOf(slot).frame = attachmentOf(attachmentOf(slot).frame).frame;
    slot = attachmentOf(slot).frame;
  }
  return slot;
}

// @inline
function attach(slot: u32, link: u32): void {
  setWord(links, link, vertexOf(slot).firstLink);
  vertexOf(slot).firstLink = link;
  attachmentOf(slot).degree++;
  attachmentOf(slot).springs += <u32>(jointOf(link).kind === JOINT_SPRING);
}

function attachJoints(count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const joint = jointAt(index);
    if (isLink(joint) && joint.a < world.attachedSlots) vertexOf(joint.a).isPulled = 1;
    if (isLink(joint) && joint.b < world.attachedSlots) vertexOf(joint.b).isPulled = 1;
    if (joint.kind >= JOINT_REMOVED) continue;
    attach(joint.a, 2 * index);
    if (joint.b === NONE) continue;
    attach(joint.b, 2 * index + 1);
    if (joint.kind !== JOINT_ROD) continue;
    const a = frameOf(joint.a);
    const b = frameOf(joint.b);
    attachmentOf(max<u32>(a, b)).frame = min<u32>(a, b);
  }
}

/** Lists all that is joined to `start` as the members of a group. Returns how many. */
function flood(start: u32): u32 {
  let count: u32 = 1;
  setWord(members, 0, start);
  attachmentOf(start).role = ROLE_GROUP;
  for (let index: u32 = 0; index < count; index++) {
    for (let link = vertexOf(wordAt(members, index)).firstLink; link !== NONE; link = wordAt(links, link)) {
      const other = otherEnd(link);
      if (other === NONE || attachmentOf(other).role) continue;
      attachmentOf(other).role = ROLE_GROUP;
      setWord(members, count++, other);
    }
  }
  return count;
}

/** The link to one of a ball's anchors, but for those of springs, or NONE. */
function anchorOf(slot: u32): u32 {
  let link = vertexOf(slot).firstLink;
  while (link !== NONE && (otherEnd(link) !== NONE || jointOf(link).kind === JOINT_SPRING)) link = wordAt(links, link);
  return link;
}

/** The ball at one end of the members, or NONE if they are no chain. A ring has no end. */
function findHead(count: u32): u32 {
  let head = NONE;
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(members, index);
    const attachment = attachmentOf(slot);
    if (attachment.degree > 2 || attachment.springs > 0) return NONE;
    if (head === NONE && (attachment.degree === 1 || anchorOf(slot) !== NONE)) head = slot;
  }
  return head;
}

function planChain(head: u32, count: u32): void {
  attachmentOf(head).count = count;
  let before = indexOf(anchorOf(head));
  for (let slot = head; slot !== NONE; ) {
    const attachment = attachmentOf(slot);
    let link = vertexOf(slot).firstLink;
    if (link >> 1 === before) link = wordAt(links, link);
    attachment.role = ROLE_CHAIN;
    attachment.head = head;
    attachment.before = before;
    before = indexOf(link);
    attachment.after = before;
    slot = link === NONE ? NONE : otherEnd(link);
  }
}

function reach(slot: u32, depth: u32): void {
  vertexOf(slot).depth = depth;
  setWord(searched, searchedCount++, slot);
  vertexOf(slot).order = searchedCount;
}

/** Searches breadth first from the anchors, as a group does for its order of elimination. */
function search(count: u32): void {
  searchedCount = 0;
  for (let index: u32 = 0; index < count; index++)
    if (anchorOf(wordAt(members, index)) !== NONE) reach(wordAt(members, index), 0);
  for (let index: u32 = 0, root: u32 = 0; index < count; index++) {
    for (; index === searchedCount; root++) if (!vertexOf(wordAt(members, root)).order) reach(wordAt(members, root), 0);
    const vertex = vertexOf(wordAt(searched, index));
    for (let link = vertex.firstLink; link !== NONE; link = wordAt(links, link)) {
      const other = otherEnd(link);
      if (other !== NONE && jointOf(link).kind !== JOINT_SPRING && !vertexOf(other).order)
        reach(other, vertex.depth + 1);
    }
  }
}

/** After `search`: whether a matrix of the members' rods and ropes would cost too much. */
function isWide(count: u32, baseWork: u32): bool {
  clearPattern(pattern, count);
  for (let index: u32 = 0; index < count; index++) {
    const vertex = vertexOf(wordAt(members, index));
    for (let link = vertex.firstLink; link !== NONE; link = wordAt(links, link)) {
      if (!(link & 1) || jointOf(link).kind === JOINT_SPRING) continue;
      if (!couple(pattern, count - vertex.order, count - vertexOf(otherEnd(link)).order)) return true;
    }
  }
  return fillPattern(pattern, count, baseWork) < 0;
}

/** Gives a joint the lowest colour that neither ball has. When there is none, one above all that either has. */
function colour(joint: Joint): void {
  const a = vertexOf(joint.a);
  const b = joint.b === NONE ? a : vertexOf(joint.b);
  const taken = a.colours | b.colours;
  const bit = ~taken & (taken + 1);
  a.colours |= bit;
  b.colours |= bit;
  joint.colour = ctz<u32>(bit);
  if (bit === 0) {
    joint.colour += max<u32>(a.extraColours, b.extraColours);
    a.extraColours = b.extraColours = joint.colour + 1 - GREEDY;
  }
  world.meshColours = max<u32>(world.meshColours, joint.colour + 1);
}

/** The link from a ball to one that is a level deeper and in no chain yet, or NONE. */
function findSuccessor(slot: u32): u32 {
  for (let link = vertexOf(slot).firstLink; link !== NONE; link = wordAt(links, link)) {
    const other = otherEnd(link);
    if (other === NONE || jointOf(link).kind === JOINT_SPRING || attachmentOf(other).head !== NONE) continue;
    if (vertexOf(other).depth > vertexOf(slot).depth) return link;
  }
  return NONE;
}

/**
 * After `search`: lays chains through a mesh, away from its anchors. That is mostly the way of its loads, which
 * iteration would pass on by only a link or two in a substep.
 */
function planMesh(count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(searched, index);
    const attachment = attachmentOf(slot);
    const link = findSuccessor(slot);
    attachment.role = ROLE_MESH;
    if (attachment.head === NONE) {
      const anchor = anchorOf(slot);
      if (anchor === NONE && link === NONE) continue;
      attachment.head = slot;
      attachment.before = indexOf(anchor);
    }
    attachmentOf(attachment.head).count++;
    attachment.after = indexOf(link);
    if (link === NONE) continue;
    attachmentOf(otherEnd(link)).head = attachment.head;
    attachmentOf(otherEnd(link)).before = indexOf(link);
  }
}

function isWeb(count: u32): bool {
  for (let index: u32 = 0; index < count; index++) {
    const attachment = attachmentOf(wordAt(members, index));
    if (attachment.springs < attachment.degree) return false;
  }
  return count >= FEWEST_IN_WEB;
}

/** Whether rods hold all the members together, and none has an anchor. */
function isLooseFrame(count: u32): bool {
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(members, index);
    if (anchorOf(slot) !== NONE || frameOf(slot) !== frameOf(wordAt(members, 0))) return false;
  }
  return true;
}

function setRoles(count: u32, role: u32): void {
  for (let index: u32 = 0; index < count; index++) attachmentOf(wordAt(members, index)).role = role;
}

function planSet(start: u32): void {
  const count = flood(start);
  const head = findHead(count);
  if (head !== NONE) {
    planChain(head, count);
  } else if (isWeb(count)) {
    setRoles(count, ROLE_WEB);
  } else {
    search(count);
    if (!isWide(count, BASE_WORK)) return;
    planMesh(count);
    if (isLooseFrame(count) && !isWide(count, BLOCK_WORK)) setRoles(count, ROLE_BLOCK);
  }
}

/** Hands the chains of a mesh that links pull on to those links' mechanisms, which then feel what bears their load. */
function handOverChains(count: u32): void {
  let pulls: u32 = 0;
  for (let index: u32 = 0; index < count; index++) pulls += vertexOf(wordAt(members, index)).isPulled;
  for (let index: u32 = 0; index < count && pulls <= MOST_PULLS; index++) {
    if (!vertexOf(wordAt(members, index)).isPulled) continue;
    for (let slot = attachmentOf(wordAt(members, index)).head; slot !== NONE; ) {
      const after = attachmentOf(slot).after;
      attachmentOf(slot).head = NONE;
      slot = after === NONE ? NONE : jointAt(after).a + jointAt(after).b - slot;
    }
  }
}

/** Plans the set at the end of a link, if a rod or a rope ends there too. */
function planLinkedSet(start: u32): void {
  if (start >= world.attachedSlots) return;
  const attachment = attachmentOf(start);
  if (attachment.role || attachment.degree === attachment.springs) return;
  const count = flood(start);
  search(count);
  if (isWide(count, BASE_WORK)) {
    planMesh(count);
    handOverChains(count);
  } else {
    setRoles(count, ROLE_LINKED);
  }
}

/** One more than the highest slot at which any of the first `count` joints ends. */
export function countAttachedSlots(count: u32): u32 {
  let slots: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const joint = jointAt(index);
    // NONE wraps round to 0.
    if (joint.kind < JOINT_REMOVED) slots = max<u32>(slots, max<u32>(joint.a + 1, joint.b + 1));
  }
  return slots;
}

/** Fills in the attachments of the first `slots` slots, for the first `count` joints. */
export function planJoints(count: u32, slots: u32): void {
  if (CHECKED) assert(PLAN_BYTES_A_SLOT === offsetof<Vertex>() + 8);
  world.attachedSlots = slots;
  world.meshColours = 0;
  if (slots === 0) return;
  vertices = world.attachments + slots * offsetof<Attachment>();
  members = vertices + slots * offsetof<Vertex>();
  searched = members + 4 * slots;
  links = vertices + slots * PLAN_BYTES_A_SLOT;
  pattern = links + count * PLAN_BYTES_A_JOINT;
  memory.fill(world.attachments, 0, members - world.attachments);
  for (let slot: u32 = 0; slot < slots; slot++) {
    const attachment = attachmentOf(slot);
    attachment.frame = slot;
    attachment.head = attachment.before = attachment.after = NONE;
    vertexOf(slot).firstLink = NONE;
  }
  attachJoints(count);
  for (let index: u32 = 0; index < count; index++) {
    if (!isLink(jointAt(index))) continue;
    planLinkedSet(jointAt(index).a);
    planLinkedSet(jointAt(index).b);
  }
  for (let slot: u32 = 0; slot < slots; slot++) {
    const attachment = attachmentOf(slot);
    attachment.frame = frameOf(slot);
    if (attachment.degree > 0 && !attachment.role) planSet(slot);
  }
  for (let index: u32 = 0; index < count; index++) {
    const joint = jointAt(index);
    if (joint.kind >= JOINT_REMOVED || !isBatched(joint.a)) continue;
    if (index === attachmentOf(joint.a).before || index === attachmentOf(joint.a).after) joint.colour = NONE;
    else colour(joint);
  }
}
