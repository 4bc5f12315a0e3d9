// Which blocks of a group's matrix its factoring fills, and whether that can be afforded. Nodes go by their rank in the
// order of elimination.

import { setWord, wordAt } from '../core/memory';
import { PATTERN_BYTES } from './layout';

/** The most blocks below a node's own. */
const WIDEST: u32 = PATTERN_BYTES / 4 - 1;
/** The squares of those counts may add up to this much, and this much for each node. */
export const BASE_WORK: u32 = 8192;
const WORK_A_NODE: u32 = 40;
/** The first of those for a `ROLE_BLOCK`, whose blows iteration would spoil. */
export const BLOCK_WORK: u32 = 131_072;

export function clearPattern(pattern: usize, count: u32): void {
  for (let rank: u32 = 0; rank < count; rank++) setWord(pattern + PATTERN_BYTES * rank, 0, 0);
}

/** Returns false if the column is full. */
function addRow(pattern: usize, column: u32, rank: u32): bool {
  const list = pattern + PATTERN_BYTES * column;
  const count = wordAt(list, 0);
  let place = count;
  while (place > 0 && wordAt(list, place) > rank) place--;
  if (place > 0 && wordAt(list, place) === rank) return true;
  if (count === WIDEST) return false;
  for (let index = count; index > place; index--) setWord(list, index + 1, wordAt(list, index));
  setWord(list, place + 1, rank);
  setWord(list, 0, count + 1);
  return true;
}

/** Notes a constraint between two nodes. Returns false if the pattern is too wide already. */
// @inline
export function couple(pattern: usize, a: u32, b: u32): bool {
  return addRow(pattern, min<u32>(a, b), max<u32>(a, b));
}

/** Adds the blocks that factoring fills. Returns how many there are then, or -1 if they would cost too much. */
export function fillPattern(pattern: usize, count: u32, baseWork: u32): i32 {
  let blocks: u32 = 0;
  let work: u32 = 0;
  // Eliminating a node couples all that it was coupled to. It is enough to tell the first of them.
  for (let rank: u32 = 0; rank < count; rank++) {
    const list = pattern + PATTERN_BYTES * rank;
    const width = wordAt(list, 0);
    for (let index: u32 = 2; index <= width; index++)
      if (!addRow(pattern, wordAt(list, 1), wordAt(list, index))) return -1;
    blocks += width;
    work += width * width;
  }
  return work > baseWork + WORK_A_NODE * count ? -1 : blocks;
}
