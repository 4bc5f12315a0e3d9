import { physicsVersion } from '../index.ts';
import type { Platform } from './host.ts';
import type { PhaseTimes } from './phases.ts';
import { isTiming, type Result } from './race.ts';

/** One figure of a check for a cliff, beside its target. */
export interface Finding {
  check: string;
  label: string;
  value: number;
  /** `'×'` for a ratio. */
  unit: string;
  bound: 'at least' | 'at most';
  target: number;
  met: boolean;
  /** The measurements behind the value. */
  detail: string;
}

export interface Measurements {
  results: Result[];
  /** For each scene and entrant, the largest run that held 60 Hz. */
  capacities: Result[];
  phases: PhaseTimes[];
  cliffs: Finding[];
}

/** The exported file. */
export interface Report extends Measurements {
  format: 'korokoro-benchmark';
  version: 1;
  date: string;
  physicsVersion: number;
  platform: Platform;
}

export function createReport(platform: Platform, measured: Partial<Measurements>): Report {
  const head = { format: 'korokoro-benchmark', version: 1, date: new Date().toISOString() } as const;
  return { ...head, physicsVersion, platform, results: [], capacities: [], phases: [], cliffs: [], ...measured };
}

export function reportText(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

/** The builds that ran, each once. */
export function buildsOf(results: Result[]): string[] {
  return [...new Set(results.filter(isTiming).map((result) => result.build))];
}
