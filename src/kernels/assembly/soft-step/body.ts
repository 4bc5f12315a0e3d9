// The impulse solver's record of a ball: ten vectors, which lie in the ten columns of a page of 64 bodies. So a loop
// fills the cache only with the vectors that it reads. Velocities, and displacements since the step began, are f32.
import { Contact } from '../contacts/layout';
import { take } from '../core/arena';
import { Arena } from '../core/layout';
import { zero } from '../core/vectors';

export const VECTOR: usize = 16;
const ROWS: usize = 64;
const COLUMN: usize = ROWS * VECTOR;
const PAGE: usize = 10 * COLUMN;

// The processor mistakes addresses that are four columns apart for each other, so no loop uses two such.
export const VELOCITY: usize = 0;
export const INVERSE_MASS: usize = COLUMN;
export const MOTION: usize = 2 * COLUMN;
export const UNCONSTRAINED: usize = 3 * COLUMN;
/** x and y, as doubles. */
const PLACE: usize = 4 * COLUMN;
const GAIN: usize = 5 * COLUMN;
/** Friction, restitution, rolling resistance and radius. */
export const SURFACE: usize = 6 * COLUMN;
/** These two begin with the field of their name, and are zeros at first. */
export const SHIFT: usize = 7 * COLUMN;
export const COLOURS: usize = 8 * COLUMN;
/** Its last bounce: see `bounceTime`. Zeros at first. */
export const BOUNCE_CLOCK: usize = 9 * COLUMN;

/** What lies at `COLOURS` until a ball's pairs are listed, so that listing them need not fetch the ball again. */
@unmanaged
export class Pairing {
  /** As in its `PairRange`. */
  pairStart: u32;
  ballPairs: u32;
  /** The contacts that it remembers. */
  old: Contact;
  oldCount: u32;
}

@unmanaged
export class Body {
  /** vx, vy, rim speed (spin × radius), and the sum of the normal impulses so far. */
  // @inline
  get velocity(): v128 {
    return v128.load(changetype<usize>(this), VELOCITY);
  }

  // @inline
  set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, VELOCITY);
  }

  /** What a unit impulse adds to each of those: 1/m, 1/m, r²/I, 1. All 0 for what is fixed. */
  // @inline
  get inverseMass(): v128 {
    return v128.load(changetype<usize>(this), INVERSE_MASS);
  }

  // @inline
  set inverseMass(value: v128) {
    v128.store(changetype<usize>(this), value, INVERSE_MASS);
  }

  /** dx, dy, the rim's travel, and the square of the greatest displacement. */
  // @inline
  get motion(): v128 {
    return v128.load(changetype<usize>(this), MOTION);
  }

  // @inline
  set motion(value: v128) {
    v128.store(changetype<usize>(this), value, MOTION);
  }

  /** The velocity without this substep's impulses, so `velocity - unconstrained` warm starts the next substep. */
  // @inline
  get unconstrained(): v128 {
    return v128.load(changetype<usize>(this), UNCONSTRAINED);
  }

  // @inline
  set unconstrained(value: v128) {
    v128.store(changetype<usize>(this), value, UNCONSTRAINED);
  }

  /** What its velocity gains in one substep. */
  // @inline
  get gain(): v128 {
    return v128.load(changetype<usize>(this), GAIN);
  }

  // @inline
  set gain(value: v128) {
    v128.store(changetype<usize>(this), value, GAIN);
  }

  /** Where `motion` is measured from. */
  // @inline
  get place(): v128 {
    return v128.load(changetype<usize>(this), PLACE);
  }

  // @inline
  set place(value: v128) {
    v128.store(changetype<usize>(this), value, PLACE);
  }

  // @inline
  get x(): f64 {
    return load<f64>(changetype<usize>(this), PLACE);
  }

  // @inline
  get y(): f64 {
    return load<f64>(changetype<usize>(this), PLACE + 8);
  }

  // @inline
  get surface(): v128 {
    return v128.load(changetype<usize>(this), SURFACE);
  }

  // @inline
  set surface(value: v128) {
    v128.store(changetype<usize>(this), value, SURFACE);
  }

  // @inline
  get radius(): f32 {
    return load<f32>(changetype<usize>(this), SURFACE + 12);
  }

  /** How far correcting overlap has moved it, in the first two lanes. The velocity solve does not see this. */
  // @inline
  get shift(): v128 {
    return v128.load64_zero(changetype<usize>(this), SHIFT);
  }

  // @inline
  set shift(value: v128) {
    v128.store64_lane(changetype<usize>(this), value, 0, SHIFT);
  }

  /** For the stand-in of an obstacle, its partner. */
  // @inline
  get slot(): u32 {
    return load<u32>(changetype<usize>(this), SHIFT + 8);
  }

  // @inline
  set slot(value: u32) {
    store<u32>(changetype<usize>(this), value, SHIFT + 8);
  }

  /** The displacement past which its pairs must be sought again. */
  // @inline
  get allowance(): f32 {
    return load<f32>(changetype<usize>(this), SHIFT + 12);
  }

  // @inline
  set allowance(value: f32) {
    store<f32>(changetype<usize>(this), value, SHIFT + 12);
  }

  /** The number of the last substep in which it bounced. */
  // @inline
  get bouncedIn(): u32 {
    return load<u32>(changetype<usize>(this), BOUNCE_CLOCK);
  }

  /** When in that substep it last did. */
  // @inline
  get bounceTime(): f32 {
    return load<f32>(changetype<usize>(this), BOUNCE_CLOCK + 4);
  }

  /** How often it did then. */
  // @inline
  get bounceCount(): u32 {
    return load<u32>(changetype<usize>(this), BOUNCE_CLOCK + 8);
  }

  // @inline
  countBounce(substepNumber: u32, time: f32): void {
    const count = select<u32>(this.bounceCount, 0, this.bouncedIn === substepNumber) + 1;
    v128.store(changetype<usize>(this), i32x4(substepNumber, reinterpret<i32>(time), count, 0), BOUNCE_CLOCK);
  }

  /** A bit for each colour among its contacts. */
  // @inline
  get colours(): u32 {
    return load<u32>(changetype<usize>(this), COLOURS);
  }

  // @inline
  set colours(value: u32) {
    store<u32>(changetype<usize>(this), value, COLOURS);
  }

  /** The next colour beyond those bits. */
  // @inline
  get extraColours(): u32 {
    return load<u32>(changetype<usize>(this), COLOURS + 4);
  }

  // @inline
  set extraColours(value: u32) {
    store<u32>(changetype<usize>(this), value, COLOURS + 4);
  }

  /** The first of its contacts, as a link: see `lane.ts`. */
  // @inline
  get firstLink(): usize {
    return load<usize>(changetype<usize>(this), COLOURS + 8);
  }

  // @inline
  set firstLink(value: usize) {
    store<usize>(changetype<usize>(this), value, COLOURS + 8);
  }

  /** A ball's `Node`, if it has a joint, or else the `Obstacle` that it stands for. */
  // @inline
  get extra(): usize {
    return load<usize>(changetype<usize>(this), COLOURS + 12);
  }

  // @inline
  set extra(value: usize) {
    store<usize>(changetype<usize>(this), value, COLOURS + 12);
  }
}

// @inline
export function bodyAt(address: usize): Body {
  return changetype<Body>(address);
}

/** Addresses ascend in the order of bodies. */
// @inline
export function nextBody(address: usize): usize {
  const next = address + VECTOR;
  return select<usize>(next, next + (PAGE - COLUMN), next % COLUMN);
}

/** Where the bodies from `address` up to `end` stop following each other by a vector. */
// @inline
export function pageEnd(address: usize, end: usize): usize {
  return min<usize>((address | (COLUMN - 1)) + 1, end);
}

/** The first body of the next page, from a `pageEnd`. */
// @inline
export function nextPage(address: usize): usize {
  return address + (PAGE - COLUMN);
}

/** The address `count` bodies after `address`. */
export function skipBodies(address: usize, count: u32): usize {
  const ahead = VECTOR * count;
  return address + ahead + (((address % COLUMN) + ahead) / COLUMN) * (PAGE - COLUMN);
}

/** The same from the first body of a page, for a loop over all balls that cannot afford the call. */
// @inline
export function bodyOfPages(first: usize, index: u32): usize {
  return first + VECTOR * index + (index / ROWS) * (PAGE - COLUMN);
}

/** How many bodies `to` lies after `from`. */
export function bodiesBetween(from: usize, to: usize): i32 {
  const pages = <i32>(to / COLUMN - from / COLUMN) / <i32>(PAGE / COLUMN);
  return <i32>(to - from - pages * (PAGE - COLUMN)) / <i32>VECTOR;
}

/** The address of the first of `count` bodies, or 0 if there is no room. */
export function takeBodies(arena: Arena, count: u32): usize {
  const start = take(arena, <u32>(((count + ROWS - 1) / ROWS) * PAGE + COLUMN));
  return (start + COLUMN - 1) & ~(COLUMN - 1);
}

export function copyBody(to: Body, from: Body): void {
  for (let column: usize = 0; column < PAGE; column += COLUMN)
    v128.store(changetype<usize>(to) + column, v128.load(changetype<usize>(from) + column));
}

export function clearBody(address: usize): Body {
  for (let column: usize = 0; column < PAGE; column += COLUMN) v128.store(address + column, zero());
  return bodyAt(address);
}
