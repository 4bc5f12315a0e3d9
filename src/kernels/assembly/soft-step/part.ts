// What one thread solves at a time, and its contacts on their way into batches.

import { Contact } from '../contacts/layout';
import { Arena } from '../core/layout';
import { Island } from '../islands/layout';
import { Body } from './body';

/** Across a gap of more than this many radii, a pair's real paths decide whether it meets. */
export const WIDE_GAP: f32 = 0.5;

/** The most batches in a run. */
export const RUN: u32 = 32;
/**
 * A bit of a run's end: each of its batches has a colour to itself, so a pass must apply one's impulses before it goes
 * on. A huge ball has thousands of those, nearly all idle.
 */
export const SERIAL: usize = 1;

/** A contact on its way into a batch. */
@unmanaged
export class Entry {
  a: Body;
  b: Body;
  contact: Contact;
  /** The contact that it begins from. */
  old: Contact;
  /** First its group in the `Palette`, then its `Lane`. */
  place: u32;
}

// What a part needs beyond plain contacts. None of these changes a bit of a ball that does not use it.
export const BOUNCES: u32 = 1;
export const ROLLS: u32 = 2;
export const REPORTS: u32 = 4;
export const CORRECTS: u32 = 8;
/** It has shifted balls, so its neighbours may have overlap to correct. */
export const SHIFTS: u32 = 32;
/** Its balls lie far apart in memory. */
export const SCATTERED: u32 = 64;
/** One of its islands has joints, or is `FLAG_DIRECT`. */
export const JOINTED: u32 = 16;
/** Some ball has left its bound. */
export const VIOLATES: u32 = 128;
export const CURVES: u32 = 256;
/** One of its islands is `FLAG_DIRECT`. */
export const DIRECT: u32 = 512;
/** Some of its balls belong to groups of joints. */
export const GROUPED: u32 = 1024;
/** Some of its batches have springs of free webs. */
export const FREE_SPRINGS: u32 = 2048;

/** Some of its balls own links. */
export const LINKED: u32 = 4096;

/**
 * What one thread solves at a time: some small islands, or a partition, an interface or the overflow of a large one.
 */
@unmanaged
export class Part {
  /** The bodies that it moves. An interface has none. */
  bodies: usize;
  bodiesEnd: usize;
  /** Two idle bodies and a contact, for the lanes that fill up a batch. */
  idle: usize;
  idleContact: Contact;
  /** The bodies that stand in for obstacles. A large island's overflow counts those that its partitions have taken. */
  standIns: usize;
  standInCount: u32;
  features: u32;
  /** The reciprocal of its smallest radius. */
  fineness: f32;
  /** What `loadBodies` counted, and the flags of all its balls together. */
  ballPairs: u32;
  fixedPairs: u32;
  walledCount: u32;
  flags: u32;
  /** Batches between balls come first, in the order of their colours; then those against what is fixed. */
  batches: usize;
  fixedBatches: usize;
  batchesEnd: usize;
  stride: u32;
  /** The bytes of each column that are set aside for them in a shared sheet. */
  batchRoom: u32;
  /** Where each run of batches ends. A run is short and of one colour, or else `SERIAL`. */
  runs: usize;
  runsEnd: usize;
  walled: usize;
  walledEnd: usize;
  special: usize;
  specialEnd: usize;
  watches: usize;
  watchesEnd: usize;
  /** The groups of balls that joints connect. */
  groups: usize;
  groupsEnd: usize;
  /** Its chains, and the room that they take if they unfold into groups. */
  chains: usize;
  chainsEnd: usize;
  chainRoom: Arena;
  /** Batches of the joints of meshes, in the order of their colours. */
  mesh: usize;
  meshEnd: usize;
  /** A list of its bodies that belong to free webs. */
  freeBodies: usize;
  freeBodiesEnd: usize;
  /** A partition's joints of meshes that lead to balls of other partitions. */
  meshCrossings: usize;
  meshCrossingsEnd: usize;
  /** Its `RigidPart`, if it has anything to do with rigid bodies or links. */
  rigid: usize;
  /** Of an overflow: the first in the list of its island's hubs, or 0. */
  hubs: usize;
  /** The span of its small islands, and an `Accuracy` for each. A part of a large island has one. */
  firstIsland: u32;
  endIsland: u32;
  accuracies: usize;
  /** Room for each lane once, in the own arena of the thread that is solving it, where its palettes were. */
  queue: usize;
  /** Set for the parts of a large island, which count their bounces themselves. */
  island: Island;
  impacts: u32;
  /** A partition's contacts with balls of other partitions, as entries. */
  crossings: usize;
  crossingsEnd: usize;
  /** A partition's balls, as a list of slots, and where the bodies of its upper half begin. */
  slots: usize;
  middle: usize;
  /** Whether an interface has bounced since its partitions last looked. */
  struck: u32;
  /** Twice the number of its next wavefront, plus 1 while a thread is taking it. */
  progress: u32;
  /** The partitions of its island, and that island's overflow. */
  firstPartition: u32;
  endPartition: u32;
  overflow: Part;
}

/** Parts that lie side by side share no cache line. */
export const PART: usize = (offsetof<Part>() + 63) & ~63;

/** The part that this thread is working on. */
export let part: Part = changetype<Part>(0);

// @inline
export function enter(next: Part): void {
  part = next;
}

export function radiiOf(first: Body, second: Body, third: Body, fourth: Body): v128 {
  return f32x4(first.radius, second.radius, third.radius, fourth.radius);
}
