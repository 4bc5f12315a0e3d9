import { seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene } from '../world/types.ts';
import { readTankOptions, type TankOptions } from './options.ts';
import { gradient, LAGOON, randomVelocity, tank } from './parts.ts';

const RADIUS = 0.1;
const COVER = 0.3;

/** Elastic, frictionless disks that cover 30% of a tank, without gravity. Default: 10,000 balls in a square. */
export function gas(options: TankOptions = {}): Scene {
  const { balls: count, seed, aspect = 1 } = readTankOptions(options, { balls: 10_000, seed: 4 });
  const random = seededRandom(seed);
  const surface = { friction: 0, restitution: 1 };
  const perRow = Math.max(1, Math.ceil(Math.sqrt(count * aspect)));
  const pitch = Math.sqrt((Math.PI * RADIUS * RADIUS) / COVER);
  const width = perRow * pitch;
  const height = Math.max(Math.round(perRow / aspect), Math.ceil(count / perRow), 1) * pitch;
  const balls: BallDef[] = [];
  for (let index = 0; index < count; index++) {
    const x = ((index % perRow) + 0.5) * pitch;
    const y = (Math.floor(index / perRow) + 0.5) * pitch;
    // Colour by starting place shows the gas mixing.
    balls.push({ x, y, radius: RADIUS, ...randomVelocity(random), ...surface, color: gradient(LAGOON, x / width) });
  }
  return { gravity: { x: 0, y: 0 }, walls: tank({ x: 0, y: 0 }, { x: width, y: height }, surface), balls };
}
