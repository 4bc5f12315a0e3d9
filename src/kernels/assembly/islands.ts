// Joins balls into islands, with a union-find that threads share, and packs islands into tasks.
import { sharedArena } from './arena';
import {
  Island,
  MODE_CLASSIC,
  MODE_IMPULSE,
  NONE,
  SOLVER_CLASSIC,
  SOLVER_EXACT,
  SOLVER_IMPULSE,
  Task,
  TRAIT_JOINTED,
  TRAITS_INEXACT,
} from './layout';
import {
  ballAt,
  element,
  islandAt,
  islandOf,
  jointAt,
  linkAt,
  partnerOf,
  seatOf,
  setWord,
  wordAt,
  world,
} from './state';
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
// @inline
export function joinPair(slot: u32, other: u32): void {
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

/** One copy of `joinPair` for the callers that are not worth their own. */
function join(slot: u32, other: u32): void {
  joinPair(slot, other);
}

/** Joins a ball to the awake balls that it pairs with or has joints to. */
export function joinPartners(slot: u32): void {
  const link = linkAt(slot);
  for (let index: u32 = 0; index < link.ballPairs; index++) join(slot, partnerOf(link, index));
  if (link.traits & TRAIT_JOINTED) joinJointed(slot);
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
  return world.mode === MODE_IMPULSE || (island.traits & TRAITS_INEXACT) !== 0 ? SOLVER_IMPULSE : SOLVER_EXACT;
}

/** Appends the islands of a list of slots, in the order of their lowest balls, each with the solver to try first. */
export function groupIslands(slots: usize, count: u32): void {
  const firstIsland = world.islandCount;
  let islands = firstIsland;
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(slots, index);
    const parent = wordAt(world.parents, slot);
    // A root's island is the next one, which is cleared ahead of time so that nothing here is hard to foresee.
    const fresh = changetype<usize>(islandAt(islands));
    v128.store(fresh, zero());
    v128.store(fresh, zero(), 16);
    seatOf(slot).island = islands;
    islands += <u32>(parent === slot);
    const own = seatOf(parent).island;
    const island = islandAt(own);
    const link = linkAt(slot);
    seatOf(slot).island = own;
    seatOf(slot).local = island.count++;
    island.ballPairs += link.ballPairs;
    island.fixedPairs += link.fixedPairs;
    island.traits |= link.traits;
  }
  let members = world.memberCount;
  for (let index = firstIsland; index < islands; index++) {
    const island = islandAt(index);
    island.first = members;
    island.solver = chooseSolver(island);
    members += island.count;
  }
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(slots, index);
    setWord(world.members, islandOf(slot).first + seatOf(slot).local, slot);
  }
  world.islandCount = islands;
  world.memberCount = members;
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
