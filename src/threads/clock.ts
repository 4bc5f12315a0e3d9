// The clock by which steps are timed. It has the same zero in all threads, unlike `performance.now()`.
import { nodeThreads } from './node.ts';

const ORIGIN = performance.timeOrigin;
const nanoseconds = new BigUint64Array(1);
const halves = new Uint32Array(nanoseconds.buffer);

/**
 * Writes the time, in ms, to `times[index]`. A step reads it dozens of times and must leave no garbage: a number that is
 * returned takes memory, as does any reading of Node's `performance.now()`.
 */
export function readClock(times: Float64Array, index: number): void {
  if (nodeThreads) {
    nanoseconds[0] = globalThis.process.hrtime.bigint();
    times[index] = (halves[1] * 4_294_967_296 + halves[0]) / 1e6;
  } else {
    times[index] = ORIGIN + performance.now();
  }
}
