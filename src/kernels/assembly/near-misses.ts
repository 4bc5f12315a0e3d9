// Which new pairs are not worth a redo. No answer depends on `Island.solver`, which changes as redos are decided.
import { LARGE } from './islands';
import { Island, MODE_CLASSIC, NONE, TRAIT_FLOWN } from './layout';
import { ballAt, islandOf, lesser, outcomeAt, seatOf, world } from './state';
import { passesWithin } from './sweeps';
import { pathsMeet } from './trails';

/** A graze is this many of the smaller radius deep, at most: half of the impulse solver's leeway. */
const GRAZE: f64 = 0.25;
/** Up to this many radii of excursion, a ball's path is taken as straight. */
const SHORT_WAY: f64 = 2;

/** Among many impacts, a redo turns near misses into hits. */
// @inline
function isQuiet(island: Island): bool {
  return island.impacts <= island.count;
}

function grazedAtMost(slot: u32, other: u32): bool {
  const a = ballAt(slot);
  const b = ballAt(other);
  const radius = lesser<f64>(a.radius, b.radius);
  if (max<f32>(outcomeAt(slot).excursion, outcomeAt(other).excursion) > SHORT_WAY * radius) return false;
  const x = a.x - b.x;
  const y = a.y - b.y;
  const dx = outcomeAt(slot).x - outcomeAt(other).x - x;
  const dy = outcomeAt(slot).y - outcomeAt(other).y - y;
  return !passesWithin(x, y, dx, dy, a.radius + b.radius - GRAZE * radius);
}

/**
 * Whether two balls' outcomes may stand, though they were solved as no pair. Exact paths must have stayed apart. Within
 * a large impulse island a graze may wait for the next step: the more balls, the likelier that one is thrown far, and
 * the dearer the redo.
 */
export function mayGoUnlisted(slot: u32, other: u32): bool {
  if (seatOf(slot).island === NONE || seatOf(other).island === NONE) return false;
  const first = islandOf(slot);
  const second = islandOf(other);
  if (!isQuiet(first) || !isQuiet(second)) return false;
  if (first.traits & second.traits & TRAIT_FLOWN) return !pathsMeet(slot, other);
  return first === second && first.count >= LARGE && world.mode !== MODE_CLASSIC && grazedAtMost(slot, other);
}
