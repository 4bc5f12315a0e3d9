// Tools pick from the frame on screen, not from the world, which is a few steps ahead of what the user aims at.

import type { Frame, Vec } from '../../../index.ts';

/** Indexes of the balls whose rims come within `reach` of the line between two points. */
export function ballsNear({ count, x, y, radius }: Frame, from: Vec, to: Vec, reach: number): number[] {
  const [alongX, alongY] = [to.x - from.x, to.y - from.y];
  const inverse = 1 / (alongX * alongX + alongY * alongY || 1);
  const found: number[] = [];
  for (let i = 0; i < count; i++) {
    const share = Math.min(Math.max(((x[i] - from.x) * alongX + (y[i] - from.y) * alongY) * inverse, 0), 1);
    const dx = x[i] - from.x - share * alongX;
    const dy = y[i] - from.y - share * alongY;
    if (dx * dx + dy * dy < (reach + radius[i]) * (reach + radius[i])) found.push(i);
  }
  return found;
}

/** Ids of the walls that come within `reach` of a point. */
export function wallsNear({ walls }: Frame, point: Vec, reach: number): number[] {
  const found = new Set<number>();
  for (let i = 0; i < walls.count; i++) {
    const [dx, dy] = [point.x - walls.x[i], point.y - walls.y[i]];
    const [cos, sin] = [Math.cos(walls.angle[i]), Math.sin(walls.angle[i])];
    const beyondX = Math.max(0, Math.abs(dx * cos + dy * sin) - walls.width[i] / 2);
    const beyondY = Math.max(0, Math.abs(dy * cos - dx * sin) - walls.height[i] / 2);
    const outside = Math.hypot(beyondX, beyondY) - walls.radius[i];
    if ((walls.hollow[i] ? Math.abs(outside) : outside) < reach) found.add(walls.id[i]);
  }
  return [...found];
}

export function distance(a: Vec, b: Vec): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
