import { cosine, seededRandom, sine } from '../kernels/math.ts';
import type { BallDef, JointDef, Scene } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { gradient, SUNSET } from './parts.ts';

const RADIUS = 0.25;
const ROD = 2.5;
/** A hair between the balls makes the blow a chain of separate impacts, as it is in a real cradle. */
const PITCH = 2.004 * RADIUS;
const STEEL = { radius: RADIUS, friction: 0, restitution: 1 };

/** Newton's cradle. One ball in every five is let go, from an angle that the seed sets. Default: 5 balls. */
export function cradle(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 5, seed: 1 });
  const lift = 0.7 + 0.1 * seededRandom(seed)();
  const lifted = Math.ceil(count / 5);
  const balls: BallDef[] = [];
  const joints: JointDef<number>[] = [];
  for (let index = 0; index < count; index++) {
    const x = (index - (count - 1) / 2) * PITCH;
    const angle = index < lifted ? lift : 0;
    const color = gradient(SUNSET, 0.2 + (0.8 * index) / Math.max(1, count - 1));
    balls.push({ x: x - ROD * sine(angle), y: -ROD * cosine(angle), ...STEEL, color });
    joints.push({ type: 'rod', a: index, b: { x, y: 0 }, length: ROD });
  }
  const reach = (count * PITCH) / 2 + RADIUS;
  return {
    gravity: { x: 0, y: -10 },
    walls: [{ shape: 'segment', x1: -reach, y1: 0, x2: reach, y2: 0, thickness: 0.1 }],
    balls,
    joints,
  };
}
