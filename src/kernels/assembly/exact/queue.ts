// The events that are foreseen, in a binary heap. One that a change has voided is dropped when it comes up.
import { moverAt } from './movers';

@unmanaged
export class Event {
  time: f64;
  /** How many events at this same time led to it. */
  depth: u32;
  /** Movers, the lower first. `b` is 0 for what is fixed, and for the end of an arc. */
  a: usize;
  b: usize;
  /** The index in `Header.pairs`, or NONE for the end of an arc. */
  pair: u32;
  /** The sum of the movers' versions, which only rise. */
  versions: u32;
  padding: u32;
}

export const EVENT: usize = offsetof<Event>();

// The heap is indexed from 1, and record 0 holds the event that is on its way up or down.
let base: usize = 0;
let size: u32 = 0;
let room: u32 = 0;

/** Each pair and each arc has at most one event that holds, so `capacity` must be more than their number. */
export function beginQueue(address: usize, capacity: u32): void {
  base = address;
  size = 0;
  room = capacity;
}

// @inline
function eventAt(index: u32): Event {
  return changetype<Event>(base + index * EVENT);
}

// @inline
function copy(to: Event, from: Event): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from), 16), 16);
}

/** By time, depth, lower ball and partner. A ball's pairs ascend by partner, so their indexes order them. */
// @inline
function precedes(first: Event, second: Event): bool {
  if (first.time !== second.time) return first.time < second.time;
  if (first.depth !== second.depth) return first.depth < second.depth;
  return first.a !== second.a ? first.a < second.a : first.pair < second.pair;
}

// @inline
function versionsOf(a: usize, b: usize): u32 {
  return moverAt(a).version + (b ? moverAt(b).version : 0);
}

/** Adds the event in record 0. */
function insert(): void {
  let hole = ++size;
  for (; hole > 1 && precedes(eventAt(0), eventAt(hole >> 1)); hole >>= 1) copy(eventAt(hole), eventAt(hole >> 1));
  copy(eventAt(hole), eventAt(0));
}

function purge(): void {
  const count = size;
  size = 0;
  for (let index: u32 = 1; index <= count; index++) {
    copy(eventAt(0), eventAt(index));
    if (eventAt(0).versions === versionsOf(eventAt(0).a, eventAt(0).b)) insert();
  }
}

export function schedule(time: f64, depth: u32, a: usize, b: usize, pair: u32): void {
  if (size === room) purge();
  const event = eventAt(0);
  event.time = time;
  event.depth = depth;
  event.a = a;
  event.b = b;
  event.pair = pair;
  event.versions = versionsOf(a, b);
  insert();
}

function dropFirst(): void {
  const last = eventAt(size--);
  let hole: u32 = 1;
  for (let child: u32 = 2; child <= size; child = 2 * hole) {
    child += <u32>(child < size && precedes(eventAt(child + 1), eventAt(child)));
    if (!precedes(eventAt(child), last)) break;
    copy(eventAt(hole), eventAt(child));
    hole = child;
  }
  copy(eventAt(hole), last);
}

/** Takes out the next event that still holds. It is valid until the next `schedule`; its address is 0 if there is none. */
export function nextEvent(): Event {
  while (size > 0) {
    const event = eventAt(0);
    copy(event, eventAt(1));
    dropFirst();
    if (event.versions === versionsOf(event.a, event.b)) return event;
  }
  return changetype<Event>(0);
}
