// What an impulse on a contact does to its ends, and through their joints to all that those hold.

import { lesser } from '../core/math';
import { add, all, div, mul, rimOf, sub, xOf, yOf, zero } from '../core/vectors';
import { Group } from '../joints/graph';
import { jointAt } from '../joints/layout';
import { respond as respondOfGroup, rigidGroupOf, setBlow } from '../joints/response';
import { Body } from '../soft-step/body';
import { perSubstep, substep, substepNumber } from '../soft-step/clock';
import { deflectGroup, gainAlong, pullOf, speedOfResponse } from '../soft-step/deflection';
import { bearBlow, braceMotors, driveOf, firstLinkOf, releaseMotors, withstands } from './blows';
import { rowCountOf } from './link-rows';
import { STIFFEST_FORCE } from './links';
import { impulseOf, includeRows, setExcess, solveMatrix } from './matrix';
import { findNode } from './mechanisms';
import { Binding, NODE, Node, Row, rateOf, rigidPart, rowOf, sumOf } from './records';

const MOST_SWEEPS: u32 = 32;
/** Sweeps end once the energy of their changes is this share of the response's. */
const SETTLED: f32 = 1e-9;

// The mechanisms of the last response, with the address 0 for none. They are never the same.
export let rootA: Node = changetype<Node>(0);
export let rootB: Node = changetype<Node>(0);
/** The plain joints of a ball at `b`, with the address 0 for none. */
let group: Group = changetype<Group>(0);
/** The speed of a wall along its row. */
let wallSpeed: f32 = 0;
/** What a ball's plain springs add to the parting speed in a substep, if it has no such group. */
let springGain: f32 = 0;

/** Whether the last response went through joints. */
export let isThroughLinks: bool = false;

function nodeFor(body: Body, spare: u32): Node {
  const node = findNode(body);
  if (changetype<usize>(node)) return node;
  const lent = changetype<Node>(rigidPart().nodes + spare * NODE);
  lent.body = body;
  return lent;
}

function pass(binding: Binding, row: Row, impulse: f32): void {
  row.blow += impulse;
  binding.a.change = add(binding.a.change, mul(mul(row.pushA, all(impulse)), binding.a.body.inverseMass));
  binding.b.change = sub(binding.b.change, mul(mul(row.pushB, all(impulse)), binding.b.body.inverseMass));
}

function constrainTogether(root: Node): void {
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    includeRows(root, binding, binding.rigidRows + <u32>binding.isBraced);
    for (let index: u32 = 0; index < binding.matrixRows; index++) {
      const row = rowOf(binding, index);
      setExcess(root, binding, index, rateOf(row.a, row.b, binding.a.change, binding.b.change));
    }
  }
  solveMatrix(root);
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    for (let index: u32 = 0; index < binding.matrixRows; index++)
      pass(binding, rowOf(binding, index), impulseOf(root, binding, index));
  }
}

/** Takes out the motion that a link forbids, and returns the energy of that. */
function constrain(binding: Binding): f32 {
  const a = binding.a;
  const b = binding.b;
  let energy: f32 = 0;
  for (let index: u32 = 0; index < rowCountOf(binding); index++) {
    const row = rowOf(binding, index);
    const speed = rateOf(row.a, row.b, a.change, b.change);
    if (index >= binding.rigidRows && !withstands(binding, row, speed)) continue;
    pass(binding, row, -row.mass * speed);
    energy += row.mass * speed * speed;
  }
  return energy;
}

function momentumOf(node: Node): v128 {
  return div(node.change, node.body.inverseMass);
}

function energyOf(root: Node): f32 {
  let sum: f32 = 0;
  for (let node = root; changetype<usize>(node); node = node.next) sum += sumOf(mul(momentumOf(node), node.change));
  return sum;
}

function settle(root: Node): void {
  if (!changetype<usize>(root) || !root.first) return;
  isThroughLinks = true;
  const enough = SETTLED * energyOf(root);
  for (let sweep: u32 = 0; sweep < MOST_SWEEPS; sweep++) {
    if (root.equations) constrainTogether(root);
    let energy: f32 = 0;
    for (let next = sweep & 1 ? root.last : root.first; next; ) {
      energy += constrain(changetype<Binding>(next));
      next = sweep & 1 ? changetype<Binding>(next).previous : changetype<Binding>(next).next;
    }
    if (energy <= enough) break;
  }
}

function clear(root: Node): void {
  for (let node = root; changetype<usize>(node); node = node.next) node.change = zero();
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    for (let index: u32 = 0; index < 3; index++) rowOf(changetype<Binding>(next), index).blow = 0;
  }
}

/** Leaves a ball its turning, and its group the rest. Returns the inverse of the mass that this meets. */
function passToGroup(node: Node, x: f32, y: f32): f32 {
  node.change = f32x4(0, 0, rimOf(node.change), 0);
  setBlow(node.body, x, y);
  respondOfGroup(group);
  return <f32>gainAlong(node.body, x, y);
}

/**
 * Finds the response to a unit impulse along a row, and returns the inverse of the mass that it meets. Only the second
 * end may be a wall, or have a group of plain joints. Motors hold if they can bear a blow that changes the speed by
 * `change`. For friction that is 0, and they give way: a car's wheels land in turn, and the first would trip it.
 */
export function respond(first: Body, second: Body, rowA: v128, rowB: v128, change: f32): f32 {
  const isWall = xOf(second.inverseMass) === 0;
  const a = nodeFor(first, 1);
  const b = nodeFor(second, 2);
  rootA = a.root;
  rootB = isWall || b.root === rootA ? changetype<Node>(0) : b.root;
  wallSpeed = isWall ? sumOf(mul(rowB, second.velocity)) : 0;
  isThroughLinks = false;
  braceMotors(rootA, change > 0);
  braceMotors(rootB, change > 0);
  let inverseMass: f32;
  let impulse: f32;
  do {
    clear(rootA);
    clear(rootB);
    a.change = mul(rowA, first.inverseMass);
    if (!isWall) b.change = f32x4.neg(mul(rowB, second.inverseMass));
    settle(rootA);
    settle(rootB);
    inverseMass = energyOf(rootA) + energyOf(rootB);
    impulse = change / inverseMass;
  } while (releaseMotors(rootA, impulse) || releaseMotors(rootB, impulse));
  group = isWall || b.root.first ? changetype<Group>(0) : rigidGroupOf(second);
  springGain = isWall || changetype<usize>(group) ? 0 : sumOf(mul(rowB, sub(second.gain, pullOf(second))));
  if (changetype<usize>(group) || springGain !== 0) isThroughLinks = true;
  if (!changetype<usize>(group)) return inverseMass;
  const ofGroup = passToGroup(b, -xOf(rowB), -yOf(rowB));
  return energyOf(rootA) + energyOf(rootB) + ofGroup;
}

/**
 * What its springs have added to that speed, `share` of the way through the substep, less what their limits and motors
 * bear. Their impulses are still those of the last substep, since when they have stretched.
 */
function kickOfSprings(root: Node, share: f32): f32 {
  let sum: f32 = 0;
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    if (!binding.isPin && binding.springImpulse === 0) continue;
    const stiffness = <f32>jointAt(binding.index).stiffness * substep * substep;
    for (let index = binding.rigidRows; index < rowCountOf(binding); index++) {
      const row = rowOf(binding, index);
      const speed = rateOf(row.a, row.b, binding.a.body.unconstrained, binding.b.body.unconstrained);
      const more = -lesser<f32>(stiffness, STIFFEST_FORCE * row.mass) * speed;
      const kick: f32 = (0.5 + share) * (row.impulse + more) + 0.5 * share * more;
      sum += kick * rateOf(row.a, row.b, binding.a.change, binding.b.change);
    }
  }
  return sum;
}

/** What a spring pulls moves by the leapfrog method, and so has the speed of half a substep earlier. */
function speedOfMechanism(root: Node, time: f32): f32 {
  const share = time * perSubstep;
  let sum = kickOfSprings(root, share);
  const toGain = select<f32>(1, 0.5, sum === 0) - share;
  for (let node = root; changetype<usize>(node); node = node.next) {
    const body = node.body;
    sum += sumOf(mul(momentumOf(node), sub(body.unconstrained, mul(body.gain, all(toGain)))));
  }
  return sum + driveOf(root);
}

/**
 * How fast the ends part at `time`, by the motion of the last response, and with no impulses but the springs'. To
 * reverse just that keeps energy, whether or not the sweeps have settled.
 */
export function partingSpeed(time: f32): f32 {
  const ofGroup: f32 = changetype<usize>(group) ? <f32>speedOfResponse(group, time) : springGain * time * perSubstep;
  return speedOfMechanism(rootA, time) + speedOfMechanism(rootB, time) + ofGroup - wallSpeed;
}

/** As for a ball, the change goes into `unconstrained` too, and the body is set back along its new path. */
function deflect(root: Node, impulse: f32, time: f32): void {
  for (let node = root; changetype<usize>(node); node = node.next) {
    const body = node.body;
    const change = mul(node.change, all(impulse));
    body.velocity = add(body.velocity, change);
    body.unconstrained = add(body.unconstrained, change);
    body.motion = sub(body.motion, mul(change, all(time)));
  }
  bearBlow(root, impulse);
}

/** Gives the last response, times `impulse`, as from `time`. */
export function give(impulse: f32, time: f32): void {
  deflect(rootA, impulse, time);
  deflect(rootB, impulse, time);
  deflectGroup(group, impulse, time);
}

export function countBounce(time: f32): void {
  for (let node = rootA; changetype<usize>(node); node = node.next) node.body.countBounce(substepNumber, time);
  for (let node = rootB; changetype<usize>(node); node = node.next) node.body.countBounce(substepNumber, time);
}
