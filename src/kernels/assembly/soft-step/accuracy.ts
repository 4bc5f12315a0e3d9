// Measures how well each island of a part was resolved. Sums are of whole numbers, so their order decides nothing.

import { takeRecords, threadScratch } from '../core/arena';
import { Arena } from '../core/layout';
import { greater, lesser } from '../core/math';
import { element, wordAt } from '../core/memory';
import { add, all, div, highestOf, highHalves, larger, lastOf, mul, rimOf, smaller, zero } from '../core/vectors';
import { islandIndexOf } from '../islands/layout';
import { Batch } from './batch';
import { Body } from './body';
import { ones } from './clock';
import { laneAt } from './lane';
import { part } from './part';

/** Overlaps are counted in this many parts of a radius. */
export const OVERLAP_UNITS: f32 = 65_536;

@unmanaged
export class Accuracy {
  /** See `unloading.ts`. */
  work: v128;
  /** The share of its impulses that it keeps as a warm start. */
  keptShare: f32;
  /** The third sum of `work` as it would be at rest. */
  weight: f32;
  /** Over the contacts that carry load at the end. */
  overlapSum: u64;
  loaded: u32;
  worstOverlap: u32;
  /** How many times as many substeps its motion would take to follow. */
  coarseness: f32;
  /** Not 0 if an elastic pair ran out of bounces, or a mesh swallowed one. */
  jammed: u32;
}

/** Makes a record for each of the part's islands. Returns false if there is no room. */
export function takeAccuracies(arena: Arena): bool {
  const count = max<u32>(part.endIsland - part.firstIsland, 1);
  part.accuracies = takeRecords<Accuracy>(arena, count);
  if (part.accuracies) memory.fill(part.accuracies, 0, count * offsetof<Accuracy>());
  return part.accuracies !== 0;
}

export function accuracyOf(body: Body): Accuracy {
  const index = changetype<usize>(part.island) ? 0 : islandIndexOf(body.slot).island - part.firstIsland;
  return element<Accuracy>(part.accuracies, index);
}

/** The share of this substep's impulses that an island's velocities lose too, as far as that lowers its kinetic energy. */
export function takenShare(accuracy: Accuracy): f32 {
  const sums = accuracy.work;
  return lastOf(sums) > 0 ? lesser<f32>(1 - accuracy.keptShare, lastOf(sums) / rimOf(sums)) : 0;
}

/** A body's motion would take `coarseness` times as many substeps to follow. */
export function askForSubsteps(body: Body, coarseness: f64): void {
  const accuracy = accuracyOf(body);
  accuracy.coarseness = greater<f32>(accuracy.coarseness, <f32>coarseness);
}

/** Counts a loaded contact, or a joint that gives like one. */
// @inline
export function tallyOverlap(accuracy: Accuracy, overlap: u32): void {
  accuracy.overlapSum += overlap;
  accuracy.loaded++;
  accuracy.worstOverlap = max<u32>(accuracy.worstOverlap, overlap);
}

/** Each lane's overlap, up to one radius. */
// @inline
function overlapsOf(batch: Batch): v128 {
  const share = smaller(larger(zero(), div(f32x4.neg(batch.gap), batch.smallerRadius)), ones);
  // Adding 2²³ leaves the nearest whole number in a float's low bits.
  return v128.and(add(mul(share, all(OVERLAP_UNITS)), all(8_388_608)), i32x4.splat(0x7fffff));
}

function tallyOneIsland(accuracy: Accuracy): void {
  let sums = zero();
  let counts = zero();
  let worst = zero();
  for (let address = part.batches, end = part.batchesEnd, stride = part.stride; address < end; address += stride) {
    const loaded = f32x4.gt(changetype<Batch>(address).normalImpulse, zero());
    const overlaps = v128.and(overlapsOf(changetype<Batch>(address)), loaded);
    sums = i64x2.add(sums, i64x2.extend_low_i32x4_u(i32x4.add(overlaps, highHalves(overlaps, overlaps))));
    counts = i32x4.sub(counts, loaded);
    worst = i32x4.max_u(worst, overlaps);
  }
  counts = i32x4.add(counts, highHalves(counts, counts));
  accuracy.overlapSum += i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  accuracy.loaded += i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
  accuracy.worstOverlap = max<u32>(accuracy.worstOverlap, highestOf(worst));
}

/** After the last substep. */
export function tallyOverlaps(): void {
  if (part.endIsland - part.firstIsland <= 1) {
    tallyOneIsland(changetype<Accuracy>(part.accuracies));
    return;
  }
  const overlaps = threadScratch();
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    v128.store(overlaps, overlapsOf(batch));
    for (let lanes = i32x4.bitmask(f32x4.gt(batch.normalImpulse, zero())); lanes; lanes &= lanes - 1) {
      tallyOverlap(accuracyOf(laneAt(address + 4 * ctz<u32>(lanes)).a), wordAt(overlaps, ctz<u32>(lanes)));
    }
  }
}
