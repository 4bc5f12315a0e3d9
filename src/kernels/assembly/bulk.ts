// Turns the candidates of many balls into pairs and islands at once. A loop over one ball's few candidates would end
// where the processor cannot foresee it, so they are put in one row, each with its owner, and the loops run over that.
import { threadScratch } from './arena';
import { areMixed, fetchCandidates } from './fetch';
import { joinHigher } from './islands';
import { Sweep } from './layout';
import { element, world } from './state';
import { plainSweepsMeet, sweepsMeet } from './sweeps';

/** A ball of the bulk. It begins as a probe does: see `search.ts`. Its partners follow the record, in no order. */
@unmanaged
export class Owner {
  x: f32;
  y: f32;
  radius: f32;
  slot: u32;
  /** It goes on past `MOST_PARTNERS`, though the list is then of no use. */
  count: u32;
}

/** The most balls in a bulk. */
export const BULK: u32 = 32;
export const MOST_PARTNERS: u32 = 27;
export const OWNER: usize = offsetof<Owner>() + 4 * MOST_PARTNERS;
/** The row is full at this many bytes. It has room for eight more candidates. */
const FULL: usize = 1024;
/** From a candidate to the address of its `Owner`. */
export const TO_OWNER: usize = FULL + 32;

// The thread's scratch holds the owners, the row, and then the runs. `ARENA_STRIDE` has room for just these.
let rowStart: usize = 0;
export let rowTail: usize = 0;
export let rowLimit: usize = 0;
let joins: bool = false;

// @inline
export function ownerAt(index: u32): Owner {
  return changetype<Owner>(rowStart - BULK * OWNER + index * OWNER);
}

// @inline
export function bulkEnd(): usize {
  return rowStart + 2 * TO_OWNER;
}

/** If `joining`, the islands of the pairs will be joined too. */
export function beginBulks(joining: bool): void {
  joins = joining;
  rowStart = threadScratch() + BULK * OWNER;
  rowTail = rowStart;
  rowLimit = rowStart + FULL;
}

// @inline
export function fillRowTo(tail: usize): void {
  rowTail = tail;
}

/** Hands the real pairs among the candidates to their owners, and empties the row. */
export function siftRow(): void {
  if (areMixed(load<u32>(rowStart), load<u32>(rowStart, 4))) fetchCandidates(rowStart, rowTail);
  const sweeps = world.sweeps;
  for (let next = rowStart, end = rowTail; next < end; next += 4) {
    const owner = load<Owner>(next, TO_OWNER);
    const other = load<u32>(next);
    const slot = owner.slot;
    const a = element<Sweep>(sweeps, slot);
    const b = element<Sweep>(sweeps, other);
    // The grid's test is so close that the quick one nearly always decides.
    const doubt = a.flags | b.flags | <u32>!plainSweepsMeet(a, b);
    if (doubt && !sweepsMeet(slot, other)) continue;
    store<u32>(changetype<usize>(owner) + 4 * min<u32>(owner.count++, MOST_PARTNERS - 1), other, offsetof<Owner>());
    if (joins) joinHigher(slot, other);
  }
  rowTail = rowStart;
}

export function addCandidate(owner: Owner, other: u32): void {
  store<u32>(rowTail, other);
  store<Owner>(rowTail, owner, TO_OWNER);
  rowTail += 4;
  if (rowTail === rowLimit) siftRow();
}
