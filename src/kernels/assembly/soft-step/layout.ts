// The stages of a substep, in their order, which is written nowhere else. A step's stages are numbered on through its
// substeps: stage s of substep k has the number k × STAGES + s.

/** In the first substep only. */
export const STAGE_PREPARE: u32 = 0;
/** Integrates velocities, with the warm start. */
export const STAGE_ACCELERATE: u32 = 1;
export const STAGE_BOUNCE: u32 = 2;
/** In a partition: carries on from the bounces in the parts beside it. */
export const STAGE_REBOUND: u32 = 3;
export const STAGE_SOLVE: u32 = 4;
/** Integrates positions. */
export const STAGE_MOVE: u32 = 5;
export const STAGE_RELAX: u32 = 6;
/** In some substeps of a large island: see `unloading.ts`. */
export const STAGE_UNLOAD: u32 = 7;
/** In the last substep only. */
export const STAGE_STORE: u32 = 8;
export const STAGES: u32 = 9;

/** A wavefront is a bit for each stage of a substep and of the next, and that substep's index above this many bits. */
export const FRONT_BITS: u32 = 18;
/** The wavefronts of one phase. The partitions that more would span do not stay in the cache. */
export const MOST_FRONTS: u32 = 40;
/** The steps for which bounces and overflow are expected again. */
export const EXPECTED: u32 = 16;
