// A contact stands for a plane, but the inside of a ring rises to meet a ball that runs along it. Left to overlap, the
// ball would lose the share θ² of its energy in each substep, for the angle θ that it goes round.

import { cast } from '../contacts/casts';
import { fromPieceFrame, localX, localY } from '../contacts/geometry';
import { isRound, PIECE_MOVING, SHAPE_ARC } from '../contacts/layout';
import { frameSpin, pivotVx, pivotVy } from '../contacts/motion';
import { greater, lesser, norm } from '../core/math';
import { xOf, yOf } from '../core/vectors';
import { askForSubsteps } from './accuracy';
import { GAP, NORMAL_IMPULSE } from './batch';
import { Body } from './body';
import { contactBiasRate, perSubstep, startTime, substep, substepNumber } from './clock';
import { CLEARANCE } from './guard';
import { OBSTACLE, Obstacle, obstacleAt, WALLED, Walled } from './obstacles';
import { part } from './part';

/** The most radians that a ball may go round a curve, or a wall may turn or swing, in a substep. */
const MOST_TURN: f64 = 0.15;
/** The same for a ball that swings in a bowl, whose energy errs by half this share of its weight times the bowl's radius. */
const MOST_SWING: f64 = 0.02;
/** A path that would cut a corner by less than this many radii only grazes it. */
const GRAZE: f64 = 1e-3;
/** The radii that a ball may go in a substep, at a one-way wall. */
const MOST_PASSING_WAY: f64 = 2;

/** For what goes `way` in a substep round a curve with the radius `bend`. */
export function askForBend(body: Body, way: f64, bend: f64): void {
  const swing = sqrt((substep * norm<f32>(xOf(body.gain), yOf(body.gain))) / bend);
  askForSubsteps(body, greater<f64>(way / (MOST_TURN * bend), lesser<f64>(way / bend, swing) / MOST_SWING));
}

function bendPlane(obstacle: Obstacle, walled: Walled): void {
  const piece = obstacle.piece;
  const lane = obstacle.lane;
  fromPieceFrame(piece, piece.x, piece.y, startTime);
  const x = localX - walled.x;
  const y = localY - walled.y;
  const bend = x * obstacle.normalX + y * obstacle.normalY;
  if (bend <= 0) return;
  const velocity = walled.body.velocity;
  const sliding = obstacle.normalX * (yOf(velocity) - pivotVy) - obstacle.normalY * (xOf(velocity) - pivotVx);
  const way = lesser<f64>(abs(sliding) * substep, bend);
  if (lane.read(NORMAL_IMPULSE) > 0) askForBend(walled.body, way, bend);
  // The solve closes an open gap whole, and overlap only at the bias rate. The curve's rise counts whole either way.
  const rise = (way * way) / (bend + sqrt(bend * bend - way * way));
  const gap = <f64>lane.read(GAP);
  const speed = greater<f64>(gap * perSubstep, gap * contactBiasRate) - rise * perSubstep;
  lane.write(GAP, <f32>(speed > 0 ? speed * substep : speed / contactBiasRate));
}

/** How far a body is about to go in the substep, at most. */
// @inline
export function wayOf(body: Body): f32 {
  return substep * (abs<f32>(xOf(body.velocity)) + abs<f32>(yOf(body.velocity)));
}

/** The plane of a corner would brake a ball that only grazes it, as one does that runs on to a wall along its face. */
function clearCorner(obstacle: Obstacle, walled: Walled): void {
  const lane = obstacle.lane;
  const velocity = walled.body.velocity;
  const closing = -substep * (obstacle.normalX * xOf(velocity) + obstacle.normalY * yOf(velocity));
  if (
    obstacle.piece.flags & PIECE_MOVING ||
    lane.read(NORMAL_IMPULSE) !== 0 ||
    !(closing > lane.read(GAP) && lane.read(GAP) > 0)
  )
    return;
  let radius = (1 - GRAZE) * walled.body.radius;
  const bend = obstacle.piece.radius - radius;
  if (obstacle.piece.shape === SHAPE_ARC && bend > 0) {
    // The inside of an arc rises to meet it, which the next substep sees to.
    const way = <f64>wayOf(walled.body);
    askForSubsteps(walled.body, way / (MOST_TURN * bend));
    radius -= lesser<f64>((0.5 * way * way) / bend, CLEARANCE * radius);
  }
  if (cast(obstacle.piece, walled.x, walled.y, substep * xOf(velocity), substep * yOf(velocity), radius) > 1)
    lane.write(GAP, closing);
}

/** Before the solve: allows for curves and corners, and asks for the substeps that they and moving walls need. */
export function followCurves(): void {
  for (let address = part.walled; address < part.walledEnd; address += WALLED) {
    const walled = changetype<Walled>(address);
    for (let next = walled.obstacles; next < walled.obstaclesEnd && walled.curved; next += OBSTACLE) {
      const obstacle = obstacleAt(next);
      if (!obstacle.isPiece || obstacle.isSensor) continue;
      const piece = obstacle.piece;
      if (obstacle.atCorner) clearCorner(obstacle, walled);
      else if (isRound(piece)) bendPlane(obstacle, walled);
      // A ball that is on its way through must be seen on the other side before it can come back.
      if (obstacle.passes) askForSubsteps(walled.body, wayOf(walled.body) / (MOST_PASSING_WAY * walled.body.radius));
      if (piece.until > 0 && piece.until < substep) askForSubsteps(walled.body, (2 * substep) / piece.until);
      if (substepNumber === 1) askForSubsteps(walled.body, ((frameSpin(piece) + piece.pace) * substep) / MOST_TURN);
    }
  }
}
