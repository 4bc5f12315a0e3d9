// In a hot island, impacts throw so many balls past their reach that redoing it would take many rounds. It becomes a
// throng instead: it takes in the exact islands around it, and the exact solver finds their partners as it goes. If that
// fails, the throng disbands, and its balls are solved in the ordinary way for the rest of the step.
import { circleAt } from './circles';
import {
  Grid,
  Island,
  NONE,
  SOLVER_NONE,
  SWEEP_TRAILS,
  TRAIT_DISBANDED,
  TRAIT_FLOWN,
  TRAIT_HOT,
  TRAIT_THRONGED,
} from './layout';
import { queueForRelisting, redoIslandOf } from './relist';
import { searchGrid } from './search';
import { candidateList, islandAt, islandOf, linkAt, memberOf, seatOf, sweepAt, wordAt, world } from './state';
import { boundsOf, boxBetween, opposite, plainExtent, trailAt } from './trails';
import { add, all, larger, mul, sub, sumOfPair, zero } from './vectors';

/** A throng's box passes its balls' reaches by this share of its width plus its height: heat spreads. */
const SPARE_SHARE: f32 = 0.1;

function enlist(island: Island, leader: u32): void {
  island.traits |= TRAIT_THRONGED;
  for (let index: u32 = 0; index < island.count; index++) {
    const slot = memberOf(island, index);
    linkAt(slot).traits |= TRAIT_THRONGED;
    trailAt(slot).leader = leader;
  }
  redoIslandOf(memberOf(island, 0));
}

/** Enlists the exact islands that have a ball of a grid within a box, which is measured from the leader's sweep. */
function enlistWithin(grid: Grid, box: v128, leader: u32): void {
  const origin = sweepAt(leader);
  const half = mul(all(0.5), add(box, opposite(box)));
  const centre = f64x2.add(v128.load(changetype<usize>(origin)), f64x2.promote_low_f32x4(sub(half, box)));
  const count = searchGrid(grid, circleAt(grid, centre, sumOfPair(half)), -1, NONE, NONE, NONE, candidateList());
  for (let index: u32 = 0; index < count; index++) {
    const slot = wordAt(candidateList(), index);
    if (seatOf(slot).island === NONE || v128.any_true(f32x4.gt(boxBetween(origin, sweepAt(slot)), box))) continue;
    const island = islandOf(slot);
    if ((island.traits & (TRAIT_FLOWN | TRAIT_THRONGED | TRAIT_DISBANDED)) === TRAIT_FLOWN) enlist(island, leader);
  }
}

function gather(island: Island): void {
  const leader = memberOf(island, 0);
  let box = zero();
  for (let index: u32 = 0; index < island.count; index++) {
    const slot = memberOf(island, index);
    box = larger(box, add(boxBetween(sweepAt(leader), sweepAt(slot)), boundsOf(slot)));
  }
  box = add(box, mul(all(SPARE_SHARE), sumOfPair(add(box, opposite(box)))));
  enlist(island, leader);
  enlistWithin(changetype<Grid>(world.grid), box, leader);
  enlistWithin(changetype<Grid>(world.lateGrid), box, leader);
}

/** A phase may call it. The pairs within a throng do not keep up with its trails, so those go, and what they found. */
export function disband(island: Island): void {
  island.traits |= TRAIT_DISBANDED;
  for (let index: u32 = 0; index < island.count; index++) {
    const slot = memberOf(island, index);
    sweepAt(slot).extent = plainExtent(slot);
    sweepAt(slot).flags &= ~SWEEP_TRAILS;
    linkAt(slot).traits = (linkAt(slot).traits & ~TRAIT_THRONGED) | TRAIT_DISBANDED;
    queueForRelisting(slot);
  }
}

/** Marks for redoing the islands that were broken off, and gathers around the hot ones and throngs among those redone. */
export function gatherThrongs(): void {
  world.hotIslands = 0;
  for (let index: u32 = 0; index < world.islandCount; index++) {
    const island = islandAt(index);
    if (!(island.traits & TRAIT_HOT) || island.solver !== SOLVER_NONE) continue;
    island.traits &= ~TRAIT_HOT;
    if (island.traits & TRAIT_DISBANDED) redoIslandOf(memberOf(island, 0));
    else gather(island);
  }
}
