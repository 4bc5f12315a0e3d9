// Which new pairs are not worth a redo. No answer depends on `Island.solver`, which changes as redos are decided.
import { LARGE } from './islands';
import { Island, MODE_CLASSIC, NONE, PARTNER_PIECE, PARTNER_SLEEPER, TRAIT_FLOWN, TRAIT_HOT } from './layout';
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
 * Whether a ball's outcome may stand, though it was solved without a partner. A throng finds its own balls and the walls
 * by itself. Other exact paths must have stayed apart. Within a large impulse island a graze may wait for the next step:
 * the more balls, the likelier that one is thrown far, and the dearer the redo.
 */
export function mayGoUnlisted(slot: u32, partner: u32): bool {
  const first = islandOf(slot);
  const thronged = (~first.traits & (TRAIT_HOT | TRAIT_FLOWN)) === 0;
  if (partner >= PARTNER_SLEEPER) return thronged && partner >= PARTNER_PIECE;
  if (seatOf(partner).island === NONE) return false;
  const second = islandOf(partner);
  if (thronged && first === second) return true;
  if (!isQuiet(first) || !isQuiet(second)) return false;
  if (first.traits & second.traits & TRAIT_FLOWN) return !pathsMeet(slot, partner);
  return first === second && first.count >= LARGE && world.mode !== MODE_CLASSIC && grazedAtMost(slot, partner);
}
