import { type BallDef, createWorld, type Scene, type SegmentShape, type World } from '../../index.ts';
import { buildScene, CASES, type SceneName } from '../cases.ts';
import {
  among,
  type CheckOptions,
  type Figure,
  type Opener,
  plain,
  ratio,
  scaled,
  timeInTurn,
  using,
} from './check.ts';
import { boundsOf, mixBalls } from './variants.ts';

/** Sleepers that are still awake after this many steps are a fault. */
const MOST_SETTLING_STEPS = 3600;

/** The large scene, opened by `openLarge`, against the plain small one. */
async function* perBall(options: CheckOptions, openLarge: typeof plain): AsyncIterable<Figure> {
  const counts = [scaled(100_000, options), scaled(10_000, options)];
  for (const scene of options.scenes) {
    const openers = [openLarge(scene, counts[0]), plain(scene, counts[1])];
    const times = await timeInTurn(openers, CASES[scene], options.rounds);
    const nanoseconds = times.map((ms, index) => (1e6 * ms) / counts[index]);
    yield ratio(scene, nanoseconds, 'at most', 1.5, 'ns a ball');
  }
}

export function size(options: CheckOptions): AsyncIterable<Figure> {
  return perBall(options, plain);
}

export function mixed(options: CheckOptions): AsyncIterable<Figure> {
  return perBall(options, (scene: SceneName, balls: number) => async (): Promise<World> => {
    const world = await plain(scene, balls)();
    world.step();
    mixBalls(world);
    return world;
  });
}

/** A snapshot of `bins`, asleep, that ends just left of the origin. Damping brings it to rest sooner. */
async function sleepingBins(count: number, gravity: Scene['gravity']): Promise<Uint8Array> {
  const bins = buildScene('bins', count);
  const shift = -boundsOf(bins).right - 1;
  const balls = (bins.balls as BallDef[]).map((ball) => ({
    ...ball,
    x: ball.x + shift,
    linearDamping: 2,
    angularDamping: 10,
  }));
  const walls = (bins.walls as SegmentShape[]).map((wall) => ({ ...wall, x1: wall.x1 + shift, x2: wall.x2 + shift }));
  return using(
    () => createWorld({ gravity, balls, walls, sleep: true }),
    (world) => {
      for (let stats = world.stats(); stats.awakeBalls > 0; stats = world.stats()) {
        if (stats.step >= MOST_SETTLING_STEPS) throw new Error(`${stats.awakeBalls} balls never fell asleep.`);
        world.step(30);
      }
      return world.snapshot();
    },
  );
}

export async function* sleepers(options: CheckOptions): AsyncIterable<Figure> {
  const gravity = { x: 0, y: -10 };
  let asleep: Uint8Array | undefined;
  // These two scenes are in motion for as long as they are timed.
  for (const scene of among(options, 'pour', 'gas')) {
    asleep ??= await sleepingBins(scaled(100_000, options), gravity);
    const awake = buildScene(scene, scaled(1000, options));
    const gravityScale = (awake.gravity?.y ?? 0) / gravity.y;
    const beside =
      (snapshot?: Uint8Array): Opener =>
      async () => {
        const world = await createWorld({ gravity, sleep: true }, { threads: 1 });
        if (snapshot) world.restore(snapshot);
        for (const wall of awake.walls ?? []) world.addWall(wall);
        world.addBalls((awake.balls as BallDef[]).map((ball) => ({ ...ball, gravityScale })));
        return world;
      };
    yield ratio(scene, await timeInTurn([beside(asleep), beside()], CASES[scene], options.rounds), 'at most', 1.3);
  }
}
