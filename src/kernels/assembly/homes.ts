// Finds the pairs of calm balls without a search. A home's list holds every ball whose own home is near enough, so
// while both stay at home the list only needs the usual test. The pairs are the same as a search would give.
import { addOwner, emptyBulk, tail } from './bulk';
import { fetchNeighbours } from './fetch';
import { joinPartners } from './islands';
import { CHUNK, FROM_HOMES, HEADER, Header, MARK_LATE, SWEEP_TRAVELS, VISITORS } from './layout';
import { beginListing, listBulk, relistPairs, searchForPartners } from './pairs';
import { candidateList, claim, homeAt, setWord, sweepAt, wordAt, world } from './state';
import { sweepListed } from './sweeps';

// @inline
function isAtHome(slot: u32): bool {
  const sweep = sweepAt(slot);
  const home = homeAt(slot);
  const x = sweep.x - home.x;
  const y = sweep.y - home.y;
  const room = <f64>(home.extent - sweep.extent);
  return slot < world.homedSlots && !(sweep.flags & SWEEP_TRAVELS) && room > 0 && x * x + y * y < room * room;
}

/** A phase: makes the sweeps of a chunk, and lists the balls that are away as late. */
export function checkHomes(chunk: u32): u32 {
  const away = candidateList();
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  let count: u32 = 0;
  sweepListed(world.awake + 4 * chunk * CHUNK, world.awake + 4 * end, world.timeStep);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.awake, index);
    if (isAtHome(slot)) continue;
    setWord(away, count++, slot);
    store<u8>(world.marks + slot, MARK_LATE);
  }
  memory.copy(world.late + 4 * claim(HEADER + offsetof<Header>('lateCount'), count), away, 4 * count);
  return 0;
}

/** A phase: marks the balls that are away, and the lower balls that they meet, whose lists may lack them. */
export function visitHomes(task: u32): u32 {
  const end = min<u32>(world.lateCount, (task + 1) * VISITORS);
  for (let index = task * VISITORS; index < end; index++) {
    const slot = wordAt(world.late, index);
    const count = searchForPartners(slot, -1);
    homeAt(slot).visited = 1;
    for (let candidate: u32 = 0; candidate < count; candidate++) {
      const other = wordAt(candidateList(), candidate);
      if (other < slot) homeAt(other).visited = 1;
    }
  }
  return 0;
}

/** A phase: lists the pairs of a chunk of the awake balls, and joins their islands. */
export function findPairsAtHome(chunk: u32): u32 {
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  let visited: u32 = 0;
  beginListing();
  emptyBulk();
  fetchNeighbours(world.awake + 4 * chunk * CHUNK, world.awake + 4 * end);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.awake, index);
    const home = homeAt(slot);
    visited += home.visited;
    if (home.visited) continue;
    const listEnd = tail + 4 * home.ballPairs;
    let from = world.neighbours + 4 * home.start;
    let to = tail;
    do {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
      from += 32;
      to += 32;
    } while (to < listEnd);
    if (addOwner(slot, listEnd)) listBulk(FROM_HOMES);
  }
  listBulk(FROM_HOMES);
  for (let index = chunk * CHUNK; visited > 0; index++) {
    const slot = wordAt(world.awake, index);
    if (!homeAt(slot).visited) continue;
    homeAt(slot).visited = 0;
    visited--;
    if (relistPairs(slot)) joinPartners(slot);
  }
  return 0;
}
