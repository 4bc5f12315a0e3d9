// Friction under a jointed ball that rolling resistance keeps from turning, as a row of its group's matrix. Iteration
// would hold it only with the ball's own mass, which is a weak spring under a heavy load.

import { clamp, greater, lesser } from '../core/math';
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
import { Constraint, Group, sideRate } from './graph';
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

/** The last solve of a substep, in a part that has rolling resistance. */
export function solveSticking(group: Group, stiffness: f64): void {
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const lane = row.lane;
    if (!lane.isFixed || !row.isActive || lane.read(ROLLING) === 0) continue;
    if (within(row, UNSPENT * lane.read(NORMAL_IMPULSE), 0) !== 0) continue;
    const wall = lane.b.velocity;
    const rims = rimOf(lane.a.velocity) + rimOf(wall);
    row.sideStiffness = stiffness;
    row.sideLoad = stiffness * (sideRate(row) - (row.normalX * yOf(wall) - row.normalY * xOf(wall)) + rims);
  }
  for (let slips = true; slips; ) {
    solveDirectly(group);
    slips = false;
    for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
      const row = load<Constraint>(next);
      if (row.sideStiffness === 0) continue;
      const allowed = within(row, row.lane.read(NORMAL_IMPULSE) + row.change, row.sideChange);
      if (allowed === row.sideChange) continue;
      row.sideStiffness = 0;
      row.sideLoad = allowed;
      slips = true;
    }
  }
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const change = <f32>row.sideChange;
    row.sideStiffness = row.sideLoad = 0;
    if (change === 0) continue;
    row.lane.add(TANGENT_IMPULSE, change);
    row.lane.add(TANGENT_TOTAL, change);
    row.lane.add(ROLL_IMPULSE, change);
    row.lane.add(APPLIED_X, change * <f32>row.normalY);
    row.lane.add(APPLIED_Y, -change * <f32>row.normalX);
  }
}
