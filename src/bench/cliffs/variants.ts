// The benchmark's scenes, each with one thing changed that should cost little.
import type { BallDef, Scene, SegmentShape, WallDef, World } from '../../index.ts';
import { type Box, tanksOf } from '../quality.ts';

/** The scenes' mean radius, and their greatest speed along an axis. */
const RADIUS = 0.1;
const SPEED = 3;
const CLEARANCE = 1;

export const FAST_SPEED = 1000 * SPEED;

export function boundsOf(scene: Scene): Box {
  return tanksOf(scene).reduce((all, tank) => ({
    left: Math.min(all.left, tank.left),
    right: Math.max(all.right, tank.right),
    bottom: Math.min(all.bottom, tank.bottom),
    top: Math.max(all.top, tank.top),
  }));
}

// The odd ball stays outside the tanks, so the rest have the same work to do as in the plain scene.
function withBall(scene: Scene, ball: BallDef, walls: WallDef[] = []): Scene {
  return {
    ...scene,
    balls: [...(scene.balls ?? []), { gravityScale: 0, ...ball }],
    walls: [...(scene.walls ?? []), ...walls],
  };
}

/** It lies on the scene's lid. */
export function withHugeBall(scene: Scene): Scene {
  const { left, right, top } = boundsOf(scene);
  const radius = 1000 * RADIUS;
  return withBall(scene, { x: (left + right) / 2, y: top + radius, radius, gravityScale: 1 });
}

/** It flies to and fro just above the scene, between two short walls. */
export function withFastBall(scene: Scene): Scene {
  const { left, right, top } = boundsOf(scene);
  const y = top + CLEARANCE;
  const elastic = { friction: 0, restitution: 1 };
  const ends = [left - CLEARANCE, right + CLEARANCE].map(
    (x): WallDef => ({ shape: 'segment', x1: x, y1: y - 2 * RADIUS, x2: x, y2: y + 2 * RADIUS, ...elastic }),
  );
  return withBall(scene, { x: (left + right) / 2, y, radius: RADIUS, vx: FAST_SPEED, ...elastic }, ends);
}

/** One of its own balls is 1,000 times as fast, and so light that it has the energy of any other. */
export function withRattlingBall(scene: Scene): Scene {
  const balls = scene.balls as BallDef[];
  const middle = Math.floor((balls.length + Math.sqrt(balls.length)) / 2);
  const rattling = { ...balls[middle], vx: 0.8 * FAST_SPEED, vy: 0.6 * FAST_SPEED, density: 1e-6 };
  return { ...scene, balls: balls.with(middle, rattling) };
}

export function withFarBall(scene: Scene): Scene {
  const along = 1e6 * Math.SQRT1_2;
  return withBall(scene, { x: along, y: along, radius: RADIUS });
}

/** The same walls, cut into at least `count` segments in all. */
export function withCutWalls(scene: Scene, count: number): Scene {
  const sides = scene.walls as SegmentShape[];
  const cuts = Math.ceil(count / sides.length);
  const walls = sides.flatMap((side) => {
    const x = (cut: number): number => side.x1 + ((side.x2 - side.x1) * cut) / cuts;
    const y = (cut: number): number => side.y1 + ((side.y2 - side.y1) * cut) / cuts;
    return Array.from({ length: cuts }, (_, cut) => ({
      ...side,
      x1: x(cut),
      y1: y(cut),
      x2: x(cut + 1),
      y2: y(cut + 1),
    }));
  });
  return { ...scene, walls };
}

/**
 * Has the balls trade places, which leaves the scene as it was and each ball far from those created next to it:
 * the end of long mixing. It is done to a running world, so an order chosen at creation does not hide it.
 */
export function mixBalls(world: World): void {
  const { count, id, x, y, vx, vy, spin, radius } = world.readBalls();
  // Any scrambling of the index will do, so long as every round has the same one.
  const key = (index: number): number => Math.imul(Math.imul(index, 0x9e3779b1) ^ (index << 15), 0x85ebca6b);
  const order = Array.from({ length: count }, (_, index) => index).sort((a, b) => key(a) - key(b));
  for (const [index, from] of order.entries()) {
    world.setBall(id[index], {
      x: x[from],
      y: y[from],
      vx: vx[from],
      vy: vy[from],
      spin: spin[from],
      radius: radius[from],
    });
  }
}
