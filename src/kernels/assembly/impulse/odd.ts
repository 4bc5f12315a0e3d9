// The few balls that need more than a constant kick: those with drag, and those whose reach travels with them.

import { takeRecords } from '../arena';
import { damp, gained, kept } from '../drag';
import { Arena, MATERIAL_DRAGS, TRAIT_DRAGS, TRAIT_FAST } from '../layout';
import { greater, linkAt, norm, sweepAt, world } from '../state';
import { surfaceOf } from '../surfaces';
import { add, mul, sub, xOf, yOf } from '../vectors';
import { Body, bodyAt, nextBody } from './body';
import { endTime, substep } from './clock';
import { Part, part } from './records';

@unmanaged
class Odd {
  /** The kick without drag. */
  kick: v128;
  /** What damping adds to the kick, as shares of the velocity and of all other gains. */
  ofVelocity: v128;
  ofGains: v128;
  body: Body;
  /** The speed that deceleration takes in a substep. */
  slowing: f32;
  furthest: f32;
  drags: bool;
  travels: bool;
  padding: u16;
}

const ODD: usize = offsetof<Odd>();
/** A ball with one of these needs an `Odd` record. */
const ODD_TRAITS: u32 = TRAIT_FAST | TRAIT_DRAGS;

function fillOdd(odd: Odd, body: Body, slot: u32): void {
  const material = surfaceOf(slot);
  odd.body = body;
  odd.kick = body.kick;
  damp(material.linearDamping * substep);
  const ofVelocity = <f32>(kept - 1);
  const ofGains = <f32>(gained - 1);
  damp(material.angularDamping * substep);
  odd.ofVelocity = f32x4(ofVelocity, ofVelocity, <f32>(kept - 1), 0);
  odd.ofGains = f32x4(ofGains, ofGains, <f32>(gained - 1), 0);
  odd.slowing = <f32>material.deceleration * substep * (1 + ofGains);
  odd.furthest = 0;
  odd.drags = (material.flags & MATERIAL_DRAGS) !== 0;
  odd.travels = (linkAt(slot).traits & TRAIT_FAST) !== 0;
}

export function listOddBalls(arena: Arena): bool {
  if (!(part.traits & ODD_TRAITS)) return true;
  let count: u32 = 0;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    count += <u32>((linkAt(bodyAt(address).slot).traits & ODD_TRAITS) !== 0);
  }
  part.odd = takeRecords<Odd>(arena, count);
  part.oddEnd = part.odd;
  if (!part.odd) return false;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const slot = bodyAt(address).slot;
    if (!(linkAt(slot).traits & ODD_TRAITS)) continue;
    fillOdd(changetype<Odd>(part.oddEnd), bodyAt(address), slot);
    part.oddEnd += ODD;
  }
  return true;
}

/** Puts drag into the coming kick, so that a ball that is left alone still moves by its mean velocity. */
export function dragOddBalls(owner: Part, first: usize, end: usize): void {
  for (let address = owner.odd; address < owner.oddEnd; address += ODD) {
    const odd = changetype<Odd>(address);
    if (!odd.drags || changetype<usize>(odd.body) - first >= end - first) continue;
    const velocity = odd.body.velocity;
    const warmStart = sub(velocity, odd.body.free);
    const kick = add(odd.kick, add(mul(odd.ofVelocity, velocity), mul(odd.ofGains, add(odd.kick, warmStart))));
    const next = add(add(velocity, kick), warmStart);
    const speed = norm<f32>(xOf(next), yOf(next));
    const share: f32 = speed > odd.slowing ? odd.slowing / speed : 1;
    odd.body.kick = sub(kick, mul(next, f32x4(share, share, 0, 0)));
  }
}

/** Measures a fast ball's excursion from the moving centre of its reach. */
export function followOddBalls(): void {
  const share = <f32>(endTime / world.timeStep);
  for (let address = part.odd; address < part.oddEnd; address += ODD) {
    const odd = changetype<Odd>(address);
    if (!odd.travels) continue;
    const sweep = sweepAt(odd.body.slot);
    const x = xOf(odd.body.motion) - share * sweep.travelX;
    const y = yOf(odd.body.motion) - share * sweep.travelY;
    odd.furthest = greater<f32>(odd.furthest, x * x + y * y);
    odd.body.motion = f32x4.replace_lane(odd.body.motion, 3, odd.furthest);
  }
}
