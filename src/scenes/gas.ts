import { seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { gradient, LAGOON, randomVelocity, tank } from './parts.ts';

const RADIUS = 0.1;
const COVER = 0.3;

/** Elastic, frictionless disks that cover 30% of a square, without gravity. Default: 10,000 balls. */
export function gas(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 10_000, seed: 4 });
  const random = seededRandom(seed);
  const surface = { friction: 0, restitution: 1 };
  const perRow = Math.max(1, Math.ceil(Math.sqrt(count)));
  const pitch = Math.sqrt((Math.PI * RADIUS * RADIUS) / COVER);
  const side = perRow * pitch;
  const balls: BallDef[] = [];
  for (let index = 0; index < count; index++) {
    const x = ((index % perRow) + 0.5) * pitch;
    const y = (Math.floor(index / perRow) + 0.5) * pitch;
    // Colour by starting place shows the gas mixing.
    balls.push({ x, y, radius: RADIUS, ...randomVelocity(random), ...surface, color: gradient(LAGOON, x / side) });
  }
  return { gravity: { x: 0, y: 0 }, walls: tank({ x: 0, y: 0 }, { x: side, y: side }, surface), balls };
}
