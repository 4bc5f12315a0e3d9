// A wave stores one region for each that it prepares. So the new region's batches take the place of the last one's,
// which is still in the cache, and a large island needs few at a time.
import { take } from '../arena';
import { Arena } from '../layout';
import { part } from './records';

/** The batches that this thread has no more use for, and their room in bytes. */
let spare: usize = 0;
let spareRoom: u32 = 0;

/** Call before the arena that the spare came from is used anew. */
// @inline
export function forgetSpare(): void {
  spareRoom = 0;
}

/** Call once the region has been stored. */
// @inline
export function giveUpBatches(): void {
  spare = part.batches;
  spareRoom = part.batchRoom;
}

/** Sets where the part's batches begin, or 0 if there is no room. */
export function takeBatches(arena: Arena, bytes: u32): void {
  // Only a region has a list of slots.
  if (part.slots && bytes < spareRoom) {
    part.batches = spare;
    part.batchRoom = spareRoom;
    forgetSpare();
  } else {
    // The next region may have a few more.
    part.batchRoom = bytes + bytes / 16;
    part.batches = take(arena, part.batchRoom);
  }
}
