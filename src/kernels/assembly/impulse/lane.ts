// One contact of a batch, for the rare work that is done a contact at a time.
import { Contact } from '../layout';
import { Body } from './body';
import { Batch, part } from './records';

// A lane's address is its batch's plus four times its index, so each field lies where the batch's own does.
export const OFFSET_X: usize = offsetof<Batch>('offsetX');
export const OFFSET_Y: usize = offsetof<Batch>('offsetY');
export const DISTANCE: usize = offsetof<Batch>('distance');
export const NORMAL_X: usize = offsetof<Batch>('normalX');
export const NORMAL_Y: usize = offsetof<Batch>('normalY');
export const GAP: usize = offsetof<Batch>('gap');
export const NORMAL_MASS: usize = offsetof<Batch>('normalMass');
export const TANGENT_MASS: usize = offsetof<Batch>('tangentMass');
export const FRICTION: usize = offsetof<Batch>('friction');
export const NORMAL_IMPULSE: usize = offsetof<Batch>('normalImpulse');
export const TANGENT_IMPULSE: usize = offsetof<Batch>('tangentImpulse');
export const APPLIED_X: usize = offsetof<Batch>('appliedX');
export const APPLIED_Y: usize = offsetof<Batch>('appliedY');
export const NORMAL_TOTAL: usize = offsetof<Batch>('normalTotal');
export const TANGENT_TOTAL: usize = offsetof<Batch>('tangentTotal');
export const DEBT: usize = offsetof<Batch>('debt');
export const RESTITUTION: usize = offsetof<Batch>('restitution');
export const ROLLING: usize = offsetof<Batch>('rolling');
export const ROLL_IMPULSE: usize = offsetof<Batch>('rollImpulse');
/** The lanes of each ball form a list, for bounces. A link is a lane's address, plus `AS_B` if the ball is its `b`. */
export const NEXT: usize = offsetof<Batch>('nextOfA');
export const AS_B: usize = 1;

@unmanaged
export class Lane {
  // @inline
  get a(): Body {
    return load<Body>(changetype<usize>(this), offsetof<Batch>('a0'));
  }

  // @inline
  get b(): Body {
    return load<Body>(changetype<usize>(this), offsetof<Batch>('b0'));
  }

  // @inline
  get contact(): usize {
    return load<usize>(changetype<usize>(this), offsetof<Batch>('contact0'));
  }

  /** Whether `b` is a wall or a sleeper. */
  // @inline
  get isFixed(): bool {
    return changetype<usize>(this) >= part.fixedBatches;
  }

  // @inline
  seat(a: Body, b: Body, contact: Contact, old: Contact): void {
    store<Body>(changetype<usize>(this), a, offsetof<Batch>('a0'));
    store<Body>(changetype<usize>(this), b, offsetof<Batch>('b0'));
    store<Contact>(changetype<usize>(this), contact, offsetof<Batch>('contact0'));
    store<Contact>(changetype<usize>(this), old, NORMAL_TOTAL);
  }

  /** Puts it into the lists of its two balls. */
  // @inline
  link(a: Body, b: Body): void {
    store<usize>(changetype<usize>(this), a.firstLink, NEXT);
    store<usize>(changetype<usize>(this), b.firstLink, NEXT + 16);
    a.firstLink = changetype<usize>(this);
    b.firstLink = changetype<usize>(this) + AS_B;
  }

  // @inline
  read(field: usize): f32 {
    return load<f32>(changetype<usize>(this) + field);
  }

  // @inline
  write(field: usize, value: f32): void {
    store<f32>(changetype<usize>(this) + field, value);
  }

  // @inline
  add(field: usize, value: f32): void {
    this.write(field, this.read(field) + value);
  }
}

// @inline
export function laneAt(address: usize): Lane {
  return changetype<Lane>(address);
}

/** The address of the lane after this one, among batches that lie `stride` apart. */
// @inline
export function nextLane(lane: usize, stride: usize): usize {
  return lane + select<usize>(stride - 12, 4, (lane & 12) === 12);
}
