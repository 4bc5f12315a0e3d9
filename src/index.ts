export { createWorld, replay } from './world/create.ts';
export { type ErrorCode, KorokoroError } from './world/errors.ts';
export { limits } from './world/limits.ts';
export { parseRecording } from './world/recording.ts';
export { parseScene } from './world/scene-file.ts';
export type * from './world/types.ts';
export { physicsVersion } from './world/version.ts';
