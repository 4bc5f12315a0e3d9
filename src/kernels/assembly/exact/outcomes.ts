// After an island's last event: stores how its balls end the step.
import { Contact, NONE, Outcome } from '../layout';
import { noteDivergence, noteEscape, ranAway, requestWake } from '../requests';
import { element, outcomeAt, partnerOf, thread, world } from '../state';
import { keepPath } from '../trails';
import { advance } from './advance';
import { hasOwnEvents } from './expect';
import { MOVER, Mover, moverAt } from './movers';

/** Keeps the contacts that had an impact, with nothing to warm start. Returns how many. */
function keepContacts(mover: Mover): u32 {
  const link = mover.link;
  let count: u32 = 0;
  for (let index: u32 = 0; index < link.ballPairs + link.fixedPairs; index++) {
    const contact = element<Contact>(world.nextContacts, link.pairStart + index);
    if (contact.pushX === 0 && contact.pushY === 0) continue;
    const kept = changetype<usize>(element<Contact>(world.nextContacts, link.pairStart + count++));
    v128.store(kept, i32x4.replace_lane(v128.load(changetype<usize>(contact)), 0, partnerOf(link, index)));
    v128.store(kept, i32x4.splat(0), offsetof<Contact>('normalImpulse'));
  }
  return count;
}

/** For a ball that may have left its reach, or met something. */
function storeDisturbed(mover: Mover, mayEscape: bool): void {
  const slot = mover.slot;
  if (mover.sleeper === NONE) advance(mover, world.timeStep);
  const outcome = outcomeAt(slot);
  v128.store(changetype<usize>(outcome), mover.place);
  v128.store(changetype<usize>(outcome), mover.velocity, offsetof<Outcome>('vx'));
  outcome.turn = mover.turn;
  outcome.spin = mover.spin;
  if (mover.touched) outcome.contactCount = keepContacts(mover);
  outcome.load = mover.load / <f32>world.timeStep;
  outcome.excursion = mover.excursion;
  keepPath(slot, mover.path);
  if (mover.sleeper !== NONE) {
    requestWake(mover.sleeper);
  } else if (ranAway(mover.x + mover.y + mover.vx + mover.vy + mover.spin)) {
    noteDivergence(slot);
  } else if (mayEscape && mover.excursion > mover.link.reach) {
    noteEscape(slot);
  }
}

/**
 * Stores all as undisturbed, which stay within their reach, and then corrects the others. It lists those at `end`.
 * Escapes are noted only if `mayEscape`.
 */
export function storeMovers(movers: usize, end: usize, mayEscape: bool): void {
  let tail = end;
  for (let address = movers; address < end; address += MOVER) {
    const mover = moverAt(address);
    const span = world.timeStep;
    const outcome = changetype<usize>(outcomeAt(mover.slot));
    v128.store(outcome, mover.placeAfter(span));
    v128.store(outcome, mover.velocityAfter(span), offsetof<Outcome>('vx'));
    v128.store(outcome, f64x2(span * mover.spin, mover.spin), offsetof<Outcome>('turn'));
    v128.store(outcome, i32x4.splat(0), offsetof<Outcome>('contactCount'));
    changetype<Outcome>(outcome).thread = <u16>thread;
    store<usize>(tail, address);
    tail += 4 * (<usize>(mover.version !== 0) | <usize>hasOwnEvents(mover));
  }
  for (let next = end; next < tail; next += 4) storeDisturbed(load<Mover>(next), mayEscape);
}
