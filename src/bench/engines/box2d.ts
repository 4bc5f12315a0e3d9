// Box2D at its own defaults, but that nothing sleeps and that an elastic scene bounces at any speed.
import loadBox2d from 'box2d3-wasm';
import { version } from '../../../node_modules/box2d3-wasm/package.json';
import type { Scene } from '../../index.ts';
import { TIME_STEP } from '../cases.ts';
import { type Engine, gather, type Loaded, plainScene } from './engine.ts';

type Box2d = Awaited<ReturnType<typeof loadBox2d>>;
type TaskSystem = InstanceType<Box2d['TaskSystem']>;

/** What Box2D's manual recommends. */
const SUBSTEPS = 4;

export async function start(threads: number): Promise<Engine> {
  const b2 = await loadBox2d({ pthreadCount: threads > 1 ? threads : 0 });
  const tasks = threads > 1 ? new b2.TaskSystem(threads) : undefined;
  // The package picks one of its two builds, and only the faster one has a shared memory.
  const flavour = b2.HEAPU8.buffer instanceof ArrayBuffer ? 'compat build (no SIMD)' : 'deluxe build (SIMD, threads)';
  return {
    build: `box2d3-wasm ${version}, ${flavour}, ${SUBSTEPS} substeps`,
    load: (scene: Scene): Loaded => load(b2, tasks, scene),
  };
}

function load(b2: Box2d, tasks: TaskSystem | undefined, scene: Scene): Loaded {
  const { gravity, friction, restitution, segments, balls } = plainScene(scene);
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, gravity);
  settings.enableSleep = false;
  if (restitution === 1) settings.restitutionThreshold = 0;
  const world = tasks ? b2.b2CreateThreadedWorld(settings, tasks) : b2.b2CreateWorld(settings);

  const surface = b2.b2DefaultShapeDef();
  surface.material.friction = friction;
  surface.material.restitution = restitution;

  const bodyDef = b2.b2DefaultBodyDef();
  const frame = b2.b2CreateBody(world, bodyDef);
  const side = new b2.b2Segment();
  for (const { x1, y1, x2, y2 } of segments) {
    side.point1.Set(x1, y1);
    side.point2.Set(x2, y2);
    b2.b2CreateSegmentShape(frame, surface, side);
  }

  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  const disk = new b2.b2Circle();
  disk.center.Set(0, 0);
  const bodies = balls.map(({ x, y, vx = 0, vy = 0, radius }) => {
    bodyDef.position.Set(x, y);
    bodyDef.linearVelocity.Set(vx, vy);
    disk.radius = radius;
    const body = b2.b2CreateBody(world, bodyDef);
    b2.b2CreateCircleShape(body, surface, disk);
    return body;
  });

  return {
    step(): void {
      b2.b2World_Step(world, TIME_STEP, SUBSTEPS);
      tasks?.ClearTasks();
    },
    read: () =>
      gather(bodies, (body) => {
        const position = b2.b2Body_GetPosition(body);
        const velocity = b2.b2Body_GetLinearVelocity(body);
        const state = { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y };
        position.delete();
        velocity.delete();
        return state;
      }),
    hash: () => null,
    close: () => b2.b2DestroyWorld(world),
  };
}
