// Takes a whip through one substep in shorter spans, by itself, when its island can have no more substeps. A heavy end
// that snaps a chain straight passes all its speed through the beads within microseconds, and gets it back. To resolve
// that for the whole step would cost a hundred times as much, and to project it away loses the energy.

import { norm } from '../core/math';
import { add, xOf, yOf } from '../core/vectors';
import { NORMAL_IMPULSE } from '../soft-step/batch';
import { substep, substepCount } from '../soft-step/clock';

import { Constraint, Group, isPin, Node, sideRate } from './graph';
import { setImpulses } from './iterated';
import { addGains, giveRest, keepLengths, keepRates, project, steadyJoints, takeTensions } from './rattle';
import { MOST_TURN } from './tuning';

/** A substep is this many of the shortest spans. */
const FINEST: u32 = 4096;
/** In a slice, a whip may try this many spans for each substep. */
const SPANS_A_SUBSTEP: u32 = 16;
/** A snap is under way while this coarseness comes from turning, or from a pull of this many times the whip's weight. */
const SNAP_COARSENESS: f64 = 0.5;
const SNAP_WEIGHTS: f64 = 4;
/** A span is doubled once its coarseness is below this. */
const CALM: f64 = 0.4;

// @inline
function hasBudget(group: Group): bool {
  return group.subcycles < SPANS_A_SUBSTEP * substepCount;
}

/** Contacts keep the substep's time, so none may bear on the whip. */
export function maySubcycle(group: Group): bool {
  if (!group.isWhip || group.share === 1 || group.isHeld || !hasBudget(group)) return false;
  for (let next = group.jointsEnd; next < group.constraintsEnd; next += 4)
    if (load<Constraint>(next).lane.read(NORMAL_IMPULSE) > 0) return false;
  return true;
}

export function isSnapping(group: Group): bool {
  if (!group.isWhip || group.coarseness < SNAP_COARSENESS) return false;
  let weight: f64 = 0;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    weight += node.mass * norm<f64>(xOf(node.body.gain), yOf(node.body.gain));
  }
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const rod = load<Constraint>(next);
    if (abs(rod.tension) > SNAP_WEIGHTS * weight) return true;
    if (!isPin(rod) && abs(sideRate(rod)) * substep > SNAP_COARSENESS * MOST_TURN * rod.joint.length) return true;
  }
  return false;
}

/** A tension is an impulse over the span. */
function scaleSpan(group: Group, factor: f64): void {
  group.span *= factor;
  group.perSpan /= factor;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) load<Constraint>(next).tension *= factor;
  steadyJoints(group);
}

/** Takes back all that the nodes have had before the move. */
function retreat(group: Group): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) setImpulses(load<Constraint>(next), 0, 0);
  addGains(group, -group.share);
}

function move(group: Group, time: f64): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    node.body.motion = add(node.body.motion, f32x4(<f32>(time * node.vx), <f32>(time * node.vy), 0, 0));
  }
}

/** Takes the whip through its span and returns true, unless that is too long and `mayRetreat`. */
function advance(group: Group, mayRetreat: bool): bool {
  group.subcycles++;
  if (mayRetreat && group.coarseness > 1) return false;
  addGains(group, group.share);
  if (!keepLengths(group)) {
    if (mayRetreat) {
      retreat(group);
      return false;
    }
    project(group);
  }
  takeTensions(group);
  move(group, group.span);
  giveRest(group);
  keepRates(group);
  return true;
}

/** After `keepLengths` has been tried for the whole substep. */
export function subcycle(group: Group): void {
  const contactsEnd = group.constraintsEnd;
  group.constraintsEnd = group.jointsEnd;
  retreat(group);
  scaleSpan(group, 0.5);

  let length = FINEST / 2;
  for (let done: u32 = 0; done < FINEST; ) {
    if (!advance(group, length > 1 && hasBudget(group))) {
      length /= 2;
      scaleSpan(group, 0.5);
      continue;
    }
    done += length;
    if (done % (2 * length) === 0 && (group.coarseness < CALM || !hasBudget(group))) {
      length *= 2;
      scaleSpan(group, 2);
    }
  }

  scaleSpan(group, <f64>(FINEST / length));
  // The substep's own move is yet to come.
  move(group, -substep);
  group.constraintsEnd = contactsEnd;
  group.isStale = true;
  group.isAhead = true;
}
