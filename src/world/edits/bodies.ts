// Bodies between their definitions and the engine's slots. A slot has the centre of mass, and a definition the frame.

import type { Engine } from '../../engine/engine.ts';
import type { Ball as BallRecord } from '../../kernels/generated/layout.ts';
import type { Figure } from '../definitions/bodies.ts';
import { changedMaterial, given, PLAIN_MATERIAL } from '../definitions/defaults.ts';
import { Hasher } from '../files/hasher.ts';
import type { Body, BodyChanges, BodyId, Pose } from '../types.ts';
import { effectsOf, readBall } from './balls.ts';
import { toWorld } from './frames.ts';
import type { Joints } from './joints.ts';

/** All that the checks of an edit need to know of a body. The pose is its frame's. */
export interface PlacedBody extends Pose {
  figure: Figure;
  mass: number;
  /** Its inertia over its mass and the figure's radius squared. */
  inertiaFactor: number;
}

export function frameOf(ball: BallRecord, { centre }: Figure): Pose {
  return { ...toWorld(ball, { x: -centre.x, y: -centre.y }), angle: ball.angle };
}

const digests = new WeakMap<Figure, number>();

function digestOf(figure: Figure): number {
  if (!digests.has(figure)) digests.set(figure, new Hasher().data(figure.shapes).value());
  return digests.get(figure) as number;
}

function writeBody(ball: BallRecord, { vx, vy, spin, color, tag }: BodyChanges): void {
  Object.assign(ball, given({ vx, vy, spin, color, tag }));
}

/** The bodies' figures, in the order of their ids. */
export class Bodies {
  readonly figures = new Map<BodyId, Figure>();
  private readonly engine: Engine;
  private readonly joints: Joints;

  constructor(engine: Engine, joints: Joints) {
    this.engine = engine;
    this.joints = joints;
  }

  has(id: number): boolean {
    return this.figures.size > 0 && this.figures.has(id);
  }

  placed(id: BodyId): PlacedBody {
    const figure = this.figures.get(id) as Figure;
    const ball = this.engine.balls.at(this.engine.balls.find(id));
    const { inertiaFactor } = this.engine.materials.get(ball.material);
    return { ...frameOf(ball, figure), figure, mass: ball.mass, inertiaFactor };
  }

  get(id: BodyId): Body {
    const { x, y, figure } = this.placed(id);
    const { radius, inertiaFactor, deceleration, ...ball } = readBall(this.engine, this.engine.balls.find(id));
    const inertia = inertiaFactor * ball.mass * radius * radius;
    return { ...ball, x, y, shapes: structuredClone(figure.shapes), inertia, centre: { x: ball.x, y: ball.y } };
  }

  insert(id: BodyId, placed: PlacedBody, def: BodyChanges): void {
    const { balls, materials } = this.engine;
    const fields = changedMaterial(PLAIN_MATERIAL, { ...def, inertiaFactor: placed.inertiaFactor });
    const ball = balls.append(id, materials.acquire(fields));
    this.place(ball, placed);
    writeBody(ball, def);
    this.adopt(id, placed.figure);
  }

  /** Makes a slot that is already there a body's. It wakes nothing. */
  adopt(id: BodyId, figure: Figure): void {
    this.figures.set(id, figure);
    this.engine.bodies.attach(this.engine.balls.find(id), figure);
  }

  /** Writes only what the changes give. `placed` is what they make of it. */
  change(id: BodyId, placed: PlacedBody, changes: BodyChanges): void {
    const { balls, bodies, materials } = this.engine;
    const slot = balls.find(id);
    const before = this.placed(id);
    const { shapes, inertia, centre, ...others } = changes;
    const reshapes = placed.figure !== before.figure;
    writeBody(balls.at(slot), changes);
    if (!reshapes && placed.inertiaFactor === before.inertiaFactor && effectsOf(others) === 0) return;
    balls.wake(slot);
    balls.at(slot).mass = placed.mass;
    if (reshapes || placed.x !== before.x || placed.y !== before.y || placed.angle !== before.angle) {
      balls.displace(slot);
      this.place(balls.at(slot), placed);
    }
    if (reshapes) {
      const [from, to] = [before.figure.centre, placed.figure.centre];
      this.joints.shiftAnchors(id, { x: from.x - to.x, y: from.y - to.y });
      this.adopt(id, placed.figure);
    }
    const old = materials.get(balls.at(slot).material);
    bodies.setMaterial(slot, changedMaterial(old, { ...others, inertiaFactor: placed.inertiaFactor }));
  }

  /** For an id whose slot has been removed. */
  forget(id: number): void {
    if (this.figures.delete(id)) this.engine.bodies.forget(id);
  }

  hashInto(hasher: Hasher): void {
    for (const [id, figure] of this.figures) hasher.number(id).number(digestOf(figure));
  }

  /** For when the engine has been cleared. */
  clear(): void {
    this.figures.clear();
  }

  private place(ball: BallRecord, placed: PlacedBody): void {
    const { figure, angle, mass } = placed;
    Object.assign(ball, toWorld(placed, figure.centre), { angle, mass, radius: figure.radius });
  }
}
