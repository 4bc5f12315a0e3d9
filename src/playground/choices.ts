// What the page offers, and the menus that offer it.

import type { Scene } from '../index.ts';
import { bins, galton, gas, pile, poolBreak, pour, type SceneOptions } from '../scenes/index.ts';
import type { ColorBy } from '../view/index.ts';

interface SceneChoice {
  label: string;
  build(options: SceneOptions): Scene;
  /** The ball counts on offer, and the one to start with. */
  counts: number[];
  usual: number;
}

const CROWD = { counts: [1000, 5000, 10_000, 20_000, 50_000, 100_000], usual: 20_000 };

export const scenes: Record<string, SceneChoice> = {
  pour: { label: 'Pour', build: pour, ...CROWD },
  pile: { label: 'Pile', build: pile, ...CROWD },
  bins: { label: 'Bins', build: bins, ...CROWD },
  gas: { label: 'Gas', build: gas, ...CROWD, usual: 5000 },
  poolBreak: { label: 'Pool break', build: poolBreak, counts: [16, 56, 211, 1276], usual: 16 },
  galton: { label: 'Galton board', build: galton, counts: [500, 1000, 2000, 5000], usual: 2000 },
};

export const colorLabels: Record<ColorBy, string> = {
  color: 'Own',
  island: 'Island',
  sleep: 'Sleep',
  solver: 'Solver',
  speed: 'Speed',
  pressure: 'Pressure',
  thread: 'Thread',
};

export function threadCounts(): number[] {
  const most = Math.max(4, Math.min(navigator.hardwareConcurrency, 64));
  return [...new Set([1, 2, 3, 4, 6, 8, 12, 16, most])].filter((count: number): boolean => count <= most);
}

/** Fills a menu with pairs of value and label, and picks the first of `preferred` that it has. */
export function offer(menu: HTMLSelectElement, options: [string, string][], ...preferred: (string | null)[]): void {
  menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  menu.value = preferred.find((wanted) => options.some(([value]) => value === wanted)) ?? options[0][0];
}
