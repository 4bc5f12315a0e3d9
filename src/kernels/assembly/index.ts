// What the kernels export. A phase takes a task and an argument, and returns how many islands it solved.
export { castPiece, lastNormalX, lastNormalY, measurePiece } from './geometry';
export { beginGrid, countCells, fillCells, layOutGrid, locateLateBalls, sumCells, sweepBalls } from './grid';
export { groupIslands, joinRound, planTasks } from './islands';
export { commitBalls, compactStoredContacts, sleepIslands, tallyIslands } from './merge';
export { dropVoidNotes, surveyBalls } from './notes';
export { findPairs } from './pairs';
export { clearLate, collectRound, extendReaches, findStaleLists, relist } from './redo';
export { absorbEdits, admitWoken, pruneAwake } from './roster';
export { fillPackTable, gatherAwake } from './search';
export { gatherSleepers, putToSleep, rehashSleepers, wakeByMovingWalls, wakeIsland, wakeNearPiece } from './sleepers';
export { setThread } from './state';
export { fitTree, gatherPieces } from './tree';
