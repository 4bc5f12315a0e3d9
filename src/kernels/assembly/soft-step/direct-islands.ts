// Chooses the islands whose contacts go to the direct solver. Iteration passes a force on only slowly along a row, or
// through a light ball, and costs joints their energy. Rows and small islands can afford better.

import { FLAG_JOINTED, FLAG_STIRRED } from '../broad-phase/layout';
import { ballAt, world } from '../core/layout';
import { greater, lesser } from '../core/math';
import { Island, memberOf } from '../islands/layout';
import { isRow } from '../islands/rows';

const MOST_IN_SMALL: u32 = 64;
const UNEVEN_MASSES: f64 = 3;
/** With such a ratio, even an island at rest may need the direct solver to bear its load. */
const CRUSHING_MASSES: f64 = 100;
/** Under this many radii a step there is no blow to pass on. */
const DIRECT_SPEED: f64 = 0.01;
/** The soft contacts of a longer row damp its slowest swing too little, however slight that is. */
const LONGEST_DAMPED: u32 = 16;
const FIRMEST_WALL: f64 = 100;

/** How many times as stiff the direct solver makes an island's contacts. A long row then sags no more than a short one. */
export function firmnessOf(island: Island): f64 {
  const folds = <f64>island.count / <f64>LONGEST_DAMPED;
  return folds > 1 && isRow(island) ? folds * folds : 1;
}

/**
 * The same for a jointed ball on a wall. It may bear all the others, and its give would damp each change of that load.
 * Joints that jam take an island to the most substeps, where only that give keeps them from making energy.
 */
export function wallFirmnessOf(island: Island): f64 {
  const spare = <f64>world.mostSubsteps / <f64>island.substeps;
  return lesser<f64>(spare * spare, FIRMEST_WALL);
}

export function suitsDirectSolver(island: Island): bool {
  // Also while it is still: to change solvers at a turning point would cost a swing energy.
  if (island.flags & FLAG_JOINTED && island.fixedPairs > 0 && island.count <= MOST_IN_SMALL) return true;
  if (island.count === 1 || island.ballPairs + island.fixedPairs === 0) return false;
  const row = isRow(island);
  if (row && island.count > LONGEST_DAMPED) return true;
  if (island.count > MOST_IN_SMALL) return false;
  let lightest: f64 = Infinity;
  let heaviest: f64 = 0;
  let moves = false;
  for (let index: u32 = 0; index < island.count; index++) {
    const ball = ballAt(memberOf(island, index));
    lightest = lesser<f64>(lightest, ball.mass);
    heaviest = greater<f64>(heaviest, ball.mass);
    moves = moves || (abs(ball.vx) + abs(ball.vy)) * world.timeStep > DIRECT_SPEED * ball.radius;
  }
  if (heaviest >= CRUSHING_MASSES * lightest) return true;
  return (moves || (island.flags & FLAG_STIRRED) !== 0) && (row || heaviest >= UNEVEN_MASSES * lightest);
}
