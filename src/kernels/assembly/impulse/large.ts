// What each part of a large island does in its turn. `solvers/large.ts` gives the order of the turns.
import { ownArena, sharedArena } from '../arena';
import {
  EXPECTED,
  Island,
  STAGE_BOUNCE,
  STAGE_KICK,
  STAGE_MOVE,
  STAGE_PREPARE,
  STAGE_REBOUND,
  STAGE_RELAX,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGES,
} from '../layout';
import { claim, greater, world } from '../state';
import { bodiesBetween, skipBodies } from './body';
import { followBounces, resolveBounces, sweepBounces } from './bounces';
import { setSubstep } from './clock';
import { colourEntries, ENTRY, forgetColours, Palette, takePalette } from './colours';
import { prepareJoints } from './joints';
import { loadBodies } from './load';
import { kickBodies, movePart, prepareContacts, preparePart, relaxPart, solvePart, storePart } from './part';
import { BOUNCES, Entry, enter, JOINTED, OWES, Part, part } from './records';
import { leftoversAt, regionAt, seamAt } from './regions';
import { giveUpBatches } from './sheets';
import { listTies } from './ties';

/** An entry's `place` while it waits among a region's crossings: a seam's index, or this. */
const LEFT_OVER: u32 = 0xffffffff;

function begin(next: Part, stages: u32): void {
  enter(next);
  setSubstep(stages / STAGES);
  // All threads' arenas are as large as the one that held its palettes.
  next.queue = ownArena().base;
  // Leftovers carry shifts to any part, so then all take up repaying if any has a debt.
  if (!(stages & STAGE_PREPARE) && world.largeLeavesOver && world.largeOwes) next.features |= OWES;
}

/** A part that did not fit ends the attempt. */
function announce(fits: bool): void {
  if (!fits) world.largeCount = 0;
  if (part.features & BOUNCES) world.largeBounces = EXPECTED;
  if (part.features & OWES) world.largeOwes = 1;
}

function store(): void {
  storePart();
  claim(changetype<usize>(part.island) + offsetof<Island>('impacts'), part.impacts);
}

function seamOf(entry: Entry, index: u32): u32 {
  const other = changetype<usize>(entry.b);
  if (changetype<usize>(entry.a) >= part.middle) {
    return index + 1 < part.endRegion && other >= part.bodiesEnd && other < regionAt(index + 1).middle
      ? index
      : LEFT_OVER;
  }
  return index > part.firstRegion && other < part.bodies && other >= regionAt(index - 1).middle ? index - 1 : LEFT_OVER;
}

function prepareRegion(index: u32): void {
  loadBodies(part.bodies, part.slots, bodiesBetween(part.bodies, part.bodiesEnd), (part.features & JOINTED) !== 0);
  // Four bodies share a cache line.
  const counter = changetype<usize>(part.leftovers) + offsetof<Part>('standInCount');
  part.standIns = skipBodies(part.standIns, claim(counter, (part.fixedPairs + 3) & ~3));
  announce(preparePart(sharedArena(), ownArena()));
  for (let address = part.crossings; address < part.crossingsEnd; address += ENTRY) {
    const entry = changetype<Entry>(address);
    entry.place = seamOf(entry, index);
    if (entry.place === LEFT_OVER) world.largeLeavesOver = EXPECTED;
  }
}

function followSeams(index: u32): void {
  if (!(part.features & BOUNCES)) return;
  if (index > part.firstRegion) followBounces(seamAt(index - 1));
  followBounces(seamAt(index));
  followBounces(part.leftovers);
}

export function stepRegion(index: u32, stages: u32): void {
  begin(regionAt(index), stages);
  if (stages & STAGE_PREPARE) prepareRegion(index);
  if (stages & STAGE_STORE) {
    store();
    giveUpBatches();
  }
  if (stages & STAGE_BOUNCE) resolveBounces();
  if (stages & STAGE_REBOUND) followSeams(index);
  if (stages & STAGE_SOLVE) solvePart();
  if (stages & STAGE_MOVE) {
    movePart();
    relaxPart();
  }
}

/** Colours the crossings that the regions from `first` up to `end` have set aside for `owner`. */
function gatherCrossings(palette: Palette, first: u32, end: u32, owner: u32): void {
  for (let index = first; index < end; index++) {
    const region = regionAt(index);
    for (let address = region.crossings; address < region.crossingsEnd; address += ENTRY) {
      const entry = changetype<Entry>(address);
      if (entry.place !== owner) continue;
      forgetColours(entry.a);
      forgetColours(entry.b);
      memory.copy(palette.entriesEnd, address, ENTRY);
      palette.entriesEnd += ENTRY;
    }
  }
  colourEntries(palette);
}

function prepareCrossings(first: u32, end: u32, owner: u32): bool {
  const temporary = ownArena();
  let room: u32 = 0;
  for (let index = first; index < end; index++) {
    room += <u32>((regionAt(index).crossingsEnd - regionAt(index).crossings) / ENTRY);
    part.features |= regionAt(index).features & ~OWES;
    part.fineness = greater<f32>(part.fineness, regionAt(index).fineness);
  }
  const balls = takePalette(temporary, room);
  const fixed = takePalette(temporary, 0);
  if (!changetype<usize>(balls) || !changetype<usize>(fixed)) return false;
  gatherCrossings(balls, first, end, owner);
  return prepareContacts(sharedArena(), balls, fixed);
}

function endSubstep(stages: u32): void {
  const substep = stages / STAGES;
  if (stages & STAGE_RELAX) {
    setSubstep(substep - 1);
    relaxPart();
    setSubstep(substep);
  }
  if (stages & STAGE_STORE) store();
}

function solveCrossings(stages: u32): void {
  if (stages & STAGE_BOUNCE && part.features & BOUNCES) sweepBounces();
  if (stages & STAGE_SOLVE) solvePart();
}

/** A seam kicks the balls of its two strips. The last has no contacts, and kicks the two outer strips. */
export function stepSeam(index: u32, stages: u32): void {
  begin(seamAt(index), stages);
  const isOuter = index + 1 === part.endRegion;
  if (stages & STAGE_PREPARE && !isOuter) announce(prepareCrossings(index, index + 2, index));
  if (world.largeCount === 0) return;
  endSubstep(stages);
  if (stages & STAGE_KICK) {
    const below = regionAt(index);
    const above = regionAt(isOuter ? part.firstRegion : index + 1);
    kickBodies(below, below.middle, below.bodiesEnd);
    kickBodies(above, above.bodies, above.middle);
  }
  if (!isOuter) solveCrossings(stages);
}

/** A phase. */
export function stepLeftovers(index: u32, stages: u32): u32 {
  begin(leftoversAt(index), stages);
  endSubstep(stages);
  solveCrossings(stages);
  if (!(stages & STAGE_PREPARE)) return 0;
  const bodies = regionAt(part.firstRegion).bodies;
  const fits =
    prepareCrossings(part.firstRegion, part.endRegion, LEFT_OVER) &&
    (!(part.features & JOINTED) || listTies(sharedArena(), ownArena(), bodies, skipBodies(bodies, part.island.count)));
  if (fits) prepareJoints();
  announce(fits);
  return 0;
}
