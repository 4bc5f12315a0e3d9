// A track is a thing's place and its last two moves, as three vectors of four floats, for a shader to interpolate.

export const TRACK = 12;

// Where its fields begin. The first three come as x, y and angle, and are followed by one more number each.
/** The latest pose, with the angle within one turn; then the radius. */
export const POSE = 0;
/** How far it went in the last step; then what rounding to a float took from x. */
export const LAST_MOVE = 4;
/** How far it went in the step before; then what rounding took from y. */
export const EARLIER_MOVE = 8;

export const X = 0;
export const Y = 1;
export const ANGLE = 2;
export const EXTRA = 3;
