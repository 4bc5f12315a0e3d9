// RATTLE keeps a group's energy only over equal spans that resolve it, and that nothing interrupts. A whip errs, and so
// does a bounce, and each always errs the same way. So their energy is measured before a substep, and restored after.

import { threadScratch } from '../core/arena';
import { both, minus, plus, times } from '../core/doubles';
import { ballAt } from '../core/layout';
import { add, dotOf, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { isCrowd } from '../islands/near-misses';
import { Body, bodyAt, nextBody, skipBodies } from '../soft-step/body';
import { substep } from '../soft-step/clock';
import { hasBounced } from '../soft-step/meetings';
import { part } from '../soft-step/part';
import {
  Constraint,
  Group,
  groupOfBody,
  isGround,
  isPlainForce,
  Node,
  ROD,
  ROPE,
  separationX,
  separationY,
  springForce,
} from './graph';
import { roleOf } from './layout';

/** The share of the kinetic energy up to which a loss is such an error, and no blow. */
const MOST_RESTORED: f64 = 0.1;

/** Kinetic, that of springs, and that of the gains as constant forces. */
export function energyOf(group: Group): f64 {
  let sum: f64 = 0;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    const body = node.body;
    const work = (<f64>xOf(body.gain) * xOf(body.motion) + <f64>yOf(body.gain) * yOf(body.motion)) / substep;
    sum += node.mass * (0.5 * (node.vx * node.vx + node.vy * node.vy) - work);
  }
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (constraint.kind <= ROPE) continue;
    // A bounce sets a ball back as if the force that was measured held all the way.
    const reach = constraint.normalX * separationX(constraint) + constraint.normalY * separationY(constraint);
    sum += springForce(constraint) * (reach - 0.5 * (constraint.length + constraint.joint.length));
  }
  return sum;
}

/** Whether it has a rope that may snap taut, or a spring that is no plain force. */
function isLossy(group: Group): bool {
  for (let next = group.constraints; next < group.jointsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    const joint = constraint.joint;
    if (constraint.kind !== ROD && !(isPlainForce(constraint) && joint.damping === 0 && joint.maxForce === Infinity))
      return true;
  }
  return false;
}

function isAnchored(group: Group): bool {
  for (let next = group.constraints; next < group.jointsEnd; next += 4)
    if (isGround(load<Constraint>(next).b)) return true;
  return false;
}

/** Scales the velocities of the bodies that are listed in the scratch, about their centre of mass if they are `free`. */
function restore(end: usize, lack: f64, free: bool): void {
  let mass: f64 = 0;
  let momentum = both(0);
  let kinetic: f64 = 0;
  for (let next = threadScratch(); next < end; next += 4) {
    const own = ballAt(load<Body>(next).slot).mass;
    const velocity = f64x2.promote_low_f32x4(load<Body>(next).velocity);
    mass += own;
    momentum = plus(momentum, times(both(own), velocity));
    kinetic += 0.5 * own * dotOf(velocity, velocity);
  }
  const drift = times(momentum, both(free ? 1 / mass : 0));
  kinetic -= 0.5 * dotOf(momentum, drift);
  if (!(-lack < kinetic && lack < MOST_RESTORED * kinetic)) return;
  const more = both(sqrt(1 + lack / kinetic) - 1);
  for (let next = threadScratch(); next < end; next += 4) {
    const body = load<Body>(next);
    const change = f32x4.demote_f64x2_zero(times(more, minus(f64x2.promote_low_f32x4(body.velocity), drift)));
    body.velocity = add(body.velocity, change);
    body.unconstrained = add(body.unconstrained, change);
  }
}

/**
 * At the end of a substep. A ball that a bounce has stopped has no energy to give, so all that have bounced in an island
 * share its groups' errors. In a crowd they are lost among the energy of the others.
 */
export function restoreEnergies(): void {
  for (let address = part.bodies; address < part.bodiesEnd; ) {
    const island = islandOf(bodyAt(address).slot);
    const islandEnd = skipBodies(address, island.count);
    let end = threadScratch();
    let lack: f64 = 0;
    let free = true;
    for (; address < islandEnd && !isCrowd(island); address = nextBody(address)) {
      const body = bodyAt(address);
      const group = groupOfBody(body);
      if (body.extra ? !group.keepsEnergy : !hasBounced(body) || roleOf(body.slot) !== 0) continue;
      store<Body>(end, body);
      end += 4;
      if (!body.extra || load<Node>(group.nodes).body !== body) continue;
      const own = group.energy - energyOf(group);
      if (own < 0 || !isLossy(group)) lack += own;
      free = free && !isAnchored(group);
    }
    if (lack !== 0) restore(end, lack, free);
    address = islandEnd;
  }
}
