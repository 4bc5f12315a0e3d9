// Contacts as rows of a group's matrix: all those of an island that is `FLAG_DIRECT`, and in another those between a
// linkage and a wall. The direct solver then finds the very impulses that the passes over them would converge to.

import { FLAG_DIRECT } from '../broad-phase/layout';
import { world } from '../core/layout';
import { greater } from '../core/math';
import { add, lastOf, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import {
  APPLIED_X,
  APPLIED_Y,
  GAP,
  NORMAL_IMPULSE,
  NORMAL_MASS,
  NORMAL_TOTAL,
  NORMAL_X,
  NORMAL_Y,
  RESTITUTION,
  SMALLER_RADIUS,
  TANGENT_IMPULSE,
} from '../soft-step/batch';
import { Body } from '../soft-step/body';
import { contactBiasRate, contactStiffness, perSubstep } from '../soft-step/clock';
import { BOUNCES, part, WIDE_GAP } from '../soft-step/part';
import { Constraint, Group, hasContactRows, Node, stretchRate } from './graph';
import { give } from './iterated';
import { disable, setRow } from './sparse';

/**
 * A rigid contact is this share as stiff as a rod. Balls that are shut in have redundant ones, which only this limits.
 */
export const RIGID_SHARE: f64 = 0.01;
/** Contacts that are out by less than this many radii a step are left as they are. */
const CONVERGED: f64 = 1e-4;
/** Along a row of more than this many, the errors add up by the square of their number. */
const FEW: f64 = 8;

/** Whether it has rows, and its contacts with balls are among them. */
export function hasAllContacts(group: Group): bool {
  return hasContactRows(group) && (islandOf(load<Node>(group.nodes).body.slot).flags & FLAG_DIRECT) !== 0;
}

/** Sets the rows for the solve, or else for relaxing. Returns whether the contacts have yet to converge. */
export function aimContacts(group: Group, solving: bool): bool {
  let isOff = false;
  const count = <f64>(group.constraintsEnd - group.jointsEnd) / 4;
  const tolerance = CONVERGED / greater<f64>(1, (count * count) / (FEW * FEW));
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const lane = row.lane;
    const impulse = <f64>lane.read(NORMAL_IMPULSE);
    const gap = <f64>lane.read(GAP);
    const radius = lane.read(SMALLER_RADIUS);
    if (row.normalX !== -lane.read(NORMAL_X) || row.normalY !== -lane.read(NORMAL_Y)) group.isStale = true;
    row.normalX = -lane.read(NORMAL_X);
    row.normalY = -lane.read(NORMAL_Y);
    let closing = stretchRate(row);
    if (lane.isFixed) closing -= row.normalX * xOf(lane.b.velocity) + row.normalY * yOf(lane.b.velocity);
    const mass = <f64>lane.read(NORMAL_MASS);
    const restitution = !solving && part.features & BOUNCES ? lane.read(RESTITUTION) : 0;
    // As in `relaxContacts`, a pair that is about to bounce is left to do so.
    if (impulse === 0 ? restitution > 0 || gap > WIDE_GAP * radius : restitution * mass * closing > 2 * impulse) {
      disable(row);
      continue;
    }
    if (solving && gap <= 0) {
      const stiffness = (lane.isFixed ? group.wallFirmness : group.firmness) * mass * contactStiffness;
      setRow(row, stiffness, stiffness * (closing - gap * contactBiasRate) - impulse, -impulse);
    } else {
      const stiffness = group.firmness * RIGID_SHARE * group.rigidity;
      // Rods can jam against it. Were both to keep their stress, it would build up without end. To forget it after
      // the move too would leave a speed, which friction turns into creep.
      const forgotten = group.isDirect && solving ? impulse : 0;
      setRow(row, stiffness, stiffness * (closing - greater<f64>(gap, 0) * perSubstep) - forgotten, -impulse);
    }
    row.isActive = impulse > 0 || row.load > 0;
    const change = greater<f64>(row.load / (1 + row.stiffness / mass), -impulse);
    if (abs(change) * world.timeStep > tolerance * radius * mass) isOff = true;
  }
  return isOff;
}

/** Changes the contacts' impulses, and their friction, by this share. What it adds acts along the present normals. */
export function scaleContacts(group: Group, share: f32): void {
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const lane = row.lane;
    const normal = share * lane.read(NORMAL_IMPULSE);
    const tangent = share * lane.read(TANGENT_IMPULSE);
    const x = normal * lane.read(NORMAL_X) - tangent * lane.read(NORMAL_Y);
    const y = normal * lane.read(NORMAL_Y) + tangent * lane.read(NORMAL_X);
    lane.add(NORMAL_IMPULSE, normal);
    lane.add(TANGENT_IMPULSE, tangent);
    lane.add(APPLIED_X, x);
    lane.add(APPLIED_Y, y);
    give(row, -x, -y);
    // The lane keeps that account.
    row.appliedX = row.appliedY = 0;
  }
}

// @inline
function addLoad(body: Body, load: f32): void {
  body.velocity = add(body.velocity, f32x4(0, 0, 0, load * lastOf(body.inverseMass)));
}

/** Adds what the direct solver found to the lanes, and to their totals if `relaxContacts` has counted the rest. */
export function takeContactChanges(group: Group, isFinal: bool): void {
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const lane = row.lane;
    const change = <f32>row.change;
    if (change === 0) continue;
    lane.write(NORMAL_IMPULSE, greater<f32>(lane.read(NORMAL_IMPULSE) + change, 0));
    lane.add(APPLIED_X, change * lane.read(NORMAL_X));
    lane.add(APPLIED_Y, change * lane.read(NORMAL_Y));
    if (!isFinal) continue;
    lane.add(NORMAL_TOTAL, change);
    addLoad(lane.a, change);
    addLoad(lane.b, change);
  }
}
