import type { Body } from './body.ts';
import { openingSpeed, Tie } from './constraint.ts';

/** It is measured like a tie, but acts by a force. */
export class Spring extends Tie {
  stiffness = 0;
  damping = 0;
  maxForce = Number.POSITIVE_INFINITY;
  /** Positive pulls. */
  tension = 0;

  limit(force: number): number {
    return Math.max(-this.maxForce, Math.min(force, this.maxForce));
  }
}

/** Sets each body's force from the positions and velocities as they are now. */
export function sumSpringForces(bodies: Body[], springs: Spring[]): void {
  if (springs.length === 0) return;
  for (const body of bodies) body.forceX = body.forceY = 0;
  for (const spring of springs) {
    spring.measure();
    const { a, b, normalX, normalY } = spring;
    spring.tension = spring.limit(-spring.stiffness * spring.gap - spring.damping * openingSpeed(spring));
    a.forceX += spring.tension * normalX;
    a.forceY += spring.tension * normalY;
    b.forceX -= spring.tension * normalX;
    b.forceY -= spring.tension * normalY;
  }
}
