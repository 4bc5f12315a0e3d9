// Things made of balls and joints. They run under the default solver and under every classic one.
import { seededRandom } from '../kernels/math.ts';
import type { BallDef, JointDef, Scene, WallDef } from '../world/types.ts';
import { readOptions, type SceneOptions } from './options.ts';
import { gradient, LAGOON, SUNSET } from './parts.ts';

const ROPE = { beads: 30, link: 0.12, radius: 0.05, mass: 0.05, weightRadius: 0.16, weightMass: 0.5, spacing: 1.2 };
const CLOTH = { pitch: 0.16, radius: 0.035, mass: 0.01, category: 2, beadsPerPin: 2 };
const BODY = { pitch: 0.3, radius: 0.12, mass: 0.1, stiffness: 100, damping: 0.5, spacing: 1.9 };

/** Ropes of up to 30 beads on rods, let go from level. Each ends in a weight of 10 beads. Default: 30 balls. */
export function rope(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: ROPE.beads, seed: 1 });
  const random = seededRandom(seed);
  const balls: BallDef[] = [];
  const joints: JointDef<number>[] = [];
  const perRow = Math.ceil(Math.sqrt(count / ROPE.beads));
  for (let index = 0; index < count; index++) {
    const bead = index % ROPE.beads;
    const strand = (index - bead) / ROPE.beads;
    const [column, row] = [strand % perRow, Math.floor(strand / perRow)];
    const anchor = { x: column * ROPE.spacing, y: 0.4 * column + 5 * row };
    const last = bead === ROPE.beads - 1 || index === count - 1;
    balls.push({
      x: anchor.x + (bead + (last ? 2 : 1)) * ROPE.link,
      y: anchor.y + 0.002 * random(),
      radius: last ? ROPE.weightRadius : ROPE.radius,
      mass: last ? ROPE.weightMass : ROPE.mass,
      color: gradient(SUNSET, 0.2 + (0.8 * bead) / (ROPE.beads - 1)),
    });
    joints.push({ type: 'rod', a: index, b: bead === 0 ? anchor : index - 1 });
  }
  return { gravity: { x: 0, y: -10 }, balls, joints };
}

/**
 * A hanging net of threads that break, and a heavy ball, the last one, thrown through it. The knots pass each other,
 * as those of a cloth do when it folds. Default: 501 balls.
 */
export function cloth(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 501, seed: 1 });
  const random = seededRandom(seed);
  const knots = Math.max(0, count - 1);
  const columns = Math.max(1, Math.round(Math.sqrt(1.25 * knots)));
  const rows = Math.ceil(knots / columns);
  const { pitch, radius, mass, category } = CLOTH;
  const balls: BallDef[] = [];
  const joints: JointDef<number>[] = [];
  for (let a = 0; a < knots; a++) {
    const column = a % columns;
    const row = (a - column) / columns;
    const [x, y] = [column * pitch, 0 - row * pitch];
    const color = gradient(LAGOON, (row + column) / (rows + columns));
    balls.push({ x, y, radius, mass, linearDamping: 0.3, category, mask: ~category >>> 0, color });
    const breakForce = 10 * mass * threadStrength(rows - row, rows);
    if (column > 0) joints.push({ type: 'rope', a, b: a - 1, breakForce });
    if (row > 0) joints.push({ type: 'rope', a, b: a - columns, breakForce });
    else if (column % CLOTH.beadsPerPin === 0 || column === columns - 1) {
      joints.push({ type: 'rope', a, b: { x, y: pitch } });
    }
  }
  const [width, height] = [columns * pitch, rows * pitch];
  if (count > 0) {
    const size = 0.1 + 0.06 * width;
    const y = -height * (0.55 + 0.1 * random());
    balls.push({ x: -2 - size, y, vx: 7, vy: 3, radius: size, mass: 2 * mass * (knots + 1), color: SUNSET[3] });
  }
  const walls = trough(-3 - 0.2 * width, 3 + 1.2 * width, -1.5 - 1.2 * height, 1 + 0.4 * height);
  return { gravity: { x: 0, y: -10 }, balls, joints, walls };
}

/**
 * In weights of a knot. Threads grow much stronger towards the top, so that a cloth tears where it is hit and not at
 * its pins. Each holds at least six times the knots below it, so that a cloth of any size bears itself.
 */
function threadStrength(below: number, rows: number): number {
  const height = below / rows;
  return Math.max(30 + 40 * below * height * height * height, 6 * below);
}

/** Hexagons of 19 balls on springs, dropped into a trough. Default: 228 balls. */
export function softBodies(options: SceneOptions = {}): Scene {
  const { balls: count, seed } = readOptions(options, { balls: 228, seed: 1 });
  const random = seededRandom(seed);
  const { pitch, radius, mass, stiffness, damping, spacing } = BODY;
  const cells = hexagon();
  const bodies = Math.ceil(count / cells.length);
  const perRow = Math.max(1, Math.ceil(Math.sqrt(bodies)));
  const balls: BallDef[] = [];
  const joints: JointDef<number>[] = [];
  for (let body = 0; body < bodies; body++) {
    const row = Math.floor(body / perRow);
    const x = spacing * (0.5 + (body % perRow) + 0.4 * (row % 2)) + 0.3 * random();
    const y = spacing * (1 + row) + 0.3 * random();
    const color = gradient(SUNSET, 0.15 + 0.85 * random());
    const first = balls.length;
    for (const [index, cell] of cells.slice(0, count - first).entries()) {
      balls.push({ x: x + pitch * cell.x, y: y + pitch * cell.y, radius, mass, friction: 0.5, color });
      for (const b of cell.neighbours)
        joints.push({ type: 'spring', a: first + index, b: first + b, stiffness, damping });
    }
  }
  const walls = trough(0, spacing * (perRow + 0.6), 0, spacing * (1 + Math.ceil(bodies / perRow)));
  return { gravity: { x: 0, y: -10 }, balls, joints, walls };
}

/** The 19 points of a triangular lattice within two steps of the origin, each with its neighbours that come earlier. */
function hexagon(): { x: number; y: number; neighbours: number[] }[] {
  const cells: { x: number; y: number; neighbours: number[] }[] = [];
  for (let row = -2; row <= 2; row++) {
    const half = 2 - Math.abs(row) / 2;
    for (let x = 0 - half; x <= half; x++) {
      const y = (row * Math.sqrt(3)) / 2;
      const neighbours = cells.flatMap((cell, index) =>
        (cell.x - x) * (cell.x - x) + (cell.y - y) * (cell.y - y) < 1.5 ? [index] : [],
      );
      cells.push({ x, y, neighbours });
    }
  }
  return cells;
}

/** A floor and two sides, thick enough for methods that look for contacts only at the end of each move. */
function trough(left: number, right: number, bottom: number, depth: number): WallDef[] {
  const thickness = 0.6;
  const [x1, x2, y] = [left - thickness / 2, right + thickness / 2, bottom - thickness / 2];
  const points = [
    { x: x1, y: bottom + depth },
    { x: x1, y },
    { x: x2, y },
    { x: x2, y: bottom + depth },
  ];
  return [{ shape: 'chain', points, thickness }];
}
