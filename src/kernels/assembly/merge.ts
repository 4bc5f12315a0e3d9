// Commits the solvers' outcomes, and puts to sleep the islands that have come to rest.
import { tallyPairs } from './gauges';
import {
  BALL_LOADED,
  BALL_STORED,
  Ball,
  CHUNK,
  Contact,
  Island,
  NONE,
  Outcome,
  REST_DRIFTING,
  REST_HELD,
  REST_RESTLESS,
  SOLVER_IMPULSE,
  SOLVER_NONE,
  TRAIT_JOINTED,
  TRAIT_STIRRED,
} from './layout';
import { copyContact } from './roster';
import { putToSleep, restartRest } from './sleepers';
import {
  after,
  ballAt,
  contactsOf,
  element,
  islandAt,
  islandOf,
  jointAt,
  linkAt,
  memberOf,
  outcomeAt,
  wordAt,
  world,
} from './state';
import { isAccelerated } from './sweeps';

/** A resting ball stays within this many radii, and this many radians, of its anchor. */
const REST_RANGE: f32 = 0.05;
/** A ball that nothing holds may sleep only under this many radii a second. */
const STILL_SPEED: f64 = 1e-6;

/** Follows a ball's drift from its anchor, and returns what it adds to its island's `rest`. */
// @inline
function trackRest(slot: u32, ball: Ball, outcome: Outcome): u32 {
  ball.driftX += <f32>((outcome.x - ball.x) / ball.radius);
  ball.driftY += <f32>((outcome.y - ball.y) / ball.radius);
  ball.driftAngle += <f32>outcome.turn;
  const strayed = ball.driftX * ball.driftX + ball.driftY * ball.driftY > REST_RANGE * REST_RANGE;
  if (strayed || abs(ball.driftAngle) > REST_RANGE) restartRest(ball);
  else if (ball.restSteps < world.sleepSteps) ball.restSteps++;
  if (ball.restSteps < world.sleepSteps) return REST_RESTLESS;
  const speed = abs(outcome.vx) + abs(outcome.vy) + abs(outcome.spin) * ball.radius;
  const drifts = speed >= STILL_SPEED * ball.radius || isAccelerated(slot, ball);
  return (outcome.flags & BALL_LOADED ? REST_HELD : 0) | (drifts ? REST_DRIFTING : 0);
}

function commitJoints(ball: Ball): void {
  for (let index = ball.firstJoint; index !== NONE; index = jointAt(index).next) {
    const joint = jointAt(index);
    joint.impulse = joint.nextImpulse + 0;
    joint.force = joint.nextForce + 0;
  }
}

function commitOutcomes(first: usize, end: usize): void {
  const zero = f64x2.splat(0);
  let next = first;
  do {
    const slot = load<u32>(next);
    const ball = ballAt(slot);
    const link = linkAt(slot);
    const outcome = outcomeAt(slot);
    const island = islandOf(slot);
    // Both records begin with four numbers that match. Adding zero turns -0 into 0, which the packing of tasks may decide.
    const from = changetype<usize>(outcome);
    const to = changetype<usize>(ball);
    v128.store(to, f64x2.add(v128.load(from), zero));
    v128.store(to, f64x2.add(v128.load(from, 16), zero), 16);
    ball.angle += outcome.turn;
    ball.spin = outcome.spin + 0;
    ball.flags = outcome.flags;
    ball.contactStart = link.pairStart;
    ball.contactCount = outcome.contactCount + select<u32>(link.ballPairs, 0, island.solver === SOLVER_IMPULSE);
    ball.island = wordAt(world.parents, slot);
    ball.load = outcome.load;
    ball.solver = <u16>island.solver;
    ball.thread = outcome.thread;
    next += 4;
  } while (next < end);
}

/** A phase. `Header.contacts` is swapped with `nextContacts` beside it. If sizes are `mixed`, it tallies the pairs too. */
export function commitBalls(chunk: u32, mixed: bool): u32 {
  const first = world.awake + 4 * chunk * CHUNK;
  const end = world.awake + 4 * min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  for (let next = first; next < end && world.sleepSteps | world.joints; next += 4) {
    const slot = load<u32>(next);
    commitJoints(ballAt(slot));
    if (world.sleepSteps === 0) continue;
    const rest = trackRest(slot, ballAt(slot), outcomeAt(slot));
    const island = islandOf(slot);
    if (rest & ~island.rest) atomic.or<u32>(changetype<usize>(island) + offsetof<Island>('rest'), rest);
  }
  commitOutcomes(first, end);
  for (let next = first; next < end && mixed; next += 4) tallyPairs(load<u32>(next));
  return 0;
}

// @inline
function isDrowsy(island: Island): bool {
  if (island.solver === SOLVER_NONE || island.rest & REST_RESTLESS || island.traits & TRAIT_STIRRED) return false;
  return (island.rest & REST_HELD) !== 0 || (island.traits & TRAIT_JOINTED) !== 0 || !(island.rest & REST_DRIFTING);
}

/** Sets `Header.impacts`, and returns how many islands are about to sleep. */
export function tallyIslands(): u32 {
  const sleeps = world.sleepSteps > 0;
  let impacts: u32 = 0;
  let drowsy: u32 = 0;
  for (let index: u32 = 0; index < world.islandCount; index++) {
    const island = islandAt(index);
    impacts += select<u32>(0, island.impacts, island.solver === SOLVER_NONE);
    if (sleeps && isDrowsy(island)) drowsy++;
  }
  world.impacts = impacts;
  return drowsy;
}

/** Moves a ball's contacts to the end of the store at `base`, which no step overwrites. */
function storeContacts(ball: Ball, base: usize): void {
  const contacts = contactsOf(ball);
  ball.contactStart = world.storedContactCount;
  ball.flags |= BALL_STORED;
  for (let index: u32 = 0; index < ball.contactCount; index++) {
    copyContact(element<Contact>(base, world.storedContactCount++), after<Contact>(contacts, index));
  }
}

/** Copies the stored contacts that are still in use to `base`. */
export function compactStoredContacts(base: usize): void {
  world.storedContactCount = 0;
  for (let slot: u32 = 0; slot < world.slotCount; slot++)
    if (ballAt(slot).flags & BALL_STORED) storeContacts(ballAt(slot), base);
}

export function sleepIslands(): void {
  for (let index: u32 = 0; index < world.islandCount; index++) {
    const island = islandAt(index);
    if (!isDrowsy(island)) continue;
    for (let member: u32 = 0; member < island.count; member++) {
      const slot = memberOf(island, member);
      const ball = ballAt(slot);
      ball.vx = 0;
      ball.vy = 0;
      ball.spin = 0;
      storeContacts(ball, world.storedContacts);
      putToSleep(slot, memberOf(island, (member + 1) % island.count));
    }
  }
}
