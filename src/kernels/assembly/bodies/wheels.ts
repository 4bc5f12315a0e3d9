// A wheel is here any ball that is part of a mechanism. Its bounce off a wall or a ball meets the inertia of all of that.

import { clamp } from '../core/math';
import { FRICTION, NORMAL_MASS, TANGENT_TOTAL } from '../soft-step/batch';
import { Lane } from '../soft-step/lane';
import { isInMechanism } from './mechanisms';
import { addLoad } from './rebound';
import { give, partingSpeed, respond } from './response';

export function hasWheel(lane: Lane): bool {
  return isInMechanism(lane.a) || (!lane.isFixed && isInMechanism(lane.b));
}

/** Finds the response to a unit impulse (x, y, torque / radius) on `a`, and returns the mass that it meets: see `respond`. */
export function massOfWheel(lane: Lane, x: f32, y: f32, rim: f32, change: f32): f32 {
  const inverseMass = isInMechanism(lane.a)
    ? respond(lane.a, lane.b, f32x4(x, y, rim, 0), f32x4(x, y, -rim, 0), change)
    : respond(lane.b, lane.a, f32x4(-x, -y, rim, 0), f32x4(-x, -y, -rim, 0), change);
  // Its joints allow it no such motion.
  return inverseMass * lane.read(NORMAL_MASS) > 1e-6 ? 1 / inverseMass : 0;
}

/** After `massOfWheel` along the normal (x, y): gives that impulse, and then the friction that it allows. */
export function strikeWheel(lane: Lane, x: f32, y: f32, normal: f32, time: f32): void {
  give(normal, time);
  addLoad(lane.a, normal);
  if (!lane.isFixed) addLoad(lane.b, normal);
  const limit = lane.read(FRICTION) * normal;
  if (limit === 0) return;
  const mass = massOfWheel(lane, -y, x, -1, 0);
  const tangent = clamp<f32>(-mass * partingSpeed(time), -limit, limit);
  give(tangent, time);
  lane.add(TANGENT_TOTAL, tangent);
}
