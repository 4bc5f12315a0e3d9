// What a link bears of a blow. Its rigid rows bear all. Its last row does while a motor, a limit or a stiff spring holds it.

import { add, all, mul } from '../core/vectors';
import { JOINT_HINGE, jointAt } from '../joints/layout';
import { substep } from '../soft-step/clock';
import { startVelocity } from '../soft-step/hits';
import { linkAt } from './layout';
import { rowCountOf, torqueOf } from './link-rows';
import { Binding, Node, Row, rateOf, rowOf } from './records';

/** The (ωh)² from which a spring is rigid to a blow. An island that may take more substeps does so well before. */
const STIFFEST_SPRUNG: f32 = 0.025;
/** A link rests on a limit if it stays within this many radians of it, or radii of `a`. */
const ON_LIMIT: f32 = 1e-3;

/** The first link of a mechanism, or 0 if there is none. */
// @inline
export function firstLinkOf(root: Node): usize {
  return changetype<usize>(root) ? root.first : 0;
}

/** As the substep began, with its bounces since. */
function axialSpeedOf(binding: Binding): f32 {
  const row = rowOf(binding, binding.rigidRows);
  return rateOf(row.a, row.b, startVelocity(binding.a.body), startVelocity(binding.b.body));
}

/**
 * The impulse that a motor has left in this substep, once it bears its load and has come up to speed. One that has
 * stalled on a limit has what it presses on that with.
 */
function spareOf(binding: Binding): f32 {
  const link = linkAt(binding.index);
  if (link.maxMotor > 0 && binding.limitImpulse !== 0)
    return abs<f32>(binding.limitImpulse) - abs<f32>(binding.motorBlows);
  const lag = rowOf(binding, binding.rigidRows).mass * abs<f32>(axialSpeedOf(binding) - <f32>link.motorSpeed);
  return <f32>link.maxMotor * substep - abs<f32>(binding.motorImpulse + binding.motorBlows) - lag;
}

/** Before a blow: each motor that has strength to spare holds. */
export function braceMotors(root: Node, mayHold: bool): void {
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    binding.isBraced = mayHold && binding.isAxial && spareOf(binding) > 0;
  }
}

/** Lets go of the motors that could not bear the last response times `impulse`. Returns whether there were any. */
export function releaseMotors(root: Node, impulse: f32): bool {
  let released = false;
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    if (!binding.isBraced || abs<f32>(impulse * rowOf(binding, binding.rigidRows).blow) <= spareOf(binding)) continue;
    binding.isBraced = false;
    released = true;
  }
  return released;
}

function restsOnLimit(binding: Binding, row: Row, speed: f32): bool {
  const link = linkAt(binding.index);
  const near: f32 = ON_LIMIT * (jointAt(binding.index).kind === JOINT_HINGE ? 1 : binding.a.body.radius);
  const way = abs<f32>(axialSpeedOf(binding)) * substep;
  return (speed > 0 ? <f32>link.max - row.position : row.position - <f32>link.min) + way < near;
}

/**
 * Whether a row that is not rigid stops this speed. A spring that the substeps cannot follow would swallow its share
 * of a blow, so it takes none, unless it may yield.
 */
export function withstands(binding: Binding, row: Row, speed: f32): bool {
  const joint = jointAt(binding.index);
  if (binding.isBraced || speed * binding.limitImpulse < 0) return true;
  if (binding.isAxial && restsOnLimit(binding, row, speed)) return true;
  return <f32>joint.stiffness * substep * substep > STIFFEST_SPRUNG * row.mass && joint.maxForce > f32.MAX_VALUE;
}

/** What the motors that hold add to the parting speed. The last response has no motion along their rows. */
export function driveOf(root: Node): f32 {
  let sum: f32 = 0;
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    if (binding.isBraced) sum -= rowOf(binding, binding.rigidRows).blow * axialSpeedOf(binding);
  }
  return sum;
}

/** Counts the last response, times `impulse`, towards the links' forces. */
export function bearBlow(root: Node, impulse: f32): void {
  for (let next = firstLinkOf(root); next; next = changetype<Binding>(next).next) {
    const binding = changetype<Binding>(next);
    for (let index: u32 = 0; index < rowCountOf(binding); index++) {
      const row = rowOf(binding, index);
      const onA = mul(row.pushA, all(impulse * row.blow));
      binding.blows = add(binding.blows, onA);
      binding.torqueTotal += torqueOf(binding, onA);
    }
    if (binding.isBraced) binding.motorBlows += impulse * rowOf(binding, binding.rigidRows).blow;
  }
}
