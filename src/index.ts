export { type ErrorCode, KorokoroError } from './world/errors.ts';
export type * from './world/types.ts';
