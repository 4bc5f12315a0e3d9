// What each part of a large island does in a wavefront. `engine/large-islands.ts` lists the wavefronts.

import { findHubs, gatherHubs, spreadHubs } from '../bodies/hubs';
import { isLinked } from '../bodies/layout';
import { BODY_PAIR } from '../bodies/listing';
import { countOwnLinks } from '../bodies/mechanisms';
import { BodyPair, OWN, rigidPart } from '../bodies/records';
import { prepareRigid, wakePartnersOfBodies } from '../bodies/stages';
import { ownArena, sharedArena, take } from '../core/arena';
import { NONE, world } from '../core/layout';
import { greater } from '../core/math';
import { claim } from '../core/memory';
import { Island } from '../islands/layout';
import { batchMesh, MESH_ENTRY, MeshEntry } from '../joints/mesh-listing';
import { prepareJoints } from '../joints/solve';
import { Body, bodiesBetween, skipBodies } from './body';
import { followBounces, scanBounces } from './bounces';
import { setResolution, setSubstep } from './clock';
import { colourEntries, ENTRY, forgetColours, Palette, takePalette } from './colours';
import {
  EXPECTED,
  FRONT_BITS,
  STAGE_ACCELERATE,
  STAGE_BOUNCE,
  STAGE_PREPARE,
  STAGE_REBOUND,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGES,
} from './layout';
import { loadBodies } from './load';
import { BOUNCES, CORRECTS, Entry, enter, GROUPED, JOINTED, LINKED, Part, part, REPORTS, ROLLS } from './part';
import { IN_OVERFLOW, interfaceAt, overflowAt, partitionAt } from './partitions';
import { giveUpBatches } from './sheets';
import { accelerateBodies, prepareContacts, preparePart, runStage } from './stages';
import { reportBodies } from './store';
import { reportPushes } from './walls';

/** A part that did not fit ends the attempt. */
function announce(fits: bool): void {
  if (!fits) world.largeOutOfRoom = 1;
  if (part.features & BOUNCES) world.largeBounces = EXPECTED;
  if (part.features & CORRECTS) world.largeCorrects = 1;
}

/** The `place` of an entry while it waits among a partition's crossings. */
function interfaceOf(a: Body, b: Body, index: u32): u32 {
  const other = changetype<usize>(b);
  if (changetype<usize>(a) >= part.middle) {
    return index + 1 < part.endPartition && other >= part.bodiesEnd && other < partitionAt(index + 1).middle
      ? index
      : IN_OVERFLOW;
  }
  return index > part.firstPartition && other < part.bodies && other >= partitionAt(index - 1).middle
    ? index - 1
    : IN_OVERFLOW;
}

/** A bounce of a linked body moves others anywhere, so its pairs go to the overflow, as its links do. */
function ownerOf(pair: BodyPair, index: u32): u32 {
  const other = changetype<usize>(pair.b);
  if (isLinked(pair.a.slot) || (other && isLinked(pair.partner))) return IN_OVERFLOW;
  return !other || other - part.bodies < part.bodiesEnd - part.bodies ? OWN : interfaceOf(pair.a, pair.b, index);
}

/** Shares out a partition's pairs with bodies, and prepares its own. Returns false if there is no room. */
function prepareOwnManifolds(index: u32): bool {
  if (countOwnLinks() > 0) {
    part.features |= LINKED;
    world.largeOverflows = EXPECTED;
  }
  if (!part.rigid) return true;
  for (let address = rigidPart().pairs; address < rigidPart().pairsEnd; address += BODY_PAIR) {
    const pair = changetype<BodyPair>(address);
    pair.owner = ownerOf(pair, index);
    if (pair.owner === IN_OVERFLOW) world.largeOverflows = EXPECTED;
  }
  return prepareRigid(sharedArena(), part, 1, OWN, 0, 0);
}

function preparePartition(index: u32): void {
  loadBodies(part.island, part.bodies, part.slots, bodiesBetween(part.bodies, part.bodiesEnd));
  // Four bodies share a cache line.
  const counter = changetype<usize>(part.overflow) + offsetof<Part>('standInCount');
  part.standIns = skipBodies(part.standIns, claim(counter, (part.fixedPairs + 3) & ~3));
  // Its groups may reach into any partition, and are left to the overflow.
  const fits =
    preparePart(sharedArena(), ownArena()) &&
    (!(part.features & JOINTED) || prepareJoints(sharedArena(), ownArena(), 0, 0)) &&
    prepareOwnManifolds(index);
  announce(fits);
  for (let address = part.crossings; address < part.crossingsEnd; address += ENTRY) {
    const entry = changetype<Entry>(address);
    entry.place = interfaceOf(entry.a, entry.b, index);
    if (entry.place === IN_OVERFLOW) world.largeOverflows = EXPECTED;
  }
  for (let address = part.meshCrossings; address < part.meshCrossingsEnd; address += MESH_ENTRY) {
    const entry = changetype<MeshEntry>(address);
    entry.owner = interfaceOf(entry.a, entry.b, index);
    if (entry.owner === IN_OVERFLOW) world.largeOverflows = EXPECTED;
  }
  if (part.features & GROUPED) world.largeOverflows = EXPECTED;
}

function followInterfaces(index: u32): void {
  if (!(part.features & BOUNCES)) return;
  followBounces(interfaceAt((index > part.firstPartition ? index : part.endPartition) - 1));
  followBounces(interfaceAt(index));
  followBounces(part.overflow);
}

/** Colours the crossings that the partitions from `first` up to `end` have set aside for `owner`. */
function gatherCrossings(palette: Palette, first: u32, end: u32, owner: u32): void {
  for (let index = first; index < end; index++) {
    const partition = partitionAt(index);
    for (let address = partition.crossings; address < partition.crossingsEnd; address += ENTRY) {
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

/** The same for the joints of meshes, which it puts into batches. Returns false if there is no room. */
function gatherMesh(first: u32, end: u32, owner: u32): bool {
  let bytes: usize = 0;
  for (let index = first; index < end; index++)
    bytes += partitionAt(index).meshCrossingsEnd - partitionAt(index).meshCrossings;
  if (bytes === 0) return true;
  const temporary = ownArena();
  const entries = take(temporary, <u32>bytes);
  if (!entries) return false;
  let entriesEnd = entries;
  for (let index = first; index < end; index++) {
    const partition = partitionAt(index);
    for (let address = partition.meshCrossings; address < partition.meshCrossingsEnd; address += MESH_ENTRY) {
      if (changetype<MeshEntry>(address).owner !== owner) continue;
      v128.store(entriesEnd, v128.load(address));
      entriesEnd += MESH_ENTRY;
    }
  }
  return batchMesh(sharedArena(), temporary, entries, entriesEnd);
}

function prepareCrossings(first: u32, end: u32, owner: u32): bool {
  const temporary = ownArena();
  let room: u32 = 0;
  if (part.overflow.hubs) part.features |= part.overflow.features & (BOUNCES | REPORTS);
  for (let index = first; index < end; index++) {
    room += <u32>((partitionAt(index).crossingsEnd - partitionAt(index).crossings) / ENTRY);
    part.features |= partitionAt(index).features & (BOUNCES | ROLLS | REPORTS | GROUPED | LINKED);
    part.fineness = greater<f32>(part.fineness, partitionAt(index).fineness);
  }
  const balls = takePalette(temporary, room);
  const fixed = takePalette(temporary, 0);
  if (!changetype<usize>(balls) || !changetype<usize>(fixed)) return false;
  gatherCrossings(balls, first, end, owner);
  const bodies = partitionAt(first).bodies;
  const linkedEnd = owner === IN_OVERFLOW && part.features & LINKED ? skipBodies(bodies, part.island.count) : bodies;
  // Any partition may have listed a hub's pairs.
  const from = part.overflow.hubs ? part.firstPartition : first;
  const to = part.overflow.hubs ? part.endPartition : end;
  return (
    prepareContacts(sharedArena(), balls, fixed) &&
    gatherMesh(first, end, owner) &&
    prepareRigid(sharedArena(), partitionAt(from), to - from, owner, bodies, linkedEnd)
  );
}

function runPartition(index: u32, stage: u32): void {
  if (stage === STAGE_PREPARE) preparePartition(index);
  else if (stage === STAGE_REBOUND) followInterfaces(index);
  else runStage(stage);
  if (stage !== STAGE_STORE) return;
  reportBodies();
  reportPushes();
  wakePartnersOfBodies();
  giveUpBatches();
}

/** For a part that has contacts between partitions, and no balls. */
function runCrossings(stage: u32): void {
  if (stage !== STAGE_BOUNCE) runStage(stage);
  else if (part.features & BOUNCES) scanBounces();
}

/** An interface accelerates the balls of its two strips. The last takes the two outer strips, and has only their pairs with hubs. */
function runInterface(index: u32, stage: u32): void {
  const isOuter = index + 1 === part.endPartition;
  if (stage === STAGE_ACCELERATE) {
    const below = partitionAt(index);
    const above = partitionAt(isOuter ? part.firstPartition : index + 1);
    accelerateBodies(below, below.middle, below.bodiesEnd);
    accelerateBodies(above, above.bodies, above.middle);
  } else if (!isOuter || part.overflow.hubs) {
    if (stage !== STAGE_PREPARE) runCrossings(stage);
    else announce(prepareCrossings(index, min<u32>(index + 2, part.endPartition), index));
  }
}

function prepareOverflow(): void {
  const bodies = partitionAt(part.firstPartition).bodies;
  const end = skipBodies(bodies, part.island.count);
  const fits =
    findHubs() &&
    prepareCrossings(part.firstPartition, part.endPartition, IN_OVERFLOW) &&
    (!(part.features & GROUPED) || prepareJoints(sharedArena(), ownArena(), bodies, end));
  announce(fits);
}

/** Takes a part through the stages of a wavefront. `index` is that of `partAt`, or NONE for an overflow. */
export function runFront(own: Part, index: u32, front: u32): void {
  enter(own);
  setResolution(world.largeSubsteps);
  // All threads' arenas are as large as the one that held its palettes.
  own.queue = ownArena().base;
  for (let stages = front % (1 << FRONT_BITS); stages && !world.largeOutOfRoom; stages &= stages - 1) {
    const stage = ctz<u32>(stages) % STAGES;
    setSubstep((front >> FRONT_BITS) + ctz<u32>(stages) / STAGES);
    // The overflow carries shifts to any part, so then all correct positions if any does.
    if (stage === STAGE_SOLVE && world.largeOverflows && world.largeCorrects) own.features |= CORRECTS;
    if (index !== NONE) {
      if (index & 1) runInterface(index >> 1, stage);
      else runPartition(index >> 1, stage);
    } else if (stage === STAGE_PREPARE) {
      prepareOverflow();
    } else {
      gatherHubs();
      runCrossings(stage);
      spreadHubs(stage);
    }
    if (stage === STAGE_STORE) claim(changetype<usize>(own.island) + offsetof<Island>('impacts'), own.impacts);
  }
}

/** A phase. */
export function stepOverflow(index: u32, front: u32): u32 {
  runFront(overflowAt(index), NONE, front);
  return 0;
}
