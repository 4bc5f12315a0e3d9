// Turns the candidates of many balls into pairs and islands at once. A loop over one ball's few candidates would end
// where the processor cannot foresee it, so these loops run over the whole row.
import { threadScratch } from './arena';
import { areMixed, fetchCandidates } from './fetch';
import { joinPair } from './islands';
import { Sweep } from './layout';
import { candidateList, element, setWord, wordAt, world } from './state';
import { plainSweepsMeet, sweepsMeet } from './sweeps';

/** The most balls in a bulk. */
export const BULK: u32 = 32;
/** A bulk is full at this many candidates. */
const FULL: usize = 256;

/** A ball of the bulk. */
@unmanaged
export class Owner {
  slot: u32;
  /** How many of the candidates are its own. */
  count: u32;
}

let owners: usize = 0;
let first: usize = 0;
export let ownerCount: u32 = 0;
/** Where the next ball's candidates go. They begin at the thread's candidate list. */
export let tail: usize = 0;
/** A byte for each candidate, which is the index of its `Owner`. */
let tags: usize = 0;

// @inline
export function ownerAt(index: u32): Owner {
  return element<Owner>(owners, index);
}

export function emptyBulk(): void {
  owners = threadScratch();
  first = candidateList();
  tail = first;
  tags = first + 4 * (FULL + world.slotCount + 8);
  ownerCount = 0;
}

/** Adds a ball whose candidates have been written from `tail` up to `end`. Returns whether the bulk is now full. */
// @inline
export function addOwner(slot: u32, end: usize): bool {
  const index = ownerCount++;
  store<u64>(changetype<usize>(ownerAt(index)), slot);
  let tag = tags + ((tail - first) >> 2);
  for (let next = tail; ; tag += 16) {
    v128.store(tag, i8x16.splat(<i8>index));
    next += 64;
    if (next >= end) break;
  }
  tail = end;
  return index + 1 === BULK || end - first >= 4 * FULL;
}

/** Keeps the candidates whose plain sweeps meet, and those with any flag. Returns all the flags together. */
function keepPlainPairs(): u32 {
  const sweeps = world.sweeps;
  const end = tail;
  let flags: u32 = 0;
  let kept = first;
  let keptTag = tags;
  for (let next = first, tag = tags; next < end; next += 4, tag++) {
    const index = <u32>load<u8>(tag);
    const other = load<u32>(next);
    const a = element<Sweep>(sweeps, ownerAt(index).slot);
    const b = element<Sweep>(sweeps, other);
    const meets = <u32>plainSweepsMeet(a, b) | <u32>((a.flags | b.flags) !== 0);
    flags |= a.flags | b.flags;
    store<u32>(kept, other);
    store<u8>(keptTag, index);
    kept += 4 * meets;
    keptTag += meets;
  }
  tail = kept;
  return flags;
}

function keepUnusualPairs(): void {
  const count = <u32>((tail - first) >> 2);
  let kept: u32 = 0;
  for (let next: u32 = 0; next < count; next++) {
    const index = <u32>load<u8>(tags + next);
    const slot = ownerAt(index).slot;
    setWord(first, kept, wordAt(first, next));
    store<u8>(tags + kept, index);
    kept += <u32>sweepsMeet(slot, wordAt(first, next));
  }
  tail = first + 4 * kept;
}

/** Leaves only the real pairs, and counts each ball's. If `joins`, it joins their islands too. */
export function siftBulk(joins: bool): void {
  if (areMixed(ownerAt(0).slot, ownerAt(1).slot)) fetchCandidates(first, tail);
  if (keepPlainPairs() !== 0) keepUnusualPairs();
  const end = tail;
  for (let next = first, tag = tags; next < end; next += 4, tag++) {
    const owner = ownerAt(load<u8>(tag));
    owner.count++;
    if (joins) joinPair(owner.slot, load<u32>(next));
  }
}
