// Numbers the islands of the union-find, lists their balls, and packs them into tasks.

import { FLAG_BOUNCY, FLAG_DIRECT, FLAG_NEAR_BODY, FLAG_TIED, FLAGS_INEXACT, PairRange } from '../broad-phase/layout';
import { sharedArena } from '../core/arena';
import { HOLDS_STATES, MODE_CLASSIC, MODE_IMPULSE, NONE, useNextStatesFor, world } from '../core/layout';
import { clamp } from '../core/math';
import { element, setWord, wordAt } from '../core/memory';
import { zero } from '../core/vectors';
import { Island, IslandIndex, islandAt, SOLVER_CLASSIC, SOLVER_EXACT, SOLVER_IMPULSE, Task } from './layout';
import { isRow } from './rows';

/** An impulse island with this many balls is cut into partitions, which threads share. */
export const LARGE: u32 = 1500;
/** So is one with a body in it and this many pairs, since those of bodies cost several times as much. */
const LARGE_WITH_BODIES: u32 = 3000;
/** A task is filled up to about this many balls and pairs. */
const TASK_WORK: u32 = 1200;
/** A task with more than this would keep the other threads waiting, if it began late. */
const LONG_WORK: u32 = 4 * TASK_WORK;

function chooseSolver(island: Island): u8 {
  if (world.mode === MODE_CLASSIC) return SOLVER_CLASSIC;
  return world.mode === MODE_IMPULSE || (island.flags & FLAGS_INEXACT) !== 0 ? SOLVER_IMPULSE : SOLVER_EXACT;
}

/**
 * Gives the slots listed from `first` up to `end` their island indexes, and adds up their islands. Returns the end of
 * those.
 */
function indexBalls(first: usize, end: usize): u32 {
  const parents = world.parents;
  const islandIndexes = world.islandIndexes;
  const islands = world.islands;
  const pairRanges = world.pairRanges;
  let fresh = world.islandCount;
  for (let next = first; next < end; next += 4) {
    const slot = load<u32>(next);
    const parent = wordAt(parents, slot);
    const islandIndex = element<IslandIndex>(islandIndexes, slot);
    // Each ball gets the next island ready, which only a root takes. So no branch is hard to predict.
    v128.store(changetype<usize>(element<Island>(islands, fresh)), zero());
    islandIndex.island = fresh;
    fresh += <u32>(parent === slot);
    const index = element<IslandIndex>(islandIndexes, parent).island;
    const island = changetype<usize>(element<Island>(islands, index));
    const sums = v128.load(island);
    const own = i32x4.replace_lane(v128.load(changetype<usize>(element<PairRange>(pairRanges, slot))), 0, 1);
    const joined = v128.shuffle<u16>(v128.or(sums, own), i16x8.max_u(sums, own), 0, 1, 2, 3, 4, 5, 6, 15);
    v128.store(island, v128.shuffle<u32>(i32x4.add(sums, own), joined, 0, 1, 2, 7));
    islandIndex.island = index;
    islandIndex.local = i32x4.extract_lane(sums, 0);
  }
  return fresh;
}

/**
 * Appends the islands of a list of slots, in the order of their lowest balls, each with the solver to try first. Each
 * ball's parent is then that lowest ball.
 */
export function groupIslands(slots: usize, count: u32): void {
  const end = slots + 4 * count;
  useNextStatesFor(HOLDS_STATES);
  const firstIsland = world.islandCount;
  const islandsEnd = indexBalls(slots, end);
  while (world.islandCount < islandsEnd) {
    const island = islandAt(world.islandCount++);
    v128.store(
      changetype<usize>(island),
      i32x4(world.memberCount, chooseSolver(island), 0, 0),
      offsetof<Island>('first'),
    );
    island.substeps = <u16>clamp<u32>(island.substeps, world.leastSubsteps, world.mostSubsteps);
    world.memberCount += island.count;
  }
  const islandIndexes = world.islandIndexes;
  const islands = world.islands;
  const members = world.members;
  const parents = world.parents;
  for (let next = slots; next < end; next += 4) {
    const slot = load<u32>(next);
    const islandIndex = element<IslandIndex>(islandIndexes, slot);
    const first = element<Island>(islands, islandIndex.island).first;
    setWord(members, first + islandIndex.local, slot);
    setWord(parents, slot, wordAt(members, first));
  }
  for (let index = firstIsland; index < islandsEnd && count >= LARGE; index++) {
    if (islandAt(index).count >= LARGE && isRow(islandAt(index))) islandAt(index).flags |= FLAG_DIRECT;
  }
}

/**
 * A bounce on a rod moves balls all over the island at once, so an island that may have one stays on one thread. So does
 * a row, for the direct solver.
 */
// @inline
export function isLarge(island: Island): bool {
  if (island.count < LARGE && !(island.ballPairs >= LARGE_WITH_BODIES && island.flags & FLAG_NEAR_BODY)) return false;
  if (island.solver !== SOLVER_IMPULSE || island.flags & FLAG_DIRECT) return false;
  return !(island.flags & FLAG_TIED && (island.flags & FLAG_BOUNCY || world.surfaceRules));
}

// @inline
export function taskAt(index: u32): Task {
  return element<Task>(world.tasks, index);
}

function putLongTasksFirst(count: u32): void {
  world.longTasks = 0;
  for (let index: u32 = 0; index < count; index++) {
    if (taskAt(index).work <= LONG_WORK) continue;
    let place = world.longTasks++;
    swapTasks(taskAt(place), taskAt(index));
    for (; place > 0 && taskAt(place - 1).work < taskAt(place).work; place--)
      swapTasks(taskAt(place - 1), taskAt(place));
  }
}

function swapTasks(task: Task, other: Task): void {
  for (let offset: usize = 0; offset < offsetof<Task>(); offset += 4) {
    const word = load<u32>(changetype<usize>(task) + offset);
    store<u32>(changetype<usize>(task) + offset, load<u32>(changetype<usize>(other) + offset));
    store<u32>(changetype<usize>(other) + offset, word);
  }
}

/** Packs the islands from `firstIsland` on that have `solver`, and are not large, into tasks. Returns how many. */
export function planTasks(firstIsland: u32, solver: u8): u32 {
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
    taskAt(tasks - 1).work = work;
  }
  putLongTasksFirst(tasks);
  return tasks;
}

/** The fewest substeps over `above` among the small, or the `large`, impulse islands of a span. 0 if there is none. */
export function fewestSubsteps(first: u32, end: u32, above: u32, large: bool): u32 {
  let fewest = NONE;
  for (let index = first; index < end; index++) {
    const island = islandAt(index);
    if (island.solver !== SOLVER_IMPULSE || island.substeps <= above || isLarge(island) !== large) continue;
    fewest = min<u32>(fewest, island.substeps);
  }
  return select<u32>(0, fewest, fewest === NONE);
}
