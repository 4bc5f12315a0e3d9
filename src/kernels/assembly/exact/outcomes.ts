// After an island's last event: stores how its balls end the step.
import { NONE, Outcome, TRAIT_RANGED } from '../layout';
import { noteDivergence, noteEscape, ranAway, requestWake } from '../requests';
import { outcomeAt, thread, world } from '../state';
import { keepPath } from '../trails';
import { zero } from '../vectors';
import { advance } from './advance';
import { hasOwnEvents } from './expect';
import { MOVER, Mover, moverAt } from './movers';
import { MANY_HITS, rangeOf } from './rattles';

/** For a ball that may have left its reach, or met something. */
function storeDisturbed(mover: Mover, mayEscape: bool): void {
  const slot = mover.slot;
  if (mover.sleeper === NONE) advance(mover, world.timeStep);
  const outcome = outcomeAt(slot);
  v128.store(changetype<usize>(outcome), mover.place);
  v128.store(changetype<usize>(outcome), mover.velocity, offsetof<Outcome>('vx'));
  outcome.turn = mover.turn;
  outcome.spin = mover.spin;
  outcome.contactCount = mover.contactCount;
  outcome.load = mover.load / <f32>world.timeStep;
  outcome.excursion = mover.excursion;
  if (mover.hits >= MANY_HITS) outcome.flags = rangeOf(mover);
  keepPath(slot, mover.path);
  if (mover.sleeper !== NONE) {
    requestWake(mover.sleeper);
  } else if (ranAway(mover.x + mover.y + mover.vx + mover.vy + mover.spin)) {
    noteDivergence(slot);
  } else if (mayEscape && mover.excursion > mover.link.reach) {
    noteEscape(slot);
  }
}

/** Stores all as undisturbed, which stay within their reach. Lists the others at `end`, and returns the end of them. */
function storeUndisturbed(movers: usize, end: usize): usize {
  const span = world.timeStep;
  const spans = f64x2(span, 1);
  const rest = i16x8.replace_lane(zero(), 7, <i16>thread);
  let tail = end;
  let address = movers;
  do {
    const mover = moverAt(address);
    const outcome = changetype<usize>(outcomeAt(mover.slot));
    const place = mover.placeAfter(span);
    const velocity = mover.velocityAfter(span);
    const disturbed = <usize>((mover.version | (mover.link.traits & TRAIT_RANGED)) !== 0) | <usize>hasOwnEvents(mover);
    v128.store(outcome, place);
    v128.store(outcome, velocity, offsetof<Outcome>('vx'));
    v128.store(outcome, f64x2.mul(spans, f64x2.splat(mover.spin)), offsetof<Outcome>('turn'));
    v128.store(outcome, rest, offsetof<Outcome>('contactCount'));
    store<usize>(tail, address);
    tail += 4 * disturbed;
    address += MOVER;
  } while (address < end);
  return tail;
}

/** Escapes are noted only if `mayEscape`. */
export function storeMovers(movers: usize, end: usize, mayEscape: bool): void {
  const tail = storeUndisturbed(movers, end);
  for (let next = end; next < tail; next += 4) storeDisturbed(load<Mover>(next), mayEscape);
}
