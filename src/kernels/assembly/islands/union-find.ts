// Joins balls into islands, with a union-find that threads share.

import { holdsBall } from '../bodies/layout';
import { isDriving } from '../bodies/link-memory';
import { FLAG_JOINTED, FLAG_STIRRED, FLAG_TIED, pairRangeAt, partnerOf } from '../broad-phase/layout';
import { ballAt, CHUNK, NONE, world } from '../core/layout';
import { setWord, wordAt } from '../core/memory';
import { pullAt } from '../forces/layout';
import { isLink, JOINT_SPRING, jointAt } from '../joints/layout';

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
    // A root hung under itself is still a root, and that store costs less than a branch that is hard to predict.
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

/** Joins a ball to the awake balls that it pairs with or has joints to. */
export function joinPartners(slot: u32): void {
  const pairRange = pairRangeAt(slot);
  for (let index: u32 = 0; index < pairRange.ballPairs; index++) join(slot, partnerOf(pairRange, index));
  if (pairRange.flags & FLAG_JOINTED) joinJointed(slot);
}

export function joinJointed(slot: u32): void {
  for (let index = ballAt(slot).firstJoint; index !== NONE; index = jointAt(index).next) {
    if (jointAt(index).kind < JOINT_SPRING || holdsBall(jointAt(index))) pairRangeAt(slot).flags |= FLAG_TIED;
    if (isLink(jointAt(index)) && isDriving(index)) pairRangeAt(slot).flags |= FLAG_STIRRED;
    if (jointAt(index).b !== NONE) join(slot, jointAt(index).b);
  }
}

/** A phase: joins a chunk of the balls that are being rolled back. */
export function joinPass(chunk: u32): u32 {
  const end = min<u32>(world.passCount, (chunk + 1) * CHUNK);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.pass, index);
    joinPartners(slot);
    // Its attraction is about to be added up again.
    if (world.pulls) pullAt(slot).bondX = pullAt(slot).bondY = 0;
  }
  return 0;
}
