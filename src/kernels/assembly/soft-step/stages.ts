// The stages of a step for one part. Small islands run through them in one go; large ones meet between them.

import { followParabolas } from '../bodies/flight';
import {
  finishRigid,
  followRigid,
  guardRigid,
  relaxRigid,
  rememberRigid,
  solveRigid,
  storeRigid,
} from '../bodies/stages';
import { CONTACT, Contact } from '../contacts/layout';
import { take } from '../core/arena';
import { Arena, world } from '../core/layout';
import { separateDirectly } from '../joints/separation';
import { relaxJoints, releaseJoints, solveJoints, storeJoints } from '../joints/solve';
import { takeAccuracies, tallyOverlaps } from './accuracy';
import { resolveBounces } from './bounces';
import { isLast } from './clock';
import { batchContacts, colourEntries, Palette, takePalette } from './colours';
import { measureContacts, relaxContacts, solveContacts } from './contacts';
import { followCurves } from './curves';
import { listWatches, reportLandings } from './hits';
import { integratePositions, integrateVelocities } from './integrate';
import {
  STAGE_ACCELERATE,
  STAGE_BOUNCE,
  STAGE_MOVE,
  STAGE_RELAX,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGE_UNLOAD,
} from './layout';
import { listContacts } from './listing';
import { loadIdleBodies } from './load';
import { CORRECTS, CURVES, DIRECT, Part, part, REPORTS, ROLLS } from './part';
import { correctPositions } from './position-correction';
import { applyPairRules, prepareBatches } from './prepare';
import { resistRolling } from './rolling';
import { applyDrag, followFastBodies, listSpecialBodies } from './special-bodies';
import { storeBodies } from './store';
import { scaleImpulses, tallyLargeIsland, unloadSmallIslands } from './unloading';
import { followWalled, listWalled, prepareWalled, storeWalled } from './walls';
import { storeContacts } from './warm-starts';

/** Turns coloured entries into batches that are ready to solve. Returns false if there is no room. */
export function prepareContacts(arena: Arena, balls: Palette, fixed: Palette): bool {
  part.idleContact = changetype<Contact>(take(arena, <u32>CONTACT));
  if (!changetype<usize>(part.idleContact) || !batchContacts(arena, balls, fixed) || !takeAccuracies(arena))
    return false;
  loadIdleBodies();
  prepareWalled(fixed);
  prepareBatches();
  if (world.surfaceRules > 0) applyPairRules(balls);
  return !(part.features & REPORTS) || listWatches(arena, balls, fixed);
}

/** Prepares a part whose bodies are loaded. What it keeps goes into `arena`. Returns false if there is no room. */
export function preparePart(arena: Arena, temporary: Arena): bool {
  const balls = takePalette(temporary, part.ballPairs);
  const fixed = takePalette(temporary, part.fixedPairs);
  if (!changetype<usize>(balls) || !changetype<usize>(fixed)) return false;
  part.queue = changetype<usize>(balls);
  const crossingsEnd = listContacts(arena, balls);
  if (!crossingsEnd) return false;
  const bytes = crossingsEnd - balls.entriesEnd;
  colourEntries(balls);
  part.crossings = take(arena, <u32>bytes);
  if (!part.crossings || !listWalled(arena, fixed) || !listSpecialBodies(arena)) return false;
  part.crossingsEnd = part.crossings + bytes;
  memory.copy(part.crossings, balls.entriesEnd, bytes);
  return prepareContacts(arena, balls, fixed);
}

/** Integrates the velocities of the bodies from `first` up to `end`, which `owner` moves. */
export function accelerateBodies(owner: Part, first: usize, end: usize): void {
  applyDrag(owner, first, end);
  integrateVelocities(first, end);
}

/** Takes the present part through a stage of the present substep. It has been prepared. */
export function runStage(stage: u32): void {
  switch (stage) {
    case STAGE_ACCELERATE:
      accelerateBodies(part, part.bodies, part.bodiesEnd);
      break;
    case STAGE_BOUNCE:
      resolveBounces();
      break;
    case STAGE_SOLVE:
      if (part.features & CURVES) followCurves();
      solveContacts();
      solveJoints();
      if (part.rigid) solveRigid();
      // A second sweep parts a wedged row several times as soon. It is dear in a large island.
      if (part.features & CORRECTS) correctPositions();
      if (part.features & CORRECTS && !changetype<usize>(part.island)) correctPositions();
      break;
    case STAGE_MOVE:
      integratePositions();
      if (part.rigid) followParabolas();
      if (part.rigid) followRigid();
      followFastBodies();
      followWalled();
      break;
    case STAGE_RELAX:
      if (part.rigid) guardRigid();
      if (part.features & DIRECT) {
        measureContacts();
        releaseJoints();
      }
      relaxContacts();
      if (part.features & ROLLS) resistRolling();
      relaxJoints();
      if (part.rigid) relaxRigid();
      if (part.features & DIRECT) separateDirectly();
      reportLandings();
      // They are still in the cache, and no other part can change them.
      if (changetype<usize>(part.island)) tallyLargeIsland();
      else unloadSmallIslands();
      if (isLast) {
        storeContacts();
        if (part.rigid) rememberRigid();
        tallyOverlaps();
      }
      break;
    case STAGE_UNLOAD:
      if (changetype<usize>(part.island)) scaleImpulses();
      break;
    case STAGE_STORE:
      if (!isLast) break;
      storeJoints();
      if (part.rigid) finishRigid();
      storeBodies();
      storeWalled();
      if (part.rigid) storeRigid();
  }
}
