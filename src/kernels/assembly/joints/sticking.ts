// Friction under a jointed ball that rolling resistance keeps from turning, as a row of its group's matrix. Iteration
// would hold it only with the ball's own mass, which is a weak spring under a heavy load.

import { clamp, greater, lesser, norm } from '../core/math';
import { rimOf, xOf, yOf } from '../core/vectors';
import {
  APPLIED_X,
  APPLIED_Y,
  FRICTION,
  NORMAL_IMPULSE,
  ROLL_IMPULSE,
  ROLLING,
  TANGENT_IMPULSE,
  TANGENT_TOTAL,
} from '../soft-step/batch';
import { RIGID_SHARE } from './contact-rows';
import { Constraint, Group, Node, sideRate } from './graph';
import { solveDirectly } from './sparse';

/** A contact sticks if its friction and its rolling resistance are within this share of their limits. */
const UNSPENT: f64 = 0.999;

/** How much of a `change` of its friction a contact can give. Its rolling resistance must bear as much. */
function within(row: Constraint, normal: f64, change: f64): f64 {
  const lane = row.lane;
  const friction = lane.read(FRICTION) * normal;
  const rolling = lane.read(ROLLING) * normal;
  const tangent = <f64>lane.read(TANGENT_IMPULSE);
  const roll = <f64>lane.read(ROLL_IMPULSE);
  const least = greater<f64>(-friction - tangent, -rolling - roll);
  return clamp<f64>(change, least, lesser<f64>(friction - tangent, rolling - roll));
}

/** Before the solve. */
function slipOf(row: Constraint): f64 {
  const wall = row.lane.b.velocity;
  const rims = rimOf(row.lane.a.velocity) + rimOf(wall);
  return sideRate(row) - (row.normalX * yOf(wall) - row.normalY * xOf(wall)) + rims;
}

/** As the impulse of a substep. */
function weightOf(group: Group): f64 {
  let sum: f64 = 0;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    sum += node.mass * norm<f64>(xOf(node.body.gain), yOf(node.body.gain));
  }
  return sum;
}

/**
 * After a solve: a row that cannot stick slides at its limit. If that throws its ball the other way, as a rope that goes
 * slack allows, it is left to iteration. Returns whether it did either.
 */
function giveWay(row: Constraint, weight: f64): bool {
  if (row.sideStiffness === 0) {
    const slip = slipOf(row) + row.normalX * row.a.changeY - row.normalY * row.a.changeX;
    if (!(row.sideLoad * slip < 0)) return false;
    row.sideLoad = 0;
    return true;
  }
  const normal = <f64>row.lane.read(NORMAL_IMPULSE);
  // To stick may wedge it, with any load. So that counts only as far as the weight explains it.
  if (within(row, normal + lesser<f64>(row.change, weight), row.sideChange) === row.sideChange) return false;
  row.sideStiffness = 0;
  row.sideLoad = within(row, normal, row.sideChange);
  return true;
}

function takeFriction(row: Constraint): void {
  const change = <f32>row.sideChange;
  row.sideStiffness = row.sideLoad = 0;
  if (change === 0) return;
  row.lane.add(TANGENT_IMPULSE, change);
  row.lane.add(TANGENT_TOTAL, change);
  row.lane.add(ROLL_IMPULSE, change);
  row.lane.add(APPLIED_X, change * <f32>row.normalY);
  row.lane.add(APPLIED_Y, -change * <f32>row.normalX);
}

/** The last solve of a substep, in a part that has rolling resistance. */
export function solveSticking(group: Group): void {
  const stiffness = RIGID_SHARE * group.rigidity;
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    if (!row.lane.isFixed || !row.isActive || row.lane.read(ROLLING) === 0) continue;
    if (within(row, UNSPENT * row.lane.read(NORMAL_IMPULSE), 0) !== 0) continue;
    row.sideStiffness = stiffness;
    row.sideLoad = stiffness * slipOf(row);
  }
  const weight = weightOf(group);
  for (let isRevised = true; isRevised; ) {
    solveDirectly(group);
    isRevised = false;
    for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4)
      if (giveWay(load<Constraint>(next), weight)) isRevised = true;
  }
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) takeFriction(load<Constraint>(next));
}
