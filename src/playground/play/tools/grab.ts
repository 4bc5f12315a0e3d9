import { type Command, type Id, KorokoroError, type Vec } from '../../../index.ts';
import { type Hand, removals, type Tool } from './hand.ts';
import { pan } from './pan.ts';
import { ballsNear, distance } from './picking.ts';

/** Balls with a radius under this share of the reach are too small to aim at, and are taken by the handful. */
const SMALL = 0.3;
const HANDFUL = 60;
/** Stiffness per mass. The spring is made for far more than one ball, since it may drag a whole body along. */
const STIFFNESS = 8000;
/** Damping over stiffness: the seconds by which the ball trails the pointer, and over which a throw is averaged. */
const LAG = 0.04;
/** The greatest acceleration, in stage sides a second². */
const STRENGTH = 200;

export const grab: Tool = {
  label: 'Grab',
  hint: 'Drag a ball, and let go to throw it.',
  reach: 16,
  async use(hand: Hand): Promise<void> {
    const { run, stroke, span, toWorld } = hand;
    const grips = choose(hand, toWorld(stroke.path[0]));
    if (grips.length === 0) return pan.use(hand);
    const anchor = (client: Vec, offset: Vec): Vec => {
      const { x, y } = toWorld(client);
      return { x: x + offset.x, y: y + offset.y };
    };
    let joints: Id<'joint'>[] = [];
    try {
      const balls = await Promise.all(grips.map(({ id }) => run.simulation.world.getBall(id)));
      const springs = grips.map(({ id, offset }, index: number): Command => {
        const { mass } = balls[index];
        const spring = {
          stiffness: mass * STIFFNESS,
          damping: mass * STIFFNESS * LAG,
          maxForce: mass * STRENGTH * span,
        };
        return {
          type: 'addJoint',
          joint: { type: 'spring', a: id, b: anchor(stroke.path[0], offset), length: 0, ...spring },
        };
      });
      joints = (await run.edit(springs, { temporary: true })) as Id<'joint'>[];
      hand.play();
      for await (const point of stroke) {
        await run.edit(
          joints.map(
            (id, index): Command => ({ type: 'setJoint', id, changes: { b: anchor(point, grips[index].offset) } }),
          ),
        );
      }
    } catch (error) {
      // A held ball that goes down a drain takes its spring along, and the hand lets go.
      if (!(error instanceof KorokoroError && error.code === 'unknown-id')) throw error;
    }
    await run.edit(removals(joints));
  },
};

/** The balls to hold, each with its place relative to the pointer. */
function choose({ run: { shown }, reach }: Hand, point: Vec): { id: number; offset: Vec }[] {
  const gap = (i: number): number => distance({ x: shown.x[i], y: shown.y[i] }, point) - shown.radius[i];
  const near = ballsNear(shown, point, point, reach).sort((a: number, b: number): number => gap(a) - gap(b));
  const count = shown.radius[near[0]] < SMALL * reach ? HANDFUL : 1;
  return near
    .slice(0, count)
    .map((i: number) => ({ id: shown.id[i], offset: { x: shown.x[i] - point.x, y: shown.y[i] - point.y } }));
}
