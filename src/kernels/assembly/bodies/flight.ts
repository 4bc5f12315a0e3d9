// Keeps a mechanism in free flight on its parabola, as `soft-step/integrate.ts` does a single ball.

import { add, all, mul, sub, xOf, zero } from '../core/vectors';
import { substep } from '../soft-step/clock';
import { isAlone } from '../soft-step/integrate';
import { NODE, Node, rigidPart } from './records';

/** If the impulses on its ends cancel, those that their links have pushed have moved by half a gain too much. */
function followParabola(root: Node): void {
  let impulses = zero();
  let weights = zero();
  let mass: f32 = 0;
  for (let node = root; changetype<usize>(node); node = node.next) {
    const own: f32 = 1 / xOf(node.body.inverseMass);
    mass += own;
    impulses = add(impulses, mul(all(own), sub(node.body.velocity, node.body.unconstrained)));
    weights = add(weights, mul(all(own), node.body.gain));
  }
  if (!i32x4.extract_lane(isAlone(impulses, weights), 0)) return;
  const time: f32 = (0.5 * substep) / mass;
  for (let node = root; changetype<usize>(node); node = node.next) {
    const body = node.body;
    const hasIt = isAlone(sub(body.velocity, body.unconstrained), body.gain);
    body.motion = sub(body.motion, v128.andnot(mul(weights, f32x4(time, time, 0, 0)), hasIt));
  }
}

/** After the move. */
export function followParabolas(): void {
  for (let address = rigidPart().nodes; address < rigidPart().nodesEnd; address += NODE) {
    if (changetype<Node>(address).first) followParabola(changetype<Node>(address));
  }
}
