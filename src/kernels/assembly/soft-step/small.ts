// Small islands: those of a task that take the same substeps make one part, which one thread takes through them all.

import { OWN } from '../bodies/records';
import { hasRigid, prepareRigid, wakePartnersOfBodies } from '../bodies/stages';
import { FLAG_DIRECT, FLAG_JOINTED, FLAG_REFINED } from '../broad-phase/layout';
import { ownArena, takeRecords, threadScratch } from '../core/arena';
import { Arena, world } from '../core/layout';
import { element } from '../core/memory';
import { fewestSubsteps, isLarge, taskAt } from '../islands/grouping';
import { ISLAND_LIVE, Island, islandAt, SOLVER_IMPULSE, Task } from '../islands/layout';
import { prepareJoints } from '../joints/solve';
import { Accuracy } from './accuracy';
import { skipBodies, takeBodies } from './body';
import { setResolution, setSubstep, substepCount } from './clock';
import { suitsDirectSolver } from './direct-islands';
import { STAGE_PREPARE, STAGES } from './layout';
import { loadBodies } from './load';
import { DIRECT, enter, JOINTED, Part, part } from './part';
import { judgeIsland, needsWeighing } from './resolution';
import { preparePart, runStage } from './stages';
import { reportBodies } from './store';
import { reportPushes } from './walls';
import { renewWarmStarts } from './warm-starts';
import { Weights, weigh } from './weights';

// @inline
function isDue(island: Island, substeps: u32): bool {
  return island.solver === SOLVER_IMPULSE && island.substeps === substeps && !isLarge(island);
}

/** Makes a part of the task's islands that take this many substeps. Returns false if there is no room. */
function loadPart(task: Task, substeps: u32, arena: Arena): bool {
  const record = takeRecords<Part>(arena, 1);
  if (!record) return false;
  memory.fill(record, 0, offsetof<Part>());
  enter(changetype<Part>(record));
  let balls: u32 = 0;
  let obstacles: u32 = 0;
  for (let index = task.first; index < task.end; index++) {
    if (!isDue(islandAt(index), substeps)) continue;
    if (balls === 0) part.firstIsland = index;
    part.endIsland = index + 1;
    balls += islandAt(index).count;
    obstacles += islandAt(index).fixedPairs;
  }
  part.bodies = takeBodies(arena, balls + 2 + obstacles);
  if (!part.bodies) return false;
  part.bodiesEnd = part.bodies;
  part.idle = skipBodies(part.bodies, balls);
  part.standIns = skipBodies(part.idle, 2);
  for (let index = part.firstIsland; index < part.endIsland; index++) {
    const island = islandAt(index);
    if (!isDue(island, substeps)) continue;
    loadBodies(island, part.bodiesEnd, world.members + 4 * island.first, island.count);
    part.bodiesEnd = skipBodies(part.bodiesEnd, island.count);
    part.flags |= island.flags & FLAG_REFINED;
    island.impacts = 0;
    island.state = ISLAND_LIVE;
    if (suitsDirectSolver(island) && !hasRigid(island)) {
      island.flags |= FLAG_DIRECT;
      part.features |= DIRECT;
    }
    if (island.flags & (FLAG_JOINTED | FLAG_DIRECT)) part.features |= JOINTED;
  }
  return true;
}

/** The islands that `solvePart` has finished. */
let solved: u32 = 0;

/** Returns false if there is no room. */
function solvePart(task: Task, substeps: u32): bool {
  const arena = ownArena();
  setResolution(substeps);
  if (!loadPart(task, substeps, arena) || !preparePart(arena, arena)) return false;
  if (part.features & JOINTED && !prepareJoints(arena, arena, part.bodies, part.bodiesEnd)) return false;
  if (!prepareRigid(arena, part, 1, OWN, part.bodies, part.bodiesEnd)) return false;
  for (let index: u32 = 0; index < substepCount; index++) {
    setSubstep(index);
    renewWarmStarts();
    for (let stage = STAGE_PREPARE + 1; stage < STAGES; stage++) runStage(stage);
  }
  for (let index = part.firstIsland; index < part.endIsland; index++) {
    const island = islandAt(index);
    if (!isDue(island, substeps)) continue;
    const accuracy = element<Accuracy>(part.accuracies, index - part.firstIsland);
    const weights = changetype<Weights>(threadScratch());
    if (needsWeighing(island, accuracy)) weigh(island, world.members + 4 * island.first, island.count, weights);
    judgeIsland(island, accuracy, weights);
    solved += <u32>(island.state === ISLAND_LIVE);
  }
  reportBodies();
  reportPushes();
  wakePartnersOfBodies();
  return true;
}

/** A phase. It takes the fewest substeps first, so an island that turns out to need more comes up again. */
export function solveSmallIslands(index: u32): u32 {
  const task = taskAt(index);
  solved = 0;
  let substeps = fewestSubsteps(task.first, task.end, 0, false);
  while (substeps && solvePart(task, substeps)) substeps = fewestSubsteps(task.first, task.end, substeps, false);
  return solved;
}
