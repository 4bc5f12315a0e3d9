// Drawing competes for cores with the threads that are being watched, and the islands hardly move.
import type { Simulation } from '../../index.ts';

type Source = Pick<Simulation, 'frame'>;

/** Between two drawings, in ms. */
const LEAST_INTERVAL = 200;
/** Without a graphics card a drawing holds the page up. It then gets a rest this many times as long. */
const REST = 4;
/** In ms. A spell in a hidden tab looks like a slow drawing. */
const LONGEST_REST = 3000;

/** Gives a view a new frame only now and then. A view does not draw the same frame twice. */
export function paced(source: Source): Source {
  let frame = source.frame();
  let taken = Number.NEGATIVE_INFINITY;
  let asked = performance.now();
  let stall = 0;
  return {
    frame(now = performance.now()): ReturnType<Source['frame']> {
      stall = Math.max(stall, now - asked);
      asked = now;
      if (now - taken >= Math.max(LEAST_INTERVAL, stall + Math.min(REST * stall, LONGEST_REST))) {
        frame = source.frame(now);
        taken = now;
        stall = 0;
      }
      return frame;
    },
  };
}
