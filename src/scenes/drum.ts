import { cosine, seededRandom, sine } from '../kernels/math.ts';
import type { Scene, WallDef } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { dressed, gradient, PACKING, packedRows, SUNSET, segment } from './parts.ts';

const GRAVITY = 10;
/** The share of the drum that the balls take up before they settle. */
const FILL = 0.62;
/** The rim's acceleration as a share of gravity. At a few per cent the surface flows without a pause. */
const FROUDE = 0.04;
const RIBS = 16;
const SURFACE = { friction: 0.5, restitution: 0 };

/** A ribbed drum that turns for ever, and folds its bands of colour into a spiral. Default: 10,000 balls. */
export function drum(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 10_000, seed: 1 });
  const bedRadius = Math.sqrt((count * PACKING.area) / (FILL * Math.PI)) + PACKING.pitch;
  // The ribs stand in a ring of their own, outside the balls.
  const ribHeight = 0.1 + 0.025 * bedRadius;
  const thickness = 0.4 * ribHeight;
  const ribTip = bedRadius + PACKING.pitch / 2 + thickness / 2;
  const radius = ribTip + ribHeight;
  const turning = { spin: Math.sqrt((FROUDE * GRAVITY) / radius), ...SURFACE };

  const walls: WallDef[] = [{ shape: 'circle', x: 0, y: 0, radius, hollow: true, ...turning }];
  for (let rib = 0; rib < RIBS; rib++) {
    const [cos, sin] = [cosine((2 * Math.PI * rib) / RIBS), sine((2 * Math.PI * rib) / RIBS)];
    const [from, to] = [ribTip, radius].map((distance) => ({ x: distance * cos, y: distance * sin }));
    walls.push(segment(from, to, { thickness, pivot: { x: 0, y: 0 }, ...turning }));
  }
  const reach = (y: number): number => Math.sqrt(Math.max(0, bedRadius * bedRadius - y * y));
  const balls = packedRows(count, { firstY: PACKING.rise - bedRadius, reach }, seededRandom(seed));
  return {
    gravity: { x: 0, y: -GRAVITY },
    walls,
    balls: balls.map((ball) => dressed(ball, SURFACE, gradient(SUNSET, 0.5 + ball.x / (1.8 * bedRadius)))),
  };
}
