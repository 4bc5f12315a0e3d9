import { createWorld, type Scene } from '../../index.ts';
import { buildScene, CASES } from '../cases.ts';
import { type Check, type CheckOptions, type Figure, plain, ratio, scaled, timeInTurn } from './check.ts';
import { withCutWalls, withFarBall, withFastBall, withHugeBall } from './variants.ts';

function againstPlain(vary: (scene: Scene, options: CheckOptions) => Scene): Check {
  return async function* (options: CheckOptions): AsyncIterable<Figure> {
    const balls = scaled(10_000, options);
    for (const scene of options.scenes) {
      const varied = vary(buildScene(scene, balls), options);
      const openers = [() => createWorld(varied, { threads: 1 }), plain(scene, balls)];
      yield ratio(scene, await timeInTurn(openers, CASES[scene], options.rounds), 'at most', 1.5);
    }
  };
}

export const huge = againstPlain(withHugeBall);
export const fast = againstPlain(withFastBall);
export const far = againstPlain(withFarBall);
export const walls = againstPlain((scene, options) => withCutWalls(scene, scaled(10_000, options)));
