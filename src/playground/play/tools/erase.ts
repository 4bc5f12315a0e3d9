import { type Hand, removals, type Tool } from './hand.ts';
import { ballsNear, wallsNear } from './picking.ts';

/** How near a wall the pointer must be to erase it, as a share of the reach. */
const WALL_REACH = 0.25;

export const erase: Tool = {
  label: 'Erase',
  hint: 'Rub out balls. Start on a wall to rub out walls.',
  reach: 28,
  async use({ run, stroke, reach, toWorld }: Hand): Promise<void> {
    let from = toWorld(stroke.path[0]);
    // Otherwise sweeping the floor of a tank would take the floor too.
    const onWalls = wallsNear(run.shown, from, WALL_REACH * reach).length > 0;
    for await (const point of stroke) {
      const [{ shown }, to] = [run, toWorld(point)];
      const ids = onWalls
        ? wallsNear(shown, to, WALL_REACH * reach)
        : ballsNear(shown, from, to, reach).map((i: number): number => shown.id[i]);
      from = to;
      if (ids.length > 0) await run.edit(removals(ids));
    }
  },
};
