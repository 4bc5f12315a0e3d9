import { seededRandom } from '../kernels/math.ts';
import type { BallDef, Scene, WallDef } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { gradient, SUNSET, segment } from './parts.ts';

const RADIUS = 0.05;
const PEG = { radius: 0.1, pitch: 0.5, drop: 0.42 };
/** Half the width of the hopper's neck: 4.5 diameters across is too wide for smooth balls to arch over. */
const NECK = 4.5 * RADIUS;
/** The rise of the hopper's sides over their run. */
const SLOPE = 0.7;
const SURFACE = { friction: 0.02, restitution: 0.2 };
/** Lively pegs and strong drag make each bounce a fresh chance. Without them, balls stream down the diagonals. */
const PEG_SURFACE = { friction: 0.5, restitution: 0.6 };
const BALL = { radius: RADIUS, linearDamping: 4, angularDamping: 1.5, ...SURFACE };

/** A Galton board: a hopper drains through rows of pegs into slots, which fill to a bell curve. Default: 2,000 balls. */
export function galton(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 2000, seed: 1 });
  const rows = Math.max(10, 2 * Math.round(Math.sqrt(count) / 7));
  const neckY = 1.5 * PEG.drop;
  const balls = hopperLoad(count, neckY, seededRandom(seed));
  const topY = (balls.at(-1)?.y ?? neckY) + 4 * RADIUS;
  const hopperReach = NECK + (topY - neckY) / SLOPE;
  const slotsASide = Math.max(Math.ceil(0.75 * rows), Math.ceil(hopperReach / PEG.pitch));
  const reach = (slotsASide + 0.5) * PEG.pitch;

  // The slots are as deep as the peak of a bell curve that holds all the balls, with a margin.
  const spread = 0.6 * Math.sqrt(rows) * PEG.pitch;
  const slotDepth = Math.max(1, (count * 5 * RADIUS * RADIUS) / (Math.sqrt(2 * Math.PI) * spread));
  const slotsY = -rows * PEG.drop;
  const floorY = slotsY - slotDepth;

  const walls: WallDef[] = [
    { shape: 'box', x: 0, y: (topY + floorY) / 2, width: 2 * reach, height: topY - floorY, hollow: true, ...SURFACE },
    ...[-1, 1].map((side) => segment({ x: side * NECK, y: neckY }, { x: side * hopperReach, y: topY }, SURFACE)),
    ...pegs(rows, slotsASide),
  ];
  for (let slot = -slotsASide; slot < slotsASide; slot++) {
    const x = (slot + 0.5) * PEG.pitch;
    walls.push(segment({ x, y: floorY }, { x, y: slotsY + PEG.drop }, SURFACE));
  }
  // A ball near the top of a peg tips so slowly that sleep, or any rolling resistance, would leave it there.
  return { gravity: { x: 0, y: -10 }, sleep: false, walls, balls };
}

/** Every second row is shifted by half a pitch. The first has a peg under the neck, and the last caps the dividers. */
function pegs(rows: number, slotsASide: number): WallDef[] {
  const walls: WallDef[] = [];
  for (let row = 0; row < rows; row++) {
    const outermost = slotsASide - (row % 2) / 2;
    for (let place = -outermost; place <= outermost; place++) {
      walls.push({ shape: 'circle', x: place * PEG.pitch, y: 0 - row * PEG.drop, radius: PEG.radius, ...PEG_SURFACE });
    }
  }
  return walls;
}

function hopperLoad(count: number, neckY: number, random: () => number): BallDef[] {
  const pitch = 2.2 * RADIUS;
  const balls: BallDef[] = [];
  for (let row = 1; balls.length < count; row++) {
    const height = row * pitch;
    const across = Math.floor((2 * (NECK + height / SLOPE - 2 * RADIUS)) / pitch);
    for (let place = 0; place < across && balls.length < count; place++) {
      const x = (place - (across - 1) / 2) * pitch + (random() - 0.5) * 0.18 * RADIUS;
      balls.push({ x, y: neckY + height, ...BALL, color: gradient(SUNSET, 0.15 + (0.85 * balls.length) / count) });
    }
  }
  return balls;
}
