import type { Inbox } from './exchange.ts';
import type { Frame } from './frame.ts';
import { Info, type Packet, type Poses } from './packet.ts';

/**
 * Turns the latest packet into the frame of a given moment.
 *
 * Step n starts when it is due and may take a whole interval, so until then only step n - 1 is sure to be there.
 * The frame therefore runs two intervals behind the clock, between the three states n - 2, n - 1 and n. It then moves
 * evenly whatever a step costs, and whatever the display's rate is. With two states it would stall in each step.
 */
export class Playback {
  private readonly inbox: Inbox;
  private readonly frame: Frame;
  /** In steps. */
  private position = 0;
  private cut = 0;
  /** Balls that are drawn small show no rotation, so their angles are worked out only when they are read. */
  private readonly angles = { angle: new Float64Array(0), revision: -1 };

  constructor(inbox: Inbox) {
    this.inbox = inbox;
    this.frame = createFrame(inbox.packet);
    Object.defineProperty(this.frame, 'angle', { enumerable: true, get: (): Float64Array => this.ballAngles() });
  }

  /** `now` is on the worker's clock. */
  frameAt(now: number): Frame {
    const { frame, inbox } = this;
    const fresh = inbox.take();
    const { packet } = inbox;
    const position = this.positionAt(packet.info, now);
    if (!fresh && position === this.position) return frame;
    this.position = position;

    if (fresh) adopt(frame, packet);
    const lag = packet.info[Info.step] - position;
    rewindPlaces(frame, packet.balls, lag);
    rewindPlaces(frame.walls, packet.walls, lag);
    rewindAngles(frame.walls.angle, packet.walls, frame.walls.count, lag);
    placeJoints(frame, packet);
    frame.step = Math.ceil(position);
    frame.time = position * packet.info[Info.timeStep];
    frame.revision++;
    return frame;
  }

  private ballAngles(): Float64Array {
    const { angles, frame } = this;
    if (angles.revision === frame.revision) return angles.angle;
    const { balls, info } = this.inbox.packet;
    resize(angles, ANGLE, balls.id.length);
    rewindAngles(angles.angle, balls, frame.count, info[Info.step] - this.position);
    angles.revision = frame.revision;
    return angles.angle;
  }

  private positionAt(info: Float64Array, now: number): number {
    const step = info[Info.step];
    // Time on screen runs backwards only at a cut.
    const reached = info[Info.cut] === this.cut ? this.position : info[Info.cutStep];
    this.cut = info[Info.cut];
    if (info[Info.interval] === 0) return step;
    const passed = Math.max(0, (now - info[Info.due]) / info[Info.interval]);
    return Math.min(step, Math.max(reached, step - 2 + passed));
  }
}

/** Places things where they were `lag` steps ago, from 0 to 2. */
function rewindPlaces({ x, y, count }: Pick<Frame, 'x' | 'y' | 'count'>, poses: Poses, lag: number): void {
  rewindColumn(x, poses.x, poses.lastX, poses.earlierX, count, lag);
  rewindColumn(y, poses.y, poses.lastY, poses.earlierY, count, lag);
}

function rewindAngles(shown: Float64Array, poses: Poses, count: number, lag: number): void {
  rewindColumn(shown, poses.angle, poses.lastAngle, poses.earlierAngle, count, lag);
}

function rewindColumn(
  shown: Float64Array,
  latest: Float64Array,
  lastMove: Float32Array,
  earlierMove: Float32Array,
  count: number,
  lag: number,
): void {
  const lastShare = Math.min(lag, 1);
  const earlierShare = lag - lastShare;
  for (let i = 0; i < count; i++) shown[i] = latest[i] - lastShare * lastMove[i] - earlierShare * earlierMove[i];
}

function placeJoints({ joints, x, y }: Frame, { joints: { a, b, anchorX, anchorY } }: Packet): void {
  for (let i = 0; i < joints.count; i++) {
    joints.x1[i] = x[a[i]];
    joints.y1[i] = y[a[i]];
    joints.x2[i] = b[i] < 0 ? anchorX[i] : x[b[i]];
    joints.y2[i] = b[i] < 0 ? anchorY[i] : y[b[i]];
  }
}

// What is not interpolated is read straight from the packet.
const BALL_FIELDS = [
  'id',
  'radius',
  'color',
  'tag',
  'asleep',
  'island',
  'speed',
  'pressure',
  'solver',
  'thread',
] as const;
const WALL_FIELDS = ['id', 'width', 'height', 'radius', 'color', 'hollow', 'sensor'] as const;
const JOINT_FIELDS = ['id', 'type'] as const;
const PLACE = ['x', 'y'] as const;
const ANGLE = ['angle'] as const;
const POSE = [...PLACE, ...ANGLE];
const ENDS = ['x1', 'y1', 'x2', 'y2'] as const;

function adopt(frame: Frame, { info, balls, walls, joints }: Packet): void {
  frame.count = info[Info.balls];
  frame.walls.count = info[Info.walls];
  frame.joints.count = info[Info.joints];
  borrow(frame, balls, BALL_FIELDS);
  borrow(frame.walls, walls, WALL_FIELDS);
  borrow(frame.joints, joints, JOINT_FIELDS);
  resize(frame, PLACE, balls.id.length);
  resize(frame.walls, POSE, walls.id.length);
  resize(frame.joints, ENDS, joints.id.length);
}

function borrow<Table, Name extends keyof Table>(to: Pick<Table, Name>, from: Table, names: readonly Name[]): void {
  for (const name of names) to[name] = from[name];
}

function resize<Name extends string>(table: Record<Name, Float64Array>, names: readonly Name[], length: number): void {
  for (const name of names) if (table[name]?.length !== length) table[name] = new Float64Array(length);
}

function createFrame(packet: Packet): Frame {
  const frame = { step: 0, time: 0, revision: 0, walls: {}, joints: {} } as Frame;
  adopt(frame, packet);
  return frame;
}
