// The public types. Any consistent unit of length works. Time is in seconds and angles are in radians,
// anticlockwise when y is up.

import type { ErrorCode } from './errors.ts';

export interface Vec {
  x: number;
  y: number;
}

export type Kind = 'ball' | 'wall' | 'joint' | 'emitter' | 'body' | 'field';

/**
 * A positive safe integer, unique across kinds. Ids ascend, and only `restore` winds them back.
 * A plain number, as from `readBalls().id`, passes for any kind; an id of another kind does not.
 */
export type Id<K extends Kind = Kind> = number & { readonly __kind?: K };
export type BallId = Id<'ball'>;
export type WallId = Id<'wall'>;
export type JointId = Id<'joint'>;
export type EmitterId = Id<'emitter'>;
export type FieldId = Id<'field'>;
export type BodyId = Id<'body'>;
/** A ball or a body. */
export type MoverId = Id<'ball' | 'body'>;
/** One that the world gives back. As a plain number, it passes for either. */
export type GivenId = number;

/** 0xRRGGBB, or `'#rrggbb'`. It is read back as the number. */
export type Color = number | `#${string}`;

/** What balls and walls have in common. */
export interface Surface {
  /** Coulomb coefficient. A pair uses the geometric mean. Default 0.3. */
  friction?: number;
  /** Speed of parting over speed of approach, from 0 to 1, or to 4 for a wall. A pair uses the larger. Default 0. */
  restitution?: number;
  /** Resisting torque = this × ball radius × normal force. A pair uses the larger. Default 0. */
  rollingResistance?: number;
  /** 32 bits. Default 1. */
  category?: number;
  /** 32 bits. A pair meets when each one's mask has a bit of the other's category. Default: all. */
  mask?: number;
  /** A pair reports hits and touches when either asks. Default false. */
  events?: boolean;
  /** Saved, never simulated or hashed. Default: the view chooses. */
  color?: Color;
  /** The user's own 32 bits. Saved, never simulated or hashed. Default 0. */
  tag?: number;
}

export interface BallDef extends Surface {
  x: number;
  y: number;
  radius: number;
  /** Length per second. Default 0. */
  vx?: number;
  vy?: number;
  /** Radians. Default 0. */
  angle?: number;
  /** Radians per second. Default 0. */
  spin?: number;
  /** Mass per area. Default 1. */
  density?: number;
  /** Instead of `density`. */
  mass?: number;
  /** I / (m r²). Default 0.5, a disk; 0.4 is a solid sphere. */
  inertiaFactor?: number;
  /** Per second: dv/dt = -damping × v. Default 0. */
  linearDamping?: number;
  angularDamping?: number;
  /** Length per second²: a constant slowing, as on a table seen from above. Default 0. */
  deceleration?: number;
  /** Default 1. */
  gravityScale?: number;
  /** It is slowed to this after each step. Default, or null: none. */
  maxSpeed?: number | null;
}

/** A ball as it stands now. `addBall` accepts it again, and the new ball starts awake. */
export interface Ball extends Required<Omit<BallDef, 'density' | 'color' | 'maxSpeed'>> {
  color?: number;
  maxSpeed?: number;
  asleep: boolean;
}

/** Any fields of a ball. `asleep: false` wakes it and changes nothing else; `asleep: true` is ignored. */
export type BallChanges = Partial<BallDef> & { asleep?: boolean };

/** Solid from both sides. `thickness` is the whole width, with round ends; default 0. */
export interface SegmentShape {
  shape: 'segment';
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  thickness?: number;
}

/** Segments from point to point, and from the last to the first if `closed`. */
export interface ChainShape {
  shape: 'chain';
  points: Vec[];
  closed?: boolean;
  thickness?: number;
}

/** A peg or, if `hollow`, a true round drum. */
export interface CircleShape {
  shape: 'circle';
  x: number;
  y: number;
  radius: number;
  hollow?: boolean;
}

/** A block or, if `hollow`, a tank. `x`, `y` is its centre. */
export interface BoxShape {
  shape: 'box';
  x: number;
  y: number;
  width: number;
  height: number;
  angle?: number;
  hollow?: boolean;
}

/** A part of a circle, anticlockwise from the angle `from` to `to`. Solid from both sides, with round ends. */
export interface ArcShape {
  shape: 'arc';
  x: number;
  y: number;
  radius: number;
  from: number;
  to: number;
  thickness?: number;
}

/** Filled. It may be concave, but its edges must not cross. As a sensor it is a zone. */
export interface PolygonShape {
  shape: 'polygon';
  points: Vec[];
}

/** The geometry of a wall, without its surface or motion. */
export type Shape = SegmentShape | ChainShape | CircleShape | BoxShape | ArcShape | PolygonShape;
export type WallShape = Shape;

/** The inside of one of these. */
export type Region = CircleShape | BoxShape | PolygonShape;

/** Where a wall's pivot is, and how far the wall has turned since it was made. */
export interface Pose extends Vec {
  angle: number;
}

/** Adds amplitude × sin(2π × frequency × t + phase) to a wall's pose. Amplitudes default to 0. */
export interface Oscillation extends Partial<Pose> {
  /** Cycles a second. */
  frequency: number;
  /** Radians, at the moment that it is given. `getWall` has the present one. Default 0. */
  phase?: number;
}

export interface WallSettings extends Surface {
  /** Stops nothing; reports when a ball's rim enters and leaves it. Default false. */
  sensor?: boolean;
  /** A sensor that removes the balls that enter. Default false. */
  drain?: boolean;
  /** Length per second. Default 0. */
  vx?: number;
  vy?: number;
  /** Radians per second about `pivot`. Default 0. */
  spin?: number;
  /** Travels with the wall. Default: its centre, which for a chain or a polygon is the mean of its points. */
  pivot?: Vec;
  /** Default, or null: none. */
  oscillate?: Oscillation | null;
  /** A speed that is added to each rebound. Default 0. */
  kick?: number;
  /** The surface runs clockwise round the wall, so the top of a floor moves along +x. Default 0. */
  surfaceSpeed?: number;
  /** Balls pass in this direction, and are stopped against it. It does not turn with the wall. Default, or null: none. */
  oneWay?: Vec | null;
}

export type WallDef = WallSettings & WallShape;

/** A wall as it stands now. `addWall` accepts it again. */
export type Wall = Required<Omit<WallSettings, 'color' | 'pivot' | 'oscillate' | 'oneWay'>> &
  Required<Shape> & { color?: number; pivot?: Vec; oscillate?: Required<Oscillation>; oneWay?: Vec };

/** What the balls put on a wall, averaged over the last step. The torque is about its pivot. */
export interface WallLoad {
  force: Vec;
  torque: number;
}

/** Any fields of the wall's own shape. A different `shape` comes with all its required fields. */
export type WallChanges = Partial<WallDef>;

/** In the body's own frame. A circle is never hollow. A line is at least a hundredth as thick as it is long. */
export type BodyShape = Exclude<Shape, ArcShape>;

/** A rigid body that physics moves. `x`, `y` and `angle` are of its frame; `vx` and `vy` are of its centre of mass. */
export interface BodyDef extends Omit<BallDef, 'radius' | 'inertiaFactor' | 'deceleration'> {
  /** Where they overlap, their mass counts twice. */
  shapes: BodyShape[];
  /** About the centre of mass. Default: that of the shapes, at the body's mass. At least a hundredth of that. */
  inertia?: number;
}

/** A body as it stands now. `addBody` accepts it again, and the new body starts awake. */
export interface Body extends Omit<Ball, 'radius' | 'inertiaFactor' | 'deceleration'> {
  shapes: Required<BodyShape>[];
  /** About the centre of mass. */
  inertia: number;
  /** The centre of mass, in the world. */
  centre: Vec;
}

/** Any fields of a body. `asleep: false` wakes it, and `asleep: true` is ignored. `centre` cannot be changed. */
export type BodyChanges = Partial<BodyDef> & Partial<Pick<Body, 'asleep' | 'centre'>>;

/** An end of a joint in a scene: an index into `balls`, or one into `bodies`. */
export type SceneRef = number | { body: number };

/** Of a rod, a rope or a spring. A joint goes with its ball or body. */
export interface JointEnds<Ref = MoverId> {
  a: Ref;
  /** Another ball or body, or a fixed point. */
  b: Ref | Vec;
  /** The points of `a` and `b` that it holds, as they lie in the world now. Default: their centres of mass. */
  anchorA?: Vec;
  anchorB?: Vec;
  /** Default: the distance at creation. */
  length?: number;
  /** The joint breaks after a step in which it pulls or pushes harder than this. Default: never. */
  breakForce?: number;
  /** Whether its two ends collide. Default true. */
  collide?: boolean;
}

export interface Spring {
  type: 'spring';
  /** Force per length. */
  stiffness: number;
  /** Force per speed. Default 0. */
  damping?: number;
  /** Default: no limit. */
  maxForce?: number;
}

/** Of a hinge, a slider or a weld. Points and axes are as they lie in the world now. */
export interface PivotEnds<Ref = MoverId> {
  a: Ref;
  /** Default, or null: the world. */
  b?: Ref | null;
  /** The joint breaks after a step in which its force is more than this. Default: never. */
  breakForce?: number;
  /** Whether its two ends collide. Default false. */
  collide?: boolean;
}

/** What acts on a hinge's angle or a slider's travel, which are those of `a` against `b`. */
export interface Axial {
  /** The angle or the travel as it stands now. Default 0. */
  position?: number;
  /** Default, or null: no limit. */
  min?: number | null;
  max?: number | null;
  /** A spring towards the position 0, and a damper. Default 0. */
  stiffness?: number;
  damping?: number;
}

export interface Hinge extends Axial {
  type: 'hinge';
  at: Vec;
  /** Default, or null: none. */
  motor?: { speed: number; maxTorque: number } | null;
}

export interface Slider extends Axial {
  type: 'slider';
  /** It turns with `b`. */
  axis: Vec;
  /** Default, or null: none. */
  motor?: { speed: number; maxForce: number } | null;
}

export type TieDef<Ref = MoverId> =
  (JointEnds<Ref> & { type: 'rod' }) | (JointEnds<Ref> & { type: 'rope' }) | (JointEnds<Ref> & Spring);
export type PivotDef<Ref = MoverId> = PivotEnds<Ref> & (Hinge | Slider | { type: 'weld' });
export type JointDef<Ref = MoverId> = TieDef<Ref> | PivotDef<Ref>;

/** A joint as it stands now. `addJoint` accepts it again. */
export type Joint =
  | (TieDef<GivenId> & {
      length: number;
      /** Averaged over the last step: positive when it pulls, negative when it pushes. */
      force: number;
    })
  | (PivotDef<GivenId> & {
      length?: undefined;
      position: number;
      /** Averaged over the last step: the size of the force on `a`, and the torque on it about its anchor. */
      force: number;
      torque: number;
    });

export type JointChanges = Partial<JointDef>;

export interface EmitterDef {
  /** The template of each ball. */
  ball: BallDef;
  /** Balls a second. */
  rate: number;
  /** Each ball is placed at seeded random within this distance of the template. Default 0. */
  spread?: number;
  /** It stops after this many balls. Default: never. */
  limit?: number;
  /** 32 bits. Default 1. */
  seed?: number;
  /** Each ball gets a seeded random value from these ranges, and one of these colours. A radius keeps the density. */
  vary?: Variation;
}

export interface Variation {
  radius?: [min: number, max: number];
  vx?: [min: number, max: number];
  vy?: [min: number, max: number];
  color?: Color[];
}

export interface FieldReach {
  /** It acts on what has one of these bits in its category. Default: all. */
  mask?: number;
  /** It acts on what has its centre in here. Default, or null: everywhere. */
  region?: Region | null;
}

export interface UniformField {
  type: 'uniform';
  ax: number;
  ay: number;
}

/** Towards (x, y) by strength × d^power, and anticlockwise by swirl × d^power, where d = max(distance, core). */
export interface RadialField {
  type: 'radial';
  x: number;
  y: number;
  strength: number;
  /** Default -2, as of a planet. */
  power?: -2 | -1 | 0 | 1;
  /** Default 0. */
  swirl?: number;
  /** Default 0. */
  core?: number;
  /** It ends at this distance. Default, or null: it has no end. */
  range?: number | null;
}

/** rate × (the medium's velocity − the ball's): wind or water. The medium is still by default. */
export interface DragField {
  type: 'drag';
  rate: number;
  vx?: number;
  vy?: number;
}

/** An acceleration that is worked out inside the step. */
export type FieldDef = FieldReach & (UniformField | RadialField | DragField);

/** Any fields of its own type. A different `type` comes with all its required fields. */
export type FieldChanges = Partial<FieldDef>;

/** Replaces the mixing rules where one side has a bit of the first category and the other a bit of the second. */
export interface PairRule {
  categories: [number, number];
  friction?: number;
  restitution?: number;
  /** A force that pulls the two together, or apart if negative. It falls in a line to 0 at a gap of `range`. */
  attraction?: number;
  range?: number;
}

/** The lower and the upper edge along each axis on which the world wraps. */
export interface Periodic {
  x?: [min: number, max: number];
  y?: [min: number, max: number];
}

export type ClassicSolver =
  | { method: 'pushback'; iterations?: number }
  | { method: 'verlet'; iterations?: number }
  | {
      method: 'sequential';
      iterations?: number;
      warmStart?: boolean;
      integrator?: 'semi-implicit-euler' | 'explicit-euler' | 'backward-euler';
      correction?: 'baumgarte' | 'split-impulse' | 'position' | 'none';
    };

export type Solver = 'auto' | 'impulse' | 'exact' | ClassicSolver;

/** Plain JSON, and all that decides the result. */
export interface Scene {
  version?: 1;
  /** Length per second². Default `{ x: 0, y: -9.81 }`. */
  gravity?: Vec;
  /** Seconds. Default 1/60. */
  timeStep?: number;
  /** With `'auto'`, the default, each island takes as many as it needs, and a classic solver 1. A number fixes them. */
  substeps?: number | 'auto';
  /** The mean overlap of an island's loaded contacts, in radii, that `'auto'` keeps under. Default 0.015. */
  overlapTolerance?: number;
  /** The most substeps that `'auto'` gives an island. Default 64. */
  maxSubsteps?: number;
  /** Default `'auto'`. */
  solver?: Solver;
  /** Whether islands at rest sleep. Default true. */
  sleep?: boolean;
  /** Slower hits are not reported. Default 0. */
  minHitSpeed?: number;
  /** Balls wrap at these edges, and meet across them. Default: none. */
  periodic?: Periodic;
  balls?: BallDef[];
  walls?: WallDef[];
  /** `a` and `b` are indexes into `balls`, or `{ body: index }`. */
  joints?: JointDef<SceneRef>[];
  emitters?: EmitterDef[];
  bodies?: BodyDef[];
  fields?: FieldDef[];
  /** The last rule that matches a pair applies. */
  pairs?: PairRule[];
}

/** The parts of a scene that are not things in it, with the defaults filled in. */
export type Settings = Required<
  Omit<Scene, 'version' | 'balls' | 'walls' | 'joints' | 'emitters' | 'bodies' | 'fields'>
>;

/** Options never change a result. */
export interface WorldOptions {
  /** Counts the calling thread, so 1 starts no worker. Always 1 on a page's main thread. Default: as many as help. */
  threads?: number;
}

/** An edit as JSON. Each is named after the `World` call that it stands for. */
export type Command =
  | { type: 'addBall'; ball: BallDef }
  | { type: 'addBalls'; balls: readonly BallDef[] }
  | { type: 'addWall'; wall: WallDef }
  | { type: 'addJoint'; joint: JointDef }
  | { type: 'addEmitter'; emitter: EmitterDef }
  | { type: 'addBody'; body: BodyDef }
  | { type: 'addField'; field: FieldDef }
  | { type: 'setBall'; id: BallId; changes: BallChanges }
  | { type: 'setBalls'; ids: BallId[]; changes: BallChanges }
  | { type: 'setWall'; id: WallId; changes: WallChanges }
  | { type: 'setJoint'; id: JointId; changes: JointChanges }
  | { type: 'setEmitter'; id: EmitterId; changes: Partial<EmitterDef> }
  | { type: 'setBody'; id: BodyId; changes: BodyChanges }
  | { type: 'setField'; id: FieldId; changes: FieldChanges }
  | { type: 'moveWall'; id: WallId; pose: Partial<Pose>; seconds: number }
  | { type: 'writeBalls'; balls: BallColumns }
  | { type: 'applyForces'; forces: ForceColumns }
  | { type: 'setGravity'; gravity: Vec }
  | { type: 'setPairs'; pairs: readonly PairRule[] }
  | { type: 'applyImpulse'; id: MoverId; impulse: Vec; point?: Vec }
  | { type: 'applyForce'; id: MoverId; force: Vec; point?: Vec }
  | { type: 'applyTorque'; id: MoverId; torque: number }
  | { type: 'remove'; id: Id };

export interface ApplyOptions {
  /** Apply just before this step, the one after which `stats().step` has this value. Default: now. */
  step?: number;
  /** Unless all of these are alive, nothing is done, and it fails with `'unknown-id'`. */
  require?: readonly Id[];
}

/** Arrays or typed arrays of one length. What else `readBalls` gives is accepted and left out. */
export interface BallColumns
  extends Partial<Record<'x' | 'y' | 'vx' | 'vy' | 'angle' | 'spin' | 'radius' | 'color' | 'tag', ArrayLike<number>>> {
  id: ArrayLike<BallId>;
}

/** Arrays or typed arrays of one length. */
export interface ForceColumns {
  id: ArrayLike<BallId>;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** A world's state, which only that world can go back to. */
export interface Checkpoint {
  /** `stats().step` when it was taken. */
  readonly step: number;
}

interface EventBase {
  /** `stats().step` after the step in which it happened. */
  step: number;
  /** A ball or a body; the lower id if both are. */
  a: GivenId;
  /** The tags of `a` and `b`, also if they have since been removed. */
  tagA: number;
  tagB: number;
}

/** An impact, at any restitution. */
export interface HitEvent extends EventBase {
  type: 'hit';
  b: GivenId | WallId;
  /** Seconds since step 0. */
  time: number;
  /** The contact point. */
  x: number;
  y: number;
  /** The unit normal, from `b` towards `a`. */
  nx: number;
  ny: number;
  /** Of approach, along the normal. */
  speed: number;
  impulse: number;
}

/** Touch starts or stops. Removal ends it; sleep does not. */
export interface TouchEvent extends EventBase {
  type: 'begin' | 'end';
  b: GivenId | WallId;
}

/** A ball's rim enters or leaves a sensor. */
export interface SensorEvent extends EventBase {
  type: 'enter' | 'exit';
  b: WallId;
}

/** A joint passed its `breakForce` and is gone. */
export interface BreakEvent extends EventBase {
  type: 'break';
  /** The joint's other end: a ball or a body, or 0 for the world. */
  b: GivenId;
  joint: JointId;
}

/** Commands queued for this step could no longer be applied, say because their ball is gone. None of them was. */
export interface RefusedEvent {
  type: 'refused';
  step: number;
  a: 0;
  b: 0;
  tagA: 0;
  tagB: 0;
  code: ErrorCode;
  message: string;
}

export type WorldEvent = HitEvent | TouchEvent | SensorEvent | BreakEvent | RefusedEvent;

/** Copies, each of length `count`, in creation order. */
export interface BallArrays {
  count: number;
  id: Float64Array;
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  angle: Float64Array;
  spin: Float64Array;
  radius: Float64Array;
  mass: Float64Array;
  /** The net number of times that it has left by the upper edge of a periodic world. */
  wrapsX: Float64Array;
  wrapsY: Float64Array;
  /** 1 or 0. */
  asleep: Uint8Array;
  /** The id of the island's lowest ball. */
  island: Float64Array;
  tag: Uint32Array;
}

/** Copies, each of length `count`, in creation order. `x`, `y` and `angle` are of each body's frame. */
export interface BodyArrays extends Omit<BallArrays, 'radius' | 'wrapsX' | 'wrapsY'> {
  /** The centre of mass. */
  centreX: Float64Array;
  centreY: Float64Array;
  inertia: Float64Array;
}

/** Copies, each of length `count`. Forces are those on `a`, averaged over the last step. */
export interface ContactArrays {
  count: number;
  /** A ball or a body; the lower id if both are. A pair with a body in it has a row for each point. */
  a: Float64Array;
  /** A ball, a body or a wall. */
  b: Float64Array;
  /** The contact point. */
  x: Float64Array;
  y: Float64Array;
  /** The unit normal, from `b` towards `a`. */
  nx: Float64Array;
  ny: Float64Array;
  normalForce: Float64Array;
  /** Along (-ny, nx). */
  tangentForce: Float64Array;
  /** A length, as the step left it. It is 0 for a pair that has parted. */
  overlap: Float64Array;
}

export interface QueryFilter {
  /** Only what has one of these bits in its category. Default: all. */
  mask?: number;
  /** One id or several to leave out. */
  ignore?: Id | readonly Id[];
  /** Whether a query gives bodies too. Default false. A cast meets them unless this is false. */
  bodies?: boolean;
}

export interface CastHit {
  id: GivenId | WallId;
  /** The contact point. */
  x: number;
  y: number;
  /** The unit normal, facing the caster. */
  nx: number;
  ny: number;
  /** How far along the path, from 0 to 1. */
  fraction: number;
}

export interface Stats {
  step: number;
  /** Seconds since step 0. */
  time: number;
  balls: number;
  awakeBalls: number;
  bodies: number;
  awakeBodies: number;
  /** Awake and sleeping ones. */
  islands: number;
  sleepingIslands: number;
  contacts: number;
  /** Bounces since step 0. */
  impacts: number;
  /** Of travel and of spin. */
  kineticEnergy: number;
  /** Of gravity, from the origin, and of springs. */
  potentialEnergy: number;
  momentum: Vec;
  /** The sum since step 0, over pairs of balls, of separation · impulse. It is positive when they push. */
  virial: number;
  /** The most that an island took in the last step. 0 if all were solved exactly, or slept. */
  substeps: number;
  /** Of the contacts that carried load in the last step, sleepers included, in radii of the smaller ball. */
  meanOverlap: number;
  maxOverlap: number;
  /** The islands that wanted more substeps or impacts in the last step than they were allowed. */
  cappedIslands: number;
  /** How many of all the steps so far had a capped island. */
  cappedSteps: number;
  threads: number;
  /** Milliseconds for the last step. Phase names may change. */
  timings: { total: number; phases: Record<string, number> };
}

/** One piece of work in the last step. */
export interface ProfileTask {
  /** 0 is the calling thread. */
  thread: number;
  phase: string;
  /** Milliseconds since the step began. */
  start: number;
  end: number;
  /** How many islands it solved; 0 in other phases. */
  islands: number;
  /** The solver that it ran, or null in other phases. */
  solver: string | null;
  /** How often all threads had waited for each other before it. Tasks with the same count may run at once. */
  barrier: number;
  /** If it is one thread's share of large islands, the partitions that they are cut into; else 0. */
  partitions: number;
}

export interface RecordingOptions {
  /** Steps between hashes. Default 60; 1 lets a replay name the very step that differs. */
  hashEvery?: number;
}

/** A run that can be played again. It is plain JSON. */
export interface Recording {
  format: 'korokoro-recording';
  version: 1;
  /** Hashes can be compared only under this `physicsVersion`. */
  physicsVersion: number;
  /** The snapshot that it starts from, in base64. */
  start: string;
  /** `stats().step` at its end. */
  endStep: number;
  /** The calls made, in order: when `stats().step` was `at`, `apply(commands, { step, require })`. */
  edits: { at: number; commands: Command[]; step?: number; require?: Id[] }[];
  /** `hash()` straight after each of these steps, before any edit. */
  hashes: { step: number; hash: string }[];
  /** `hash()` at its end, after all edits. */
  endHash: string;
}

export interface ReplayStatus {
  /** The recording's first and last steps. */
  startStep: number;
  endStep: number;
  done: boolean;
  /** False if the recording is from another `physicsVersion`. It plays, but its hashes are not compared. */
  comparable: boolean;
  /** The first step found to differ from the recording, or null. */
  firstDifference: number | null;
  /** The latest step before that whose hash matched, or `startStep`. */
  lastMatch: number;
  /** All this as a sentence. */
  message: string;
}

/** A world, stepped synchronously. Bad input throws a `KorokoroError` and changes nothing. */
export interface World {
  /** Advances whole steps (default 1) and returns their events, in order. */
  step(count?: number): WorldEvent[];

  addBall(ball: BallDef): BallId;
  addBalls(balls: readonly BallDef[]): BallId[];
  addWall(wall: WallDef): WallId;
  addJoint(joint: JointDef): JointId;
  addEmitter(emitter: EmitterDef): EmitterId;
  addBody(body: BodyDef): BodyId;
  addField(field: FieldDef): FieldId;

  getBall(id: BallId): Ball;
  /** A wall that oscillates is given at the middle of its swing. */
  getWall(id: WallId): Wall & WallLoad;
  getWallPose(id: WallId): Pose;
  getJoint(id: JointId): Joint;
  /** Its `limit` is the number of balls still to come. */
  getEmitter(id: EmitterId): EmitterDef;
  getBody(id: BodyId): Body;
  getField(id: FieldId): FieldDef;
  getSettings(): Settings;

  /** Wakes whatever is affected. A new radius keeps the density unless `mass` is given. */
  setBall(id: BallId, changes: BallChanges): void;
  /** The same changes to many balls. */
  setBalls(ids: ArrayLike<BallId>, changes: BallChanges): void;
  /** The inverse of `readBalls`: each row is a `setBall`. All or none. */
  writeBalls(balls: BallColumns): void;
  setWall(id: WallId, changes: WallChanges): void;
  /** Takes a wall to a pose at a steady speed, pushing balls, and stops it exactly there. */
  moveWall(id: WallId, pose: Partial<Pose>, seconds: number): void;
  setJoint(id: JointId, changes: JointChanges): void;
  setEmitter(id: EmitterId, changes: Partial<EmitterDef>): void;
  /** Wakes whatever is affected. New shapes keep the frame, and the density unless `mass` is given. */
  setBody(id: BodyId, changes: BodyChanges): void;
  /** Wakes what the field reached, and what it reaches now. */
  setField(id: FieldId, changes: FieldChanges): void;
  setGravity(gravity: Vec): void;
  /** Replaces the scene's `pairs`. */
  setPairs(pairs: readonly PairRule[]): void;

  /** Changes the velocity at once, by impulse / mass. At a `point` of the world, it changes the spin too. */
  applyImpulse(id: MoverId, impulse: Vec, point?: Vec): void;
  /** Lasts for the next step. */
  applyForce(id: MoverId, force: Vec, point?: Vec): void;
  /** `applyForce` for many. All or none. */
  applyForces(forces: ForceColumns): void;
  /** Lasts for the next step. */
  applyTorque(id: MoverId, torque: number): void;

  has(id: Id): boolean;
  /** False if it is already gone. */
  remove(id: Id): boolean;
  /** In creation order. */
  ids<K extends Kind>(kind: K): Id<K>[];

  /** Makes all of the edits or none. Returns the ids of what they add; none if they wait for a later step. */
  apply(commands: readonly Command[], options?: ApplyOptions): Id[];

  readBalls(): BallArrays;
  readBodies(): BodyArrays;
  /** The contacts that carried load in the last step, sleepers included. */
  readContacts(): ContactArrays;

  /** The balls that cover a point, in ascending order. */
  queryPoint(point: Vec, filter?: QueryFilter): GivenId[];
  /** The balls that overlap a circle, in ascending order. */
  queryCircle(centre: Vec, radius: number, filter?: QueryFilter): GivenId[];
  /** The balls that overlap an upright box, in ascending order. */
  queryBox(min: Vec, max: Vec, filter?: QueryFilter): GivenId[];
  /** The first ball, body or wall on the path. Sensors, and what is overlapped at the start, are skipped. */
  castRay(from: Vec, to: Vec, filter?: QueryFilter): CastHit | null;
  /** Like `castRay`, for a ball of this radius. */
  castBall(from: Vec, to: Vec, radius: number, filter?: QueryFilter): CastHit | null;

  stats(): Stats;
  /** The last step's tasks. */
  profile(): ProfileTask[];
  /** 16 hexadecimal digits that cover all that decides the future. */
  hash(): string;

  snapshot(): Uint8Array;
  /** Takes a snapshot of this world or any other. Ids stay valid, and the future is the same, bit for bit. */
  restore(bytes: Uint8Array): void;
  /** Like `snapshot`, but far cheaper. It overwrites `reuse`, if that is given, and returns it. */
  checkpoint(reuse?: Checkpoint): Checkpoint;
  /** Like `restore`, for a checkpoint of this world. */
  rewind(checkpoint: Checkpoint): void;
  /** Today's state as a scene file. */
  toScene(): Scene;

  /** Starts a recording from the present state, and drops any that is under way. So does `restore` during one. */
  startRecording(options?: RecordingOptions): void;
  /** Ends the recording and returns it. */
  stopRecording(): Recording;
  /** Restores a recording's start. From then on `step` repeats its edits and checks its hashes. */
  startReplay(recording: Recording): void;
  /** How the replay is going; null before `startReplay` and after `restore`. */
  replayStatus(): ReplayStatus | null;

  /** Ends its workers. Safe to call twice. */
  dispose(): void;
}
