// The one schema of scenes and their definitions. The published JSON Schema is made from it.

import * as v from 'valibot';
import { limits, refuseTooLong } from '../limits.ts';
import type {
  BallDef,
  BodyChanges,
  EmitterDef,
  FieldChanges,
  JointChanges,
  JointDef,
  SceneRef,
  Vec,
  WallChanges,
  WallDef,
} from '../types.ts';
import { mustBe, notANumber } from './check.ts';
import {
  amount,
  anyNumber,
  between,
  bits,
  color,
  coordinate,
  distance,
  eitherByKey,
  flag,
  interval,
  kinds,
  list,
  listOf,
  natural,
  numberOr,
  oneOf,
  orNone,
  plainOrRecord,
  point,
  record,
  signedAmount,
  speed,
  text,
  whole,
} from './fields.ts';

const optional = v.optional;

const friction = between(0, 1e6);
const restitution = between(0, 1);
const rate = between(0, limits.speed);
const size = between(limits.minRadius, limits.coordinate);
export const ballRadius = between(limits.minRadius, limits.maxRadius);

const surface = {
  friction: optional(friction),
  restitution: optional(restitution),
  rollingResistance: optional(friction),
  category: optional(bits),
  mask: optional(bits),
  events: optional(flag),
  color: optional(color),
  tag: optional(bits),
};

export const ballSchema = record({
  x: coordinate,
  y: coordinate,
  radius: ballRadius,
  vx: optional(speed),
  vy: optional(speed),
  angle: optional(coordinate),
  spin: optional(speed),
  density: optional(between(limits.minMass, limits.maxMass)),
  mass: optional(between(limits.minMass, limits.maxMass)),
  inertiaFactor: optional(between(1e-6, 1e6)),
  linearDamping: optional(rate),
  angularDamping: optional(rate),
  deceleration: optional(rate),
  gravityScale: optional(between(-1e6, 1e6)),
  maxSpeed: orNone(rate),
  ...surface,
  // `getBall` reports it, and what `getBall` returns is a definition.
  asleep: optional(flag),
});

const anyBalls = list(ballSchema);

/** A list of more balls than a world can hold is refused without being read. */
export const ballsSchema = v.lazy((input) => {
  refuseTooLong('balls', input);
  return anyBalls;
});

const pose = { x: optional(coordinate), y: optional(coordinate), angle: optional(coordinate) };
export const poseSchema = record(pose);
const oscillation = record({ ...pose, frequency: between(0, 1e6), phase: optional(coordinate) });

/** The fields of walls. A moving wall can travel beyond where one may be put, so snapshots take a wider `place`. */
function wallFields(place: typeof coordinate) {
  const point = record({ x: place, y: place });
  const points = listOf(point, 2, limits.wallPieces + 1, 'points');
  return {
    segment: { x1: place, y1: place, x2: place, y2: place, thickness: optional(distance) },
    chain: { points, closed: optional(flag), thickness: optional(distance) },
    circle: { x: place, y: place, radius: size, hollow: optional(flag) },
    box: { x: place, y: place, width: size, height: size, angle: optional(place), hollow: optional(flag) },
    arc: { x: place, y: place, radius: size, from: place, to: place, thickness: optional(distance) },
    polygon: { points: listOf(point, 3, limits.polygonPoints, 'points') },
    shared: {
      sensor: optional(flag),
      drain: optional(flag),
      vx: optional(speed),
      vy: optional(speed),
      spin: optional(speed),
      pivot: optional(point),
      oscillate: orNone(oscillation),
      kick: optional(rate),
      surfaceSpeed: optional(speed),
      oneWay: orNone(point),
      ...surface,
      restitution: optional(between(0, 4)),
      // `getWall` reports these.
      force: optional(record({ x: anyNumber, y: anyNumber })),
      torque: optional(anyNumber),
    },
  };
}

export function wallsWithin(place: typeof coordinate): v.GenericSchema<WallDef> {
  const { segment, chain, circle, box, arc, polygon, shared } = wallFields(place);
  return kinds('shape', [
    record({ shape: v.literal('segment'), ...segment, ...shared }),
    record({ shape: v.literal('chain'), ...chain, ...shared }),
    record({ shape: v.literal('circle'), ...circle, ...shared }),
    record({ shape: v.literal('box'), ...box, ...shared }),
    record({ shape: v.literal('arc'), ...arc, ...shared }),
    record({ shape: v.literal('polygon'), ...polygon, ...shared }),
  ]);
}

export const wallSchema = wallsWithin(coordinate);

const { radius, inertiaFactor, deceleration, ...sharedWithBalls } = ballSchema.entries;
const outlines = wallFields(coordinate);
const bodyShape = kinds('shape', [
  record({ shape: v.literal('segment'), ...outlines.segment }),
  record({ shape: v.literal('chain'), ...outlines.chain }),
  record({ shape: v.literal('circle'), ...outlines.circle }),
  record({ shape: v.literal('box'), ...outlines.box }),
  record({ shape: v.literal('polygon'), ...outlines.polygon }),
]);
export const bodyShapesSchema = listOf(bodyShape, 1, limits.bodyCorners, 'shapes');
export const bodySchema = record({
  ...sharedWithBalls,
  shapes: bodyShapesSchema,
  inertia: optional(anyNumber),
  // `getBody` reports it.
  centre: optional(record({ x: anyNumber, y: anyNumber })),
});

const spring = { stiffness: amount, damping: optional(amount), maxForce: optional(amount) };
const axial = {
  min: orNone(coordinate),
  max: orNone(coordinate),
  stiffness: optional(amount),
  damping: optional(amount),
};
const hinge = { at: point, motor: orNone(record({ speed, maxTorque: amount })) };
const slider = { axis: point, motor: orNone(record({ speed, maxForce: amount })) };

/** An end is an index in a scene and an id in a call; whether it names anything is checked where that is known. */
function jointFields<End>(end: v.GenericSchema<End>, endOrPoint: v.GenericSchema<End | Vec>) {
  // `getJoint` reports the force and the torque.
  const shared = { a: end, breakForce: optional(amount), collide: optional(flag), force: optional(signedAmount) };
  return {
    tie: { ...shared, b: endOrPoint, length: optional(distance), anchorA: optional(point), anchorB: optional(point) },
    pivot: { ...shared, b: orNone(end), position: optional(coordinate), torque: optional(signedAmount) },
  };
}

function jointsOf<End>({ tie, pivot }: ReturnType<typeof jointFields<End>>): v.GenericSchema<JointDef<End>> {
  return kinds('type', [
    record({ type: v.literal('rod'), ...tie }),
    record({ type: v.literal('rope'), ...tie }),
    record({ type: v.literal('spring'), ...tie, ...spring }),
    record({ type: v.literal('hinge'), ...pivot, ...axial, ...hinge }),
    record({ type: v.literal('slider'), ...pivot, ...axial, ...slider }),
    record({ type: v.literal('weld'), ...pivot }),
  ]) as v.GenericSchema<JointDef<End>>;
}

const jointsById = jointFields(natural, plainOrRecord(natural, point));
export const jointSchema = jointsOf<number>(jointsById);

const bodyRef = record({ body: natural });
const sceneJointSchema = jointsOf<SceneRef>(
  jointFields<SceneRef>(plainOrRecord(natural, bodyRef), plainOrRecord(natural, eitherByKey('body', bodyRef, point))),
);

export const emitterSchema = record({
  ball: ballSchema,
  rate: between(0, limits.emitterRate),
  spread: optional(distance),
  limit: optional(natural),
  seed: optional(bits),
  vary: optional(
    record({
      radius: optional(interval(ballRadius)),
      vx: optional(interval(speed)),
      vy: optional(interval(speed)),
      color: optional(listOf(color, 1, 1024, 'colours')),
    }),
  ),
});

const { circle, box, polygon } = wallFields(coordinate);
const reach = {
  mask: optional(bits),
  region: orNone(
    kinds('shape', [
      record({ shape: v.literal('circle'), ...circle }),
      record({ shape: v.literal('box'), ...box }),
      record({ shape: v.literal('polygon'), ...polygon }),
    ]),
  ),
};
const uniform = { ax: speed, ay: speed };
const radial = {
  x: coordinate,
  y: coordinate,
  strength: signedAmount,
  power: optional(whole(-2, 1) as v.GenericSchema<-2 | -1 | 0 | 1>),
  swirl: optional(signedAmount),
  core: optional(distance),
  range: orNone(distance),
};
const drag = { rate, vx: optional(speed), vy: optional(speed) };
export const fieldSchema = kinds('type', [
  record({ type: v.literal('uniform'), ...uniform, ...reach }),
  record({ type: v.literal('radial'), ...radial, ...reach }),
  record({ type: v.literal('drag'), ...drag, ...reach }),
]);

const pairRule = record({
  categories: listOf(bits, 2, 2, 'categories') as v.GenericSchema<[number, number]>,
  friction: optional(friction),
  restitution: optional(restitution),
  attraction: optional(signedAmount),
  range: optional(distance),
});
export const pairsSchema = listOf(pairRule, 0, limits.pairRules, 'rules');

const iterations = optional(whole(1, 1000));

const classicSolver = kinds('method', [
  record({ method: v.literal('pushback'), iterations }),
  record({ method: v.literal('verlet'), iterations }),
  record({
    method: v.literal('sequential'),
    iterations,
    warmStart: optional(flag),
    integrator: optional(oneOf(['semi-implicit-euler', 'explicit-euler', 'backward-euler'])),
    correction: optional(oneOf(['baumgarte', 'split-impulse', 'position', 'none'])),
  }),
]);

export const settingsEntries = {
  gravity: record({ x: speed, y: speed }),
  timeStep: between(1e-9, 1000),
  substeps: numberOr('auto', whole(1, limits.substeps)),
  overlapTolerance: between(1e-4, 1),
  maxSubsteps: whole(1, limits.substeps),
  solver: plainOrRecord(oneOf(['auto', 'impulse', 'exact']), classicSolver),
  sleep: flag,
  minHitSpeed: rate,
  periodic: record({ x: optional(interval(coordinate)), y: optional(interval(coordinate)) }),
  pairs: pairsSchema,
};

export const sceneSchema = record({
  $schema: optional(text),
  version: optional(v.literal(1, (issue) => (typeof issue.input === 'number' ? mustBe('1') : notANumber)(issue))),
  ...v.partial(v.object(settingsEntries)).entries,
  balls: optional(anyBalls),
  walls: optional(list(wallSchema)),
  joints: optional(list(sceneJointSchema)),
  emitters: optional(list(emitterSchema)),
  bodies: optional(list(bodySchema)),
  fields: optional(list(fieldSchema)),
});

type Changes<Def> = v.GenericSchema<unknown, Def>;

/** Any of the given fields. The whole that results from the changes is checked again. */
function changesOf<Def>(...groups: v.ObjectEntries[]): Changes<Def> {
  return record(v.partial(v.object(Object.assign({}, ...groups))).entries) as Changes<unknown> as Changes<Def>;
}

export const ballChangesSchema = changesOf<Partial<BallDef>>(ballSchema.entries);
export const emitterChangesSchema = changesOf<Partial<EmitterDef>>(emitterSchema.entries);
export const wallChangesSchema = changesOf<WallChanges>(
  { shape: oneOf(['segment', 'chain', 'circle', 'box', 'arc', 'polygon']) },
  ...Object.values(wallFields(coordinate)),
  { points: wallFields(coordinate).chain.points },
);
export const fieldChangesSchema = changesOf<FieldChanges>(
  { type: oneOf(['uniform', 'radial', 'drag']) },
  uniform,
  radial,
  drag,
  reach,
);
export const bodyChangesSchema = changesOf<BodyChanges>(bodySchema.entries);
export const jointChangesSchema = changesOf<JointChanges>(
  { type: oneOf(['rod', 'rope', 'spring', 'hinge', 'slider', 'weld']) },
  jointsById.pivot,
  jointsById.tie,
  axial,
  spring,
  hinge,
  slider,
  {
    b: orNone(jointsById.tie.b),
    motor: orNone(record({ speed, maxTorque: optional(amount), maxForce: optional(amount) })),
  },
);
