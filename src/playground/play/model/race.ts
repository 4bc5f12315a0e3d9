// The marble race. It is no builder of korokoro/scenes, which would then need the parser of drawings.

import { type SvgElement, wallsFromSvg } from '../../../files/index.ts';
import type { Scene, WallSettings } from '../../../index.ts';
import { fill, type SceneOptions } from '../../../scenes/index.ts';
import { Role, tagFor } from '../../../scenes/roles.ts';
import { TEAMS } from '../games/race.ts';
import course from './course.svg?raw';

const WIDTH = 28;
const START = { shape: 'box', x: 2.4, y: 18.7, width: 4, height: 1.8 } as const;
/** By the ids in the drawing. */
const PARTS: Record<string, WallSettings> = {
  tray: { rollingResistance: 0.03 },
  // Rough ones would let two marbles arch between them.
  pegs: { restitution: 0.6, friction: 0 },
  bumpers: { restitution: 0.8, kick: 2.5 },
  spinners: { spin: 2.2 },
  finish: { sensor: true, tag: tagFor(Role.finish) },
};

export function race({ balls: count = TEAMS.length, seed }: SceneOptions): Scene {
  const wall = ({ labels, fill, stroke }: SvgElement): WallSettings =>
    Object.assign({ color: fill === 'none' ? stroke : fill }, ...labels.map((label: string) => PARTS[label]));
  const radius = Math.min(0.26, Math.sqrt(0.85 / count));
  const balls = fill({ region: START, count, radius, seed, restitution: 0.3, inertiaFactor: 0.4 });
  for (const [index, ball] of balls.entries()) ball.color = TEAMS[index % TEAMS.length].color;
  return { gravity: { x: 0, y: -10 }, walls: wallsFromSvg(course, { width: WIDTH, wall }), balls };
}
