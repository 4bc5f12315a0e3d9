// What the stress test asks of the engine, and how that is kept in the address.
import { formatCount } from '../../bench/labels.ts';

export interface Load {
  islands: number;
  /** Mean balls in an island. */
  size: number;
  /** The island of rank n has a share of the balls that goes as n^-skew. */
  skew: number;
  /** Percent of the islands. */
  asleep: number;
  /** Merges a second, and as many splits. */
  churn: number;
}

export const MOST_BALLS = 200_000;

export const RANGES: Record<keyof Load, { min: number; max: number; step: number }> = {
  islands: { min: 1, max: 10_000, step: 1 },
  size: { min: 1, max: MOST_BALLS, step: 1 },
  skew: { min: 0, max: 3, step: 0.1 },
  asleep: { min: 0, max: 100, step: 1 },
  churn: { min: 0, max: 200, step: 1 },
};

export const PRESETS = {
  Mixed: { islands: 200, size: 50, skew: 0.7, asleep: 25, churn: 10 },
  Equal: { islands: 200, size: 100, skew: 0, asleep: 0, churn: 0 },
  '10,000 tiny': { islands: 10_000, size: 3, skew: 0, asleep: 0, churn: 0 },
  'One giant': { islands: 1, size: 20_000, skew: 0, asleep: 0, churn: 0 },
  'Mostly asleep': { islands: 1000, size: 30, skew: 0, asleep: 95, churn: 0 },
} satisfies Record<string, Load>;

/** Throws an error that names the field and the value that it cannot take. */
export function parseLoad(query: URLSearchParams): Load {
  const load: Load = { ...PRESETS.Mixed };
  for (const [field, { min, max, step }] of Object.entries(RANGES)) {
    const text = query.get(field);
    if (text === null) continue;
    const value = text.trim() === '' ? Number.NaN : Number(text);
    const whole = step === 1;
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value))) {
      throw new Error(
        `"${text}" will not do for ${field}: give a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`,
      );
    }
    load[field as keyof Load] = value;
  }
  const balls = load.islands * load.size;
  if (balls > MOST_BALLS) {
    throw new Error(`That makes ${formatCount(balls)} balls. Keep islands × size within ${formatCount(MOST_BALLS)}.`);
  }
  return load;
}
