// After the last wavefront: judges the substeps of each large island, from what its parts have found.

import { weighLargeColumns } from '../bodies/buckling';
import { threadScratch } from '../core/arena';
import { world } from '../core/layout';
import { greater } from '../core/math';
import { element } from '../core/memory';
import { add } from '../core/vectors';
import { ISLAND_TOO_COARSE } from '../islands/layout';
import { Accuracy } from './accuracy';
import { bodiesBetween } from './body';
import { setResolution } from './clock';
import { Part } from './part';
import { overflowAt, partAt, partitionAt } from './partitions';
import { judgeIsland, needsWeighing } from './resolution';
import { keptShare, unloadLargeIsland } from './unloading';
import { addWeights, Weights, weigh } from './weights';

/** An island's accuracy is added up in its first partition's. */
function accuracyOf(own: Part): Accuracy {
  return changetype<Accuracy>(partitionAt(own.firstPartition).accuracies);
}

/** The candidate lists are idle, and have several words for each ball. */
function weightsAt(partition: u32): Weights {
  return element<Weights>(world.candidates, partition);
}

function addAccuracy(sum: Accuracy, other: Part): void {
  if (!other.accuracies || other.accuracies === changetype<usize>(sum)) return;
  const own = changetype<Accuracy>(other.accuracies);
  sum.overlapSum += own.overlapSum;
  sum.loaded += own.loaded;
  sum.worstOverlap = max<u32>(sum.worstOverlap, own.worstOverlap);
  sum.coarseness = greater<f32>(sum.coarseness, own.coarseness);
  sum.jammed |= own.jammed;
}

/** Counts the overflow as the part after an island's last. The address is 0 for a part that is not in use. */
function accuracyAt(overflow: Part, index: u32): Accuracy {
  return changetype<Accuracy>((index < 2 * overflow.endPartition ? partAt(index) : overflow).accuracies);
}

/** Gives each part of the large islands its island's `work` and `keptShare`. Returns whether any is to be unloaded. */
export function findKeptShares(): bool {
  let isLoaded = false;
  for (let index: u32 = 0; index < world.largeCount; index++) {
    const overflow = overflowAt(index);
    const sum = accuracyOf(overflow);
    for (let own = 2 * overflow.firstPartition + 1; own <= 2 * overflow.endPartition; own++) {
      const accuracy = accuracyAt(overflow, own);
      if (!changetype<usize>(accuracy)) continue;
      sum.work = add(sum.work, accuracy.work);
      sum.weight += accuracy.weight;
    }
    const share = keptShare(sum);
    for (let own = 2 * overflow.firstPartition; own <= 2 * overflow.endPartition; own++) {
      const accuracy = accuracyAt(overflow, own);
      if (!changetype<usize>(accuracy)) continue;
      accuracy.keptShare = share;
      accuracy.work = sum.work;
    }
    isLoaded = isLoaded || share < 1;
  }
  return isLoaded;
}

/** Returns whether any island needs weighing. */
export function sumAccuracies(): bool {
  let isWanted = false;
  for (let index: u32 = 0; index < world.largeCount; index++) {
    const overflow = overflowAt(index);
    const sum = accuracyOf(overflow);
    addAccuracy(sum, overflow);
    for (let own = 2 * overflow.firstPartition; own < 2 * overflow.endPartition; own++) addAccuracy(sum, partAt(own));
    isWanted = isWanted || needsWeighing(overflow.island, sum);
  }
  return isWanted;
}

/** A phase. It adds up in the thread's scratch, since neighbours' results share cache lines. */
export function weighPartition(index: u32): u32 {
  const own = partitionAt(index);
  if (!needsWeighing(own.island, accuracyOf(own))) return 0;
  weigh(own.island, own.slots, bodiesBetween(own.bodies, own.bodiesEnd), changetype<Weights>(threadScratch()));
  memory.copy(changetype<usize>(weightsAt(index)), threadScratch(), offsetof<Weights>());
  return 0;
}

/** Returns whether any island is `ISLAND_TOO_COARSE`. */
export function judgeLargeIslands(): bool {
  let tooCoarse = false;
  setResolution(world.largeSubsteps);
  findKeptShares();
  for (let index: u32 = 0; index < world.largeCount; index++) {
    const overflow = overflowAt(index);
    const weights = weightsAt(overflow.firstPartition);
    if (needsWeighing(overflow.island, accuracyOf(overflow))) {
      for (let own = overflow.firstPartition + 1; own < overflow.endPartition; own++)
        addWeights(weights, weightsAt(own));
    }
    weighLargeColumns(overflow, accuracyOf(overflow));
    judgeIsland(overflow.island, accuracyOf(overflow), weights);
    unloadLargeIsland(overflow.island, accuracyOf(overflow).keptShare);
    tooCoarse = tooCoarse || overflow.island.state === ISLAND_TOO_COARSE;
  }
  return tooCoarse;
}
