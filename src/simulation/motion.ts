// Fills in how far each thing went in the last two steps, by comparing a packet with the one before.
// Ids ascend in both, so one walk finds each thing again, however many have come or gone.

import type { Poses } from './packet.ts';

const TURN = 2 * Math.PI;

/** The first index from `from` whose id is not below `id`. */
function seek(ids: Float64Array, count: number, from: number, id: number): number {
  let index = from;
  while (index < count && ids[index] < id) index++;
  return index;
}

function holdStill(poses: Poses, i: number): void {
  poses.lastX[i] = poses.lastY[i] = poses.lastAngle[i] = 0;
  poses.earlierX[i] = poses.earlierY[i] = poses.earlierAngle[i] = 0;
}

/** `now` is one step after `before`. */
export function traceStep(now: Poses, count: number, before: Poses, beforeCount: number, timeStep: number): void {
  for (let i = 0, j = 0; i < count; i++) {
    j = seek(before.id, beforeCount, j, now.id[i]);
    if (j === beforeCount || before.id[j] !== now.id[i]) {
      holdStill(now, i);
      continue;
    }
    const dx = now.x[i] - before.x[j];
    const dy = now.y[i] - before.y[j];
    // A command queued for this step may have moved it by hand, further than its speed explains.
    const reach = now.radius[i] + 2 * timeStep * Math.max(now.speed[i], before.speed[j]);
    if (dx * dx + dy * dy > reach * reach) {
      holdStill(now, i);
    } else {
      // Of the turns that end at this angle, it made the one nearest to what its spin gives.
      const turn = now.angle[i] - before.angle[j];
      now.lastX[i] = dx;
      now.lastY[i] = dy;
      now.lastAngle[i] = turn - TURN * Math.floor((turn - now.spin[i] * timeStep) * (1 / TURN) + 0.5);
      now.earlierX[i] = before.lastX[j];
      now.earlierY[i] = before.lastY[j];
      now.earlierAngle[i] = before.lastAngle[j];
    }
    j++;
  }
}

/** `now` is `before` after some edits. What they moved is shown in its new place at once; the rest moves on. */
export function traceEdits(now: Poses, count: number, before: Poses, beforeCount: number): void {
  for (let i = 0, j = 0; i < count; i++) {
    j = seek(before.id, beforeCount, j, now.id[i]);
    if (j === beforeCount || before.id[j] !== now.id[i]) {
      holdStill(now, i);
      continue;
    }
    if (now.x[i] !== before.x[j] || now.y[i] !== before.y[j] || now.angle[i] !== before.angle[j]) {
      holdStill(now, i);
    } else {
      now.lastX[i] = before.lastX[j];
      now.lastY[i] = before.lastY[j];
      now.lastAngle[i] = before.lastAngle[j];
      now.earlierX[i] = before.earlierX[j];
      now.earlierY[i] = before.earlierY[j];
      now.earlierAngle[i] = before.earlierAngle[j];
    }
    j++;
  }
}
