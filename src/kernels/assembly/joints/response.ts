// How a group answers a blow, for a bounce: its rods and taut ropes pass the impulse on at once.
import { greater } from '../core/math';
import { sub, xOf, yOf } from '../core/vectors';
import { accuracyOf, askForSubsteps } from '../soft-step/accuracy';
import { Body } from '../soft-step/body';
import { substep } from '../soft-step/clock';
import { part } from '../soft-step/part';
import { Constraint, Group, groupOfBody, isPin, Node, ROD, ROPE } from './graph';
import { isMeshed } from './layout';
import { disable, setRow, solveDirectly } from './sparse';

/** The group of a ball's body, if blows pass through it. Its address is 0 otherwise. */
// @inline
export function rigidGroupOf(body: Body): Group {
  const group = groupOfBody(body);
  // An island with rods that may bounce is never cut into parts, and the springs of a large one act later.
  return changetype<usize>(group) && group.isDirect && !changetype<usize>(part.island) ? group : changetype<Group>(0);
}

/** After a bounce. A mesh passes it on by one chain at most, and its other joints swallow it. That counts as capped. */
export function capIfSwallowed(body: Body): void {
  if (isMeshed(body.slot) && (!body.extra || groupOfBody(body).isIterated)) accuracyOf(body).jammed = 1;
}

/** Sets the impulse from outside on a body that has a rigid group. */
// @inline
export function setBlow(body: Body, x: f64, y: f64): void {
  changetype<Node>(body.extra).pushX = x;
  changetype<Node>(body.extra).pushY = y;
}

/** Sets the row of a rod or a taut rope so that its length stays, and leaves any other constraint out. */
export function holdLength(constraint: Constraint, rigidity: f64): void {
  if (!(constraint.kind === ROD || (constraint.kind === ROPE && constraint.tension > 0))) {
    disable(constraint);
    return;
  }
  setRow(constraint, rigidity, 0, constraint.kind === ROPE ? 0 : -Infinity);
  constraint.isActive = true;
  constraint.sideStiffness = isPin(constraint) ? rigidity : 0;
  constraint.sideLoad = 0;
}

/** Leaves what the blows do to each node's velocity in its `change`. */
export function respond(group: Group): void {
  for (let next = group.constraints; next < group.constraintsEnd; next += 4)
    holdLength(load<Constraint>(next), group.hardness);
  solveDirectly(group);
}

/** Counts `scale` times the last response towards the joints' forces. */
export function countResponse(group: Group, scale: f64): void {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.inMatrix) constraint.total += scale * constraint.change;
  }
}

/** A bounce errs by about θ² of a link's energy, if that turns by θ in the substep. So it asks for less than a swing. */
const MOST_TURN_IN_BOUNCE: f64 = 0.03;

/** Asks for the substeps that a bounce at the group's present velocities needs. */
export function resolveBounce(group: Group): void {
  let fastest: f64 = 0;
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.stiffness === 0 || isPin(constraint)) continue;
    const velocity = sub(constraint.a.body.velocity, constraint.b.body.velocity);
    const passing = constraint.normalX * yOf(velocity) - constraint.normalY * xOf(velocity);
    fastest = greater<f64>(fastest, abs(passing) / constraint.joint.length);
  }
  askForSubsteps(load<Node>(group.nodes).body, (fastest * substep) / MOST_TURN_IN_BOUNCE);
}
