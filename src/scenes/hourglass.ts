import { cosine, seededRandom } from '../kernels/math.ts';
import type { Scene, Vec } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { dressed, gradient, PACKING, packedRows, SUNSET } from './parts.ts';

/** A bulb's half width over its height, and the share of its height over which it widens. */
const BULB = { reach: 0.6, flare: 0.85 };
/** Half the neck's width. Under five balls across, they would arch over it. */
const LEAST_NECK = 0.65;
const POINTS_A_BULB = 24;
const BANDS = 9;
const SAND = { friction: 0.4, restitution: 0, rollingResistance: 0.02 };

/** Bands of coloured sand run through a neck and build a heap. Default: 5,000 balls. */
export function hourglass(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 5000, seed: 1 });
  const height = 1.4 * Math.sqrt(count * PACKING.area) + 1.5;
  const neck = Math.max(LEAST_NECK, 0.04 * height);
  const reachAt = (y: number): number => {
    const share = Math.min(1, Math.abs(y) / (BULB.flare * height));
    // A sine wave alone would make a long tube of the neck, so it is blended with a parabola that opens at once.
    const opening = 0.35 * (1 - cosine(Math.PI * share)) + 0.3 * share * (2 - share);
    return neck + (BULB.reach * height - neck) * opening;
  };
  const side = Array.from({ length: 2 * POINTS_A_BULB + 1 }, (_, index): Vec => {
    const y = height * (index / POINTS_A_BULB - 1);
    return { x: reachAt(y), y };
  });
  const points = [...side, ...side.map(({ x, y }): Vec => ({ x: -x, y })).reverse()];
  const reach = (y: number): number => reachAt(y) - PACKING.pitch;
  const balls = packedRows(count, { firstY: PACKING.rise, reach }, seededRandom(seed));
  const top = (balls.at(-1)?.y ?? 0) + PACKING.rise;
  return {
    gravity: { x: 0, y: -10 },
    walls: [{ shape: 'chain', points, closed: true, friction: 0.3 }],
    balls: balls.map((ball) => {
      const band = Math.floor((BANDS * ball.y * ball.y) / (top * top));
      return dressed(ball, SAND, gradient(SUNSET, 1 - (0.9 * band) / (BANDS - 1)));
    }),
  };
}
