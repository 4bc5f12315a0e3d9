/** What a world accepts. Past one of these comes a refusal, and the world stays usable. */
export const limits = Object.freeze({
  balls: 2_000_000,
  /** Segments and circles over all walls; a box has four. */
  wallPieces: 1_000_000,
  joints: 1_000_000,
  emitters: 10_000,
  /** Balls a second, for one emitter. */
  emitterRate: 1_000_000,
  pairRules: 1024,
  threads: 64,
  substeps: 256,
  /** Either way from the origin. */
  coordinate: 1e12,
  /** Also of spin, and of acceleration. */
  speed: 1e9,
  // The solver's 32-bit floats must hold products such as mass × speed and 1 / (mass × radius).
  minRadius: 1e-6,
  maxRadius: 1e9,
  minMass: 1e-18,
  maxMass: 1e24,
  /** Of a scene, snapshot or recording. */
  fileBytes: 500_000_000,
});
