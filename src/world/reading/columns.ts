// The balls and the bodies as columns.

import type { Engine } from '../../engine/engine.ts';
import { BALL_ASLEEP } from '../../kernels/generated/layout.ts';
import { forEachBall } from '../edits/balls.ts';
import { frameOf } from '../edits/bodies.ts';
import type { State } from '../state.ts';
import type { BallArrays, BodyArrays } from '../types.ts';

export function columns<Name extends string>(count: number, ...names: Name[]): Record<Name, Float64Array> {
  return Object.fromEntries(names.map((name) => [name, new Float64Array(count)])) as Record<Name, Float64Array>;
}

export function readBalls(engine: Engine): BallArrays {
  engine.settle();
  const count = engine.balls.count - engine.bodies.count;
  const numbers = columns(
    count,
    'id',
    'x',
    'y',
    'vx',
    'vy',
    'angle',
    'spin',
    'radius',
    'mass',
    'wrapsX',
    'wrapsY',
    'island',
  );
  const out = { count, ...numbers, asleep: new Uint8Array(count), tag: new Uint32Array(count) };
  const { periodic } = engine.header;
  let row = 0;
  forEachBall(engine, (ball, slot) => {
    out.id[row] = ball.id;
    out.x[row] = ball.x;
    out.y[row] = ball.y;
    out.vx[row] = ball.vx;
    out.vy[row] = ball.vy;
    out.angle[row] = ball.angle;
    out.spin[row] = ball.spin;
    out.radius[row] = ball.radius;
    out.mass[row] = ball.mass;
    if (periodic) ({ x: out.wrapsX[row], y: out.wrapsY[row] } = engine.balls.wrapsOf(slot));
    out.island[row] = engine.balls.idAt(ball.island);
    out.asleep[row] = ball.flags & BALL_ASLEEP ? 1 : 0;
    out.tag[row++] = ball.tag;
  });
  return out;
}

export function readBodies({ engine, bodies }: State): BodyArrays {
  engine.settle();
  const { count } = engine.bodies;
  const numbers = columns(
    count,
    'id',
    'x',
    'y',
    'vx',
    'vy',
    'angle',
    'spin',
    'mass',
    'inertia',
    'centreX',
    'centreY',
    'island',
  );
  const out = { count, ...numbers, asleep: new Uint8Array(count), tag: new Uint32Array(count) };
  let row = 0;
  for (const [id, figure] of bodies.figures) {
    const ball = engine.balls.at(engine.balls.find(id));
    ({ x: out.x[row], y: out.y[row], angle: out.angle[row] } = frameOf(ball, figure));
    out.id[row] = id;
    out.vx[row] = ball.vx;
    out.vy[row] = ball.vy;
    out.spin[row] = ball.spin;
    out.mass[row] = ball.mass;
    out.inertia[row] = engine.materials.get(ball.material).inertiaFactor * ball.mass * ball.radius * ball.radius;
    out.centreX[row] = ball.x;
    out.centreY[row] = ball.y;
    out.island[row] = engine.balls.idAt(ball.island);
    out.asleep[row] = ball.flags & BALL_ASLEEP ? 1 : 0;
    out.tag[row++] = ball.tag;
  }
  return out;
}
