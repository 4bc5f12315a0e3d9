// What a part does for its rigid bodies and links in each stage.

import { pairRangeAt, partnerOf } from '../broad-phase/layout';
import { take } from '../core/arena';
import { Arena, PARTNER_INDEX, PARTNER_PIECE, PARTNER_SLEEPER, world } from '../core/layout';
import { greater, lesser, norm } from '../core/math';
import { lastOf, rimOf, xOf, yOf } from '../core/vectors';
import { ISLAND_LIVE, Island, islandOf, memberOf, nextStateAt } from '../islands/layout';
import { requestWake } from '../islands/requests';
import { bodyAt, clearBody, nextBody, takeBodies } from '../soft-step/body';
import { PART, Part, part } from '../soft-step/part';
import { bounceHeld, guardBody } from './advance';
import { guardBalls } from './ball-guard';
import { noteColumns } from './buckling';
import { followWalls, relaxManifolds, solveManifolds, tallyManifolds } from './contacts';
import { guardManifolds } from './guard';
import { senseBodies } from './hits';
import { involvesBody, isRigid } from './layout';
import { aimLinks, solveLinks, tallyLinks } from './links';
import { BODY_PAIR, beginRigidPart } from './listing';
import { isMovingWall, makeManifolds, setStandIns, storeManifolds } from './manifolds';
import { countLinks, countLinksOf, listLinks, storeLinks } from './mechanisms';
import { isSensor, pointsOf } from './pairs';
import { BodyPair, FOLLOWED, Followed, MANIFOLD, MOVING_WALL, RigidPart, rigidPart } from './records';
import { beginSweep, isUnsettled, MOST_SWEEPS } from './sweeps';

// Manifolds are made in this order. The first visit only counts.
const COUNT: u32 = 0;
const BETWEEN_BODIES: u32 = 1;
const WITH_WALLS: u32 = 2;
const WITH_SENSORS: u32 = 3;

/**
 * Pairs that follow each other mostly share a body, and each would wait for the last. So a large island takes them from
 * this many places in turn. The places of a small one would depend on the other islands of its part.
 */
const STREAMS: u32 = 4;

let manifoldCount: u32 = 0;
let standInCount: u32 = 0;
/** A bit for each turn that has a pair. */
let turns: u32 = 0;

function visitPairs(first: Part, parts: u32, owner: u32, turn: u32): void {
  const streams: usize = changetype<usize>(part.island) ? STREAMS : 1;
  for (let index: u32 = 0; index < parts && turns & (1 << turn); index++) {
    const source = changetype<RigidPart>(changetype<Part>(changetype<usize>(first) + 2 * index * PART).rigid);
    if (!changetype<usize>(source)) continue;
    const stream = (((source.pairsEnd - source.pairs) / BODY_PAIR + streams - 1) / streams) * BODY_PAIR;
    for (let start = source.pairs; start < source.pairs + stream; start += BODY_PAIR) {
      for (let address = start; address < source.pairsEnd; address += stream)
        if (changetype<BodyPair>(address).owner === owner) visitPair(changetype<BodyPair>(address), turn);
    }
  }
}

// @inline
function visitPair(pair: BodyPair, turn: u32): void {
  const own = isSensor(pair.partner) ? WITH_SENSORS : pair.partner & PARTNER_PIECE ? WITH_WALLS : BETWEEN_BODIES;
  if (turn === COUNT) {
    const count = pair.count / pointsOf(pair.a.slot, pair.partner);
    manifoldCount += count;
    if (isMovingWall(pair.partner)) standInCount += count;
    turns |= 1 << own;
  } else if (turn === own) {
    rigidPart().sensorsEnd = makeManifolds(pair, rigidPart().sensorsEnd);
  }
}

/**
 * Once a part's contacts are prepared, makes its manifolds: of the pairs that `parts` partitions from `first` on have
 * listed for `owner`. It also takes the links of the balls and bodies from `bodies` up to `bodiesEnd`. Returns false if
 * there is no room.
 */
export function prepareRigid(arena: Arena, first: Part, parts: u32, owner: u32, bodies: usize, bodiesEnd: usize): bool {
  if (!(world.bodyCount | world.links)) return true;
  manifoldCount = standInCount = 0;
  turns = 1 << COUNT;
  visitPairs(first, parts, owner, COUNT);
  const links = world.links ? countLinks(bodies, bodiesEnd) : 0;
  if (manifoldCount + links === 0) return true;
  const ground = takeBodies(arena, 1 + standInCount);
  const manifolds = take(arena, <u32>(manifoldCount * (MANIFOLD + 4)));
  if (!ground || !manifolds || !beginRigidPart(arena)) return false;
  const own = rigidPart();
  own.ground = clearBody(ground);
  own.ground.surface = f32x4(0, 0, 0, 1);
  setStandIns(nextBody(ground));
  own.manifolds = own.sensorsEnd = manifolds;
  own.pending = manifolds + manifoldCount * MANIFOLD;
  visitPairs(first, parts, owner, BETWEEN_BODIES);
  visitPairs(first, parts, owner, WITH_WALLS);
  own.manifoldsEnd = own.sensorsEnd;
  visitPairs(first, parts, owner, WITH_SENSORS);
  return listLinks(arena, bodies, bodiesEnd, links);
}

/** Whether an island has a body or a link, of which the direct solver knows nothing. */
export function hasRigid(island: Island): bool {
  for (let index: u32 = 0; index < island.count && world.bodyCount | world.links; index++) {
    if (isRigid(memberOf(island, index)) || countLinksOf(memberOf(island, index)) > 0) return true;
  }
  return false;
}

export function solveRigid(): void {
  for (let sweep: u32 = 0; sweep === 0 || (isUnsettled && sweep < MOST_SWEEPS); sweep++) {
    beginSweep(0, sweep);
    solveManifolds();
    solveLinks(true);
  }
  senseBodies();
}

/** A body's greatest displacement is that of any point of it. */
export function followRigid(): void {
  for (let next = rigidPart().bodies; next < rigidPart().bodiesEnd; next += FOLLOWED) {
    const body = changetype<Followed>(next).body;
    const motion = body.motion;
    const way = norm<f32>(xOf(motion), yOf(motion)) + lesser<f32>(abs<f32>(rimOf(motion)), 2 * body.radius);
    body.motion = f32x4.replace_lane(motion, 3, greater<f32>(lastOf(motion), way * way));
  }
}

function guardBodies(): void {
  for (let next = rigidPart().bodies; next < rigidPart().bodiesEnd; next += FOLLOWED)
    guardBody(changetype<Followed>(next));
  followRigid();
}

export function guardRigid(): void {
  if (rigidPart().flags & MOVING_WALL) followWalls();
  guardManifolds();
  guardBodies();
  guardBalls();
}

export function relaxRigid(): void {
  aimLinks();
  for (let sweep: u32 = 0; sweep === 0 || (isUnsettled && sweep < MOST_SWEEPS); sweep++) {
    beginSweep(1, sweep);
    relaxManifolds();
    solveLinks(false);
  }
  tallyManifolds();
  tallyLinks();
  for (let next = rigidPart().bodies; next < rigidPart().bodiesEnd; next += FOLLOWED)
    bounceHeld(changetype<Followed>(next));
}

/** After the last substep's impulses stand. */
export function rememberRigid(): void {
  storeManifolds();
  storeLinks();
  noteColumns();
}

/** Before the next states are stored. The relaxing pass may have moved a body since its path was last guarded. */
export function finishRigid(): void {
  guardBodies();
  // In a large island, other parts are storing their balls by now.
  if (!changetype<usize>(part.island)) guardBalls();
}

/** After the next states are stored: counts each body's contacts with walls. */
export function storeRigid(): void {
  for (let next = rigidPart().bodies; next < rigidPart().bodiesEnd; next += FOLLOWED) {
    const slot = changetype<Followed>(next).body.slot;
    const pairRange = pairRangeAt(slot);
    for (let index: u32 = 0; index < pairRange.fixedPairs; index++) {
      const partner = partnerOf(pairRange, pairRange.ballPairs + index);
      nextStateAt(slot).contactCount += <u32>((partner & PARTNER_PIECE) !== 0 && !isSensor(partner));
    }
  }
}

/** A pair with a body in it is never solved against a sleeper. The sleeper wakes, which is a rollback. */
export function wakePartnersOfBodies(): void {
  if (world.bodyCount === 0 || world.sleeperCount === 0) return;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const slot = bodyAt(address).slot;
    const pairRange = pairRangeAt(slot);
    for (let index: u32 = 0; index < pairRange.fixedPairs; index++) {
      const partner = partnerOf(pairRange, pairRange.ballPairs + index);
      const wakes = partner & PARTNER_SLEEPER && involvesBody(slot, partner) && islandOf(slot).state === ISLAND_LIVE;
      if (wakes) requestWake(partner & PARTNER_INDEX);
    }
  }
}
