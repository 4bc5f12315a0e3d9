import { version } from '../../../package.json';
import { createWorld, physicsVersion, type Scene } from '../../index.ts';
import type { Engine, Loaded } from './engine.ts';

export async function start(threads: number): Promise<Engine> {
  return {
    build: `Korokoro ${version}, physics version ${physicsVersion}, SIMD`,
    async load(scene: Scene): Promise<Loaded> {
      const world = await createWorld(scene, { threads });
      return { step: () => world.step(), read: world.readBalls, hash: world.hash, close: world.dispose };
    },
  };
}
