// What the commands for bodies do, and pushes that act at a point.

import { hullBytes } from '../../engine/storage/bodies.ts';
import { magnitude } from '../../kernels/math.ts';
import { figureOf, massOf } from '../definitions/bodies.ts';
import { invalid, joinPath, type Path } from '../definitions/check.ts';
import { wholeShape } from '../definitions/defaults.ts';
import { refuseRigid } from '../state.ts';
import type { BodyChanges, BodyDef, Vec } from '../types.ts';
import { pushBall, refuseTooFast, strikeBall } from './balls.ts';
import type { PlacedBody } from './bodies.ts';
import type { Draft } from './draft.ts';
import { toWorld } from './frames.ts';

/** As a share of that of a body's shapes. With less, its corners are so light that they sink into a floor. */
const LEAST_INERTIA = 0.01;

/** Gives a body the inertia of the changes, if they have one. One that is only a rounding of its shapes' is that. */
function withInertia(body: PlacedBody, { inertia }: BodyChanges, path: Path): PlacedBody {
  if (inertia === undefined) return body;
  const { radius, inertiaFactor } = body.figure;
  const unit = body.mass * radius * radius;
  const factors = [body.inertiaFactor, inertiaFactor];
  const factor = factors.find((known) => Math.abs(inertia / unit / known - 1) < 1e-12) ?? inertia / unit;
  const least = Math.max(LEAST_INERTIA * inertiaFactor, 1e-6);
  if (factor >= least && factor <= 1e6) return { ...body, inertiaFactor: factor };
  throw invalid(
    `${joinPath(path, 'inertia')} must be from ${(least * unit).toPrecision(3)} to ${(1e6 * unit).toPrecision(3)} for this body, but is ${inertia}.`,
  );
}

/** What `getBody` gave may come back with a new pose or new shapes, and its old centre. Any other is a wish to set it. */
function refuseCentre(body: PlacedBody, { centre, asleep }: BodyChanges, moves: boolean, path: Path): void {
  if (!centre || (moves && asleep !== undefined)) return;
  const { x, y } = toWorld(body, body.figure.centre);
  if (magnitude(centre.x - x, centre.y - y) <= 1e-9 * (body.figure.radius + magnitude(x, y))) return;
  throw invalid(
    `${joinPath(path, 'centre')} is ${JSON.stringify(centre)}, but it follows from x, y, angle and shapes, and cannot be set.`,
  );
}

export function addBody(draft: Draft, def: BodyDef, path: Path): void {
  refuseRigid(draft.state.settings, 'a body', path);
  const figure = figureOf(def.shapes, joinPath(path, 'shapes'));
  const { x, y, angle = 0 } = def;
  const mass = massOf(figure, 1, def, path);
  const placed = withInertia({ x, y, angle, figure, mass, inertiaFactor: figure.inertiaFactor }, def, path);
  refuseCentre(placed, def, true, path);
  draft.grow('bodies', 1);
  draft.grow('balls', 1);
  draft.useMaterials(2);
  draft.useHull(hullBytes(figure));
  const id = draft.add('body', placed);
  draft.defer(() => draft.state.bodies.insert(id, placed, def));
}

export function setBody(draft: Draft, id: number, changes: BodyChanges, path: Path): void {
  const before = draft.get('body', id, path, 'id');
  const place = joinPath(path, 'changes');
  const { x = before.x, y = before.y, angle = before.angle, shapes } = changes;
  const reshapes = shapes && JSON.stringify(shapes.map(wholeShape)) !== JSON.stringify(before.figure.shapes);
  const figure = reshapes ? figureOf(shapes, joinPath(place, 'shapes')) : before.figure;
  const isWeighed = reshapes || changes.mass !== undefined || changes.density !== undefined;
  const mass = isWeighed ? massOf(figure, before.mass / before.figure.area, changes, place) : before.mass;
  const { inertiaFactor } = reshapes ? figure : before;
  const placed = withInertia({ x, y, angle, figure, mass, inertiaFactor }, changes, place);
  const moves = reshapes || x !== before.x || y !== before.y || angle !== before.angle;
  refuseCentre(placed, changes, moves, place);
  if (moves) draft.place({ id: [id] });
  draft.useMaterials(2);
  if (reshapes) draft.useHull(hullBytes(figure));
  draft.change(id, placed);
  draft.defer(() => draft.state.bodies.change(id, placed, changes));
}

/** The speed that an angular impulse gives the rim of a ball, or of the circle around a body. */
export function rimSpeedOf(draft: Draft, id: number, moment: number, path: Path): number {
  const { mass, radius, inertiaFactor } = draft.moverOf(id, path, 'id');
  return Math.abs(moment) / (inertiaFactor * mass * radius);
}

/** The moment of a push about the centre of mass. */
function momentOf(draft: Draft, id: number, push: Vec, point: Vec, path: Path): number {
  const centre = draft.placeOf(id, path, 'id');
  return (point.x - centre.x) * push.y - (point.y - centre.y) * push.x;
}

export function applyImpulseAt(draft: Draft, id: number, impulse: Vec, point: Vec, path: Path): void {
  const { mass, radius, inertiaFactor } = draft.moverOf(id, path, 'id');
  const moment = momentOf(draft, id, impulse, point, path);
  refuseTooFast(magnitude(impulse.x, impulse.y) / mass + rimSpeedOf(draft, id, moment, path), path, 'impulse', impulse);
  const { engine } = draft.state;
  draft.defer(() => {
    strikeBall(engine, id, impulse);
    engine.balls.at(engine.balls.find(id)).spin += moment / (inertiaFactor * mass * radius * radius);
  });
}

export function applyForceAt(draft: Draft, id: number, force: Vec, point: Vec, path: Path): void {
  const torque = momentOf(draft, id, force, point, path);
  const rate = magnitude(force.x, force.y) / draft.massOf(id, path, 'id') + rimSpeedOf(draft, id, torque, path);
  refuseTooFast(rate * draft.state.settings.timeStep, path, 'force', force);
  draft.defer(() => pushBall(draft.state.engine, id, force.x, force.y, torque));
}
