// A hub is a body of a large island with many pairs that would be left to its overflow, as a drum or a piston has. They
// are shared out by mass splitting: each of the n interfaces whose balls touch it solves them against
// a copy that has 1 / n of its mass, and whenever the overflow has its turn, the hub takes the mean of the copies' changes.

import { mix, restitution, surfaceOf } from '../contacts/surfaces';
import { sharedArena, takeRecords } from '../core/arena';
import { add, all, div, mul, sub, xOf } from '../core/vectors';
import {
  Body,
  bodyAt,
  copyBody,
  MOTION,
  nextBody,
  skipBodies,
  takeBodies,
  UNCONSTRAINED,
  VELOCITY,
} from '../soft-step/body';
import { substeps } from '../soft-step/clock';
import { integrateVelocities } from '../soft-step/integrate';
import { STAGE_ACCELERATE, STAGE_SOLVE } from '../soft-step/layout';
import { part } from '../soft-step/part';
import { IN_OVERFLOW, interfaceHolding, partitionAt } from '../soft-step/partitions';
import { isLinked, isRigid } from './layout';
import { BODY_PAIR } from './listing';
import { BodyPair, RigidPart } from './records';

const FEWEST_PAIRS: u32 = 64;
/** A bounce off a copy falls short by the ratio of their masses. That may be this share of what it loses anyway. */
const MOST_SHORTFALL: f64 = 0.005;

@unmanaged
class Hub {
  body: Body;
  /** What the copies were last set to. One follows for each interface, on cache lines of its own. */
  start: Body;
  shares: f32;
  next: Hub;
}

function copyOf(hub: Hub, index: u32): Body {
  return bodyAt(skipBodies(changetype<usize>(hub.start), 4 * (1 + index - part.firstPartition)));
}

/** Returns the address 0 if there is no room. */
function addHub(body: Body): Hub {
  const hub = changetype<Hub>(takeRecords<Hub>(sharedArena(), 1));
  const start = takeBodies(sharedArena(), 4 * (1 + part.endPartition - part.firstPartition));
  if (!changetype<usize>(hub) || !start) return changetype<Hub>(0);
  hub.body = body;
  hub.start = bodyAt(start);
  hub.shares = 0;
  hub.next = changetype<Hub>(part.hubs);
  part.hubs = changetype<usize>(hub);
  copyBody(hub.start, body);
  for (let index = part.firstPartition; index < part.endPartition; index++) {
    copyBody(copyOf(hub, index), body);
    copyOf(hub, index).colours = 0;
  }
  return hub;
}

function mayShare(body: Body, other: Body): bool {
  if (isLinked(other.slot)) return false;
  mix(surfaceOf(body.slot), surfaceOf(other.slot));
  const ratio = <f64>(part.endPartition - part.firstPartition) * (xOf(body.inverseMass) / xOf(other.inverseMass));
  return restitution === 0 || ratio <= MOST_SHORTFALL * (1 - restitution);
}

/** Returns false if there is no room. */
function share(pair: BodyPair, body: Body, other: Body): bool {
  if (!(body.colours & 1)) body.colours = <u32>changetype<usize>(addHub(body)) + 1;
  if (body.colours === 1) return false;
  const hub = changetype<Hub>(body.colours - 1);
  pair.owner = interfaceHolding(other);
  const copy = copyOf(hub, pair.owner);
  if (!copy.colours) hub.shares++;
  copy.colours = 1;
  if (pair.a === body) pair.a = copy;
  else pair.b = copy;
  return true;
}

/** A body has no use for its `colours`. They first count its pairs in twos, and then are its `Hub` plus 1. */
function visitPairs(counts: bool): bool {
  for (let index = part.firstPartition; index < part.endPartition; index++) {
    const source = changetype<RigidPart>(partitionAt(index).rigid);
    if (!changetype<usize>(source)) continue;
    for (let address = source.pairs; address < source.pairsEnd; address += BODY_PAIR) {
      const pair = changetype<BodyPair>(address);
      if (pair.owner !== IN_OVERFLOW || !changetype<usize>(pair.b)) continue;
      const body = pair.a.radius > pair.b.radius ? pair.a : pair.b;
      const other = body === pair.a ? pair.b : pair.a;
      if (!isRigid(body.slot)) continue;
      if (counts) body.colours += 2;
      else if (body.colours >= 2 * FEWEST_PAIRS && mayShare(body, other) && !share(pair, body, other)) return false;
    }
  }
  return true;
}

/** For the overflow, after the partitions are prepared and before the interfaces are. Returns false if there is no room. */
export function findHubs(): bool {
  visitPairs(true);
  if (!visitPairs(false)) return false;
  for (let hub = changetype<Hub>(part.hubs); changetype<usize>(hub); hub = hub.next) {
    for (let index = part.firstPartition; index < part.endPartition; index++)
      copyOf(hub, index).inverseMass = mul(hub.body.inverseMass, all(hub.shares));
  }
  return true;
}

function gatherField(hub: Hub, field: usize): void {
  const start = v128.load(changetype<usize>(hub.start) + field);
  let sum = all(0);
  for (let index = part.firstPartition; index < part.endPartition; index++)
    sum = add(sum, sub(v128.load(changetype<usize>(copyOf(hub, index)) + field), start));
  const own = changetype<usize>(hub.body) + field;
  v128.store(own, add(v128.load(own), div(sum, all(hub.shares))));
}

/** Before the overflow takes a stage. */
export function gatherHubs(): void {
  for (let hub = changetype<Hub>(part.hubs); changetype<usize>(hub); hub = hub.next) {
    gatherField(hub, VELOCITY);
    gatherField(hub, UNCONSTRAINED);
    gatherField(hub, MOTION);
  }
}

/** After it. Another thread is about to accelerate or to move the hub, so the copies foresee that. */
export function spreadHubs(stage: u32): void {
  for (let hub = changetype<Hub>(part.hubs); changetype<usize>(hub); hub = hub.next) {
    const start = hub.start;
    copyBody(start, hub.body);
    if (stage === STAGE_ACCELERATE) integrateVelocities(changetype<usize>(start), nextBody(changetype<usize>(start)));
    if (stage === STAGE_SOLVE) start.motion = add(start.motion, mul(substeps, start.velocity));
    for (let index = part.firstPartition; index < part.endPartition; index++) {
      const copy = copyOf(hub, index);
      copy.velocity = start.velocity;
      copy.unconstrained = start.unconstrained;
      copy.motion = start.motion;
    }
  }
}
