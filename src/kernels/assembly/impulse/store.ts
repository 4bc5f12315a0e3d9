// Turns bodies into outcomes, and notes the balls that escaped or ran away.
import { keepFetched } from '../fetch';
import { BALL_LOADED, Outcome } from '../layout';
import { noteDivergence, noteEscape, ranAway } from '../requests';
import { outcomeAt, thread, world } from '../state';
import { add, highHalves, lastOf, mul, sumOfPair, xOf, zero, zipHigh } from '../vectors';
import { bodyAt, nextBody } from './body';
import { part, SCATTERED } from './records';

/** Returns whether every ball stayed within its reach, and has only finite results. */
function storeOutcomes(): bool {
  let within: u32 = 1;
  const perStep = <f32>(1 / world.timeStep);
  const end = part.bodiesEnd;
  let address = part.bodies;
  if (address === end) return true;
  do {
    const body = bodyAt(address);
    const velocity = body.velocity;
    const motion = body.motion;
    const slot = body.slot;
    const outcome = outcomeAt(slot);
    const shift = body.shift;
    const moved = f64x2.add(body.place, f64x2.promote_low_f32x4(motion));
    const rims = f64x2.promote_low_f32x4(zipHigh(motion, velocity));
    v128.store(changetype<usize>(outcome), f64x2.add(moved, f64x2.promote_low_f32x4(shift)));
    v128.store(changetype<usize>(outcome), f64x2.promote_low_f32x4(velocity), offsetof<Outcome>('vx'));
    v128.store(changetype<usize>(outcome), f64x2.div(rims, f64x2.splat(body.radius)), offsetof<Outcome>('turn'));
    outcome.contactCount = 0;
    outcome.load = perStep * abs<f32>(lastOf(velocity));
    // Only the last substep's contacts have added to one sum of loads and not to the other.
    outcome.flags = <u16>(i32x4.bitmask(f32x4.ne(velocity, body.free)) >> 3) * BALL_LOADED;
    outcome.thread = <u16>thread;
    const lengths = f32x4.sqrt(v128.shuffle<f32>(sumOfPair(mul(shift, shift)), motion, 0, 7, 0, 7));
    // This is 0 unless something is infinite or not a number, and then it spoils the excursion.
    const spoiler = mul(add(velocity, motion), zero());
    const excursion = xOf(sumOfPair(add(lengths, add(spoiler, highHalves(spoiler, spoiler)))));
    outcome.excursion = excursion;
    within &= <u32>(excursion <= body.leash);
    address = nextBody(address);
  } while (address < end);
  return within !== 0;
}

/** Brings in the balls' outcomes. */
function fetchOutcomes(): void {
  let sum: u32 = 0;
  for (let body = part.bodies, end = part.bodiesEnd; body < end; body = nextBody(body)) {
    sum += outcomeAt(bodyAt(body).slot).contactCount;
  }
  keepFetched(sum);
}

export function storeBodies(): void {
  if (part.features & SCATTERED) fetchOutcomes();
  if (storeOutcomes()) return;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const body = bodyAt(address);
    const excursion = outcomeAt(body.slot).excursion;
    if (ranAway(excursion)) noteDivergence(body.slot);
    else if (excursion > body.leash) noteEscape(body.slot);
  }
}
