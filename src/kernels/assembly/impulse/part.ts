// The stages of a step for one part. Small islands run through them in one go; large ones meet between them.
import { take } from '../arena';
import { Arena, Contact } from '../layout';
import { CONTACT, world } from '../state';
import { isLast } from './clock';
import { colourEntries, Palette, seatContacts, takePalette } from './colours';
import { relaxContacts, solveContacts } from './contacts';
import { repayDebts } from './debts';
import { listWatches, reportLandings } from './hits';
import { relaxJoints, solveJoints, storeJoints } from './joints';
import { listContacts } from './listing';
import { loadIdleBodies } from './load';
import { storeContacts } from './memory';
import { addKicks, moveBodies } from './motion';
import { dragOddBalls, followOddBalls, listOddBalls } from './odd';
import { applyPairRules, prepareBatches } from './prepare';
import { OWES, Part, part, REPORTS, ROLLS } from './records';
import { resistRolling } from './rolling';
import { storeBodies } from './store';
import { followWalled, listWalled, prepareWalled, storeWalled } from './walls';

/** Turns coloured entries into batches that are ready to solve. Returns false if there is no room. */
export function prepareContacts(arena: Arena, balls: Palette, fixed: Palette): bool {
  part.idleContact = changetype<Contact>(take(arena, <u32>CONTACT));
  if (!changetype<usize>(part.idleContact) || !seatContacts(arena, balls, fixed)) return false;
  loadIdleBodies();
  prepareWalled(fixed);
  prepareBatches();
  if (world.pairRuleCount > 0) applyPairRules(balls);
  return !(part.features & REPORTS) || listWatches(arena, balls, fixed);
}

/** Prepares a part whose bodies are loaded. What it keeps goes into `arena`. Returns false if there is no room. */
export function preparePart(arena: Arena, temporary: Arena): bool {
  const balls = takePalette(temporary, part.ballPairs);
  const fixed = takePalette(temporary, part.fixedPairs);
  if (!changetype<usize>(balls) || !changetype<usize>(fixed)) return false;
  part.queue = changetype<usize>(balls);
  const bytes = listContacts(balls) - balls.entriesEnd;
  colourEntries(balls);
  part.crossings = take(arena, <u32>bytes);
  if (!part.crossings || !listWalled(arena, fixed) || !listOddBalls(arena)) return false;
  part.crossingsEnd = part.crossings + bytes;
  memory.copy(part.crossings, balls.entriesEnd, bytes);
  return prepareContacts(arena, balls, fixed);
}

/** Kicks the bodies from `first` up to `end`, which `owner` moves. */
export function kickBodies(owner: Part, first: usize, end: usize): void {
  dragOddBalls(owner, first, end);
  addKicks(first, end);
}

export function solvePart(): void {
  solveContacts();
  solveJoints();
  if (part.features & OWES) repayDebts();
}

export function movePart(): void {
  moveBodies();
  followOddBalls();
  followWalled();
}

export function relaxPart(): void {
  relaxContacts();
  if (part.features & ROLLS) resistRolling();
  relaxJoints();
  reportLandings();
  // They are still in the cache, and no other part can change them.
  if (isLast) storeContacts();
}

export function storePart(): void {
  storeJoints();
  storeBodies();
  storeWalled();
}
