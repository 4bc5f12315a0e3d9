// Balls between their definitions and the engine's slots.

import type { Engine } from '../../engine/engine.ts';
import { BALL_ASLEEP, BALL_REMOVED, type Ball as BallRecord, NONE } from '../../kernels/generated/layout.ts';
import { invalid, joinPath, type Path } from '../definitions/check.ts';
import { type BallFigure, changedMaterial, massAfter, PLAIN_BALL, PLAIN_MATERIAL } from '../definitions/defaults.ts';
import { limits } from '../limits.ts';
import type { Ball, BallChanges, BallDef, BallId, Vec } from '../types.ts';

/** Visits the live balls and bodies in the order of their ids, through the engine's shared cursor. */
export function forEachMover(engine: Engine, visit: (ball: BallRecord, slot: number) => void): void {
  for (let slot = 0; slot < engine.header.slotCount; slot++) {
    const ball = engine.balls.at(slot);
    if (!(ball.flags & BALL_REMOVED)) visit(ball, slot);
  }
}

/** The same for the balls alone. */
export function forEachBall(engine: Engine, visit: (ball: BallRecord, slot: number) => void): void {
  if (engine.bodies.count === 0) forEachMover(engine, visit);
  else forEachMover(engine, (ball, slot) => engine.bodies.shapeOf(ball) ?? visit(ball, slot));
}

export function ballIds(engine: Engine): BallId[] {
  const ids: BallId[] = [];
  forEachBall(engine, (ball) => ids.push(ball.id));
  return ids;
}

export function wakeAll(engine: Engine): void {
  forEachMover(engine, (_, slot) => engine.balls.wake(slot));
}

export function readBall(engine: Engine, slot: number): Ball {
  const { x, y, radius, vx, vy, angle, spin, mass, material, flags, color, tag } = engine.balls.at(slot);
  const fields = engine.materials.get(material);
  const ball: Ball = {
    x,
    y,
    radius,
    vx,
    vy,
    angle,
    spin,
    mass,
    inertiaFactor: fields.inertiaFactor,
    linearDamping: fields.linearDamping,
    angularDamping: fields.angularDamping,
    deceleration: fields.deceleration,
    gravityScale: fields.gravityScale,
    friction: fields.friction,
    restitution: fields.restitution,
    rollingResistance: fields.rollingResistance,
    category: fields.category,
    mask: fields.mask,
    events: fields.events,
    tag,
    asleep: (flags & BALL_ASLEEP) !== 0,
  };
  if (color !== NONE) ball.color = color;
  if (Number.isFinite(fields.maxSpeed)) ball.maxSpeed = fields.maxSpeed;
  return ball;
}

export function readFigure(engine: Engine, slot: number): BallFigure {
  const { x, y, radius, mass, material } = engine.balls.at(slot);
  return { x, y, radius, mass, inertiaFactor: engine.materials.get(material).inertiaFactor };
}

// What changes can ask for, as bits. A colour or a tag asks for none of them, so it wakes nothing.
const WAKES = 1;
export const CHANGES_FIGURE = 2;
export const CHANGES_MATERIAL = 4;

const FIGURE = WAKES | CHANGES_FIGURE;
const MATERIAL = WAKES | CHANGES_MATERIAL;

const EFFECTS = new Map<string, number>(
  Object.entries({
    x: FIGURE,
    y: FIGURE,
    radius: FIGURE,
    density: FIGURE,
    mass: FIGURE,
    vx: WAKES,
    vy: WAKES,
    angle: WAKES,
    spin: WAKES,
    inertiaFactor: FIGURE | MATERIAL,
    linearDamping: MATERIAL,
    angularDamping: MATERIAL,
    deceleration: MATERIAL,
    gravityScale: MATERIAL,
    maxSpeed: MATERIAL,
    friction: MATERIAL,
    restitution: MATERIAL,
    rollingResistance: MATERIAL,
    category: MATERIAL,
    mask: MATERIAL,
    events: MATERIAL,
    color: 0,
    tag: 0,
  } satisfies Record<keyof BallDef, number>),
);

/** `asleep: false` is a request to wake. `asleep: true` comes back from `getBall`, and asks for nothing. */
export function effectsOf(changes: BallChanges): number {
  let effects = 0;
  for (const key in changes) {
    const value = changes[key as keyof BallChanges];
    if (value !== undefined) effects |= EFFECTS.get(key) ?? (value ? 0 : WAKES);
  }
  return effects;
}

function writeLooks(ball: BallRecord, { color, tag }: BallChanges): void {
  if (color !== undefined) ball.color = color as number;
  if (tag !== undefined) ball.tag = tag;
}

function writeMotion(ball: BallRecord, { vx, vy, angle, spin }: BallChanges): void {
  if (vx !== undefined) ball.vx = vx;
  if (vy !== undefined) ball.vy = vy;
  if (angle !== undefined) ball.angle = angle;
  if (spin !== undefined) ball.spin = spin;
}

export function insertBall(engine: Engine, id: number, def: BallDef): void {
  const ball = engine.balls.append(id, engine.materials.acquire(changedMaterial(PLAIN_MATERIAL, def)));
  ball.x = def.x;
  ball.y = def.y;
  ball.radius = def.radius;
  ball.mass = massAfter(PLAIN_BALL, def, '');
  writeMotion(ball, def);
  writeLooks(ball, def);
}

function writeFigure({ balls }: Engine, slot: number, changes: BallChanges, { radius, mass }: BallFigure): void {
  const ball = balls.at(slot);
  const { x = ball.x, y = ball.y } = changes;
  if (x !== ball.x || y !== ball.y) balls.displace(slot);
  else if (radius !== ball.radius) balls.resize(slot);
  ball.x = x;
  ball.y = y;
  ball.radius = radius;
  ball.mass = mass;
}

/**
 * Writes only what the changes give.
 * @param effects Those of the changes.
 * @param figure What they make of the ball's figure, if they change it.
 */
export function changeBall(
  engine: Engine,
  id: number,
  changes: BallChanges,
  effects: number,
  figure?: BallFigure,
): void {
  const { balls, materials } = engine;
  const slot = balls.find(id);
  const ball = balls.at(slot);
  writeLooks(ball, changes);
  if (!(effects & WAKES)) return;
  balls.wake(slot);
  writeMotion(ball, changes);
  if (figure) writeFigure(engine, slot, changes, figure);
  if (!(effects & CHANGES_MATERIAL)) return;
  balls.setMaterial(slot, materials.acquire(changedMaterial(materials.get(ball.material), changes)));
}

export function strikeBall({ balls }: Engine, id: number, impulse: Vec): void {
  const slot = balls.find(id);
  balls.wake(slot);
  const ball = balls.at(slot);
  ball.vx += impulse.x / ball.mass;
  ball.vy += impulse.y / ball.mass;
}

export function pushBall(engine: Engine, id: number, x: number, y: number, torque: number): void {
  const slot = engine.balls.find(id);
  engine.balls.wake(slot);
  const push = engine.balls.pushOf(slot);
  push.x += x;
  push.y += y;
  push.torque += torque;
}

export function refuseTooFast(speed: number, path: Path, field: string | number, value: number | Vec): void {
  if (speed <= limits.speed) return;
  throw invalid(
    `${joinPath(path, field)} is ${JSON.stringify(value)}, ` +
      `which gives a speed above the limit of ${limits.speed}.`,
  );
}
