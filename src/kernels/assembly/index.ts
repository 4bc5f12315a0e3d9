// What the kernels export. A phase takes a task and an argument, and returns how many islands it solved.

export { sizeOfPair } from './bodies/layout';
export { bodyMeets, castBody, lastFound, locateContact } from './bodies/queries';
export {
  beginGrid,
  boundBalls,
  countCells,
  fillCells,
  layOutGrid,
  locateMovedBalls,
  sumCells,
} from './broad-phase/grid';
export { findPairs } from './broad-phase/pairs';
export { fillPackTable } from './broad-phase/search';
export {
  gatherSleepers,
  putToSleep,
  rehashSleepers,
  wakeByMovingWalls,
  wakeIsland,
  wakeNearPiece,
} from './broad-phase/sleepers';
export { fitTree, gatherPieces } from './broad-phase/tree';
export { checkProxies, findPairsInLists, keepVerletLists, markStaleVerletLists } from './broad-phase/verlet-lists';
export { castOver, castPiece } from './contacts/casts';
export { addEventRecord, dropVoidEvents, surveyBalls } from './contacts/events';
export { lastNormalX, lastNormalY, measureAt, measurePiece } from './contacts/geometry';
export { compactStoredContacts, countStoredContacts } from './contacts/store';
export { facesBackAt } from './contacts/surfaces';
export { appendBall } from './core/append';
export { setThread } from './core/layout';
export { solveExactly } from './event-driven/island';
export { firstHit, sortEventRecords, writeSightings } from './events/sightings';
export { adoptBalls, countContacts, gatherContacts } from './files/checkpoints';
export { findStray } from './files/ranges';
export { beginRows, readBallRows, readContactRows, writeBallRows, writeContactRows } from './files/rows';
export { pulledX, pulledY } from './forces/acceleration';
export { attract } from './forces/attraction';
export { limitSpeeds } from './forces/speed-limit';
export { wakeInField } from './forces/waking';
export { groupIslands, planTasks } from './islands/grouping';
export { commitBalls, tallyIslands } from './islands/merge';
export { collectPass, findStaleLists, heedVerdicts, relist } from './islands/relist';
export { reportDivergence, reportViolation, requestWake } from './islands/requests';
export { addNearViolators, clearMoved, growBounds, keepOpenViolations } from './islands/rollback';
export { absorbEdits, admitWoken, pruneAwake } from './islands/roster';
export { sleepIslands, undoWaking } from './islands/sleep';
export { joinPass } from './islands/union-find';
export { countAttachedSlots, planJoints } from './joints/plan';
export { addUpVirial } from './measures/virial';
export { sumWallLoad } from './measures/wall-load';
export { listAcrossEdges } from './periodic/edges';
export { measureWays, wrapBall } from './periodic/wrapping';
export { fitBallTree, gatherInBallTree, siftBalls } from './queries/ball-tree';
export { sortBallTree } from './queries/morton';
export {
  beginBatch,
  endBatches,
  extendRanges,
  mostSlicesUnder,
  poseWalls,
  restoreBalls,
  saveWalls,
} from './slices/batch';
export { clearCells, flattenClusters, joinClusters, placeBalls } from './slices/clusters';
export { commitSlice } from './slices/commit';
export { findHotCrowds, findHotIslands, heatIslands } from './slices/heat';
export {
  beginRoster,
  countHot,
  electSlices,
  resetRanges,
  reviseSlices,
  sumClusters,
  voteOnSlices,
} from './slices/plan';
export { substepsInSlice } from './soft-step/clock';
export { stepOverflow } from './soft-step/large';
export { planPartitions } from './soft-step/partitions';
export { solveSmallIslands } from './soft-step/small';
export { unloadsAfter } from './soft-step/unloading';
export { findKeptShares, judgeLargeIslands, sumAccuracies, weighPartition } from './soft-step/verdicts';
export { awaitFront, runWavefronts } from './soft-step/wavefront';
