import { type Command, KorokoroError } from '../../../index.ts';
import type { Hand, Tool } from './hand.ts';

/** The kick at the centre, in reaches a second. It falls to half at the ring. */
const KICK = 10;
/** Kicks come from a little below the pointer, so that a pile spouts instead of being pressed into its floor. */
const DEPTH = 0.6;

export const blast: Tool = {
  label: 'Blast',
  hint: 'Click to set off a blast.',
  reach: 64,
  async use({ run, stroke, reach, toWorld, play }: Hand): Promise<void> {
    const centre = toWorld(stroke.path[0]);
    const depth = -Math.sign(run.settings.gravity.y) * DEPTH * reach;
    const { count, id, x, y, vx, vy, radius } = await run.simulation.world.readBalls();
    const kicks: Command[] = [];
    for (let i = 0; i < count; i++) {
      const [dx, dy] = [x[i] - centre.x, y[i] - centre.y];
      const share = Math.sqrt(dx * dx + dy * dy) / (reach + radius[i]);
      if (share > 1) continue;
      const kick = (KICK * reach * (1 - share / 2)) / (Math.hypot(dx, dy + depth) || 1);
      kicks.push({ type: 'setBall', id: id[i], changes: { vx: vx[i] + kick * dx, vy: vy[i] + kick * (dy + depth) } });
    }
    if (kicks.length === 0) return;
    await run.edit(kicks).catch((error: unknown): void => {
      // One of the balls went down a drain in the meantime.
      if (!(error instanceof KorokoroError && error.code === 'unknown-id')) throw error;
    });
    play();
  },
};
