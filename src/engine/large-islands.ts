// Lists the wavefronts in which threads take the parts of large islands through a step. The parts are cut in
// kernels/assembly/soft-step/partitions.ts.
import type { Kernel } from '../kernels/generated/kernel.ts';
import {
  FRONT_BITS,
  type Header,
  MOST_FRONTS,
  STAGE_ACCELERATE,
  STAGE_BOUNCE,
  STAGE_MOVE,
  STAGE_PREPARE,
  STAGE_REBOUND,
  STAGE_RELAX,
  STAGE_SOLVE,
  STAGE_STORE,
  STAGE_UNLOAD,
  STAGES,
} from '../kernels/generated/layout.ts';
import type { Pool } from '../threads/pool.ts';
import { PHASE } from './phases.ts';

const PARTITIONS = 0;
const INTERFACES = 1;
const OVERFLOW = 2;

/** The kind of part that acts, and the stage that it takes. */
type Visit = readonly [kind: number, stage: number];

const visits = (stage: number, ...kinds: number[]): Visit[] => kinds.map((kind: number): Visit => [kind, stage]);
const rebound = visits(STAGE_REBOUND, PARTITIONS);

/**
 * How the kinds of part share each stage. Visits of one kind in a row make one wavefront: without bounces, two a
 * substep.
 */
const VISITS: Record<number, Visit[]> = {
  [STAGE_PREPARE]: visits(STAGE_PREPARE, PARTITIONS, INTERFACES, OVERFLOW),
  [STAGE_ACCELERATE]: visits(STAGE_ACCELERATE, INTERFACES),
  [STAGE_BOUNCE]: visits(STAGE_BOUNCE, INTERFACES, PARTITIONS, INTERFACES, OVERFLOW),
  [STAGE_REBOUND]: [...rebound, ...visits(STAGE_BOUNCE, OVERFLOW, INTERFACES)],
  [STAGE_SOLVE]: [...visits(STAGE_SOLVE, INTERFACES), ...rebound, ...visits(STAGE_SOLVE, PARTITIONS, OVERFLOW)],
  [STAGE_MOVE]: visits(STAGE_MOVE, PARTITIONS),
  [STAGE_RELAX]: visits(STAGE_RELAX, PARTITIONS, INTERFACES, OVERFLOW),
  [STAGE_UNLOAD]: visits(STAGE_UNLOAD, OVERFLOW, PARTITIONS, INTERFACES),
  [STAGE_STORE]: visits(STAGE_STORE, OVERFLOW, INTERFACES, PARTITIONS),
};

export class LargeIslands {
  private readonly header: Header;
  private readonly kernel: Kernel;
  private readonly pool: Pool;
  /** The wavefront that is being made, and its kind of part. */
  private front = 0;
  private kind = PARTITIONS;

  constructor(header: Header, kernel: Kernel, pool: Pool) {
    this.header = header;
    this.kernel = kernel;
    this.pool = pool;
  }

  /** Solves the large impulse islands from `firstIsland` on. Returns true if they must be solved again. */
  solve(firstIsland: number): boolean {
    const { header, kernel } = this;
    for (
      kernel.planPartitions(firstIsland, 0);
      header.largeCount > 0;
      kernel.planPartitions(firstIsland, header.largeSubsteps)
    ) {
      if (!this.solvePlanned()) return true;
      if (kernel.sumAccuracies()) this.pool.run(PHASE.weighPartition, header.partitionCount);
      if (kernel.judgeLargeIslands()) return true;
    }
    return false;
  }

  /**
   * Wavefronts are listed before the last partition is prepared, so they go by what the last steps needed: one too many
   * changes nothing. Returns false if one was lacking, or room.
   */
  private solvePlanned(): boolean {
    const { header } = this;
    const { largeBounces: bounces, largeOverflows: overflows } = header;
    const substeps = this.kernel.substepsInSlice(header.largeSubsteps);
    for (let substep = 0; substep < substeps; substep++) {
      for (let stage = substep > 0 ? STAGE_PREPARE + 1 : STAGE_PREPARE; stage < STAGE_UNLOAD; stage++) {
        if (bounces || (stage !== STAGE_BOUNCE && stage !== STAGE_REBOUND))
          this.share(VISITS[stage], substep, overflows);
      }
      if (!this.kernel.unloadsAfter(substep + 1, substeps)) continue;
      this.closeFront();
      this.runFronts();
      if (!header.largeOutOfRoom && this.kernel.findKeptShares()) this.share(VISITS[STAGE_UNLOAD], substep, overflows);
    }
    this.share(VISITS[STAGE_STORE], substeps - 1, overflows);
    this.closeFront();
    this.runFronts();
    const lacking = (!bounces && header.largeBounces > 0) || (!overflows && header.largeOverflows > 0);
    return !lacking && !header.largeOutOfRoom;
  }

  private share(list: Visit[], substep: number, overflows: number): void {
    // An iterator would be garbage.
    for (let index = 0; index < list.length; index++) {
      const kind = list[index][0];
      if (kind === OVERFLOW && !overflows) continue;
      if (kind !== this.kind) this.closeFront();
      this.kind = kind;
      this.front ||= substep << FRONT_BITS;
      this.front |= 1 << (list[index][1] + STAGES * (substep - (this.front >> FRONT_BITS)));
    }
  }

  private closeFront(): void {
    const { header, front, kind } = this;
    this.front = 0;
    if (front === 0) return;
    if (kind === OVERFLOW) {
      this.runFronts();
      this.pool.run(PHASE.stepOverflow, header.largeCount, front);
      return;
    }
    // Partitions have the even wavefronts and interfaces the odd ones, so some are empty.
    if (header.frontCount % 2 !== kind) this.listFront(0);
    this.listFront(front);
  }

  private listFront(front: number): void {
    const { header } = this;
    header.heap.u32[(header.fronts >>> 2) + (header.frontCount++ % MOST_FRONTS)] = front;
    if (header.frontCount % MOST_FRONTS === 0) this.runFronts();
  }

  private runFronts(): void {
    if (!this.header.largeOutOfRoom) this.pool.run(PHASE.runWavefronts, this.pool.cores, this.pool.cores);
  }
}
