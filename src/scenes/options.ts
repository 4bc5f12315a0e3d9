import { KorokoroError } from '../world/errors.ts';
import { limits } from '../world/limits.ts';

export interface SceneOptions {
  /** How many balls. Each scene has its own default. */
  balls?: number;
  /** 32 bits. The same options give the same scene in every JavaScript engine. */
  seed?: number;
}

export function readOptions(options: SceneOptions, defaults: Required<SceneOptions>): Required<SceneOptions> {
  if (typeof options !== 'object' || options === null) {
    throw new KorokoroError('invalid-input', `A scene takes options such as { balls: 1000 }, not ${options}.`);
  }
  const { balls = defaults.balls, seed = defaults.seed, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new KorokoroError('invalid-input', `A scene has no option "${unknown}"; it takes balls and seed.`);
  return { balls: wholeNumber('balls', balls, limits.balls), seed: wholeNumber('seed', seed, 0xffffffff) };
}

function wholeNumber(field: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new KorokoroError('invalid-input', `${field} must be a whole number from 0 to ${most}, not ${shown}.`);
}
