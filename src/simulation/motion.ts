// Fills in the tracks of a packet, by comparing it with the one before.
// Ids ascend in both, so one walk finds each thing again, however many have come or gone.

import type { Poses } from './packet.ts';
import { ANGLE, EARLIER_MOVE, EXTRA, LAST_MOVE, POSE, TRACK, X, Y } from './track.ts';

const TURN = 2 * Math.PI;

/** The first index from `from` whose id is not below `id`. */
function seek(ids: Float64Array, count: number, from: number, id: number): number {
  let index = from;
  while (index < count && ids[index] < id) index++;
  return index;
}

/** Begins the tracks as those of things that hold still. */
function placeTracks({ tracks, x, y, angle, radius }: Poses, count: number): void {
  tracks.fill(0, 0, TRACK * count);
  for (let i = 0, at = 0; i < count; i++, at += TRACK) {
    tracks[at + POSE + X] = x[i];
    tracks[at + POSE + Y] = y[i];
    tracks[at + POSE + ANGLE] = angle[i] - TURN * Math.floor(angle[i] * (1 / TURN));
    tracks[at + POSE + EXTRA] = radius[i];
    tracks[at + LAST_MOVE + EXTRA] = x[i] - Math.fround(x[i]);
    tracks[at + EARLIER_MOVE + EXTRA] = y[i] - Math.fround(y[i]);
  }
}

function copyMove(to: Float32Array, at: number, from: Float32Array, start: number): void {
  to[at + X] = from[start + X];
  to[at + Y] = from[start + Y];
  to[at + ANGLE] = from[start + ANGLE];
}

/** `now` is one step after `before`. */
export function traceStep(now: Poses, count: number, before: Poses, beforeCount: number, timeStep: number): void {
  const { tracks } = now;
  placeTracks(now, count);
  for (let i = 0, j = 0; i < count; i++) {
    j = seek(before.id, beforeCount, j, now.id[i]);
    if (j === beforeCount || before.id[j] !== now.id[i]) continue;
    const dx = now.x[i] - before.x[j];
    const dy = now.y[i] - before.y[j];
    // A command queued for this step may have moved it by hand, further than its speed explains.
    const reach = now.radius[i] + 2 * timeStep * Math.max(now.speed[i], before.speed[j]);
    if (dx * dx + dy * dy <= reach * reach) {
      // Of the turns that end at this angle, it made the one nearest to what its spin gives.
      const turn = now.angle[i] - before.angle[j];
      const last = TRACK * i + LAST_MOVE;
      tracks[last + X] = dx;
      tracks[last + Y] = dy;
      tracks[last + ANGLE] = turn - TURN * Math.floor((turn - now.spin[i] * timeStep) * (1 / TURN) + 0.5);
      copyMove(tracks, TRACK * i + EARLIER_MOVE, before.tracks, TRACK * j + LAST_MOVE);
    }
    j++;
  }
}

/** `now` is `before` after some edits. What they moved is shown in its new place at once; the rest moves on. */
export function traceEdits(now: Poses, count: number, before: Poses, beforeCount: number): void {
  placeTracks(now, count);
  for (let i = 0, j = 0; i < count; i++) {
    j = seek(before.id, beforeCount, j, now.id[i]);
    if (j === beforeCount || before.id[j] !== now.id[i]) continue;
    if (now.x[i] === before.x[j] && now.y[i] === before.y[j] && now.angle[i] === before.angle[j]) {
      copyMove(now.tracks, TRACK * i + LAST_MOVE, before.tracks, TRACK * j + LAST_MOVE);
      copyMove(now.tracks, TRACK * i + EARLIER_MOVE, before.tracks, TRACK * j + EARLIER_MOVE);
    }
    j++;
  }
}
