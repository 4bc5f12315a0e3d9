// What each table holds, as columns of one length.
import type { World, WorldEvent } from '../index.ts';

export const TABLES = ['states', 'bodies', 'stats', 'contacts', 'walls', 'events'] as const;
export type TableName = (typeof TABLES)[number];

export type Cell = number | string | undefined;

/** A column that is one number has it in every row. A table has the same columns at every step of a run. */
export interface Table {
  count: number;
  columns: Record<string, ArrayLike<Cell> | number>;
}

const STATES = ['id', 'x', 'y', 'vx', 'vy', 'angle', 'spin', 'radius', 'asleep', 'island', 'tag', 'mass'] as const;
const BODIES = [...STATES.filter((name) => name !== 'radius'), 'inertia', 'centreX', 'centreY'] as const;
const WRAPS = ['wrapsX', 'wrapsY'] as const;
const CONTACTS = ['a', 'b', 'x', 'y', 'nx', 'ny', 'normalForce', 'tangentForce', 'overlap'] as const;
const EVENTS = ['type', 'a', 'b', 'tagA', 'tagB', 'x', 'y', 'nx', 'ny', 'speed', 'impulse', 'joint'] as const;

export function pick<Source, Key extends keyof Source>(source: Source, keys: readonly Key[]): Pick<Source, Key> {
  return Object.fromEntries(keys.map((key: Key) => [key, source[key]])) as Pick<Source, Key>;
}

export function isPeriodic(world: World): boolean {
  const { x, y } = world.getSettings().periodic;
  return Boolean(x ?? y);
}

function states(world: World): Table {
  const balls = world.readBalls();
  return { count: balls.count, columns: pick(balls, isPeriodic(world) ? [...STATES, ...WRAPS] : STATES) };
}

function bodies(world: World): Table {
  const all = world.readBodies();
  return { count: all.count, columns: pick(all, BODIES) };
}

function stats(world: World): Table {
  const all = world.stats();
  const columns = {
    ...pick(all, ['balls', 'awakeBalls', 'islands', 'sleepingIslands', 'contacts', 'impacts']),
    ...pick(all, ['kineticEnergy', 'potentialEnergy', 'virial']),
    momentumX: all.momentum.x,
    momentumY: all.momentum.y,
    ...pick(all, ['substeps', 'meanOverlap', 'maxOverlap', 'cappedIslands', 'cappedSteps']),
  };
  return { count: 1, columns };
}

function contacts(world: World): Table {
  const all = world.readContacts();
  return { count: all.count, columns: pick(all, CONTACTS) };
}

function walls(world: World): Table {
  const id = world.ids('wall');
  const all = id.map((wall) => world.getWall(wall));
  const columns = {
    id,
    tag: all.map(({ tag }): number => tag),
    forceX: all.map(({ force }): number => force.x),
    forceY: all.map(({ force }): number => force.y),
    torque: all.map(({ torque }): number => torque),
  };
  return { count: id.length, columns };
}

/** A hit has its own time, and any other event that of the end of its step. */
function events(world: World, happened: WorldEvent[]): Table {
  const { time } = world.stats();
  const records = happened as unknown as Record<string, Cell>[];
  const column = (name: string): Cell[] => records.map((event): Cell => event[name]);
  const columns = Object.fromEntries(EVENTS.map((name: string) => [name, column(name)]));
  return { count: records.length, columns: { time: column('time').map((own): Cell => own ?? time), ...columns } };
}

const READERS = { states, bodies, stats, contacts, walls, events };

/** The rows of the step just taken, which begin with `step` and `time`. */
export function readTable(name: TableName, world: World, happened: WorldEvent[]): Table {
  const { count, columns } = READERS[name](world, happened);
  const { step, time } = world.stats();
  return { count, columns: { step, time, ...columns } };
}
