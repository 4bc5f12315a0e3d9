// Cuts each large island into strips across its longer side, by its balls' places alone.
//
//     | 0 | 1 | 2 | 3 | 4 | 5 |    strips
//     |   0   |   1   |   2   |    regions: they own the balls, and the contacts within them
//         |   0   |   1   |        seams: the contacts between two regions' facing strips
//
// No two regions share a ball, and no two seams, so threads can solve all of either kind at once. Joints, and contacts
// that span more, are the island's leftovers, which come last.
import { ownArena, sharedArena, take, threadScratch } from '../arena';
import { isLarge } from '../islands';
import { Arena, Ball, EXPECTED, Island, Sweep, TRAIT_JOINTED } from '../layout';
import { sortable, sortWords, unsortable } from '../sort';
import { ballAt, clamp, countUp, element, islandAt, lesser, memberOf, seatOf, setWord, wordAt, world } from '../state';
import { bodyOfPages, skipBodies, takeBodies } from './body';
import { setSubstep } from './clock';
import { weighJoints } from './joints';
import { enter, JOINTED, PART, Part, part } from './records';

/** A region has at least this many balls, and is at least about this many balls wide. */
const FEWEST_BALLS: u32 = 640;
const NARROWEST: f64 = 6;
const SAMPLES: u32 = 48;
/** Strips are made of bins of equal width, about this many each. */
const BINS_A_STRIP: u32 = 20;
/** The bins pass the sample's span by this share at each end. Too many balls in an end bin would leave strips empty. */
const OVERHANG: f64 = 0.35;

/** Adding 2⁵² leaves the nearest whole number in a double's low bits. */
const WHOLE: f64 = 4503599627370496;

// @inline
export function partAt(index: u32): Part {
  return changetype<Part>(world.parts + index * PART);
}

// @inline
export function regionAt(index: u32): Part {
  return partAt(2 * index);
}

// @inline
export function seamAt(index: u32): Part {
  return partAt(2 * index + 1);
}

// @inline
export function leftoversAt(index: u32): Part {
  return changetype<Part>(world.leftovers + index * PART);
}

// The span of a field of the balls, in a sample without its two outermost.
let spanStart: f64 = 0;
let spanLength: f64 = 0;

function sampleSpan(island: Island, field: usize): f64 {
  const list = threadScratch();
  const origin = load<f64>(changetype<usize>(ballAt(memberOf(island, 0))) + field);
  for (let sample: u32 = 0; sample < SAMPLES; sample++) {
    const ball = ballAt(memberOf(island, <u32>((<u64>(sample * 0x9e3779b9) * island.count) >> 32)));
    setWord(list, sample, sortable(<f32>(load<f64>(changetype<usize>(ball) + field) - origin)));
  }
  sortWords(list, SAMPLES);
  spanStart = origin + unsortable(wordAt(list, 1));
  spanLength = origin + unsortable(wordAt(list, SAMPLES - 2)) - spanStart;
  return spanLength;
}

/** The coordinate of the longer side, as an offset in a ball and in a sweep. */
let axis: usize = 0;

/** Sets the axis and its span. Returns the number of regions, which two and four threads can share evenly. */
function survey(island: Island): u32 {
  sampleSpan(island, offsetof<Ball>('radius'));
  const diameter = 2 * spanStart;
  const width = sampleSpan(island, offsetof<Ball>('x'));
  const height = sampleSpan(island, offsetof<Ball>('y'));
  axis = height > width ? offsetof<Ball>('y') : offsetof<Ball>('x');
  sampleSpan(island, axis);
  // A square island is this many balls across. A long one gets up to twice its regions: each has some memory of its own.
  const side = sqrt(<f64>island.count);
  const across = clamp<f64>(lesser<f64>(width, height) / diameter, 0.5 * side, side);
  const most = min<u32>(island.count / FEWEST_BALLS, <u32>(<f64>island.count / (across * NARROWEST)));
  return most < 8 ? most & ~1 : most & ~3;
}

/** Lists each ball's bin in `binOf`, and counts the balls of each bin. */
function fillBins(island: Island, bins: u32, counts: usize, binOf: usize): void {
  const start = spanStart - OVERHANG * spanLength;
  const scale = spanLength > 0 ? <f64>bins / ((1 + 2 * OVERHANG) * spanLength) : 0;
  const last = f64x2.splat(<f64>(bins - 1));
  const places = world.sweeps + axis;
  memory.fill(counts, 0, 4 * bins);
  let member: u32 = 0;
  do {
    const place = f64x2.splat(
      scale * (load<f64>(changetype<usize>(element<Sweep>(places, memberOf(island, member)))) - start),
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

function beginPart(fresh: Part, leftovers: Part, idle: usize): void {
  memory.copy(changetype<usize>(fresh), changetype<usize>(leftovers), PART);
  fresh.idle = idle;
}

/** Fills in an island's parts. `leftovers` is the entered part. Returns false if there is no room. */
function cutIsland(island: Island, arena: Arena): bool {
  const leftovers = part;
  const regions = leftovers.endRegion - leftovers.firstRegion;
  const bins = 2 * regions * BINS_A_STRIP;
  const bodies = takeBodies(arena, island.count + 12 * regions + 8 + island.fixedPairs);
  const slots = take(arena, 4 * island.count);
  const counts = take(ownArena(), 4 * (bins + 2 * regions + 1 + island.count));
  if (!bodies || !slots || !counts) return false;
  const starts = counts + 4 * bins;
  const binOf = starts + 4 * (2 * regions + 1);
  fillBins(island, bins, counts, binOf);
  groupBins(island.count, bins, counts, 2 * regions, starts);
  // Each part's idle bodies have cache lines of their own.
  leftovers.idle = skipBodies(bodies, (island.count + 3) & ~3);
  leftovers.standIns = skipBodies(leftovers.idle, 8 * regions + 4);
  for (let rank: u32 = 0; rank < regions; rank++) {
    const region = regionAt(leftovers.firstRegion + rank);
    beginPart(region, leftovers, skipBodies(leftovers.idle, 8 * rank + 4));
    beginPart(seamAt(leftovers.firstRegion + rank), leftovers, skipBodies(region.idle, 4));
    seamAt(leftovers.firstRegion + rank).progress = 2;
    region.slots = slots + 4 * wordAt(starts, 2 * rank);
    region.bodies = skipBodies(bodies, wordAt(starts, 2 * rank));
    region.middle = skipBodies(bodies, wordAt(starts, 2 * rank + 1));
    region.bodiesEnd = skipBodies(bodies, wordAt(starts, 2 * rank + 2));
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
    seatOf(slot).local = <u32>bodyOfPages(bodies, place);
  }
  return true;
}

/** Cuts the large islands from `firstIsland` on. It sets `Header.largeCount` to 0 if there is none, or no room. */
export function planRegions(firstIsland: u32): void {
  const arena = sharedArena();
  let islands: u32 = 0;
  let regions: u32 = 0;
  for (let index = firstIsland; index < world.islandCount; index++) {
    if (!isLarge(islandAt(index))) continue;
    islands++;
    regions += islandAt(index).count / FEWEST_BALLS;
  }
  arena.used = 0;
  world.largeCount = 0;
  world.regionCount = 0;
  if (islands === 0) return;
  world.largeAttempts++;
  world.turnCount = 0;
  world.largeOwes = 0;
  world.largeBounces -= <u32>(world.largeBounces > 0);
  world.largeLeavesOver -= <u32>(world.largeLeavesOver > 0);
  world.parts = take(arena, <u32>PART * (2 * regions + islands));
  if (!world.parts) return;
  world.leftovers = world.parts + 2 * PART * regions;
  setSubstep(0);
  let fits = true;
  for (let index = firstIsland; index < world.islandCount; index++) {
    if (isLarge(islandAt(index))) fits = beginIsland(islandAt(index), arena) && fits;
  }
  if (!fits) world.largeCount = 0;
}

function beginIsland(island: Island, arena: Arena): bool {
  const leftovers = leftoversAt(world.largeCount++);
  memory.fill(changetype<usize>(leftovers), 0, PART);
  enter(leftovers);
  leftovers.island = island;
  leftovers.leftovers = leftovers;
  leftovers.firstRegion = world.regionCount;
  world.regionCount += survey(island);
  leftovers.endRegion = world.regionCount;
  island.impacts = 0;
  if (island.traits & TRAIT_JOINTED) {
    weighJoints(island);
    leftovers.features = JOINTED;
    world.largeLeavesOver = EXPECTED;
  }
  return cutIsland(island, arena);
}
