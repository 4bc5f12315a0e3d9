// Cuts each large island into strips across its longer side, by its balls' places alone.
//
//     | 0 | 1 | 2 | 3 | 4 | 5 |    strips
//     |   0   |   1   |   2   |    partitions: they own the balls, and the contacts within them
//         |   0   |   1   |        interfaces: the contacts between two partitions' facing strips
//
// No two partitions share a ball, and no two interfaces, so threads can solve all of either kind at once. A chain
// lies in one strip, and the iterated joints of meshes are shared out as contacts are. Groups of joints, and all that
// spans more, are the island's overflow, which comes last.

import { FLAG_JOINTED, SweptBound } from '../broad-phase/layout';
import { ownArena, sharedArena, take, threadScratch } from '../core/arena';
import { Arena, Ball, ballAt, NONE, world } from '../core/layout';
import { clamp, greater, lesser } from '../core/math';
import { countUp, element, setWord, wordAt } from '../core/memory';
import { sortable, sortWords, unsortable } from '../core/sort';
import { fewestSubsteps, isLarge } from '../islands/grouping';
import { ISLAND_LIVE, Island, islandAt, islandIndexOf, memberOf } from '../islands/layout';
import { attachmentOf, headOf } from '../joints/layout';
import { Body, bodyOfPages, skipBodies, takeBodies } from './body';
import { enter, JOINTED, PART, Part, part } from './part';

/** A partition has at least this many balls, and is at least about this many balls wide. */
const FEWEST_BALLS: u32 = 640;
const NARROWEST: f64 = 6;
const SAMPLES: u32 = 48;
/** Strips are made of bins of equal width, about this many each. */
const BINS_A_STRIP: u32 = 20;
/** The bins pass the sample's span by this share at each end. Too many balls in an end bin would leave strips empty. */
const OVERHANG: f64 = 0.35;

/** Adding 2⁵² leaves the nearest whole number in a double's low bits. */
const WHOLE: f64 = 4503599627370496;

/** The owner of what no interface can have. */
export const IN_OVERFLOW: u32 = 0xffffffff;

// @inline
export function partAt(index: u32): Part {
  return changetype<Part>(world.parts + index * PART);
}

// @inline
export function partitionAt(index: u32): Part {
  return partAt(2 * index);
}

// @inline
export function interfaceAt(index: u32): Part {
  return partAt(2 * index + 1);
}

// @inline
export function overflowAt(index: u32): Part {
  return changetype<Part>(world.overflow + index * PART);
}

/** The index of the interface that has the strip of one of the present island's balls. */
export function interfaceHolding(body: Body): u32 {
  let index = part.endPartition - 1;
  while (index > part.firstPartition && changetype<usize>(body) < partitionAt(index).middle) index--;
  return changetype<usize>(body) < partitionAt(index).middle ? part.endPartition - 1 : index;
}

/** The ball whose place decides a ball's strip. A chain is solved in one piece, so it goes with its first ball. */
// @inline
function guideOf(slot: u32): u32 {
  return headOf(slot) === NONE ? slot : headOf(slot);
}

// @inline
function sampleOf(island: Island, sample: u32): u32 {
  return guideOf(memberOf(island, <u32>((<u64>(sample * 0x9e3779b9) * island.count) >> 32)));
}

/** The mean count of balls that go with a sampled one. */
function sampleChains(island: Island): f64 {
  let sum: f64 = 0;
  for (let sample: u32 = 0; sample < SAMPLES; sample++) {
    const slot = sampleOf(island, sample);
    sum += headOf(slot) === NONE ? 1 : attachmentOf(slot).count;
  }
  return sum / SAMPLES;
}

// The span of a field of the balls, in a sample without its two outermost.
let spanStart: f64 = 0;
let spanLength: f64 = 0;

function sampleSpan(island: Island, field: usize): f64 {
  const list = threadScratch();
  const origin = load<f64>(changetype<usize>(ballAt(memberOf(island, 0))) + field);
  for (let sample: u32 = 0; sample < SAMPLES; sample++) {
    const ball = ballAt(sampleOf(island, sample));
    setWord(list, sample, sortable(<f32>(load<f64>(changetype<usize>(ball) + field) - origin)));
  }
  sortWords(list, SAMPLES);
  spanStart = origin + unsortable(wordAt(list, 1));
  spanLength = origin + unsortable(wordAt(list, SAMPLES - 2)) - spanStart;
  return spanLength;
}

function mostPartitionsOf(island: Island): u32 {
  return max<u32>(island.count / FEWEST_BALLS, 2);
}

/** The coordinate of the longer side, as an offset in a ball and in a bound. */
let axis: usize = 0;

/** Sets the axis and its span. Returns the number of partitions, which two and four threads can share evenly. */
function survey(island: Island): u32 {
  sampleSpan(island, offsetof<Ball>('radius'));
  const diameter = 2 * spanStart;
  const width = sampleSpan(island, offsetof<Ball>('x'));
  const height = sampleSpan(island, offsetof<Ball>('y'));
  axis = height > width ? offsetof<Ball>('y') : offsetof<Ball>('x');
  sampleSpan(island, axis);
  // A square island is this many balls across. A long one gets up to twice its partitions: each has some memory of its
  // own.
  const side = sqrt(<f64>island.count);
  // Radii that lie far from the first ball's are lost in rounding, and may give a diameter of 0.
  const across = diameter > 0 ? clamp<f64>(lesser<f64>(width, height) / diameter, 0.5 * side, side) : side;
  const abreast = greater<f64>(across, sampleChains(island));
  const most = min<u32>(mostPartitionsOf(island), <u32>(<f64>island.count / (abreast * NARROWEST)));
  return max<u32>(most < 8 ? most & ~1 : most & ~3, 2);
}

/** Lists each ball's bin in `binOf`, and counts the balls of each bin. */
function fillBins(island: Island, bins: u32, counts: usize, binOf: usize): void {
  const start = spanStart - OVERHANG * spanLength;
  const scale = spanLength > 0 ? <f64>bins / ((1 + 2 * OVERHANG) * spanLength) : 0;
  const last = f64x2.splat(<f64>(bins - 1));
  const places = world.bounds + axis;
  memory.fill(counts, 0, 4 * bins);
  let member: u32 = 0;
  do {
    const place = f64x2.splat(
      scale * (load<f64>(changetype<usize>(element<SweptBound>(places, guideOf(memberOf(island, member))))) - start),
    );
    const bin = i32x4.extract_lane(
      f64x2.add(f64x2.pmin(f64x2.pmax(f64x2.splat(0), place), last), f64x2.splat(WHOLE)),
      0,
    );
    setWord(binOf, member, bin);
  } while (++member < island.count);
  for (let next = binOf, end = binOf + 4 * member; next < end; next += 4) countUp(counts + 4 * load<u32>(next));
}

/** Turns each bin's count into its strip, and sets each strip's start in `starts`, which has one more. */
function groupBins(balls: u32, bins: u32, counts: usize, strips: u32, starts: usize): void {
  let strip: u32 = 0;
  let before: u32 = 0;
  setWord(starts, 0, 0);
  for (let bin: u32 = 0; bin < bins; bin++) {
    const count = wordAt(counts, bin);
    const wanted = min<u32>(strips - 1, <u32>((<u64>(before + count / 2) * strips) / balls));
    while (strip < wanted) setWord(starts, ++strip, before);
    setWord(counts, bin, strip);
    before += count;
  }
  while (strip < strips) setWord(starts, ++strip, balls);
}

// @inline
function isDue(island: Island): bool {
  return island.substeps === world.largeSubsteps && isLarge(island);
}

function beginPart(fresh: Part, overflow: Part, idle: usize): void {
  memory.copy(changetype<usize>(fresh), changetype<usize>(overflow), PART);
  fresh.idle = idle;
}

/** Fills in an island's parts. `overflow` is the entered part. Returns false if there is no room. */
function cutIsland(island: Island, arena: Arena): bool {
  const overflow = part;
  const partitions = overflow.endPartition - overflow.firstPartition;
  const bins = 2 * partitions * BINS_A_STRIP;
  const bodies = takeBodies(arena, island.count + 12 * partitions + 8 + island.fixedPairs);
  const slots = take(arena, 4 * island.count);
  const counts = take(ownArena(), 4 * (bins + 2 * partitions + 1 + island.count));
  if (!bodies || !slots || !counts) return false;
  const starts = counts + 4 * bins;
  const binOf = starts + 4 * (2 * partitions + 1);
  fillBins(island, bins, counts, binOf);
  groupBins(island.count, bins, counts, 2 * partitions, starts);
  // Each part's idle bodies have cache lines of their own.
  overflow.idle = skipBodies(bodies, (island.count + 3) & ~3);
  overflow.standIns = skipBodies(overflow.idle, 8 * partitions + 4);
  for (let rank: u32 = 0; rank < partitions; rank++) {
    const partition = partitionAt(overflow.firstPartition + rank);
    beginPart(partition, overflow, skipBodies(overflow.idle, 8 * rank + 4));
    beginPart(interfaceAt(overflow.firstPartition + rank), overflow, skipBodies(partition.idle, 4));
    interfaceAt(overflow.firstPartition + rank).progress = 2;
    partition.slots = slots + 4 * wordAt(starts, 2 * rank);
    partition.bodies = skipBodies(bodies, wordAt(starts, 2 * rank));
    partition.middle = skipBodies(bodies, wordAt(starts, 2 * rank + 1));
    partition.bodiesEnd = skipBodies(bodies, wordAt(starts, 2 * rank + 2));
  }
  // From here on, each strip has the index of its next body.
  const end = binOf + 4 * island.count;
  for (let next = binOf; next < end; next += 4) {
    store<u32>(next, countUp(starts + 4 * wordAt(counts, load<u32>(next))));
  }
  for (let next = binOf, member = world.members + 4 * island.first; next < end; next += 4, member += 4) {
    const place = load<u32>(next);
    const slot = load<u32>(member);
    setWord(slots, place, slot);
    islandIndexOf(slot).local = <u32>bodyOfPages(bodies, place);
  }
  return true;
}

/**
 * Cuts the large islands from `firstIsland` on that take the fewest substeps over `above`. It sets `Header.largeCount`,
 * or `largeOutOfRoom`.
 */
export function planPartitions(firstIsland: u32, above: u32): void {
  world.largeSubsteps = fewestSubsteps(firstIsland, world.islandCount, above, true);
  const arena = sharedArena();
  let islands: u32 = 0;
  let partitions: u32 = 0;
  for (let index = firstIsland; index < world.islandCount; index++) {
    if (!isDue(islandAt(index))) continue;
    islands++;
    partitions += mostPartitionsOf(islandAt(index));
  }
  arena.used = 0;
  world.largeCount = 0;
  world.largeOutOfRoom = 0;
  world.partitionCount = 0;
  if (islands === 0) return;
  world.largeAttempts++;
  world.frontCount = 0;
  world.largeCorrects = 0;
  world.largeBounces -= <u32>(world.largeBounces > 0);
  world.largeOverflows -= <u32>(world.largeOverflows > 0);
  world.parts = take(arena, <u32>PART * (2 * partitions + islands));
  world.largeOutOfRoom = <u32>!world.parts;
  if (!world.parts) return;
  world.overflow = world.parts + 2 * PART * partitions;
  let fits = true;
  for (let index = firstIsland; index < world.islandCount; index++) {
    if (isDue(islandAt(index))) fits = beginIsland(islandAt(index), arena) && fits;
  }
  world.largeOutOfRoom = <u32>!fits;
}

function beginIsland(island: Island, arena: Arena): bool {
  const overflow = overflowAt(world.largeCount++);
  memory.fill(changetype<usize>(overflow), 0, PART);
  enter(overflow);
  overflow.island = island;
  overflow.overflow = overflow;
  overflow.firstPartition = world.partitionCount;
  world.partitionCount += survey(island);
  overflow.endPartition = world.partitionCount;
  island.impacts = 0;
  island.state = ISLAND_LIVE;
  if (island.flags & FLAG_JOINTED) overflow.features = JOINTED;
  return cutIsland(island, arena);
}
