// Which balls their joints keep from being parted.

import { ballAt, NONE } from '../core/layout';
import { CORRECTION } from '../soft-step/batch';
import { Body } from '../soft-step/body';
import { Lane } from '../soft-step/lane';
import { attachmentOf, JOINT_ROPE, jointAt, roleOf } from './layout';

/** Whether `own` has a rod or a rope to `other`. */
function isTied(own: Body, other: Body): bool {
  for (let index = ballAt(own.slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    if (jointAt(index).b === other.slot && jointAt(index).kind <= JOINT_ROPE) return true;
  }
  return false;
}

function hasShortRope(own: Body, other: Body): bool {
  for (let index = ballAt(own.slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    const joint = jointAt(index);
    if (joint.b === other.slot && joint.kind === JOINT_ROPE && joint.length < own.radius + other.radius) return true;
  }
  return false;
}

/** Whether rods hold two balls' bodies together, or a rope that is too short to let them lie side by side. */
export function areBraced(a: Body, b: Body): bool {
  if (!roleOf(a.slot) || !roleOf(b.slot)) return false;
  return attachmentOf(a.slot).frame === attachmentOf(b.slot).frame || hasShortRope(a, b) || hasShortRope(b, a);
}

/** Two rigid rows that contradict each other store any amount of energy, so such a contact is only iterated. */
export function mayContradictRods(lane: Lane): bool {
  return areBraced(lane.a, lane.b) && (lane.read(CORRECTION) > 0 || isTied(lane.a, lane.b) || isTied(lane.b, lane.a));
}
