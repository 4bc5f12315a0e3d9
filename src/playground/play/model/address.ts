// The choices that the page's address holds. docs/playground.md lists them.

import { limits } from '../../../index.ts';
import { type ColorBy, colorModes } from '../../../view/index.ts';
import { exhibit, type SceneName, sceneNames } from './gallery.ts';
import type { Physics } from './physics.ts';

/** What is left out is the scene's own, or the engine's. */
export interface Choices extends Partial<Physics> {
  scene: SceneName;
  balls?: number;
  seed?: number;
  threads?: number;
  color: ColorBy;
  speed: number;
  paused: boolean;
}

export const DEFAULTS: Choices = { scene: 'drum', color: 'color', speed: 1, paused: false };
export const FIRST_SEED = 1;
export const LARGEST_SEED = 0xffffffff;

const ORDER = ['scene', 'balls', 'seed', 'threads', 'color', 'speed', 'gravity', 'restitution', 'friction'] as const;
const LONGEST_QUOTE = 40;

/** What a value must be, and how to read it. `read` gives undefined for text that is no such value. */
interface Kind<Value> {
  expected: string;
  read(text: string): Value | undefined;
}

function oneOf<Name extends string>(names: readonly Name[]): Kind<Name> {
  return {
    expected: `one of ${names.join(', ')}`,
    read: (text: string): Name | undefined =>
      names.find((name: Name): boolean => name.toLowerCase() === text.toLowerCase()),
  };
}

function between(least: number, most: number): Kind<number> {
  return {
    expected: `a number from ${least} to ${most}`,
    read: (text: string): number | undefined =>
      Number(text) >= least && Number(text) <= most ? Number(text) : undefined,
  };
}

function whole(least: number, most: number): Kind<number> {
  return {
    expected: `a whole number from ${least} to ${most.toLocaleString('en')}`,
    // Digits may be grouped in threes, as the page shows them.
    read: (text: string): number | undefined =>
      /^(\d+|\d{1,3}([,_ ]\d{3})+)$/.test(text) ? between(least, most).read(text.replace(/\D/g, '')) : undefined,
  };
}

/** A bad value gives way to the default, and is described in `faults`. Parameters of other names are ignored. */
export function readAddress(search: string): { choices: Choices; faults: string[] } {
  const query = new URLSearchParams(search);
  const faults: string[] = [];
  const take = <Value>(name: string, { expected, read }: Kind<Value>): Value | undefined => {
    const text = query.get(name)?.trim();
    if (!text) return undefined;
    const value = read(text);
    const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
    if (value === undefined) faults.push(`In the address, ${name} must be ${expected}, but is "${quote}".`);
    return value;
  };
  const scene = take('scene', oneOf(sceneNames)) ?? DEFAULTS.scene;
  const choices: Choices = {
    scene,
    balls: take('balls', whole(1, Math.max(...exhibit(scene).counts))),
    seed: take('seed', whole(0, LARGEST_SEED)),
    threads: take('threads', whole(1, limits.threads)),
    color: take('color', oneOf(colorModes)) ?? DEFAULTS.color,
    speed: take('speed', between(0.01, 100)) ?? DEFAULTS.speed,
    gravity: take('gravity', between(-1000, 1000)),
    restitution: take('restitution', between(0, 1)),
    friction: take('friction', between(0, 10)),
    paused: ['1', 'true'].includes(take('paused', oneOf(['0', '1', 'false', 'true'])) ?? ''),
  };
  return { choices, faults };
}

/** The scene and its ball count are always named, so that a link outlives a change of the defaults. */
export function writeAddress(choices: Choices): string {
  const query = new URLSearchParams({ view: 'play' });
  const full = { ...choices, balls: choices.balls ?? exhibit(choices.scene).usual };
  for (const name of ORDER) {
    const value = full[name];
    if (value !== undefined && (name === 'scene' || value !== DEFAULTS[name])) query.set(name, String(value));
  }
  if (choices.paused) query.set('paused', '1');
  return `?${query}`;
}
