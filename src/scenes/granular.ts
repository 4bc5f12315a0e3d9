import { seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene, Surface, WallDef } from '../world/types.ts';
import { readTankOptions, type TankOptions } from './options.ts';
import { dressed, gradient, LAGOON, looseRows, PITCH, randomVelocity, SUNSET, tank } from './parts.ts';

const STANDARD_TANK = { rows: 50, height: 16 };
const BIN = { balls: 100, columns: 10, width: 2.66, height: 2.9, pitchX: 3.2, pitchY: 3.4 };

/** One tank that settles into a single island. Default: 10,000 balls, 50 rows deep. */
export function pile(options: TankOptions = {}): Scene {
  const { balls, seed, aspect } = readTankOptions(options, { balls: 10_000, seed: 1 });
  return filledTank(tankSize(balls, aspect), seed, { friction: 0.3, restitution: 0 }, SUNSET);
}

/** The tank of `pile` with its balls thrown about, so that contacts change at every step. Default: 10,000 balls. */
export function pour(options: TankOptions = {}): Scene {
  const { balls, seed, aspect } = readTankOptions(options, { balls: 10_000, seed: 1 });
  const scene = filledTank(tankSize(balls, aspect), seed, { friction: 0.3, restitution: 0.3 }, LAGOON);
  const random = seededRandom(seed + 1);
  for (const ball of scene.balls) Object.assign(ball, randomVelocity(random));
  return scene;
}

/** Closed bins of 100 balls, each an island of its own. Default: 10,000 balls. */
export function bins(options: TankOptions = {}): Scene {
  const { balls: count, seed, aspect = 1 } = readTankOptions(options, { balls: 10_000, seed: 3 });
  const random = seededRandom(seed);
  const surface = { friction: 0.3, restitution: 0 };
  const binCount = Math.ceil(count / BIN.balls);
  const perRow = Math.ceil(Math.sqrt(binCount * aspect));
  const rows = Math.ceil(binCount / perRow);
  const walls: WallDef[] = [];
  const balls: BallDef[] = [];
  for (let bin = 0; bin < binCount; bin++) {
    const column = bin % perRow;
    const row = Math.floor(bin / perRow);
    const corner = { x: column * BIN.pitchX, y: row * BIN.pitchY };
    walls.push(...tank(corner, { x: corner.x + BIN.width, y: corner.y + BIN.height }, surface));
    for (const ball of looseRows(Math.min(BIN.balls, count - balls.length), BIN.columns, corner, random)) {
      const share = (column + row + (2 * (ball.y - corner.y)) / BIN.height) / (perRow + rows);
      balls.push(dressed(ball, surface, gradient(SUNSET, share)));
    }
  }
  return { gravity: { x: 0, y: -10 }, walls, balls };
}

interface TankSize {
  count: number;
  columns: number;
  rows: number;
  height: number;
}

function tankSize(count: number, aspect: number | undefined): TankSize {
  if (aspect === undefined)
    return { count, columns: Math.max(1, Math.ceil(count / STANDARD_TANK.rows)), ...STANDARD_TANK };
  const columns = Math.max(1, Math.round(Math.sqrt((count * aspect * PITCH.y) / PITCH.x)));
  const rows = Math.ceil(count / columns);
  return { count, columns, rows, height: (rows + 1) * PITCH.y };
}

function filledTank(size: TankSize, seed: number, surface: Surface, colors: number[]): Scene & { balls: BallDef[] } {
  const { count, columns, rows, height } = size;
  const corner = { x: 0, y: 0 };
  return {
    gravity: { x: 0, y: -10 },
    walls: tank(corner, { x: columns * PITCH.x + 0.06, y: height }, surface),
    balls: looseRows(count, columns, corner, seededRandom(seed)).map((ball) =>
      dressed(ball, surface, gradient(colors, ball.y / (rows * PITCH.y))),
    ),
  };
}
