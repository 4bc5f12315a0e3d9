import { magnitude, seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene, WallDef } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { dressed, gradient, PACKING, packedRows, SUNSET, tank } from './parts.ts';

const GRAVITY = 10;
/** The floor's peak acceleration, in gravities. Above 1 the bed leaves it at every stroke. */
const SHAKE = 2;
const CAMS = 28;
/** Cams have a category of their own, so that a pair rule keeps their turning rims from dragging the balls. */
const CAM = 2;
const SURFACE = { friction: 0.6, restitution: 0.1 };
/** Rough sides would drive a current that drags the large balls down again. */
const SIDES = { friction: 0, restitution: 0.1 };
const GRAIN_COLORS = [0x3a5bb8, 0x35a7d6, 0x7fdcc8];

/**
 * The Brazil-nut effect: large balls, as dense as the rest, rise through a shaken bed. They are the first balls. The
 * floor is a row of eccentric cams. Default: 2,000 balls.
 */
export function shaker(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 2000, seed: 1 });
  const reach = 0.8 * Math.sqrt(count * PACKING.area) + 1;
  const stroke = 0.24 + 0.032 * reach;
  const camRadius = (1.6 * reach) / (CAMS - 1) + stroke;
  const floorY = -camRadius - stroke;
  const nuts = bottomNuts(Math.min(count, reach > 4 ? 3 : 1), reach);

  // Rows are laid as if the nuts were not there, with enough to spare for those that the nuts displace.
  const spare = Math.ceil(
    nuts.reduce((sum, { radius }) => sum + 5 * (radius + 0.2) * (radius + 0.2), 0) / PACKING.area,
  );
  const rows = { firstY: PACKING.rise, reach: (): number => reach - 0.12 };
  const grains = packedRows(count + spare, rows, seededRandom(seed))
    .filter((ball) => nuts.every((nut) => magnitude(ball.x - nut.x, ball.y - nut.y) > ball.radius + nut.radius))
    .slice(0, count - nuts.length);
  const depth = Math.max(grains.at(-1)?.y ?? 0, 1);
  return {
    gravity: { x: 0, y: -GRAVITY },
    walls: [
      ...tank({ x: -reach, y: floorY }, { x: reach, y: 1.3 * depth + 4 * stroke }, SIDES),
      ...cams(reach, floorY, camRadius, stroke),
    ],
    balls: [
      ...nuts.map((nut) => ({ ...nut, ...SURFACE, color: SUNSET[3] })),
      ...grains.map((ball) => dressed(ball, SURFACE, gradient(GRAIN_COLORS, ball.y / depth))),
    ],
    pairs: [{ categories: [1, CAM], friction: 0 }],
  };
}

function bottomNuts(count: number, reach: number): BallDef[] {
  const radius = 0.25 + 0.07 * reach;
  return Array.from({ length: count }, (_, nut) => ({
    x: 0.45 * reach * (nut - (count - 1) / 2),
    y: radius + 0.6,
    radius,
  }));
}

/** They overlap and rise together, so nothing falls between them. Neighbours turn opposite ways, to push no side. */
function cams(reach: number, y: number, radius: number, stroke: number): WallDef[] {
  const spin = Math.sqrt((SHAKE * GRAVITY) / stroke);
  return Array.from({ length: CAMS }, (_, cam): WallDef => {
    const x = reach * ((2 * cam) / (CAMS - 1) - 1);
    const turning = { pivot: { x, y }, spin: cam % 2 === 0 ? spin : -spin };
    return { shape: 'circle', x, y: y + stroke, radius, ...turning, category: CAM, friction: 0, color: 0x39425a };
  });
}
