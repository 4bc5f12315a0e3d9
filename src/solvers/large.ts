// The order in which threads meet over the parts of large islands. The parts are cut in kernels/assembly/impulse/regions.ts.
import type { Kernel } from '../kernels/generated/kernel.ts';
import {
  type Header,
  STAGE_BOUNCE,
  STAGE_MOVE,
  STAGE_PREPARE,
  STAGE_REBOUND,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGES,
} from '../kernels/generated/layout.ts';
import type { Pool } from '../threads/pool.ts';
import { PHASE } from './phases.ts';

/** How often in a substep bounces may pass from region to region. */
const BOUNCE_ROUNDS = 3;

export interface Workshop {
  readonly header: Header;
  readonly kernel: Kernel;
  readonly pool: Pool;
  readonly scratch: { growArenas(): boolean };
}

function stepRegions({ header, pool }: Workshop, argument: number): void {
  pool.run(PHASE.stepRegion, header.regionCount, argument);
}

function stepSeams({ header, pool }: Workshop, argument: number): void {
  pool.run(PHASE.stepSeam, header.regionCount, argument);
}

function stepLeftovers({ header, pool }: Workshop, argument: number): void {
  if (header.largeLeavesOver) pool.run(PHASE.stepLeftovers, header.largeCount, argument);
}

/** Returns false if it had to grow the working memory, and must begin again. */
function prepare(workshop: Workshop, firstIsland: number): boolean {
  const { header, kernel, scratch } = workshop;
  kernel.planRegions(firstIsland);
  if (scratch.growArenas()) return false;
  if (header.largeCount === 0) return true;
  stepRegions(workshop, STAGE_PREPARE);
  if (scratch.growArenas()) return false;
  stepSeams(workshop, STAGE_PREPARE);
  stepLeftovers(workshop, STAGE_PREPARE);
  return !scratch.growArenas();
}

function bounce(workshop: Workshop, substep: number): void {
  const { header } = workshop;
  header.seamBounced = 1;
  for (let round = 0; round < BOUNCE_ROUNDS && header.seamBounced; round++) {
    header.seamBounced = 0;
    stepRegions(workshop, substep + (round === 0 ? STAGE_BOUNCE : STAGE_REBOUND));
    stepSeams(workshop, substep + STAGE_BOUNCE);
    stepLeftovers(workshop, substep + STAGE_BOUNCE);
  }
}

function stepParts(workshop: Workshop, argument: number): void {
  stepRegions(workshop, argument);
  stepSeams(workshop, argument);
  stepLeftovers(workshop, argument);
}

/** Solves the large impulse islands from `firstIsland` on, all at once. */
export function solveLargeIslands(workshop: Workshop, firstIsland: number): void {
  const { header } = workshop;
  while (!prepare(workshop, firstIsland));
  if (header.largeCount === 0) return;
  for (let substep = 0; substep < STAGES * header.substeps; substep += STAGES) {
    if (header.largeBounces) bounce(workshop, substep);
    stepParts(workshop, substep + STAGE_SOLVE);
    stepParts(workshop, substep + STAGE_MOVE);
  }
  stepRegions(workshop, STAGES * (header.substeps - 1) + STAGE_STORE);
}
