// Solves an island from one impact to the next, in order of time.
import { ownArena, sharedArena, take } from '../arena';
import { beginFetching } from '../fetch';
import { LARGE, taskAt } from '../islands';
import {
  Island,
  MODE_EXACT,
  NONE,
  PARTNER_INDEX,
  PARTNER_SLEEPER,
  SOLVER_EXACT,
  SOLVER_IMPULSE,
  SOLVER_NONE,
  TRAIT_DISBANDED,
  TRAIT_FLOWN,
  TRAIT_HOT,
  TRAIT_THRONGED,
  TRAITS_INEXACT,
  TRAITS_UNEVEN,
} from '../layout';
import { islandAt, norm, partnerOf, world } from '../state';
import { disband } from '../throngs';
import { advance } from './advance';
import { beginCells, CROSSING, cellBytes, cross, expectInCells, isOverdrawn, pairNeighbours } from './cells';
import { beginEdges, edgeBytes, expectAlongEdges, loadMovers } from './edges';
import { expectOwn, hasOwnEvents } from './expect';
import { overlapsFixed } from './foresee';
import { BOUNCED, RESTING, resolveImpact } from './impact';
import { MOVER, Mover, moverAt, planArc } from './movers';
import { storeMovers } from './outcomes';
import { pairWith } from './partners';
import { beginQueue, nextEvent, overflowed, queueBytes } from './queue';
import { MANY_HITS } from './rattles';

/** An island is left to impulses after this many impacts in a step: a base and a share for each ball, or if it is forced. */
const BASE_IMPACTS: u32 = 1024;
const IMPACTS_A_BALL: u32 = 32;
const FORCED_IMPACTS: u32 = 1_000_000;

/** An island is hot once impacts have thrown this many of its balls far, at a rate of this share of them a step. */
const FEWEST_THROWN: u32 = 64;
const HOT_SHARE: f64 = 0.5;
/** After this many redos any rate will do, so that a hot spot in a large island is noticed. */
const PATIENT_REDOS: u32 = 3;

// How an attempt ends.
const SOLVED: u32 = 0;
const INEXACT: u32 = 1;
const HOT: u32 = 2;

let movers: usize = 0;
/** The island is a throng, whose balls find each other in cells. */
let thronged: bool = false;

/** Foresees all the events of a ball whose path has changed, but for that with the mover `known`. */
function expectAll(mover: Mover, depth: u32, known: usize): void {
  if (thronged) expectInCells(mover, depth, known);
  else expectAlongEdges(mover, depth, known);
  if (hasOwnEvents(mover)) expectOwn(mover, depth);
}

/** Foresees the first events of the movers up to `end`, where their cells or edges go. Returns false if any overlaps. */
function beginIsland(island: Island, end: usize, queue: usize, events: u32): bool {
  beginQueue(queue, island.count, events);
  if (island.traits & TRAITS_UNEVEN) for (let mover = movers; mover < end; mover += MOVER) planArc(moverAt(mover));
  if (!(thronged ? beginCells(island, movers, end) : beginEdges(island, end))) return false;
  if (island.fixedPairs === 0 && !(island.traits & (TRAITS_UNEVEN | TRAIT_THRONGED))) return true;
  for (let address = movers; address < end; address += MOVER) {
    const mover = moverAt(address);
    for (let fixed: u32 = 0; fixed < mover.link.fixedPairs; fixed++) {
      if (overlapsFixed(mover, partnerOf(mover.link, mover.link.ballPairs + fixed))) return false;
    }
    if (hasOwnEvents(mover)) expectOwn(mover, 0);
  }
  return true;
}

/** Whether a ball's speed would take it well past its reach. One that rattles is no sign of heat. */
// @inline
function isThrown(mover: Mover): bool {
  const ahead = norm<f64>(mover.vx, mover.vy) * (world.timeStep - mover.time);
  return mover.hits < MANY_HITS && ahead > 1.5 * mover.link.reach;
}

function isHot(island: Island, thrown: u32, now: f64): bool {
  if (thrown < FEWEST_THROWN) return false;
  return world.redos >= PATIENT_REDOS || <f64>thrown * world.timeStep > HOT_SHARE * <f64>island.count * now;
}

function runEvents(island: Island): u32 {
  let budget = world.mode === MODE_EXACT ? FORCED_IMPACTS : BASE_IMPACTS + IMPACTS_A_BALL * island.count;
  const mayHeat = island.count >= FEWEST_THROWN && !(island.traits & (TRAIT_THRONGED | TRAIT_DISBANDED));
  let thrown: u32 = 0;
  for (let event = nextEvent(); changetype<usize>(event); event = nextEvent()) {
    const a = moverAt(event.a);
    const b = event.b;
    const partner = event.partner;
    const depth = event.depth;
    if (thronged && (isOverdrawn() || overflowed)) break;
    if (partner - CROSSING < 4) {
      cross(a, partner, event.time);
      continue;
    }
    advance(a, event.time);
    if (b) advance(moverAt(b), event.time);
    if (partner !== NONE) {
      if (partner & PARTNER_SLEEPER) {
        a.sleeper = partner & PARTNER_INDEX;
        continue;
      }
      const result = thronged && !pairWith(a, partner) ? RESTING : resolveImpact(a, b, partner, depth);
      if (result === RESTING || budget-- === 0) return INEXACT;
      island.impacts += <u32>(result === BOUNCED);
    }
    if (mayHeat && b) {
      thrown += <u32>isThrown(a) + <u32>isThrown(moverAt(b));
      if (isHot(island, thrown, a.time)) return HOT;
    }
    if (island.traits & TRAITS_UNEVEN) {
      planArc(a);
      if (b) planArc(moverAt(b));
    }
    expectAll(a, depth + 1, 0);
    if (b) expectAll(moverAt(b), depth + 1, changetype<usize>(a));
  }
  return thronged && isOverdrawn() ? INEXACT : SOLVED;
}

function finishThrong(end: usize): void {
  for (let address = movers; address < end; address += MOVER) pairNeighbours(moverAt(address));
}

/** Leaves an island to the next round, in which it is a throng, or no longer one. */
function breakOff(island: Island): void {
  island.solver = SOLVER_NONE;
  // It has no paths, so it must not pass for quiet: see `near-misses.ts`.
  island.impacts = NONE;
  island.traits |= TRAIT_HOT;
  if (thronged) disband(island);
  world.hotIslands = 1;
}

/** Returns whether the island was solved. If it cannot be, it is handed to the impulse solver, or broken off. */
function solveIsland(island: Island): bool {
  thronged = (island.traits & TRAIT_THRONGED) !== 0;
  const events = 2 * (island.count + (thronged ? 2 * island.count : island.ballPairs) + island.fixedPairs) + 1;
  const moverBytes = island.count * MOVER;
  // The queue lies last, since most of it is never written, and so takes no memory.
  const toQueue = (moverBytes + (thronged ? cellBytes(island) : edgeBytes(island)) + 63) & ~63;
  // Or each thread's own arena would grow to hold the largest island.
  const arena = island.count >= LARGE ? sharedArena() : ownArena();
  movers = take(arena, <u32>(toQueue + queueBytes(island.count, events)));
  if (!movers) return false;
  const end = movers + moverBytes;
  loadMovers(island, movers, thronged ? 0 : end);
  island.impacts = 0;
  let ending = SOLVED;
  if (island.ballPairs | island.fixedPairs | (island.traits & (TRAITS_UNEVEN | TRAIT_THRONGED))) {
    const apart = beginIsland(island, end, movers + toQueue, events);
    ending = apart && !(island.traits & TRAITS_INEXACT) ? runEvents(island) : INEXACT;
  }
  if (thronged) {
    if (ending === SOLVED) finishThrong(end);
    // It runs again with more room: the pairs stand for that in the queue, and any wish makes the phase repeat.
    if (overflowed) {
      island.fixedPairs += events;
      arena.wanted |= 1;
    }
    if (overflowed || world.pairCount > world.pairRoom) return false;
  }
  if (ending === SOLVED) {
    // A throng that holds every ball has no stranger to meet.
    storeMovers(movers, end, !thronged || island.count < world.awakeCount || world.sleeperCount > 0);
    island.traits |= thronged ? TRAIT_FLOWN | TRAIT_HOT : TRAIT_FLOWN;
  } else if (thronged || ending === HOT) {
    breakOff(island);
  } else {
    island.solver = SOLVER_IMPULSE;
  }
  return ending === SOLVED;
}

/** A phase. */
export function solveExactly(index: u32): u32 {
  const task = taskAt(index);
  const last = islandAt(task.end - 1);
  beginFetching(world.members + 4 * (last.first + last.count));
  let solved: u32 = 0;
  for (let next = task.first; next < task.end; next++) {
    if (islandAt(next).solver === SOLVER_EXACT) solved += <u32>solveIsland(islandAt(next));
  }
  return solved;
}
