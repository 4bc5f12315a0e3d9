// Position correction by the direct solver, for the groups that have contacts in their matrix. Shifts that go pair by
// pair would never get a heavy ball off a light one.

import { greater, lesser, norm } from '../core/math';
import { add, xOf, yOf } from '../core/vectors';
import { CORRECTION, GAP, NORMAL_X, NORMAL_Y, SMALLER_RADIUS } from '../soft-step/batch';
import { Body } from '../soft-step/body';
import { Lane } from '../soft-step/lane';
import { CORRECTS, part } from '../soft-step/part';
import { LEAST_CORRECTION, MOST_SHIFT, SHIFT_SHARE } from '../soft-step/position-correction';
import { hasAllContacts } from './contact-rows';
import { Constraint, GROUP, Group, Node } from './graph';
import { holdLength } from './response';
import { setRow, solveDirectly } from './sparse';

/**
 * Overlap past this many radii is shifted out too. A light ball's spring may be too soft for its load at any substep.
 */
const DEEPEST: f64 = 0.04;

// @inline
function shiftAlong(body: Body, lane: Lane): f64 {
  return xOf(body.shift) * lane.read(NORMAL_X) + yOf(body.shift) * lane.read(NORMAL_Y);
}

/** Sets the rows. Returns whether any overlap is pending. */
function aimAtSeparation(group: Group): bool {
  let isPending = false;
  for (let next = group.constraints; next < group.jointsEnd; next += 4)
    holdLength(load<Constraint>(next), group.rigidity);
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4) {
    const row = load<Constraint>(next);
    const lane = row.lane;
    const radius = <f64>lane.read(SMALLER_RADIUS);
    const parted = shiftAlong(lane.a, lane) - (lane.isFixed ? 0 : shiftAlong(lane.b, lane));
    const gap = <f64>lane.read(GAP);
    const pending = lane.read(CORRECTION) - parted - (gap > 0 ? gap : lesser<f64>(gap + DEEPEST * radius, 0));
    row.normalX = -lane.read(NORMAL_X);
    row.normalY = -lane.read(NORMAL_Y);
    const wanted = pending > 0 ? SHIFT_SHARE * lesser<f64>(pending, radius) : pending;
    setRow(row, group.rigidity, group.rigidity * wanted, 0);
    row.isActive = pending >= 0;
    isPending = isPending || pending > LEAST_CORRECTION * radius;
  }
  group.isStale = true;
  return isPending;
}

/** The share of the solve's result that keeps each ball within its `MOST_SHIFT`. */
function allowedShare(group: Group): f64 {
  let share: f64 = 1;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    const room = MOST_SHIFT * node.body.radius - norm<f64>(xOf(node.body.shift), yOf(node.body.shift));
    const way = norm<f64>(node.changeX, node.changeY);
    if (way * share > room && way > 0) share = greater<f64>(room, 0) / way;
  }
  return share;
}

/** After the move, when the gaps are true. */
export function separateDirectly(): void {
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) {
    const group = changetype<Group>(address);
    if (!hasAllContacts(group) || !aimAtSeparation(group)) continue;
    solveDirectly(group);
    part.features |= CORRECTS;
    const share = allowedShare(group);
    for (let next = group.nodes; next < group.nodesEnd; next += 4) {
      const node = load<Node>(next);
      node.body.shift = add(node.body.shift, f32x4(<f32>(share * node.changeX), <f32>(share * node.changeY), 0, 0));
    }
  }
}
