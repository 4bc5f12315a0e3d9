// Chooses each island's substeps. A contact under the force F overlaps by F / mω², and ω goes with the substeps, so
// they go as the root of the overlap. Joints and curves say for themselves how many more they would take.
//
// Each ball remembers what it asks for, and an island takes the most of its balls'. An island that turns out to need
// far more is solved again at once; otherwise the count changes slowly, since a quick change pumps energy into a pile.

import { FLAG_CAPPED, FLAG_JOINTED, FLAG_REFINED, FLAG_TOO_FINE } from '../broad-phase/layout';
import { Ball, world } from '../core/layout';
import { greater, lesser } from '../core/math';
import { DEPTH_UNITS, ISLAND_TOO_COARSE, Island, SOLVER_EXACT } from '../islands/layout';
import { isCrowd } from '../islands/near-misses';
import { Accuracy, OVERLAP_UNITS } from './accuracy';
import { contactFrequency, substepsInStep } from './clock';
import { virialOfInertia, virialOfLoad, Weights } from './weights';

/** The worst overlap may be this many times the tolerance of the mean. */
const WORST_OVER_MEAN: f64 = 8;
/** Arches and landings make forces up to about this many times what the plain weight explains. */
const WEDGING: f64 = 4;
/** This share of that counts at once, and the rest if it lasts. */
const AT_ONCE: f64 = 0.4;
/**
 * A blow may press this many times the tolerance, or once for so many of the island's balls. It is over before it
 * shows in a crowd, which would cost the most to solve again.
 */
const BLOW_EXCESS: f64 = 3;
const BLOW_BALLS: f64 = 64;
/** A mean overlap of more than this many times the tolerance counts at once, also where only inertia explains it. */
const CRUSHING_EXCESS: f64 = 12;
/** An island is solved again if it needs this many times its substeps. */
const FAR_MORE: f64 = 1.45;
/** The steps for which loads that no weight explains must last, before each rise. */
const RISING_STEPS: i32 = 45;
/**
 * The steps for which an eighth fewer must have been enough, before a fall, and between two falls. An island that is far
 * too fine falls in every step.
 */
const FALLING_STEPS: i32 = 60;
const BETWEEN_FALLS: i32 = 30;

/** The overlap that the island's softest contact has under a force. */
function overlapUnder(island: Island, weights: Weights, force: f64): f64 {
  const frequency = contactFrequency(island.substeps);
  return force / (weights.leastMassRadius * frequency * frequency);
}

/**
 * How many times the tolerance the overlap is, as far as the `virial` explains it. What is left comes from being shut
 * in or from a blow that is over, and no stiffness would take it out.
 */
function explainedExcess(island: Island, weights: Weights, mean: f64, worst: f64, virial: f64): f64 {
  const ofContacts = weights.ofContacts;
  const share = WEDGING * virial < ofContacts ? (WEDGING * virial) / ofContacts : 1;
  const force = lesser<f64>(virial, ofContacts) / weights.diameters;
  // The heaviest load spreads over about a row of balls.
  const spread = greater<f64>(force, weights.heaviest / sqrt(<f64>island.count));
  const ofMean = lesser<f64>(mean * share, overlapUnder(island, weights, WEDGING * spread));
  const ofWorst = lesser<f64>(worst, overlapUnder(island, weights, WEDGING * greater<f64>(weights.heaviest, force)));
  return greater<f64>(ofMean, ofWorst / WORST_OVER_MEAN) / world.overlapTolerance;
}

/**
 * Whether half the substeps would bear the island's present loads, and also a landing under its own weight. A pile that
 * softened on each rebound and stiffened on each landing would bounce for ever.
 */
function isFarTooFine(island: Island, weights: Weights, wanted: f64): bool {
  if (island.flags & FLAG_JOINTED || 2 * wanted > <f64>island.substeps) return false;
  const force = greater<f64>(weights.heaviest, virialOfLoad(weights) / weights.diameters);
  return 4 * overlapUnder(island, weights, WEDGING * force) < world.overlapTolerance;
}

/** A count for the next step: at most a quarter more than now, or 0 for the least. */
function nextCount(island: Island, count: f64): u16 {
  const most = min<u32>(world.mostSubsteps, <u32>island.substeps + max<u32>(island.substeps / 4, 1));
  const limited = <u32>ceil(lesser<f64>(<f64>most, count));
  return <u16>select<u32>(limited, 0, limited > world.leastSubsteps);
}

function meanOverlap(accuracy: Accuracy): f64 {
  return <f64>accuracy.overlapSum / (<f64>OVERLAP_UNITS * <f64>max<u32>(accuracy.loaded, 1));
}

function worstOverlap(accuracy: Accuracy): f64 {
  return <f64>accuracy.worstOverlap / OVERLAP_UNITS;
}

/** How many times the tolerance the overlap is. */
function excessOf(accuracy: Accuracy): f64 {
  return greater<f64>(meanOverlap(accuracy), worstOverlap(accuracy) / WORST_OVER_MEAN) / world.overlapTolerance;
}

function mayBeTooFine(island: Island, accuracy: Accuracy): bool {
  return island.substeps > world.leastSubsteps && 4 * excessOf(accuracy) <= 1;
}

/** Whether `judgeIsland` will read the island's weights. */
export function needsWeighing(island: Island, accuracy: Accuracy): bool {
  return excessOf(accuracy) > 1 || mayBeTooFine(island, accuracy);
}

/** Once an island's next states are stored: sets what it needs and wants, or else makes it `ISLAND_TOO_COARSE`. */
export function judgeIsland(island: Island, accuracy: Accuracy, weights: Weights): void {
  const count = <f64>island.substeps;
  const mean = meanOverlap(accuracy);
  const worst = worstOverlap(accuracy);
  island.deepest = <u8>(worst * <f64>DEPTH_UNITS);
  let lasting = excessOf(accuracy);
  let present = lasting;
  if (needsWeighing(island, accuracy)) {
    const ofLoad = virialOfLoad(weights);
    present = explainedExcess(island, weights, mean, worst, AT_ONCE * ofLoad);
    lasting = explainedExcess(island, weights, mean, worst, ofLoad + virialOfInertia(island, weights));
  }
  present = greater<f64>(present, lesser<f64>(lasting, mean / world.overlapTolerance) / CRUSHING_EXCESS);
  const forMotion = <f64>accuracy.coarseness * substepsInStep;
  const needed = greater<f64>(count * sqrt(present), forMotion);
  const wanted = greater<f64>(needed, count * sqrt(lasting));
  // The overlap of a blow goes with the substep, and not with its square. It counts for this slice alone.
  const forBlow = (count * lasting) / greater<f64>(BLOW_EXCESS, <f64>island.count / BLOW_BALLS);
  const most = <f64>world.mostSubsteps;
  const kept = island.flags & FLAG_REFINED ? <f64>island.needed : 0;
  const taken = forMotion < needed ? count : <f64>substepsInStep;
  if ((needed > FAR_MORE * taken || forBlow > FAR_MORE * count) && count < most) {
    island.needed = <u16>ceil(lesser<f64>(most, greater<f64>(kept, needed)));
    island.substeps = <u16>max<u32>(island.needed, <u32>ceil(lesser<f64>(most, forBlow)));
    island.flags |= FLAG_REFINED;
    island.state = ISLAND_TOO_COARSE;
    return;
  }
  if (accuracy.jammed || (count === most && wanted > taken)) island.flags |= FLAG_CAPPED;
  // A count that fell at each turning point would pump a swing in a bowl.
  const maySwing = forMotion > 0 && !isCrowd(island);
  if (!maySwing && mayBeTooFine(island, accuracy) && isFarTooFine(island, weights, wanted))
    island.flags |= FLAG_TOO_FINE;

  island.needed = nextCount(island, greater<f64>(kept, needed));
  island.wanted = nextCount(island, greater<f64>(kept, wanted));
}

/** In the commit: moves what a ball asks for towards what its island wants. */
// @inline
export function adaptSubsteps(ball: Ball, island: Island): void {
  let count: u32 = ball.substeps;
  let trend: i32 = 0;
  const wanted: u32 = island.wanted;
  if (island.solver === SOLVER_EXACT) {
    count = 0;
  } else if (island.needed > count) {
    count = island.needed;
  } else if (wanted > count) {
    trend = min<i32>(ball.trend, 0) - 1;
    if (trend <= -RISING_STEPS * <i32>world.slices) {
      count = wanted;
      trend = 0;
    }
  } else if (count > 0 && 8 * wanted <= 7 * count) {
    trend = max<i32>(ball.trend, 0) + (island.flags & FLAG_TOO_FINE ? BETWEEN_FALLS : 1);
    if (trend >= FALLING_STEPS * <i32>world.slices) {
      // A pile overshoots its new rest by as much again. A fall by a tenth keeps that within the tolerance.
      count -= max<u32>(count / (island.flags & FLAG_TOO_FINE ? 5 : 10), 1);
      trend -= BETWEEN_FALLS * <i32>world.slices;
    }
  }
  ball.substeps = <u16>select<u32>(count, 0, count > world.leastSubsteps);
  ball.trend = <i16>select<i32>(trend, 0, ball.substeps | wanted);
}
