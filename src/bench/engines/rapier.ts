// Rapier at its own defaults, but that nothing sleeps.
import { ColliderDesc, init, RigidBodyDesc, version, World } from '@dimforge/rapier2d-compat';
import type { Scene } from '../../index.ts';
import { TIME_STEP } from '../cases.ts';
import { type Engine, gather, type Loaded, plainScene } from './engine.ts';

export async function start(): Promise<Engine> {
  await init();
  return { build: `@dimforge/rapier2d-compat ${version()}, standard build (no SIMD, one thread)`, load };
}

function load(scene: Scene): Loaded {
  const { gravity, friction, restitution, segments, balls } = plainScene(scene);
  const world = new World({ x: 0, y: gravity });
  world.timestep = TIME_STEP;
  const surfaced = (shape: ColliderDesc): ColliderDesc => shape.setFriction(friction).setRestitution(restitution);
  for (const { x1, y1, x2, y2 } of segments) {
    world.createCollider(surfaced(ColliderDesc.segment({ x: x1, y: y1 }, { x: x2, y: y2 })));
  }
  const bodies = balls.map(({ x, y, vx = 0, vy = 0, radius }) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic().setCanSleep(false).setTranslation(x, y).setLinvel(vx, vy),
    );
    world.createCollider(surfaced(ColliderDesc.ball(radius)), body);
    return body;
  });
  return {
    step: () => world.step(),
    read: () =>
      gather(bodies, (body) => {
        const { x, y } = body.translation();
        const { x: vx, y: vy } = body.linvel();
        return { x, y, vx, vy };
      }),
    hash: () => null,
    close: () => world.free(),
  };
}
