// Puts what a ball will do next into the queue.
import { NONE, TRAITS_UNEVEN } from '../layout';
import { lesser, partnerOf, world } from '../state';
import { meetingOfBalls, meetingWithFixed } from './foresee';
import { Mover, moverAt } from './movers';
import { schedule } from './queue';

// @inline
function expect(time: f64, changed: Mover, depth: u32, limit: f64, a: Mover, b: usize, partner: u32): void {
  if (time <= limit) schedule(time, time === changed.time ? depth : 0, changetype<usize>(a), b, partner);
}

/** `changed` has changed no earlier than `other`. */
export function expectBalls(changed: Mover, other: Mover, depth: u32): void {
  const lag = changed.time - other.time;
  const place = f64x2.sub(changed.place, other.placeAfter(lag));
  expectMeeting(changed, other, depth, place, f64x2.sub(changed.velocity, other.velocityAfter(lag)));
}

/** The same for a caller that has the `place` and `velocity` of `changed` against `other`. */
export function expectMeeting(changed: Mover, other: Mover, depth: u32, place: v128, velocity: v128): void {
  if ((changed.sleeper & other.sleeper) !== NONE) return;
  const limit = lesser<f64>(changed.until, other.until);
  const lower = min<usize>(changetype<usize>(changed), changetype<usize>(other));
  const higher = max<usize>(changetype<usize>(changed), changetype<usize>(other));
  expect(
    meetingOfBalls(changed, other, place, velocity),
    changed,
    depth,
    limit,
    moverAt(lower),
    higher,
    moverAt(higher).slot,
  );
}

// @inline
export function hasOwnEvents(mover: Mover): bool {
  return (mover.link.fixedPairs | (mover.link.traits & TRAITS_UNEVEN)) !== 0;
}

/** Foresees the end of a ball's arc, and what it does with all that is fixed. */
export function expectOwn(mover: Mover, depth: u32): void {
  const link = mover.link;
  for (let index = link.ballPairs; index < link.ballPairs + link.fixedPairs; index++) {
    const partner = partnerOf(link, index);
    expect(meetingWithFixed(mover, partner), mover, depth, mover.until, mover, 0, partner);
  }
  if (mover.until < world.timeStep) schedule(mover.until, 0, changetype<usize>(mover), 0, NONE);
}
