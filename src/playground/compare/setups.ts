// The scenes that methods are compared on, in metres and kilograms. None has a solver of its own.
import type { BallDef, Scene, Surface, Vec, WallDef } from '../../index.ts';
import { cloth, gas, rope, softBodies } from '../../scenes/index.ts';
import type { Bounds } from '../../view/index.ts';

export interface Setup {
  scene: Scene;
  /** What to show. */
  bounds: Bounds;
  /** Walls close it in, so a ball outside it has passed through one. */
  enclosure?: Bounds;
}

const EARTH = { x: 0, y: -10 };
const SPACE = { x: 0, y: 0 };
const ELASTIC = { restitution: 1, friction: 0 };
const COLORS = [0x7d5ba6, 0xd1608c, 0xf28a5b, 0xf6cf6a];

function box(left: number, bottom: number, right: number, top: number): Bounds {
  return { min: { x: left, y: bottom }, max: { x: right, y: top } };
}

/** A closed tank whose inside runs from the origin to `size`. */
function tank(size: Vec, thickness: number, surface: Surface, scene: Scene): Setup {
  const around = (margin: number): Bounds => box(-margin, -margin, size.x + margin, size.y + margin);
  const enclosure = around(thickness / 2);
  const { min, max } = enclosure;
  const points = [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }];
  const wall: WallDef = { shape: 'chain', points, closed: true, thickness, ...surface };
  return { scene: { ...scene, walls: [wall] }, bounds: around(thickness), enclosure };
}

function times(count: number, make: (index: number) => BallDef): BallDef[] {
  return Array.from({ length: count }, (_: unknown, index: number): BallDef => make(index));
}

/** The balls of a gas: seeded, apart, and with speeds up to 3 along each axis. */
function gasBalls(count: number): BallDef[] {
  return gas({ balls: count }).balls ?? [];
}

/** 144 elastic balls that cover 60% of a tank, under gravity. */
export function crowded(): Setup {
  const balls = gasBalls(144).map((ball: BallDef): BallDef => ({ ...ball, radius: 0.1414, mass: 0.1 }));
  return tank({ x: 3.884, y: 3.884 }, 0.3, ELASTIC, { gravity: EARTH, balls });
}

/** 36 small elastic balls at up to 13 m/s, between walls with no thickness. */
export function fast(): Setup {
  const balls = gasBalls(36).map(({ x, y, vx = 0, vy = 0, ...ball }: BallDef, index: number): BallDef => {
    const boost = 0.5 + index / 10;
    return { ...ball, x: 3 * x, y: 3 * y, vx: boost * vx, vy: boost * vy, mass: 0.1 };
  });
  return { ...tank({ x: 5.83, y: 5.83 }, 0, ELASTIC, { gravity: SPACE, balls }), bounds: box(-1, -1, 6.83, 6.83) };
}

/** 300 balls that do not bounce, dropped into a tank, 25 deep. */
export function heap(): Setup {
  const balls = gasBalls(300).map(({ vx = 0 }: BallDef, index: number): BallDef => {
    const row = Math.floor(index / 12);
    const place = { x: 0.15 + 0.23 * (index % 12) + vx / 250, y: 0.12 + 0.21 * row };
    return { ...place, radius: 0.1, mass: 0.1, color: COLORS[Math.floor(row / 7)] };
  });
  return tank({ x: 2.83, y: 5.6 }, 0.3, {}, { gravity: EARTH, balls });
}

/** A kilogram on an undamped spring, pulled out by a metre, without gravity. */
export function spring(stiffness: number): Setup {
  const scene: Scene = {
    gravity: SPACE,
    balls: [{ x: 5, y: 0, radius: 0.4, mass: 1, color: COLORS[2] }],
    joints: [{ type: 'spring', a: 0, b: { x: 0, y: 0 }, length: 4, stiffness }],
  };
  return { scene, bounds: box(-0.3, -1.5, 8.3, 1.5) };
}

/** A column of 20 balls that just touch. */
export function stack(): Setup {
  const balls = times(20, (index: number): BallDef => {
    return { x: 0, y: 0.15 + 0.3 * index, radius: 0.15, mass: 1, color: COLORS[index % COLORS.length] };
  });
  const walls: WallDef[] = [
    {
      shape: 'chain',
      points: [
        { x: -1.5, y: -0.3 },
        { x: 1.5, y: -0.3 },
      ],
      thickness: 0.6,
    },
  ];
  return { scene: { gravity: EARTH, balls, walls }, bounds: box(-1.8, -0.6, 1.8, 6.2) };
}

/** 49 balls at rest in the middle of a tank, each overlapping its neighbours by most of a radius, without gravity. */
export function overlapped(): Setup {
  const balls = gasBalls(49).map(({ vx = 0, vy = 0, color }: BallDef, index: number): BallDef => {
    const [column, row] = [(index % 7) - 3, Math.floor(index / 7) - 3];
    return { x: 3 + 0.24 * column + vx / 150, y: 3 + 0.24 * row + vy / 150, radius: 0.2, mass: 1, color };
  });
  return tank({ x: 6, y: 6 }, 0.3, {}, { gravity: SPACE, balls });
}

/** Nine clumps of three balls at rest, which overlap by most of a radius, without gravity. */
export function clumps(): Setup {
  const corners = [
    { x: -0.12, y: -0.07 },
    { x: 0.12, y: -0.07 },
    { x: 0, y: 0.138 },
  ];
  const balls = times(27, (index: number): BallDef => {
    const [clump, { x, y }] = [Math.floor(index / 3), corners[index % 3]];
    const [column, row] = [clump % 3, Math.floor(clump / 3)];
    return { x: 0.7 + 1.1 * column + x, y: 0.7 + 1.1 * row + y, radius: 0.2, mass: 1, color: COLORS[index % 3] };
  });
  return tank({ x: 3.6, y: 3.6 }, 0.2, {}, { gravity: SPACE, balls });
}

export function swingingRope(): Setup {
  return { scene: rope(), bounds: box(-4.1, -4.6, 4.1, 0.6) };
}

export function tearingCloth(): Setup {
  return { scene: cloth({ balls: 321 }), bounds: box(-4.2, -5.2, 7.4, 0.5) };
}

export function jellies(): Setup {
  return { scene: softBodies({ balls: 114 }), bounds: box(-0.6, -0.6, 7.5, 5.6) };
}
