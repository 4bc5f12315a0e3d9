import type { BallArrays } from '../../index.ts';

/** How many islands have 1 ball, 2 to 3, 4 to 7 and so on. */
export interface Census {
  awake: number[];
  asleep: number[];
  largest: number;
}

export function takeCensus({ count, island, asleep }: Pick<BallArrays, 'count' | 'island' | 'asleep'>): Census {
  const islands = new Map<number, { balls: number; asleep: number }>();
  for (let ball = 0; ball < count; ball++) {
    const known = islands.get(island[ball]);
    if (known) known.balls++;
    else islands.set(island[ball], { balls: 1, asleep: asleep[ball] });
  }
  const classOf = (balls: number): number => 31 - Math.clz32(balls);
  const classes = (): number[] => new Array<number>(classOf(count) + 1).fill(0);
  const census: Census = { awake: classes(), asleep: classes(), largest: 0 };
  for (const { balls, asleep } of islands.values()) {
    census[asleep ? 'asleep' : 'awake'][classOf(balls)]++;
    census.largest = Math.max(census.largest, balls);
  }
  return census;
}
