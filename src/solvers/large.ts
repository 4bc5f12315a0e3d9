// The order in which threads meet over the parts of large islands. The parts are cut in kernels/assembly/impulse/regions.ts.
import type { Kernel } from '../kernels/generated/kernel.ts';
import {
  type Header,
  STAGE_BOUNCE,
  STAGE_KICK,
  STAGE_MOVE,
  STAGE_PREPARE,
  STAGE_REBOUND,
  STAGE_RELAX,
  STAGE_SEAMS,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGES,
} from '../kernels/generated/layout.ts';
import type { Pool } from '../threads/pool.ts';
import { PHASE } from './phases.ts';

/** How often in a substep bounces may pass on from a region through a seam. */
const BOUNCE_ROUNDS = 2;
/** The regions that a longer wave spans would not stay in the cache. */
const MOST_TURNS = 32;

export interface Workshop {
  readonly header: Header;
  readonly kernel: Kernel;
  readonly pool: Pool;
  readonly scratch: { growArenas(): boolean };
}

/** Runs the turns that have been listed. */
function runWave({ header, pool }: Workshop): void {
  if (header.turnCount > 0) pool.run(PHASE.runWave, header.regionCount);
  header.turnCount = 0;
}

/**
 * Lists a turn. Where two threads' waves meet, what both left undone falls to one of them, and that grows with the
 * square of the turns. So a wave is kept short beside a thread's share of the regions.
 */
function stepRegions(workshop: Workshop, argument: number): void {
  const { header } = workshop;
  header.heap.u32[(header.tasks >>> 2) + header.turnCount++] = argument;
  const most = header.threads > 1 ? header.regionCount / (2 * header.threads) : MOST_TURNS;
  if (header.turnCount >= Math.min(most, MOST_TURNS)) runWave(workshop);
}

function stepSeams(workshop: Workshop, argument: number): void {
  stepRegions(workshop, argument + STAGE_SEAMS);
}

function stepLeftovers(workshop: Workshop, argument: number): void {
  const { header, pool } = workshop;
  if (!header.largeLeavesOver) return;
  runWave(workshop);
  pool.run(PHASE.stepLeftovers, header.largeCount, argument);
}

/** Returns false if it had to grow the working memory, and must begin again. */
function prepare(workshop: Workshop, firstIsland: number): boolean {
  const { header, kernel, scratch } = workshop;
  kernel.planRegions(firstIsland);
  if (scratch.growArenas()) return false;
  if (header.largeCount === 0) return true;
  header.turnCount = 0;
  stepRegions(workshop, STAGE_PREPARE);
  runWave(workshop);
  if (scratch.growArenas()) return false;
  stepSeams(workshop, STAGE_PREPARE);
  runWave(workshop);
  stepLeftovers(workshop, STAGE_PREPARE);
  return !scratch.growArenas();
}

function bounce(workshop: Workshop, substep: number): void {
  stepRegions(workshop, substep + STAGE_BOUNCE);
  for (let round = 0; round < BOUNCE_ROUNDS; round++) {
    stepSeams(workshop, substep + STAGE_BOUNCE);
    stepLeftovers(workshop, substep + STAGE_BOUNCE);
    stepRegions(workshop, substep + STAGE_REBOUND);
  }
}

/**
 * The order is always the same: seams and then leftovers relax, the kick, bounces, seams and regions and leftovers
 * solve, the move, regions relax. With no leftovers and no bounces, that takes two phases.
 */
function runSubstep(workshop: Workshop, substep: number): void {
  const { largeLeavesOver, largeBounces } = workshop.header;
  let opening = STAGE_RELAX + STAGE_KICK;
  if (largeLeavesOver) {
    stepSeams(workshop, substep + STAGE_RELAX);
    stepLeftovers(workshop, substep + STAGE_RELAX);
    opening = STAGE_KICK;
  }
  if (largeBounces) {
    stepSeams(workshop, substep + opening + STAGE_BOUNCE);
    bounce(workshop, substep);
    opening = 0;
  }
  stepSeams(workshop, substep + opening + STAGE_SOLVE);
  if (largeLeavesOver) {
    stepRegions(workshop, substep + STAGE_SOLVE);
    stepLeftovers(workshop, substep + STAGE_SOLVE);
  }
  stepRegions(workshop, substep + STAGE_MOVE + (largeLeavesOver ? 0 : STAGE_SOLVE));
}

/** Solves the large impulse islands from `firstIsland` on, all at once. */
export function solveLargeIslands(workshop: Workshop, firstIsland: number): void {
  const { header } = workshop;
  while (!prepare(workshop, firstIsland));
  if (header.largeCount === 0) return;
  const end = STAGES * header.substeps;
  for (let substep = 0; substep < end; substep += STAGES) runSubstep(workshop, substep);
  stepSeams(workshop, end + STAGE_RELAX + STAGE_STORE);
  stepLeftovers(workshop, end + STAGE_RELAX + STAGE_STORE);
  stepRegions(workshop, STAGE_STORE);
  runWave(workshop);
}
