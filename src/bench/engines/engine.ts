import type { BallDef, Scene, SegmentShape } from '../../index.ts';
import type { Motion } from '../quality.ts';

/** A scene, loaded into an engine. */
export interface Loaded {
  step(): void;
  read(): Motion;
  /** Null for an engine that has no hash of its state. */
  hash(): string | null;
  close(): void;
}

/** An engine that is ready to load scenes, on a fixed number of threads. */
export interface Engine {
  /** The version and build that runs. */
  build: string;
  load(scene: Scene): Loaded | Promise<Loaded>;
}

/** All that a peer needs of a benchmark scene, whose balls and walls have one surface. */
export interface PlainScene {
  gravity: number;
  friction: number;
  restitution: number;
  segments: SegmentShape[];
  balls: BallDef[];
}

export function plainScene(scene: Scene): PlainScene {
  const balls = scene.balls as BallDef[];
  const { friction, restitution } = balls[0] as Required<BallDef>;
  return { gravity: scene.gravity?.y ?? 0, friction, restitution, segments: scene.walls as SegmentShape[], balls };
}

export function gather<Body>(bodies: Body[], read: (body: Body) => Record<keyof Motion, number>): Motion {
  const states = bodies.map(read);
  const column = (name: keyof Motion): Float64Array => Float64Array.from(states, (state) => state[name]);
  return { x: column('x'), y: column('y'), vx: column('vx'), vy: column('vy') };
}
