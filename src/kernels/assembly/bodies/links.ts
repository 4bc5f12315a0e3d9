// Solves a part's links, a mechanism at a time. A round over its links decides which motors and limits hold, its matrix
// then solves all that holds, and so on until little changes.

import { ballAt, NONE } from '../core/layout';
import { clamp, greater, norm } from '../core/math';
import { add, all, lastOf, mul, sub, xOf, yOf, zero } from '../core/vectors';
import { headOf, jointAt } from '../joints/layout';
import { askForSubsteps } from '../soft-step/accuracy';
import { contactBiasRate, perSubstep, substep, substepNumber } from '../soft-step/clock';
import { linkAt, sizeOf } from './layout';
import { aimLink, foreseeLink, isAlong, onA, sumImpulses, torqueOf } from './link-rows';
import { impulseOf, includeRows, setExcess, solveMatrix } from './matrix';
import { BINDING, Binding, NODE, Node, push, Row, rateOf, rigidPart, rowOf, sumOf } from './records';
import { isFirstSweep, isStirred, noteChange, softScales } from './sweeps';

const MOST_ROUNDS: u32 = 8;
/** Rounds end once the energy of their changes is this share of that of the impulses. */
const SETTLED: f32 = 1e-7;
/** The ωh that a spring asks for, and the (ωh)² from which it is implicit. */
const SPRING_PHASE: f32 = 0.1;
export const STIFFEST_FORCE: f32 = 0.5;

/** A link that is out by this share of its leash is astray: something has moved an end, or has shortened it. */
const ASTRAY: f32 = 0.005;
const ROUNDING: f32 = 1e-6;
/** The share of the bias rate that makes no energy, on a ball that is held by what the mechanism cannot feel. */
const BLIND_BIAS: f32 = 0.1;

/** Whether the solve allows for the curves of the paths. Without them it is a projection, which can only lose energy. */
let curves: bool = false;
let biasRate: f32 = 0;

// Summed over a round.
let changeEnergy: f32 = 0;
let impulseEnergy: f32 = 0;

function speedOf(binding: Binding, row: Row): f32 {
  return rateOf(row.a, row.b, binding.a.body.velocity, binding.b.body.velocity);
}

function setImpulse(binding: Binding, row: Row, impulse: f32): void {
  const more = impulse - row.impulse;
  row.impulse = impulse;
  push(binding.a.body, binding.b.body, mul(row.pushA, all(more)), mul(row.pushB, all(more)));
  changeEnergy += more * (more / row.mass);
  impulseEnergy += impulse * (impulse / row.mass);
}

/** A spring's impulse, for a row that has `speed` without it. */
function springImpulse(binding: Binding, row: Row, speed: f32): f32 {
  const joint = jointAt(binding.index);
  const stiffness = <f32>joint.stiffness * substep * substep;
  const drag = <f32>joint.damping * substep + (stiffness > STIFFEST_FORCE * row.mass ? stiffness : 0);
  if (substepNumber === 1) askForSubsteps(binding.a.body, sqrt(stiffness / row.mass) / SPRING_PHASE);
  return -(stiffness * perSubstep * row.position + drag * speed) / (1 + drag / row.mass);
}

function solvePin(binding: Binding): void {
  const first = rowOf(binding, 0);
  const second = rowOf(binding, 1);
  const most = jointAt(binding.index).maxForce * substep;
  setImpulse(binding, first, springImpulse(binding, first, speedOf(binding, first) - first.impulse / first.mass));
  setImpulse(binding, second, springImpulse(binding, second, speedOf(binding, second) - second.impulse / second.mass));
  const size = norm<f64>(first.impulse, second.impulse);
  if (size <= most) return;
  setImpulse(binding, first, <f32>(first.impulse * (most / size)));
  setImpulse(binding, second, <f32>(second.impulse * (most / size)));
}

/**
 * The speed at which a row's error is taken out. It turns no end faster than its rows can follow, and asks for more
 * substeps instead.
 */
function biasOf(binding: Binding, row: Row, error: f32): f32 {
  const isAngle = xOf(row.a) === 0 && yOf(row.a) === 0;
  const leash: f32 = isAngle ? 1 : binding.leash;
  if (abs<f32>(error) > ASTRAY * leash) binding.a.root.isAstray = true;
  if (abs<f32>(error) > leash) askForSubsteps(binding.a.body, abs<f32>(error) / leash);
  return biasRate * clamp<f32>(error, -leash, leash);
}

/** The speed at which a limit may be neared. Before the move, one that has been passed pushes back. */
function speedToLimit(binding: Binding, row: Row, gap: f32, solving: bool): f32 {
  return gap >= 0 ? gap * perSubstep : solving ? biasOf(binding, row, gap) : 0;
}

function solveAxis(binding: Binding, solving: bool): void {
  const joint = jointAt(binding.index);
  const link = linkAt(binding.index);
  const row = rowOf(binding, binding.rigidRows);
  const mass = row.mass;
  // The speed without the motor and the limits, which have the last word.
  let speed = speedOf(binding, row) - (binding.motorImpulse + binding.limitImpulse) / mass;
  if (solving && joint.stiffness + joint.damping > 0) {
    const most = <f32>joint.maxForce * substep;
    const free = speed - binding.springImpulse / mass;
    const held = (binding.motorImpulse + binding.limitImpulse) / mass;
    binding.springImpulse = clamp<f32>(springImpulse(binding, row, free + held), -most, most);
    speed = free + binding.springImpulse / mass;
  }
  const curvature = curves ? row.curvature : 0;
  const least = -speedToLimit(binding, row, row.position - <f32>link.min, solving) - curvature;
  const most = speedToLimit(binding, row, <f32>link.max - row.position, solving) - curvature;
  const strength = greater<f32>(<f32>link.maxMotor, 0) * substep;
  const backwards = -strength - binding.motorBlows;
  const forwards = strength - binding.motorBlows;
  const driven = clamp<f32>(mass * (<f32>link.motorSpeed - speed), backwards, forwards);
  const reached = speed + driven / mass;
  const allowed = clamp<f32>(reached, least, most);
  // Against a limit, a motor that wants more has all its strength.
  const stalled: f32 = <f32>link.motorSpeed > allowed ? forwards : <f32>link.motorSpeed < allowed ? backwards : driven;
  binding.motorImpulse = allowed === reached ? driven : stalled;
  binding.limitImpulse = allowed === reached ? 0 : mass * (allowed - speed) - binding.motorImpulse;
  setImpulse(binding, row, binding.springImpulse + binding.motorImpulse + binding.limitImpulse);
  binding.isHeld = allowed !== reached || (driven > backwards && driven < forwards);
  row.target = allowed;
}

function solveLink(binding: Binding, solving: bool, scale: f32): void {
  for (let index: u32 = 0; index < binding.rigidRows; index++) {
    const row = rowOf(binding, index);
    row.target = solving ? -((curves ? row.curvature : 0) + biasOf(binding, row, row.position)) : 0;
    setImpulse(binding, row, scale * (row.impulse - row.mass * (speedOf(binding, row) - row.target)));
  }
  if (binding.isAxial) solveAxis(binding, solving);
  else if (binding.isPin && solving) solvePin(binding);
}

/**
 * Returns false if it has let go of a limit that would pull. A round would do that by spinning a light end, perhaps as
 * far as its other limit. A motor that this takes too far is put right by the next round.
 */
function solveTogether(root: Node): bool {
  let holds = true;
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    includeRows(root, binding, binding.rigidRows + <u32>binding.isHeld);
    for (let index: u32 = 0; index < binding.matrixRows; index++)
      setExcess(root, binding, index, speedOf(binding, rowOf(binding, index)) - rowOf(binding, index).target);
  }
  solveMatrix(root);
  for (let next = root.first; next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    for (let index: u32 = 0; index < binding.matrixRows; index++)
      setImpulse(binding, rowOf(binding, index), rowOf(binding, index).impulse + impulseOf(root, binding, index));
    if (!binding.isHeld) continue;
    const before = binding.limitImpulse;
    binding.limitImpulse += impulseOf(root, binding, binding.rigidRows);
    if (!(before * binding.limitImpulse < 0)) continue;
    binding.limitImpulse = 0;
    setImpulse(binding, rowOf(binding, binding.rigidRows), binding.springImpulse + binding.motorImpulse);
    holds = binding.isHeld = false;
  }
  return holds;
}

/** Whether it pulls on a chain that a mesh has kept. It then feels one ball's mass, where the chain holds rigidly. */
function pullsOnChain(root: Node): bool {
  for (let node = root; changetype<usize>(node); node = node.next) if (headOf(node.body.slot) !== NONE) return true;
  return false;
}

function solveMechanism(root: Node, solving: bool): void {
  const isBlind = solving && pullsOnChain(root);
  // Forces that lag need soft rows.
  const isSoft = isBlind || (solving && !root.equations && root.first !== root.last);
  biasRate = <f32>contactBiasRate * (isBlind ? BLIND_BIAS : 1);
  curves = solving && !isSoft;
  for (let round: u32 = 0; round < MOST_ROUNDS; round++) {
    for (let isSolved = round === 0 || !root.equations; !isSolved; ) isSolved = solveTogether(root);
    changeEnergy = impulseEnergy = 0;
    const isBack = (round & 1) !== 0;
    for (let next = isBack ? root.last : root.first; next; ) {
      const binding = changetype<Binding>(next);
      if (curves && (round < 2 || root.equations !== 0) && !foreseeLink(binding)) {
        curves = false;
        askForSubsteps(root.body, 2);
      }
      solveLink(binding, solving, isSoft ? xOf(softScales()) : 1);
      next = isBack ? binding.previous : binding.next;
    }
    const isSettled = changeEnergy <= SETTLED * impulseEnergy && (round > 0 || !root.equations);
    if (isSettled || (root.first === root.last && !solving)) break;
  }
}

function isDue(root: Node): bool {
  for (let node = root; changetype<usize>(node); node = node.next)
    if (isFirstSweep() || isStirred(node.body)) return true;
  return false;
}

/** A sweep, before the move if `solving`. */
export function solveLinks(solving: bool): void {
  for (let address = rigidPart().nodes; address < rigidPart().nodesEnd; address += NODE) {
    const root = changetype<Node>(address);
    if (!root.first || !isDue(root)) continue;
    for (let node = root; changetype<usize>(node); node = node.next) node.change = node.body.velocity;
    solveMechanism(root, solving);
    for (let node = root; changetype<usize>(node); node = node.next)
      noteChange(node.body, node.change, <f32>sizeOf(ballAt(node.body.slot)));
  }
}

/** A rest as small as the pull's rounding goes too. Each warm start would repeat it, and it would add up like a force. */
function takeBackPull(root: Node): void {
  let fastest: f32 = 0;
  for (let node = root; changetype<usize>(node); node = node.next) fastest += sumOf(f32x4.abs(node.body.velocity));
  solveMechanism(root, false);
  for (let node = root; changetype<usize>(node); node = node.next) {
    const body = node.body;
    if (sumOf(f32x4.abs(sub(body.velocity, body.unconstrained))) < ROUNDING * fastest)
      body.velocity = f32x4.replace_lane(body.unconstrained, 3, lastOf(body.velocity));
  }
}

/**
 * After the move. A mechanism that is astray first takes back the speed of its pull, along the rows that gave it. Along
 * the new rows some would be left, as a swing.
 */
export function aimLinks(): void {
  for (let address = rigidPart().nodes; address < rigidPart().nodesEnd; address += NODE) {
    const root = changetype<Node>(address);
    if (root.isAstray) takeBackPull(root);
    root.isAstray = false;
  }
  const end = rigidPart().bindingsEnd;
  for (let address = rigidPart().bindings; address < end; address += BINDING) aimLink(changetype<Binding>(address));
}

/** After the last sweep of a substep: adds its impulses to the totals, and asks for substeps that follow their sway. */
export function tallyLinks(): void {
  const end = rigidPart().bindingsEnd;
  for (let address = rigidPart().bindings; address < end; address += BINDING) {
    const binding = changetype<Binding>(address);
    sumImpulses(binding);
    const sum = add(onA, binding.blows);
    const along = rowOf(binding, 0).a;
    // Sizes are added, since a force that turns within the step would cancel.
    binding.total += isAlong(jointAt(binding.index))
      ? -(xOf(sum) * xOf(along) + yOf(sum) * yOf(along))
      : norm<f32>(xOf(sum), yOf(sum));
    binding.torqueTotal += torqueOf(binding, onA);
    binding.blows = zero();
    binding.motorBlows = 0;
    askForSubsteps(binding.a.body, sqrt(2 * norm<f32>(xOf(onA), yOf(onA)) * substep * binding.sway));
  }
}
