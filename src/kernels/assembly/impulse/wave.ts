// Takes the large islands through many turns in one phase. Regions have the even turns and seams the odd ones, and a
// part needs only its two neighbours to have had theirs. So a thread goes straight on with a part that it has set free,
// while the balls are in the cache. One thread takes three turns in this order, and the left edge last:
//
//     regions  .   .   6   9
//     seams      .   3   5   8
//     regions  .   1   2   4   7
import { MOST_TURNS } from '../layout';
import { wordAt, world } from '../state';
import { stepRegion, stepSeam } from './large';
import { OWES, Part, part, SHIFTS } from './records';
import { partAt } from './regions';

/** The looks at a part after which a thread stops waiting: about half a millisecond. */
const PATIENCE: u32 = 100_000;

// The last seam joins the island's two ends.
function lowerOf(index: u32): Part {
  const own = partAt(index);
  return partAt((index > 2 * own.firstRegion ? index : 2 * own.endRegion) - 1);
}

function upperOf(index: u32): Part {
  const own = partAt(index);
  return partAt(index + 1 < 2 * own.endRegion ? index + 1 : 2 * own.firstRegion);
}

// @inline
function progressAt(own: Part): usize {
  return changetype<usize>(own) + offsetof<Part>('progress');
}

// @inline
function progressOf(own: Part): u32 {
  return atomic.load<u32>(progressAt(own));
}

/** Whether a part that has made this progress can have its next turn. */
function isReady(index: u32, progress: u32): bool {
  if (progress & 1 || progress >= 2 * world.turnCount) return false;
  return progressOf(lowerOf(index)) > progress && progressOf(upperOf(index)) > progress;
}

/** The islands that this thread has begun. */
let begun: u32 = 0;

/** Gives a part its turn, and returns true, unless it is not ready or another thread was first. */
function takeTurn(index: u32): bool {
  const own = partAt(index);
  const progress = progressOf(own);
  if (!isReady(index, progress) || world.largeCount === 0) return false;
  if (atomic.cmpxchg<u32>(progressAt(own), progress, progress + 1) !== progress) return false;
  const stages = wordAt(world.tasks, (progress >> 1) % MOST_TURNS);
  if (index & 1) stepSeam(index >> 1, stages);
  else stepRegion(index >> 1, stages);
  if (part.features & SHIFTS) {
    lowerOf(index).features |= OWES;
    upperOf(index).features |= OWES;
  }
  begun += <u32>(progress === 0 && index === 2 * own.firstRegion);
  atomic.store<u32>(progressAt(own), progress + 4);
  return true;
}

/** Takes turns with the parts from `first` up to `end`, until none is ready. */
function workThrough(first: u32, end: u32): void {
  for (let index = first, idle: u32 = 0; idle < end - first; ) {
    if (takeTurn(index)) {
      index -= <u32>(index > first);
      idle = 0;
    } else {
      index = index + 1 < end ? index + 1 : first;
      idle++;
    }
  }
}

/** Takes one turn with any part. The thread before gets to those just below `first` last. */
function helpOthers(first: u32, count: u32): bool {
  for (let left = count; left > 0; left--) if (takeTurn((first + left - 1) % count)) return true;
  return false;
}

/** A phase: takes all the turns that are ready. Each task looks after its own share of the parts first. */
export function runWave(task: u32, tasks: u32): u32 {
  const count: u32 = 2 * world.regionCount;
  const first = (count * task) / tasks;
  begun = 0;
  do workThrough(first, (count * (task + 1)) / tasks);
  while (helpOthers(first, count));
  return begun;
}

/** Waits a little for a turn to become ready, and returns whether one has. Giving up is safe: who sets one free sees it. */
export function awaitTurn(): bool {
  const count: u32 = 2 * world.regionCount;
  for (let looks: u32 = 0; looks < PATIENCE && world.largeCount > 0; looks += count) {
    let least = u32.MAX_VALUE;
    for (let index: u32 = 0; index < count; index++) {
      const progress = progressOf(partAt(index));
      if (isReady(index, progress)) return true;
      least = min<u32>(least, progress);
    }
    if (least >= 2 * world.turnCount) break;
  }
  return false;
}
