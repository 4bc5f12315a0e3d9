// What a bounce does to a ball, and to the group of plain joints that holds it.

import { ballAt, NONE } from '../core/layout';
import { add, all, mul, sub, xOf, yOf } from '../core/vectors';
import { islandOf } from '../islands/layout';
import { isCrowd } from '../islands/near-misses';
import { Group, groupOfBody, Node, pullOn } from '../joints/graph';
import { attachmentOf, jointAt, ROLE_WEB, roleOf } from '../joints/layout';
import { countResponse, resolveBounce, setBlow } from '../joints/response';
import { askForSubsteps } from './accuracy';
import { Body } from './body';
import { perSubstep, substep } from './clock';
import { startVelocity } from './hits';
import { part } from './part';

/** Changes a body's velocity as from `time`. It goes into `unconstrained` too, so that no warm start repeats it. */
// @inline
export function deflectBody(body: Body, change: v128, time: f32): void {
  body.velocity = add(body.velocity, change);
  body.unconstrained = add(body.unconstrained, change);
  body.motion = sub(body.motion, mul(change, f32x4(time, time, time, 0)));
}

// @inline
export function gainAlong(body: Body, x: f32, y: f32): f64 {
  const node = changetype<Node>(body.extra);
  const gain = x * node.changeX + y * node.changeY;
  setBlow(body, 0, 0);
  return gain;
}

export function deflectGroup(group: Group, impulse: f32, time: f32): void {
  if (!changetype<usize>(group)) return;
  // In a crowd, that error is lost among the energy of all the other balls.
  const shows = !isCrowd(islandOf(load<Node>(group.nodes).body.slot));
  if (shows) resolveBounce(group);
  countResponse(group, impulse);
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    deflectBody(node.body, f32x4(<f32>(impulse * node.changeX), <f32>(impulse * node.changeY), 0, 0), time);
  }
  if (shows) resolveBounce(group);
}

/** The ωh that a spring asks for in an elastic bounce. */
const ELASTIC_PHASE: f64 = 0.05;

/**
 * A bounce on a spring gains a share of the order of (ωh)² of its energy, and webs and crowds do not take that back. So
 * the springs that a ball owns ask for shorter substeps, unless the bounce loses more anyway.
 */
export function resolveSprings(body: Body, restitution: f64): void {
  if (restitution > 1 || !roleOf(body.slot)) return;
  if (roleOf(body.slot) !== ROLE_WEB && !isCrowd(islandOf(body.slot))) return;
  const allowed = ELASTIC_PHASE * ELASTIC_PHASE + 1 - restitution * restitution;
  for (let index = ballAt(body.slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    const square = jointAt(index).stiffness * xOf(body.inverseMass) * 2 * attachmentOf(body.slot).springs;
    askForSubsteps(body, substep * sqrt(square / allowed));
  }
}

/** The joints of a large island are another thread's, and do not count. */
// @inline
export function hasJoints(body: Body): bool {
  if (!body.extra || changetype<usize>(part.island)) return false;
  return groupOfBody(body).jointsEnd > groupOfBody(body).constraints;
}

/** What a substep adds to a body's velocity, but for contacts. */
// @inline
export function pullOf(body: Body): v128 {
  return hasJoints(body) ? pullOn(changetype<Node>(body.extra), true) : body.gain;
}

export function speedOfResponse(group: Group, time: f32): f64 {
  let sum: f64 = 0;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    // Rods do no work on a motion that they allow. Their last pulls, along normals that have turned since, would.
    const velocity = add(startVelocity(node.body), mul(pullOn(node, false), all(time * perSubstep)));
    sum += node.mass * (node.changeX * xOf(velocity) + node.changeY * yOf(velocity));
  }
  return sum;
}
