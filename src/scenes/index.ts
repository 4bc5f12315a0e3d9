export { galton } from './galton.ts';
export { gas } from './gas.ts';
export { bins, pile, pour } from './granular.ts';
export type { SceneOptions } from './options.ts';
export { poolBreak } from './pool-break.ts';
export { cloth, rope, softBodies } from './soft.ts';
