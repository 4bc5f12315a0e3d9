import { KorokoroError } from '../world/errors.ts';
import { limits } from '../world/limits.ts';

export interface SceneOptions {
  /** How many balls. Each scene has its own default. */
  balls?: number;
  /** 32 bits. The same options give the same scene in every JavaScript engine. */
  seed?: number;
}

export interface TankOptions extends SceneOptions {
  /** The width of the whole scene over its height, near enough, from 0.1 to 10. Each scene has its own default. */
  aspect?: number;
}

const ASPECT = { least: 0.1, most: 10 };

export function readOptions(options: SceneOptions, defaults: Required<SceneOptions>): Required<SceneOptions> {
  refuseOthers(options, ['balls', 'seed']);
  const { balls = defaults.balls, seed = defaults.seed } = options;
  return { balls: wholeNumber('balls', balls, limits.balls), seed: wholeNumber('seed', seed, 0xffffffff) };
}

export function readTankOptions(
  options: TankOptions,
  defaults: Required<SceneOptions>,
): Required<SceneOptions> & TankOptions {
  refuseOthers(options, ['balls', 'seed', 'aspect']);
  const { aspect, ...others } = options;
  if (aspect !== undefined && !(typeof aspect === 'number' && aspect >= ASPECT.least && aspect <= ASPECT.most)) {
    throw refusal('aspect', `a number from ${ASPECT.least} to ${ASPECT.most}`, aspect);
  }
  return { ...readOptions(others, defaults), aspect };
}

function refuseOthers(options: SceneOptions, known: string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw new KorokoroError('invalid-input', `A scene takes options such as { balls: 1000 }, not ${options}.`);
  }
  const unknown = Object.keys(options).find((name: string): boolean => !known.includes(name));
  if (unknown) {
    throw new KorokoroError('invalid-input', `This scene has no option "${unknown}"; it takes ${known.join(', ')}.`);
  }
}

function wholeNumber(field: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw refusal(field, `a whole number from 0 to ${most}`, value);
}

function refusal(field: string, expected: string, value: unknown): KorokoroError {
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  return new KorokoroError('invalid-input', `${field} must be ${expected}, not ${shown}.`);
}
