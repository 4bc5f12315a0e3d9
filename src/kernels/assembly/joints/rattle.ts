// Rods, ropes and springs in the soft step, by RATTLE (Andersen 1983), which keeps energy and angular momentum. Half of
// a substep's forces act before the move, along the old normals, and keep each rod's length through it. The other half
// act after, along the new ones, and stop each rod from stretching. If a group's matrix has all its contacts, they are
// split likewise. Otherwise they are solved for the whole forces before the move, and a group that rests on one does the
// same: its `share` is 1.

import { BALL_LOADED, ballAt, world } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { lastOf, sub, xOf, yOf } from '../core/vectors';
import { accuracyOf, askForSubsteps, OVERLAP_UNITS, tallyOverlap } from '../soft-step/accuracy';
import { substep, substepsInStep } from '../soft-step/clock';
import { hasBounced } from '../soft-step/meetings';
import { part, ROLLS } from '../soft-step/part';
import { aimContacts, hasAllContacts, scaleContacts, takeContactChanges } from './contact-rows';
import { energyOf } from './energy';
import {
  Constraint,
  Group,
  hasContactRows,
  isPin,
  isPlainForce,
  loadVelocities,
  measureJoint,
  Node,
  plainImpulse,
  ROD,
  ROPE,
  relativeX,
  relativeY,
  SPRING,
  STIFF_SPRING,
  separationX,
  separationY,
  sideRate,
  springForce,
  storeVelocities,
  stretchRate,
} from './graph';
import { give, solveLoop, solveSpring } from './iterated';
import { correctLengths } from './lengths';
import { addChanges, setRow, solveDirectly } from './sparse';
import { solveSticking } from './sticking';
import {
  KEPT_TENSION,
  LEAST_STEADIED,
  LENGTH_PRECISION,
  MOST_SOLVES,
  MOST_TURN,
  NEARLY_TAUT,
  ROUNDING,
  WILDEST_CURVATURE,
  WILDEST_JERK,
} from './tuning';

/** A ball that a contact carried in the last substep has a sum of loads that its unconstrained velocity lacks. */
function isHeld(group: Group, atStart: bool): bool {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const body = load<Node>(next).body;
    if (atStart ? ballAt(body.slot).flags & BALL_LOADED : <u16>(lastOf(body.velocity) !== lastOf(body.unconstrained)))
      return true;
  }
  return false;
}

function chooseShare(group: Group, atStart: bool): void {
  group.isHeld = isHeld(group, atStart);
  const isWhole = group.isIterated || group.jointsEnd === group.constraints || (group.isHeld && !hasAllContacts(group));
  group.share = isWhole ? 1 : 0.5;
}

function measureJoints(group: Group): void {
  group.isStale = true;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) measureJoint(load<Constraint>(next));
}

/**
 * A bead of mass m between links of length L under tension T swings sideways at ω² = 4T / mL. An island asks for ωh ≤
 * 1. Past what it may have, the links take a growing share of T / L implicitly, which damps those swings.
 */
export function steadyJoints(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) load<Node>(next).stiffness = 0;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    const length = greater<f64>(constraint.length, 0.1 * constraint.joint.length);
    const stiffness = isPin(constraint) ? 0 : (abs(constraint.tension) * group.span) / length;
    constraint.steadying = stiffness;
    constraint.a.stiffness += stiffness * constraint.a.inverseMass;
    constraint.b.stiffness += stiffness * constraint.b.inverseMass;
  }
  let coarsest: f64 = 0;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    const square = constraint.a.stiffness + constraint.b.stiffness;
    if (constraint.steadying > 0) {
      const turn =
        (sideRate(constraint) * group.span) / (MOST_TURN * greater<f64>(constraint.length, constraint.joint.length));
      coarsest = greater<f64>(coarsest, greater<f64>(square, turn * turn));
    }
    constraint.steadying *= square > LEAST_STEADIED ? 1 - LEAST_STEADIED / square : 0;
    if (isPin(constraint) && constraint.kind === ROD) constraint.steadying = group.rigidity;
  }
  group.coarseness = sqrt(coarsest);
  askForSubsteps(load<Node>(group.nodes).body, group.coarseness * (substep / group.span));
}

/** Adds a share of the span's gain to the nodes. */
export function addGains(group: Group, ofSpan: f64): void {
  const share = ofSpan * (group.span / substep);
  for (let next = group.nodes; next < group.nodesEnd && share !== 0; next += 4) {
    const node = load<Node>(next);
    node.vx += share * xOf(node.body.gain);
    node.vy += share * yOf(node.body.gain);
  }
}

/** A rest as small as rounding goes too. The next warm start would repeat it, and it would add up like a force. */
function takeBackWarmStart(group: Group): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    give(constraint, -constraint.appliedX, -constraint.appliedY);
  }
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    const x = <f64>xOf(node.body.unconstrained);
    const y = <f64>yOf(node.body.unconstrained);
    if (abs(node.vx - x) + abs(node.vy - y) > ROUNDING * (abs(x) + abs(y))) continue;
    node.vx = x;
    node.vy = y;
  }
}

/** Begins a half of the substep with a first guess at each joint's impulse. */
function guessImpulses(group: Group, share: f64): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    const guess = share * (isPlainForce(constraint) ? plainImpulse(constraint) : constraint.tension);
    constraint.impulse = guess;
    constraint.sideImpulse = 0;
    give(constraint, guess * constraint.normalX, guess * constraint.normalY);
  }
}

/** Foresees how much each joint grows by turning. Returns the largest revision, in lengths. */
function foreseeCurvature(group: Group): f64 {
  const h = group.span;
  let largest: f64 = 0;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.kind === SPRING || isPin(constraint)) continue;
    const length = norm<f64>(
      separationX(constraint) + h * relativeX(constraint),
      separationY(constraint) + h * relativeY(constraint),
    );
    const curvature = length - constraint.length - h * stretchRate(constraint);
    if (constraint.inMatrix && constraint.isActive)
      largest = greater<f64>(largest, abs(curvature - constraint.curvature) / constraint.joint.length);
    constraint.curvature = curvature;
  }
  return largest;
}

/** Sets the matrix's rows. A rod gives a little under a change of tension, so what it has given stands as a load. */
function aimJoints(group: Group, solving: bool): void {
  const time = group.share * group.span;
  // With a share of 1, springs and damping have done all their work before the move.
  const acts = solving || group.share < 1;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix) continue;
    const joint = constraint.joint;
    let rate = stretchRate(constraint) + (solving ? constraint.curvature * group.perSpan : 0);
    let side = constraint.steadying;
    if (constraint.kind === STIFF_SPRING) {
      const wanted = time * (joint.damping + constraint.implicitStiffness * group.span);
      const drag = lesser<f64>(wanted, group.rigidity);
      const impulse = (drag / wanted) * time * springForce(constraint) + drag * rate;
      setRow(constraint, drag, acts ? impulse - constraint.impulse : 0, -Infinity);
      constraint.isActive = true;
      if (isPin(constraint)) side = drag;
    } else {
      const given = constraint.impulse - group.share * constraint.tension;
      let least = -Infinity;
      constraint.isActive = true;
      if (constraint.kind === ROPE) {
        const stretch = constraint.length - joint.length;
        rate += lesser<f64>(stretch, 0) * group.perSpan;
        // After the move it may take back what it gave before.
        least = -constraint.impulse - (acts && !solving ? 0.5 * constraint.tension : 0);
        constraint.isActive = least < 0 || (rate > -NEARLY_TAUT * joint.length * group.perSpan && solving);
      }
      setRow(constraint, group.rigidity, group.rigidity * rate - given, least);
    }
    constraint.sideStiffness = side;
    constraint.sideLoad = acts || isPin(constraint) ? side * sideRate(constraint) - constraint.sideImpulse : 0;
  }
}

function solveMatrix(group: Group, solving: bool, isFinal: bool = false): void {
  if (!aimContacts(group, solving) && !group.isDirect) return;
  aimJoints(group, solving);
  if (isFinal && part.features & ROLLS) solveSticking(group);
  else solveDirectly(group);
  addChanges(group);
  takeContactChanges(group, isFinal);
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix) continue;
    constraint.impulse += constraint.change;
    constraint.sideImpulse += constraint.sideChange;
    constraint.appliedX += constraint.change * constraint.normalX - constraint.sideChange * constraint.normalY;
    constraint.appliedY += constraint.change * constraint.normalY + constraint.sideChange * constraint.normalX;
  }
}

function solveOthers(group: Group, solving: bool): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.inMatrix) continue;
    if (constraint.kind <= ROPE) solveLoop(constraint, solving);
    else if (solving || group.share < 1) solveSpring(constraint, group.share * group.span);
  }
}

/** T h² / L, for what a joint has given before the move. */
// @inline
function sideStiffnessOf(constraint: Constraint, group: Group): f64 {
  return (abs(constraint.impulse) * group.span) / (group.share * constraint.joint.length);
}

/** Whether a joint turns, or has been jerked, by more than the substep can follow. */
function isWild(group: Group): bool {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix || !constraint.isActive || isPin(constraint)) continue;
    const jerk = (abs(constraint.impulse / group.share - constraint.tension) * group.span) / constraint.joint.length;
    if (jerk * (constraint.a.inverseMass + constraint.b.inverseMass) > WILDEST_JERK) return true;
    if (constraint.curvature > WILDEST_CURVATURE * constraint.joint.length) return true;
  }
  return false;
}

/** Solves until the lengths are foreseen rightly. Returns false if the span is too long for that. */
export function keepLengths(group: Group): bool {
  guessImpulses(group, group.share);
  foreseeCurvature(group);
  solveOthers(group, true);
  let before = Infinity;
  for (let solves: u32 = 1; solves <= MOST_SOLVES; solves++) {
    solveMatrix(group, true);
    // Loops that are only iterated err by more than a second solve would mend.
    if (!group.isDirect || (group.isIterated && !isWild(group))) break;
    const revision = foreseeCurvature(group);
    if (isWild(group) || !(revision < before)) return false;
    if (revision <= LENGTH_PRECISION) break;
    before = revision;
  }
  return true;
}

/** Where `keepLengths` has failed, gives up curvature. That makes the solve a projection, which can only lose energy. */
export function project(group: Group): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    constraint.curvature = 0;
    // It may be jammed against a contact, and the old stress would act in new directions.
    if (hasContactRows(group)) constraint.tension = 0;
    if (!isPin(constraint))
      constraint.steadying = greater<f64>(constraint.steadying, sideStiffnessOf(constraint, group));
  }
  solveMatrix(group, true);
}

/** Before the first substep: counts a group's warm start as applied. */
export function prepareGroup(group: Group): void {
  chooseShare(group, true);
  if (group.jointsEnd === group.constraints) return;
  measureJoints(group);
  guessImpulses(group, 1);
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    node.body.unconstrained = sub(node.body.unconstrained, f32x4(<f32>node.vx, <f32>node.vy, 0, 0));
  }
  loadVelocities(group);
  steadyJoints(group);
}

/** Within a substep, before its solve: gives a warm start to a group whose bodies have had none. */
export function resumeGroup(group: Group): void {
  loadVelocities(group);
  measureJoints(group);
  guessImpulses(group, 1);
  steadyJoints(group);
  storeVelocities(group);
}

function hasSprings(group: Group): bool {
  for (let next = group.constraints; next < group.jointsEnd; next += 4)
    if (load<Constraint>(next).kind > ROPE) return true;
  return false;
}

function hasAnyBounced(group: Group): bool {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) if (hasBounced(load<Node>(next).body)) return true;
  return false;
}

// @inline
export function defersContacts(group: Group): bool {
  return group.share < 1 && hasAllContacts(group);
}

/** Takes the bodies' velocities, without the warm start and with only a share of the gain. */
export function beginSubstep(group: Group): void {
  if (correctLengths(group)) measureJoints(group);
  loadVelocities(group);
  takeBackWarmStart(group);
  group.keepsEnergy = group.share < 1 && !group.isHeld && (group.isWhip || hasAnyBounced(group));
  if (group.keepsEnergy) {
    addGains(group, -1);
    group.energy = energyOf(group);
    addGains(group, 1);
  }
  addGains(group, group.share - 1);
  if (defersContacts(group)) scaleContacts(group, -0.5);
}

/** Once the impulses before the move stand. */
export function takeTensions(group: Group): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    constraint.tension = constraint.impulse / group.share;
    if (group.share < 1) constraint.total += constraint.impulse;
  }
}

/** After the move: gives the nodes the rest of the forces, as far as they are known. */
export function giveRest(group: Group): void {
  measureJoints(group);
  steadyJoints(group);
  addGains(group, 1 - group.share);
  if (group.share < 1) guessImpulses(group, 0.5);
  solveOthers(group, false);
}

/** Then stops the rods from stretching. */
export function keepRates(group: Group): void {
  solveMatrix(group, false, true);
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    constraint.total += constraint.impulse;
    if (constraint.inMatrix) constraint.tension *= KEPT_TENSION;
    else if (constraint.kind <= ROPE) constraint.tension = constraint.impulse;
  }
}

/** For a group that `defersContacts`. Friction goes by the whole forces, so they come before the contacts relax. */
export function releaseGroup(group: Group): void {
  loadVelocities(group);
  scaleContacts(group, 1);
  if (!group.isAhead) {
    giveRest(group);
    solveMatrix(group, false);
  }
  storeVelocities(group);
}

export function relaxGroup(group: Group): void {
  if (!group.isAhead) {
    loadVelocities(group);
    if (!defersContacts(group)) giveRest(group);
    keepRates(group);
    storeVelocities(group);
  }
  // At a turning point there is no speed to take a spring's error from, so to restore at every substep would pump it.
  if (group.keepsEnergy && !group.isAhead && !hasAnyBounced(group) && hasSprings(group)) group.keepsEnergy = false;
  group.isAhead = false;
  chooseShare(group, false);
  // A contact that has borne on it has done work.
  if (group.isHeld) group.keepsEnergy = false;
}

/** A rod that closes a loop gives as a contact does, and counts as one. */
function tallyStretch(constraint: Constraint): void {
  const stretch = abs(constraint.length - constraint.joint.length) / constraint.a.body.radius;
  tallyOverlap(accuracyOf(constraint.a.body), <u32>(OVERLAP_UNITS * lesser<f64>(1, stretch)));
}

export function storeGroup(group: Group): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    constraint.joint.nextImpulse = constraint.tension * substepsInStep;
    constraint.joint.nextForce = constraint.total / world.span;
    if (!constraint.inMatrix && constraint.kind <= ROPE && constraint.impulse !== 0) tallyStretch(constraint);
  }
}
