// Takes the large islands through several turns in one phase. Seams and regions take turns, and a part needs only its
// two neighbours to have had theirs. So whoever finishes the second of those goes straight on with it, while its balls
// are in the cache, and no thread waits. One thread takes three turns in this order, and the left edge last:
//
//     seams      .   6   9
//     regions  .   3   5   8
//     seams      1   2   4   7
import { STAGE_PREPARE, STAGE_SEAMS } from '../layout';
import { claim, wordAt, world } from '../state';
import { stepRegion, stepSeam } from './large';
import { OWES, PART, Part, part, SHIFTS } from './records';
import { regionAt } from './regions';

/** Tells a neighbour that the entered part has had its turn. Returns whether that neighbour's turn has come. */
function arrive(neighbour: usize, isLast: bool): bool {
  if (part.features & SHIFTS) changetype<Part>(neighbour).features |= OWES;
  return !isLast && (claim(neighbour + offsetof<Part>('arrivals'), 1) & 1) !== 0;
}

function takeTurn(index: u32, turn: u32): void {
  const stages = wordAt(world.tasks, turn);
  let lower = index;
  let upper = index;
  let neighbours = world.seams;
  // The last seam joins the island's two ends.
  if (stages & STAGE_SEAMS) {
    stepSeam(index, stages);
    neighbours = world.regions;
    upper = index + 1 < part.endRegion ? index + 1 : part.firstRegion;
  } else {
    stepRegion(index, stages);
    lower = (index > part.firstRegion ? index : part.endRegion) - 1;
  }
  const isLast = turn + 1 === world.turnCount || world.largeCount === 0;
  const lowerIsReady = arrive(neighbours + PART * lower, isLast);
  const upperIsReady = arrive(neighbours + PART * upper, isLast);
  if (lowerIsReady) takeTurn(lower, turn + 1);
  if (upperIsReady) takeTurn(upper, turn + 1);
}

/** A phase: the first turn of a part, and all the turns that this sets free. */
export function runWave(index: u32): u32 {
  takeTurn(index, 0);
  return <u32>(wordAt(world.tasks, 0) === STAGE_PREPARE && index === regionAt(index).firstRegion);
}
