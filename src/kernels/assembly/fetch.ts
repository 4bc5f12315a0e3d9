// WebAssembly cannot prefetch. But in a loop that only reads, the processor waits for many cache misses at once, where
// a loop with work and branches in it waits for them one by one.
import { threadScratch } from './arena';
import { ballAt, linkAt, outcomeAt, partnerOf, wordAt } from './state';

/** More balls than this would push each other out of the cache again. */
const MOST_BALLS: u32 = 2000;

/** Brings the records of the balls that are listed at `slots` into the cache. */
export function fetchBalls(slots: usize, count: u32): void {
  if (count > MOST_BALLS) return;
  let sum: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(slots, index);
    sum += load<u32>(changetype<usize>(ballAt(slot))) + ballAt(slot).material + linkAt(slot).local;
  }
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(slots, index);
    sum += outcomeAt(slot).flags + partnerOf(linkAt(slot), 0);
  }
  store<u32>(threadScratch(), sum);
}
