// The tuning constants that chains, groups and meshes share.

import { lesser } from '../core/math';

/** Before the move, lengths are foreseen to this share, in at most this many solves. */
export const LENGTH_PRECISION: f64 = 3e-7;
export const MOST_SOLVES: u32 = 5;
/** A rod keeps this share of its tension. The loss lets no rounding build up among redundant rods. */
export const KEPT_TENSION: f64 = 1 - 1 / 4096.0;
/** A rope that is slack by less than this share of its length is first taken for taut. */
export const NEARLY_TAUT: f64 = 1e-3;
/** The radians that a joint asks to turn by in a substep, at most. */
export const MOST_TURN: f64 = 0.12;
/** A joint that would grow by this share in a substep turns by twice as much. */
export const WILDEST_CURVATURE: f64 = 0.03;
/** A change ΔT of its tension errs by about ΔT h² / mL of the energy of its turning. */
export const WILDEST_JERK: f64 = 0.1;
/** Of a velocity in f32, after a few sums. */
export const ROUNDING: f64 = 4e-7;
/** Sideways swings with a smaller (ωh)² are not damped at all. */
export const LEAST_STEADIED: f64 = 2.2;

/** Rods and ropes may be off by this share of their length before it is corrected. */
export const LENGTH_TOLERANCE: f64 = 1e-4;
/** After this many rounds no constraint becomes active again, so that the search for the active set ends. */
export const OPEN_ROUNDS: u32 = 8;

/** The (ωh)² up to which a spring is a plain force. It would be stable up to 4. */
export const STIFFEST_FORCE: f64 = 2;
/** The ωh that a spring asks for. Its energy then swings by 1%. */
export const SPRING_PHASE: f64 = 0.2;
/**
 * A stiff spring takes out its stretch as slowly as a contact does its overlap. Any quicker, and neighbours overshoot.
 */
export const SETTLING_SUBSTEPS: f64 = 14;

/** A rod is as stiff as this many times its group's mass, but not so stiff that rounding loses the lightest ball. */
const RIGIDITY: f64 = 1e4;
const MOST_RIGIDITY: f64 = 1e12;
/** In a bounce it is this many times as stiff again. A blow that is nearly along a rod would be lost in its give. */
export const HARDNESS: f64 = 1e4;

// @inline
export function rigidityOf(mass: f64, lightest: f64): f64 {
  return lesser<f64>(RIGIDITY * mass, MOST_RIGIDITY * lightest);
}
