// The coordinates of a link, and its rows.
//
//     hinge   x, y | angle          slider  across, angle | along          weld  x, y, angle
//     rod     length                rope, spring  | length                 of no length  x, y
//
// The rows before the bar hold exactly. The one after it has the spring, the motor and the limits.

import { measurePoint, normalX, normalY } from '../contacts/geometry';
import { ballAt, NONE } from '../core/layout';
import { norm } from '../core/math';
import { add, all, mul, rimOf, sub, xOf, yOf, zero } from '../core/vectors';
import {
  isLink,
  JOINT_ANCHORED_ROD,
  JOINT_ANCHORED_SPRING,
  JOINT_HINGE,
  JOINT_SLIDER,
  Joint,
  jointAt,
} from '../joints/layout';
import { perSubstep, substep } from '../soft-step/clock';
import { linkAt } from './layout';
import { faceOf, faceX, faceY } from './probe';
import { Binding, Node, rateOf, responseOf, rowOf, warm } from './records';

/** The share of its span by which a link's path may curve in a substep. */
const WILDEST_CURVE: f32 = 0.05;

// Set by `locate`: from each centre to its anchor, from the anchor of `b` to that of `a`, and a unit vector.
let armAX: f64 = 0;
let armAY: f64 = 0;
let armBX: f64 = 0;
let armBY: f64 = 0;
let apartX: f64 = 0;
let apartY: f64 = 0;
let axisX: f64 = 0;
let axisY: f64 = 0;

/** A plain joint that is solved as a link is anchored at the centres. */
export function kindOf(joint: Joint): u32 {
  return joint.kind + select<u32>(0, JOINT_ANCHORED_ROD, isLink(joint));
}

/** Whether its one row lies along the line between its anchors. */
export function isAlong(joint: Joint): bool {
  return kindOf(joint) >= JOINT_ANCHORED_ROD && joint.length > 0;
}

export function rowCountOf(binding: Binding): u32 {
  return binding.isPin ? 2 : binding.rigidRows + <u32>binding.isAxial;
}

export function chooseRows(binding: Binding): void {
  const joint = jointAt(binding.index);
  const link = linkAt(binding.index);
  binding.isPin = kindOf(joint) === JOINT_ANCHORED_SPRING && joint.length === 0;
  if (kindOf(joint) === JOINT_HINGE || kindOf(joint) === JOINT_SLIDER) {
    binding.rigidRows = 2;
    binding.isAxial =
      link.maxMotor > 0 || joint.stiffness + joint.damping > 0 || link.min > -Infinity || link.max < Infinity;
  } else if (kindOf(joint) < JOINT_ANCHORED_ROD) {
    binding.rigidRows = 3;
  } else if (!binding.isPin) {
    binding.rigidRows = joint.length === 0 ? 2 : <u32>(kindOf(joint) === JOINT_ANCHORED_ROD);
    binding.isAxial = binding.rigidRows === 0;
  }
}

/** Returns the coordinates of a link whose ends have made these motions. */
function locate(binding: Binding, ofA: v128, ofB: v128): v128 {
  const joint = jointAt(binding.index);
  const link = linkAt(binding.index);
  const a = binding.a.body;
  const b = binding.b.body;
  const turnA = <f64>rimOf(ofA) / a.radius;
  const turnB = <f64>rimOf(ofB) / b.radius;
  faceOf(joint.a, turnA);
  armAX = faceX * link.anchorAX - faceY * link.anchorAY;
  armAY = faceY * link.anchorAX + faceX * link.anchorAY;
  const isFixed = joint.b === NONE;
  if (!isFixed) faceOf(joint.b, turnB);
  const cos = isFixed ? 1 : faceX;
  const sin = isFixed ? 0 : faceY;
  const x = cos * link.anchorBX - sin * link.anchorBY;
  const y = sin * link.anchorBX + cos * link.anchorBY;
  apartX = a.x - b.x - x + (armAX + <f64>xOf(ofA) - <f64>xOf(ofB));
  apartY = a.y - b.y - y + (armAY + <f64>yOf(ofA) - <f64>yOf(ofB));
  armBX = isFixed ? 0 : x;
  armBY = isFixed ? 0 : y;
  const angle = ballAt(joint.a).angle - (isFixed ? 0 : ballAt(joint.b).angle) - link.angle + (turnA - turnB);
  if (kindOf(joint) === JOINT_SLIDER) {
    axisX = cos * link.axisX - sin * link.axisY;
    axisY = sin * link.axisX + cos * link.axisY;
    return f32x4(<f32>(axisX * apartY - axisY * apartX), <f32>angle, <f32>(axisX * apartX + axisY * apartY), 0);
  }
  if (kindOf(joint) < JOINT_ANCHORED_ROD || joint.length === 0) return f32x4(<f32>apartX, <f32>apartY, <f32>angle, 0);
  const stretch = measurePoint(apartX, apartY) - joint.length;
  axisX = normalX;
  axisY = normalY;
  return f32x4(<f32>stretch, 0, 0, 0);
}

/** A force on `a` at its anchor. `b` takes it at that same point, so that the two make no torque. */
function setForceRow(binding: Binding, index: u32, x: f64, y: f64): void {
  const row = rowOf(binding, index);
  const ofB = jointAt(binding.index).b === NONE ? 0 : (armBX + apartX) * y - (armBY + apartY) * x;
  row.a = f32x4(<f32>x, <f32>y, <f32>((armAX * y - armAY * x) / binding.a.body.radius), 0);
  row.b = f32x4(<f32>x, <f32>y, <f32>(ofB / binding.b.body.radius), 0);
}

function setTorqueRow(binding: Binding, index: u32): void {
  rowOf(binding, index).a = f32x4(0, 0, 1 / binding.a.body.radius, 0);
  rowOf(binding, index).b = f32x4(0, 0, 1 / binding.b.body.radius, 0);
}

function setRows(binding: Binding): void {
  const joint = jointAt(binding.index);
  if (kindOf(joint) === JOINT_SLIDER) {
    setForceRow(binding, 0, -axisY, axisX);
    setTorqueRow(binding, 1);
    setForceRow(binding, 2, axisX, axisY);
  } else if (kindOf(joint) < JOINT_ANCHORED_ROD || joint.length === 0) {
    // Each end takes it at its own anchor, which is what x and y measure.
    apartX = apartY = 0;
    setForceRow(binding, 0, 1, 0);
    setForceRow(binding, 1, 0, 1);
    setTorqueRow(binding, 2);
  } else {
    setForceRow(binding, 0, axisX, axisY);
  }
}

/** Gram and Schmidt's method, weighted by inverse mass. One pass over the rows then solves them all together. */
function setPushes(binding: Binding): void {
  const a = binding.a.body;
  const b = binding.b.body;
  for (let index: u32 = 0; index < rowCountOf(binding); index++) {
    const row = rowOf(binding, index);
    row.pushA = row.a;
    row.pushB = row.b;
    for (let before: u32 = 0; before < index && !binding.isPin; before++) {
      const other = rowOf(binding, before);
      const share = all(other.mass * responseOf(a, b, row.pushA, row.pushB, other.pushA, other.pushB));
      if (before === 0) row.ofFirst = xOf(share);
      else row.ofSecond = xOf(share);
      row.pushA = sub(row.pushA, mul(share, other.pushA));
      row.pushB = sub(row.pushB, mul(share, other.pushB));
    }
    row.mass = 1 / responseOf(a, b, row.pushA, row.pushB, row.pushA, row.pushB);
  }
}

// Set by `sumImpulses`.
export let onA: v128 = i32x4(0, 0, 0, 0);
export let onB: v128 = i32x4(0, 0, 0, 0);

export function sumImpulses(binding: Binding): void {
  onA = zero();
  onB = zero();
  for (let index: u32 = 0; index < rowCountOf(binding); index++) {
    const row = rowOf(binding, index);
    onA = add(onA, mul(row.pushA, all(row.impulse)));
    onB = add(onB, mul(row.pushB, all(row.impulse)));
  }
}

/** Of an impulse on `a`, about its anchor. */
export function torqueOf(binding: Binding, impulse: v128): f32 {
  return rimOf(impulse) * binding.a.body.radius - (binding.armX * yOf(impulse) - binding.armY * xOf(impulse));
}

function laneOf(vector: v128, index: u32): f32 {
  return index === 0 ? xOf(vector) : index === 1 ? yOf(vector) : rimOf(vector);
}

/** Infinite for an anchor at the centre, whose pull turns nothing. */
function leashOf(end: Node, x: f64, y: f64): f32 {
  const arm = <f32>(abs(x) + abs(y));
  return 0.5 * (arm + end.body.radius * (end.body.radius / arm));
}

/** After `locate`. */
function measureSway(binding: Binding): void {
  const a = binding.a.body;
  const b = binding.b.body;
  const armA = <f32>norm<f64>(armAX, armAY);
  const armB = <f32>norm<f64>(armBX, armBY);
  binding.span = armA + armB + <f32>norm<f64>(apartX, apartY) + 0.1 * a.radius;
  binding.sway =
    (armA / a.radius / a.radius) * rimOf(a.inverseMass) + (armB / b.radius / b.radius) * rimOf(b.inverseMass);
  if (jointAt(binding.index).length > 0) binding.sway += (xOf(a.inverseMass) + xOf(b.inverseMass)) / binding.span;
}

/** Makes its rows those of the present pose. The warm start turns with them. */
export function aimLink(binding: Binding): void {
  sumImpulses(binding);
  const oldA = onA;
  const oldB = onB;
  const positions = locate(binding, binding.a.body.motion, binding.b.body.motion);
  for (let index: u32 = 0; index < 3; index++) rowOf(binding, index).position = laneOf(positions, index);
  binding.armX = <f32>armAX;
  binding.armY = <f32>armAY;
  binding.leash = min<f32>(leashOf(binding.a, armAX, armAY), leashOf(binding.b, armBX, armBY));
  measureSway(binding);
  setRows(binding);
  setPushes(binding);
  binding.a.root.isFactored = 0;
  sumImpulses(binding);
  warm(binding.a.body, binding.b.body, sub(onA, oldA), sub(onB, oldB));
}

/**
 * Finds how far each coordinate will really go in this substep, beyond what its row says. To allow for that is the
 * SHAKE method, which keeps a pendulum's energy. Returns false if the substep is far too long for that.
 */
export function foreseeLink(binding: Binding): bool {
  const a = binding.a.body;
  const b = binding.b.body;
  const h = all(substep);
  const ahead = locate(binding, add(a.motion, mul(h, a.velocity)), add(b.motion, mul(h, b.velocity)));
  let sum: f32 = 0;
  for (let index: u32 = 0; index < rowCountOf(binding); index++) {
    const row = rowOf(binding, index);
    row.curvature = (laneOf(ahead, index) - row.position) * perSubstep - rateOf(row.a, row.b, a.velocity, b.velocity);
    sum += abs<f32>(row.curvature);
  }
  return sum * substep <= WILDEST_CURVE * binding.span;
}
