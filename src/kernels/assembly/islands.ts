// Joins balls into islands, with a union-find that threads share, and packs islands into tasks.
import { sharedArena } from './arena';
import {
  Island,
  Link,
  MODE_CLASSIC,
  MODE_IMPULSE,
  NONE,
  Seat,
  SOLVER_CLASSIC,
  SOLVER_EXACT,
  SOLVER_IMPULSE,
  Task,
  TRAIT_JOINTED,
  TRAIT_THRONGED,
  TRAITS_INEXACT,
} from './layout';
import { ballAt, element, islandAt, jointAt, linkAt, partnerOf, setWord, wordAt, world } from './state';
import { trailAt } from './trails';
import { zero } from './vectors';

/** An impulse island with this many balls is cut into regions, which threads share. */
export const LARGE: u32 = 1500;
/** A task is filled up to about this many balls and pairs. */
const TASK_WORK: u32 = 1200;

/** A parent is always lower than its child, so halving a path is safe while other threads join. */
// @inline
function rootOf(start: u32): u32 {
  const parents = world.parents;
  let slot = start;
  let parent = wordAt(parents, slot);
  let grandparent = wordAt(parents, parent);
  while (parent !== grandparent) {
    setWord(parents, slot, grandparent);
    slot = grandparent;
    parent = wordAt(parents, slot);
    grandparent = wordAt(parents, parent);
  }
  return parent;
}

/** Hangs the higher root under the lower, so an island's root is its lowest ball in whatever order threads arrive. */
function join(slot: u32, other: u32): void {
  for (let first = slot, second = other; ; ) {
    first = rootOf(first);
    second = rootOf(second);
    const low = min<u32>(first, second);
    const high = max<u32>(first, second);
    // A root hung under itself is still a root, and that store costs less than a branch that is hard to foresee.
    if (world.threads === 1) {
      setWord(world.parents, high, low);
      return;
    }
    if (low === high) return;
    first = low;
    second = atomic.cmpxchg<u32>(world.parents + ((<usize>high) << 2), high, low);
    if (second === high) return;
  }
}

/**
 * The same for a higher ball, and quicker in a crowd. There it is nearly always a root, which can hang under any lower
 * ball, or else in the island already. So the roots seldom need to be found.
 */
// @inline
export function joinHigher(slot: u32, higher: u32): void {
  const parents = world.parents;
  const own = wordAt(parents, wordAt(parents, slot));
  const alone = world.threads === 1;
  const before = alone ? wordAt(parents, higher) : atomic.cmpxchg<u32>(parents + 4 * higher, higher, own);
  const parent = select<u32>(own, before, before === higher);
  if (alone) setWord(parents, higher, parent);
  if (wordAt(parents, parent) !== own) join(slot, higher);
}

/** Joins a ball to the awake balls that it pairs with or has joints to, and to its throng. */
export function joinPartners(slot: u32): void {
  const link = linkAt(slot);
  for (let index: u32 = 0; index < link.ballPairs; index++) join(slot, partnerOf(link, index));
  if (link.traits & TRAIT_JOINTED) joinJointed(slot);
  if (link.traits & TRAIT_THRONGED) join(slot, trailAt(slot).leader);
}

export function joinJointed(slot: u32): void {
  for (let index = ballAt(slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    if (jointAt(index).b !== NONE) join(slot, jointAt(index).b);
  }
}

/** Joins the balls of a round that is being redone, from scratch. */
export function joinRound(): void {
  for (let index: u32 = 0; index < world.roundCount; index++) {
    const slot = wordAt(world.round, index);
    setWord(world.parents, slot, slot);
  }
  for (let index: u32 = 0; index < world.roundCount; index++) joinPartners(wordAt(world.round, index));
}

function chooseSolver(island: Island): u32 {
  if (world.mode === MODE_CLASSIC) return SOLVER_CLASSIC;
  // A throng that has met what needs impulses is disbanded by the exact solver.
  if (island.traits & TRAIT_THRONGED) return SOLVER_EXACT;
  return world.mode === MODE_IMPULSE || (island.traits & TRAITS_INEXACT) !== 0 ? SOLVER_IMPULSE : SOLVER_EXACT;
}

/** Gives the slots listed from `first` up to `end` their seats, and adds up their islands. Returns the end of those. */
function seatBalls(first: usize, end: usize): u32 {
  const parents = world.parents;
  const seats = world.seats;
  const islands = world.islands;
  const links = world.links;
  let fresh = world.islandCount;
  for (let next = first; next < end; next += 4) {
    const slot = load<u32>(next);
    const parent = wordAt(parents, slot);
    const seat = element<Seat>(seats, slot);
    // Each ball gets the next island ready, which only a root takes. So no branch is hard to foresee.
    v128.store(changetype<usize>(element<Island>(islands, fresh)), zero());
    seat.island = fresh;
    fresh += <u32>(parent === slot);
    const index = element<Seat>(seats, parent).island;
    const island = changetype<usize>(element<Island>(islands, index));
    const sums = v128.load(island);
    const own = i32x4.replace_lane(v128.load(changetype<usize>(element<Link>(links, slot))), 0, 1);
    v128.store(island, v128.shuffle<u32>(i32x4.add(sums, own), v128.or(sums, own), 0, 1, 2, 7));
    seat.island = index;
    seat.local = i32x4.extract_lane(sums, 0);
  }
  return fresh;
}

/**
 * Appends the islands of a list of slots, in the order of their lowest balls, each with the solver to try first. Each
 * ball's parent is then that lowest ball.
 */
export function groupIslands(slots: usize, count: u32): void {
  const end = slots + 4 * count;
  const islandsEnd = seatBalls(slots, end);
  for (; world.islandCount < islandsEnd; world.islandCount++) {
    const island = islandAt(world.islandCount);
    v128.store(
      changetype<usize>(island),
      i32x4(world.memberCount, chooseSolver(island), 0, 0),
      offsetof<Island>('first'),
    );
    world.memberCount += island.count;
  }
  const seats = world.seats;
  const islands = world.islands;
  const members = world.members;
  const parents = world.parents;
  for (let next = slots; next < end; next += 4) {
    const slot = load<u32>(next);
    const seat = element<Seat>(seats, slot);
    const first = element<Island>(islands, seat.island).first;
    setWord(members, first + seat.local, slot);
    setWord(parents, slot, wordAt(members, first));
  }
}

// @inline
export function isLarge(island: Island): bool {
  return island.solver === SOLVER_IMPULSE && island.count >= LARGE;
}

// @inline
export function taskAt(index: u32): Task {
  return element<Task>(world.tasks, index);
}

/** Packs the islands from `firstIsland` on that have `solver`, and are not large, into tasks. Returns how many. */
export function planTasks(firstIsland: u32, solver: u32): u32 {
  let tasks: u32 = 0;
  let work = TASK_WORK;
  sharedArena().used = 0;
  for (let index = firstIsland; index < world.islandCount; index++) {
    const island = islandAt(index);
    if (island.solver !== solver || isLarge(island)) continue;
    if (work >= TASK_WORK) {
      taskAt(tasks++).first = index;
      work = 0;
    }
    taskAt(tasks - 1).end = index + 1;
    work += island.count + island.ballPairs + island.fixedPairs;
  }
  return tasks;
}
