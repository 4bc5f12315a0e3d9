// Named access to the shared memory.
import {
  BALL_STORED,
  Ball,
  Contact,
  HEADER,
  Header,
  Home,
  Island,
  Joint,
  Link,
  Material,
  NONE,
  Outcome,
  Piece,
  Push,
  Seat,
  Sweep,
} from './layout';

export const world: Header = changetype<Header>(HEADER);

export const CONTACT: usize = offsetof<Contact>();

/** Globals belong to an instance, and each thread has its own. */
export let thread: u32 = 0;

export function setThread(index: u32): void {
  thread = index;
}

/** Record `index` of the array at `base`. */
// @inline
export function element<T>(base: usize, index: u32): T {
  return changetype<T>(base + <usize>index * offsetof<T>());
}

/** The record `count` places after `record`. */
// @inline
export function after<T>(record: T, count: u32): T {
  return element<T>(changetype<usize>(record), count);
}

// @inline
export function wordAt(base: usize, index: u32): u32 {
  return load<u32>(base + ((<usize>index) << 2));
}

// @inline
export function setWord(base: usize, index: u32, value: u32): void {
  store<u32>(base + ((<usize>index) << 2), value);
}

/** Adds one to a counter that no other thread uses, and returns what it was. */
// @inline
export function countUp(address: usize): u32 {
  const before = load<u32>(address);
  store<u32>(address, before + 1);
  return before;
}

/** Adds to a counter that other threads add to as well, and returns what it was. */
// @inline
export function claim(address: usize, count: u32): u32 {
  return atomic.add<u32>(address, count);
}

// @inline
export function ballAt(slot: u32): Ball {
  return element<Ball>(world.balls, slot);
}

// @inline
export function pushAt(slot: u32): Push {
  return element<Push>(world.pushes, slot);
}

// @inline
export function sweepAt(slot: u32): Sweep {
  return element<Sweep>(world.sweeps, slot);
}

// @inline
export function homeAt(slot: u32): Home {
  return element<Home>(world.homes, slot);
}

// @inline
export function linkAt(slot: u32): Link {
  return element<Link>(world.links, slot);
}

// @inline
export function seatOf(slot: u32): Seat {
  return element<Seat>(world.seats, slot);
}

// @inline
export function outcomeAt(slot: u32): Outcome {
  return element<Outcome>(world.outcomes, slot);
}

// @inline
export function materialAt(index: u32): Material {
  return element<Material>(world.materials, index);
}

// @inline
export function materialOf(slot: u32): Material {
  return materialAt(ballAt(slot).material);
}

// @inline
export function pieceAt(index: u32): Piece {
  return element<Piece>(world.pieces, index);
}

// @inline
export function jointAt(index: u32): Joint {
  return element<Joint>(world.joints, index);
}

// @inline
export function islandAt(index: u32): Island {
  return element<Island>(world.islands, index);
}

// @inline
export function islandOf(slot: u32): Island {
  return islandAt(seatOf(slot).island);
}

// @inline
export function memberOf(island: Island, index: u32): u32 {
  return wordAt(world.members, island.first + index);
}

// @inline
export function partnerOf(link: Link, index: u32): u32 {
  return wordAt(world.pairs, link.pairStart + index);
}

/** The index of a ball's pair in `Header.pairs`, or NONE. */
export function findPair(link: Link, partner: u32): u32 {
  for (let index: u32 = 0; index < link.ballPairs + link.fixedPairs; index++) {
    if (partnerOf(link, index) === partner) return link.pairStart + index;
  }
  return NONE;
}

/** The first of this thread's two lists of candidates. */
// @inline
export function candidateList(): usize {
  return world.candidates + ((<usize>(2 * thread) * world.candidateRoom) << 2);
}

/** The first of the contacts that a ball remembers. */
// @inline
export function contactsOf(ball: Ball): Contact {
  return element<Contact>(
    select<usize>(world.storedContacts, world.contacts, ball.flags & BALL_STORED),
    ball.contactStart,
  );
}

// Plain comparisons: the built-in float `min` and `max` pay for handling NaN, which no state holds. V8 picks between
// two floats with a branch, but between two vectors without.
// @inline
export function lesser<T>(a: T, b: T): T {
  if (isFloat<T>()) return v128.extract_lane<T>(v128.pmin<T>(v128.splat<T>(a), v128.splat<T>(b)), 0);
  return b < a ? b : a;
}

// @inline
export function greater<T>(a: T, b: T): T {
  if (isFloat<T>()) return v128.extract_lane<T>(v128.pmax<T>(v128.splat<T>(a), v128.splat<T>(b)), 0);
  return a < b ? b : a;
}

// @inline
export function clamp<T>(value: T, low: T, high: T): T {
  return lesser<T>(greater<T>(value, low), high);
}

// @inline
export function norm<T>(x: T, y: T): T {
  return sqrt<T>(x * x + y * y);
}
