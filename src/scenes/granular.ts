import { seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene, Surface, WallDef } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { gradient, LAGOON, looseRows, PITCH, randomVelocity, SUNSET, tank } from './parts.ts';

const ROWS = 50;
const BIN = { balls: 100, columns: 10, width: 2.66, height: 2.9, pitchX: 3.2, pitchY: 3.4 };

/** One tank, 50 rows deep, that settles into a single island. Default: 10,000 balls. */
export function pile(options: SceneOptions = {}): Scene {
  const { balls, seed } = readOptions(options, { balls: 10_000, seed: 1 });
  return filledTank(balls, seed, { friction: 0.3, restitution: 0 }, SUNSET);
}

/** The tank of `pile` with its balls thrown about, so that contacts change at every step. Default: 10,000 balls. */
export function pour(options: SceneOptions = {}): Scene {
  const { balls, seed } = readOptions(options, { balls: 10_000, seed: 1 });
  const scene = filledTank(balls, seed, { friction: 0.3, restitution: 0.3 }, LAGOON);
  const random = seededRandom(seed + 1);
  for (const ball of scene.balls) Object.assign(ball, randomVelocity(random));
  return scene;
}

/** Closed bins of 100 balls, each an island of its own. Default: 10,000 balls. */
export function bins(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 10_000, seed: 3 });
  const random = seededRandom(seed);
  const surface = { friction: 0.3, restitution: 0 };
  const binCount = Math.ceil(count / BIN.balls);
  const perRow = Math.ceil(Math.sqrt(binCount));
  const walls: WallDef[] = [];
  const balls: BallDef[] = [];
  for (let bin = 0; bin < binCount; bin++) {
    const column = bin % perRow;
    const row = Math.floor(bin / perRow);
    const corner = { x: column * BIN.pitchX, y: row * BIN.pitchY };
    walls.push(...tank(corner, { x: corner.x + BIN.width, y: corner.y + BIN.height }, surface));
    for (const ball of looseRows(Math.min(BIN.balls, count - balls.length), BIN.columns, corner, random)) {
      const share = (column + row + (2 * (ball.y - corner.y)) / BIN.height) / (2 * perRow);
      balls.push({ ...ball, ...surface, color: gradient(SUNSET, share) });
    }
  }
  return { gravity: { x: 0, y: -10 }, walls, balls };
}

function filledTank(count: number, seed: number, surface: Surface, colors: number[]): Scene & { balls: BallDef[] } {
  const columns = Math.max(1, Math.ceil(count / ROWS));
  const corner = { x: 0, y: 0 };
  return {
    gravity: { x: 0, y: -10 },
    walls: tank(corner, { x: columns * PITCH.x + 0.06, y: 16 }, surface),
    balls: looseRows(count, columns, corner, seededRandom(seed)).map((ball) => ({
      ...ball,
      ...surface,
      color: gradient(colors, ball.y / (ROWS * PITCH.y)),
    })),
  };
}
