import type { Frame, Scene } from '../../../index.ts';

/** A histogram of the balls, beside the curve that theory gives it. */
export interface Distribution {
  title: string;
  curve: string;
  /** The middle of each bar, its count, and the curve's count there. */
  measure(frame: Frame): [number[], number[], number[]];
}

const SPEED_BARS = 24;
/** In root-mean-square speeds. One ball in 8,000 is faster. */
const FASTEST = 3;

/** The balls in each slot of a Galton board, and the normal curve of the same mean and variance. */
export function slotDistribution({ walls = [] }: Scene): Distribution {
  const dividers = walls.flatMap((wall) => (wall.shape === 'segment' && wall.x1 === wall.x2 ? [wall] : []));
  const pitch = dividers[1].x1 - dividers[0].x1;
  const top = Math.max(dividers[0].y1, dividers[0].y2);
  const slotsASide = dividers.length / 2;
  const slots = Array.from({ length: dividers.length + 1 }, (_, index: number): number => index - slotsASide);
  return {
    title: 'Balls in each slot',
    curve: 'Normal curve',
    measure({ count, x, y }: Frame): [number[], number[], number[]] {
      const counts = slots.map((): number => 0);
      for (let i = 0; i < count; i++) {
        const index = Math.round(x[i] / pitch) + slotsASide;
        if (y[i] < top && index in counts) counts[index]++;
      }
      const moment = (power: number): number =>
        counts.reduce((sum: number, balls: number, index: number): number => sum + balls * slots[index] ** power, 0);
      const total = moment(0);
      const mean = moment(1) / total;
      const variance = moment(2) / total - mean ** 2;
      const normal = (slot: number): number =>
        variance > 0
          ? (total * Math.exp(-((slot - mean) ** 2) / (2 * variance))) / Math.sqrt(2 * Math.PI * variance)
          : 0;
      return [slots, counts, slots.map(normal)];
    },
  };
}

/** Speeds in units of their root mean square. Maxwell's law in two dimensions gives them the density 2u·exp(-u²). */
export function speedDistribution(): Distribution {
  const width = FASTEST / SPEED_BARS;
  const middles = Array.from({ length: SPEED_BARS }, (_, bar: number): number => (bar + 0.5) * width);
  return {
    title: 'Speeds',
    curve: 'Maxwell’s law',
    measure({ count, speed }: Frame): [number[], number[], number[]] {
      let squares = 0;
      for (let i = 0; i < count; i++) squares += speed[i] * speed[i];
      const barsPerSpeed = squares > 0 ? Math.sqrt(count / squares) / width : 0;
      const counts = middles.map((): number => 0);
      for (let i = 0; i < count; i++) counts[Math.min(SPEED_BARS - 1, Math.floor(speed[i] * barsPerSpeed))]++;
      return [middles, counts, middles.map((u: number): number => count * width * 2 * u * Math.exp(-u * u))];
    },
  };
}
