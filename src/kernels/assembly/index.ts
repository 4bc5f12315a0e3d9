// What the kernels export. A phase takes a task and an argument, and returns how many islands it solved.

export { solveExactly } from './exact/island';
export { adjustGauges } from './gauges';
export { castOver, castPiece, lastNormalX, lastNormalY, measureAt, measurePiece } from './geometry';
export { beginGrid, countCells, fillCells, layOutGrid, locateLateBalls, sumCells, sweepBalls } from './grid';
export { checkHomes, findPairsAtHome, keepHomeLists, visitHomes } from './homes';
export { stepLeftovers } from './impulse/large';
export { planRegions } from './impulse/regions';
export { solveSmallIslands } from './impulse/small';
export { awaitTurn, runWave } from './impulse/wave';
export { groupIslands, joinRound, planTasks } from './islands';
export { commitBalls, compactStoredContacts, sleepIslands, tallyIslands } from './merge';
export { addNote, dropVoidNotes, surveyBalls } from './notes';
export { findPairs } from './pairs';
export { addNearEscapees, clearLate, extendReaches, keepShortEscapees } from './redo';
export { collectRound, findStaleLists, relist } from './relist';
export { noteDivergence, noteEscape, requestWake } from './requests';
export { absorbEdits, admitWoken, pruneAwake } from './roster';
export { fillPackTable, gatherAwake } from './search';
export { gatherSleepers, putToSleep, rehashSleepers, wakeByMovingWalls, wakeIsland, wakeNearPiece } from './sleepers';
export { setThread } from './state';
export { gatherThrongs } from './throngs';
export { fitTree, gatherPieces } from './tree';
