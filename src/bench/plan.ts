// What to measure, and how a user writes it: the command's flags and the page's fields take the same text.
import { limits } from '../index.ts';
import { SCENE_NAMES, type SceneName } from './cases.ts';

export const ENGINES = {
  korokoro: { label: 'Korokoro', threaded: true },
  box2d: { label: 'Box2D v3', threaded: true },
  rapier: { label: 'Rapier', threaded: false },
};

export type EngineName = keyof typeof ENGINES;

export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];

export interface Plan {
  scenes: SceneName[];
  balls: number[];
  threads: number[];
  engines: EngineName[];
  rounds: number;
}

export interface Entrant {
  engine: EngineName;
  threads: number;
}

const MOST_ROUNDS = 100;

/** One thread, and as many as there are cores, up to the eight that still pay. */
export function defaultPlan(cores: number): Plan {
  const threads = [...new Set([1, Math.min(cores, 8)])];
  return { scenes: SCENE_NAMES, balls: [10_000], threads, engines: ENGINE_NAMES, rounds: 3 };
}

/** Each engine at each thread count. One that has no threads enters once. */
export function entrantsOf({ engines, threads }: Pick<Plan, 'engines' | 'threads'>): Entrant[] {
  return engines.flatMap((engine) =>
    (ENGINES[engine].threaded ? threads : [1]).map((threads) => ({ engine, threads })),
  );
}

function items(field: string, text: string): string[] {
  const found = text.split(/[\s,;]+/).filter(Boolean);
  if (found.length === 0) throw new Error(`Choose at least one value for ${field}.`);
  return found;
}

export function parseNames<Name extends string>(field: string, text: string, known: readonly Name[]): Name[] {
  const names = items(field, text).map((item): Name => {
    const name = known.find((candidate) => candidate === item.toLowerCase());
    if (name === undefined) throw new Error(`"${item}" is not one of the ${field}: ${known.join(', ')}.`);
    return name;
  });
  return [...new Set(names)];
}

/** Takes 20000, 20_000 and 20k. */
export function parseCount(field: string, text: string, most: number): number {
  const [, digits, thousands] = /^(\d[\d_]*|\d*\.\d+(?=k))(k?)$/i.exec(text.trim()) ?? [];
  const count = Number(`${digits?.replaceAll('_', '')}${thousands ? 'e3' : ''}`);
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new Error(`"${text}" will not do for ${field}: give a whole number from 1 to ${most}.`);
}

function parseCounts(field: string, text: string, most: number): number[] {
  // "10,000" could be one count or two.
  const [grouped] = /\b\d{1,3}(?:[,\s]\d{3})+\b/.exec(text) ?? [];
  if (grouped && /[,\s]0/.test(grouped)) {
    throw new Error(
      `Commas and spaces separate the values of ${field}: write "${grouped}" as ${grouped.replace(/\D/g, '')}.`,
    );
  }
  return [...new Set(items(field, text).map((item) => parseCount(field, item, most)))].sort((a, b) => a - b);
}

export type PlanText = Partial<Record<keyof Plan, string>>;

/** Throws an error that names the field, and quotes the value, that it cannot read. */
export function parsePlan(text: PlanText, defaults: Plan): Plan {
  const { scenes, balls, threads, engines, rounds } = text;
  return {
    scenes: scenes === undefined ? defaults.scenes : parseNames('scenes', scenes, SCENE_NAMES),
    balls: balls === undefined ? defaults.balls : parseCounts('balls', balls, limits.balls),
    threads: threads === undefined ? defaults.threads : parseCounts('threads', threads, limits.threads),
    engines: engines === undefined ? defaults.engines : parseNames('engines', engines, ENGINE_NAMES),
    rounds: rounds === undefined ? defaults.rounds : parseCount('rounds', rounds, MOST_ROUNDS),
  };
}
