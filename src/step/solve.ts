import type { Engine } from './engine.ts';

export function solveIslands(_engine: Engine, _firstIsland: number): void {
  throw new Error('There is no solver yet.');
}
