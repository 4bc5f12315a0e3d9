// Solves an island from one impact to the next, in order of time.
import { ownArena, sharedArena, take } from '../arena';
import { fetchBalls, fetchOutcomes, MOST_FETCHED } from '../fetch';
import { castOver } from '../geometry';
import { LARGE, taskAt } from '../islands';
import {
  Contact,
  Island,
  MODE_EXACT,
  NONE,
  NOTE_SENSED,
  Outcome,
  PARTNER_INDEX,
  PARTNER_PIECE,
  PIECE_SENSOR,
  SOLVER_EXACT,
  SOLVER_IMPULSE,
  TRAIT_FLOWN,
  TRAITS_UNEVEN,
} from '../layout';
import { addNote } from '../notes';
import { noteDivergence, noteEscape, ranAway, requestWake } from '../requests';
import {
  element,
  islandAt,
  lesser,
  linkAt,
  outcomeAt,
  partnerOf,
  pieceAt,
  seatOf,
  thread,
  wordAt,
  world,
} from '../state';
import { trailAt } from '../trails';
import { meetingOfBalls, meetingWithFixed, overlapsBall, overlapsFixed, stayApart } from './foresee';
import { BOUNCED, RESTING, resolveImpact } from './impact';
import { flyEvenly, flyUnevenly, loadMover, MOVER, Mover, moverAt, planArc } from './movers';
import { beginQueue, EVENT, nextEvent, schedule } from './queue';

/** An island is left to impulses after this many impacts in a step: a base and a share for each ball, or if it is forced. */
const BASE_IMPACTS: u32 = 1024;
const IMPACTS_A_BALL: u32 = 32;
const FORCED_IMPACTS: u32 = 1_000_000;

/** A pair, as a node in the lists of its two balls. A link is its address, plus 4 if the ball is the higher. */
@unmanaged
class Edge {
  nextOfLower: usize;
  nextOfHigher: usize;
  /** The addresses of the two movers, added up. */
  both: usize;
  pair: u32;
}

const EDGE: usize = offsetof<Edge>();

let movers: usize = 0;

// @inline
function moverOf(slot: u32): Mover {
  return moverAt(seatOf(slot).local);
}

// @inline
function expect(time: f64, changed: Mover, depth: u32, limit: f64, a: Mover, b: usize, pair: u32): void {
  if (time <= limit) schedule(time, time === changed.time ? depth : 0, changetype<usize>(a), b, pair);
}

function expectBalls(changed: Mover, other: Mover, depth: u32, pair: u32): void {
  if (other.sleeper !== NONE) return;
  const limit = lesser<f64>(changed.until, other.until);
  const lower = min<usize>(changetype<usize>(changed), changetype<usize>(other));
  const higher = max<usize>(changetype<usize>(changed), changetype<usize>(other));
  expect(meetingOfBalls(changed, other), changed, depth, limit, moverAt(lower), higher, pair);
}

// @inline
function hasOwnEvents(mover: Mover): bool {
  return (mover.link.fixedPairs | (mover.link.traits & TRAITS_UNEVEN)) !== 0;
}

/** Foresees the end of a ball's arc, and what it does with all that is fixed. */
function expectOwn(mover: Mover, depth: u32): void {
  const link = mover.link;
  for (let index = link.ballPairs; index < link.ballPairs + link.fixedPairs; index++) {
    expect(
      meetingWithFixed(mover, partnerOf(link, index)),
      mover,
      depth,
      mover.until,
      mover,
      0,
      link.pairStart + index,
    );
  }
  if (mover.until < world.timeStep) schedule(mover.until, 0, changetype<usize>(mover), 0, NONE);
}

/** Foresees all the events of a ball whose path has changed, but for the pair `known`. */
function expectAll(mover: Mover, depth: u32, known: u32): void {
  for (let next = mover.firstEdge; next; next = load<usize>(next)) {
    const edge = changetype<Edge>(next & ~4);
    const other = moverAt(edge.both - changetype<usize>(mover));
    if (edge.pair !== known && !stayApart(mover, other)) expectBalls(mover, other, depth, edge.pair);
  }
  if (hasOwnEvents(mover)) expectOwn(mover, depth);
}

/** Also lists each pair's lower mover at `owners`, and its index at `pairs`. It writes them four at a time. */
function loadMovers(island: Island, owners: usize, pairs: usize): void {
  const end = movers + island.count * MOVER;
  const lanes = i32x4(0, 1, 2, 3);
  let listed: usize = 0;
  for (let mover = movers, next = world.members + 4 * island.first; mover < end; mover += MOVER, next += 4) {
    const link = linkAt(load<u32>(next));
    const rowEnd = listed + 4 * link.ballPairs;
    let pair = link.pairStart;
    loadMover(moverAt(mover), load<u32>(next));
    do {
      v128.store(owners + listed, i32x4.splat(<i32>mover));
      v128.store(pairs + listed, i32x4.add(i32x4.splat(pair), lanes));
      pair += 4;
      listed += 16;
    } while (listed < rowEnd);
    listed = rowEnd;
  }
  if (island.traits & TRAITS_UNEVEN) for (let mover = movers; mover < end; mover += MOVER) planArc(moverAt(mover));
}

/** Makes an edge for each pair. Those that may meet or overlap replace the `owners`; returns the end of them. */
function linkPairs(count: u32, edges: usize, owners: usize, pairs: usize): usize {
  let tail = owners;
  for (let index: u32 = 0; index < count; index++) {
    const edge = element<Edge>(edges, index);
    const lower = moverAt(wordAt(owners, index));
    const pair = wordAt(pairs, index);
    const higher = moverOf(wordAt(world.pairs, pair));
    edge.nextOfLower = lower.firstEdge;
    edge.nextOfHigher = higher.firstEdge;
    edge.both = changetype<usize>(lower) + changetype<usize>(higher);
    edge.pair = pair;
    lower.firstEdge = changetype<usize>(edge);
    higher.firstEdge = changetype<usize>(edge) + 4;
    store<Edge>(tail, edge);
    tail += 4 * <usize>!stayApart(lower, higher);
  }
  return tail;
}

/** Loads the balls, links the pairs and foresees their first events. Returns false if any overlaps. */
function beginIsland(island: Island, edges: usize): bool {
  const end = movers + island.count * MOVER;
  const suspects = edges + island.ballPairs * EDGE;
  const pairs = suspects + 4 * island.ballPairs + 16;
  loadMovers(island, suspects, pairs);
  const suspectsEnd = linkPairs(island.ballPairs, edges, suspects, pairs);
  for (let next = suspects; next < suspectsEnd; next += 4) {
    const edge = load<Edge>(next);
    const higher = moverOf(wordAt(world.pairs, edge.pair));
    const lower = moverAt(edge.both - changetype<usize>(higher));
    if (overlapsBall(lower, higher.x, higher.y, higher.radius)) return false;
    expectBalls(lower, higher, 0, edge.pair);
  }
  if (island.fixedPairs === 0 && !(island.traits & TRAITS_UNEVEN)) return true;
  for (let address = movers; address < end; address += MOVER) {
    const mover = moverAt(address);
    for (let fixed: u32 = 0; fixed < mover.link.fixedPairs; fixed++) {
      if (overlapsFixed(mover, partnerOf(mover.link, mover.link.ballPairs + fixed))) return false;
    }
    if (hasOwnEvents(mover)) expectOwn(mover, 0);
  }
  return true;
}

/** Notes the sensors that a ball has crossed on the way from (x, y), taken as straight. */
function sense(mover: Mover, x: f64, y: f64, start: f64): void {
  const link = mover.link;
  for (let index = link.ballPairs; index < link.ballPairs + link.fixedPairs; index++) {
    const partner = partnerOf(link, index);
    const piece = pieceAt(partner & PARTNER_INDEX);
    if (!(partner & PARTNER_PIECE && piece.flags & PIECE_SENSOR)) continue;
    if (castOver(piece, x, y, start, mover.x, mover.y, mover.time, mover.radius) > 1) continue;
    addNote(NOTE_SENSED, mover.slot, partner, SOLVER_EXACT, mover.time);
  }
}

/** Flies a ball to the end of its present path. */
function advance(mover: Mover, time: f64): void {
  const x = mover.x;
  const y = mover.y;
  const start = mover.time;
  if (mover.link.traits & TRAITS_UNEVEN) flyUnevenly(mover, time);
  else flyEvenly(mover, time);
  mover.version++;
  if (mover.link.fixedPairs > 0) sense(mover, x, y, start);
}

/** Returns false if the island must be left to impulses. */
function runEvents(island: Island): bool {
  let budget = world.mode === MODE_EXACT ? FORCED_IMPACTS : BASE_IMPACTS + IMPACTS_A_BALL * island.count;
  for (let event = nextEvent(); changetype<usize>(event); event = nextEvent()) {
    const a = moverAt(event.a);
    const b = event.b;
    const pair = event.pair;
    const depth = event.depth;
    advance(a, event.time);
    if (b) advance(moverAt(b), event.time);
    if (pair !== NONE) {
      const partner = wordAt(world.pairs, pair);
      if (!b && !(partner & PARTNER_PIECE)) {
        a.sleeper = partner & PARTNER_INDEX;
        continue;
      }
      const result = resolveImpact(a, b, pair, depth);
      if (result === RESTING || budget-- === 0) return false;
      island.impacts += <u32>(result === BOUNCED);
    }
    if (island.traits & TRAITS_UNEVEN) {
      planArc(a);
      if (b) planArc(moverAt(b));
    }
    expectAll(a, depth + 1, NONE);
    if (b) expectAll(moverAt(b), depth + 1, pair);
  }
  return true;
}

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
function storeDisturbed(mover: Mover): void {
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
  trailAt(slot).path = mover.path;
  if (mover.sleeper !== NONE) {
    requestWake(mover.sleeper);
  } else if (ranAway(mover.x + mover.y + mover.vx + mover.vy + mover.spin)) {
    noteDivergence(slot);
  } else if (mover.excursion > mover.link.reach) {
    noteEscape(slot);
  }
}

/** Stores all as undisturbed, which stay within their reach, and then corrects the others. It lists those at `end`. */
function storeMovers(end: usize): void {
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
  for (let next = end; next < tail; next += 4) storeDisturbed(load<Mover>(next));
}

/** Returns whether the island was solved. If it cannot be, it is handed to the impulse solver. */
function solveIsland(island: Island): bool {
  const events = 2 * (island.count + island.ballPairs + island.fixedPairs) + 1;
  const moverBytes = island.count * MOVER;
  const eventBytes = (events + 1) * EVENT;
  // Or each thread's own arena would grow to hold the largest island.
  const arena = island.count >= LARGE ? sharedArena() : ownArena();
  movers = take(arena, <u32>(moverBytes + eventBytes + island.ballPairs * (EDGE + 8) + 32));
  if (!movers) return false;
  beginQueue(movers + moverBytes, events);
  island.impacts = 0;
  if (!beginIsland(island, movers + moverBytes + eventBytes) || !runEvents(island)) {
    island.solver = SOLVER_IMPULSE;
    return false;
  }
  storeMovers(movers + moverBytes);
  island.traits |= TRAIT_FLOWN;
  return true;
}

/** A phase. */
export function solveExactly(index: u32): u32 {
  const task = taskAt(index);
  const first = islandAt(task.first).first;
  const last = islandAt(task.end - 1);
  const slots = world.members + 4 * first;
  const count = min<u32>(last.first + last.count - first, MOST_FETCHED);
  fetchBalls(slots, count);
  fetchOutcomes(slots, count);
  let solved: u32 = 0;
  for (let next = task.first; next < task.end; next++) {
    if (islandAt(next).solver === SOLVER_EXACT) solved += <u32>solveIsland(islandAt(next));
  }
  return solved;
}
