import { seededRandom, sine } from '../kernels/math.ts';
import type { Scene } from '../world/types.ts';
import { readTankOptions, type TankOptions } from './options.ts';
import { gradient, PACKING, packedRows, SUNSET } from './parts.ts';

const GRAVITY = 10;
/** The area that a ball takes up once it has settled. */
const SETTLED_AREA = 0.0372;
/** The stream's width as a share of the frame's, and how often it swings from side to side and back. */
const STREAM = { width: 0.22, swings: 3 };
const SURFACE = { friction: 0.1, restitution: 0 };

/**
 * A swinging stream of balls that fills an open frame, whose corner is the origin. Run it once, give each ball the
 * colour of the spot where it ends, and a second run pours a picture. Default: 8,000 balls and an aspect of 1.5.
 */
export function reveal(options: TankOptions = {}): Scene {
  const { balls: count, seed, aspect = 1.5 } = readTankOptions(options, { balls: 8000, seed: 1 });
  const width = Math.max(2, Math.sqrt(count * SETTLED_AREA * aspect));
  const rim = (1.2 * width) / aspect;
  const streamReach = (STREAM.width * width) / 2;
  const length = (count * PACKING.area) / (2 * streamReach) + 1;
  const swing = width / 2 - 1.5 * streamReach - PACKING.pitch;
  // Drag holds the stream at the speed that it starts with, however far its end has to fall.
  const speed = 2 * Math.sqrt(width);
  const falling = { vy: -speed, linearDamping: GRAVITY / speed, angularDamping: 2, ...SURFACE };

  const rows = { firstY: 0, reach: (): number => streamReach };
  const balls = packedRows(count, rows, seededRandom(seed)).map(({ x, y, radius }) => ({
    x: x + width / 2 + swing * sine((2 * Math.PI * STREAM.swings * y) / length),
    // Rows are a whole diameter apart, so that they can slide over each other into the swing.
    y: rim + (y * PACKING.pitch) / PACKING.rise,
    radius,
    ...falling,
    color: gradient(SUNSET, y / length),
  }));
  const points = [
    { x: 0, y: rim },
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: rim },
  ];
  return { gravity: { x: 0, y: -GRAVITY }, walls: [{ shape: 'chain', points, ...SURFACE }], balls };
}
