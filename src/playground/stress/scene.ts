// Islands to order: each is a stack of balls in a cup of its own.
//
// The balls of an awake island spin without friction, so they never come to rest. Two islands merge when a slack rope
// joins them, which moves no ball, and split when it is taken away.
import type { BallDef, BallId, Command, JointDef, JointId, Scene, Vec, WallDef } from '../../index.ts';
import type { Load } from './load.ts';

const RADIUS = 0.1;
/** Balls in a row are a hair apart, so that the row is not wedged between the walls. */
const PITCH = 2.02 * RADIUS;
const ROW_HEIGHT = Math.sqrt(4 * RADIUS * RADIUS - (PITCH * PITCH) / 4);
/** Between cups: more than a ball at rest can reach. */
const GAP = 3 * RADIUS;
/** Weak, so that one giant island is not crushed by its own depth. */
const GRAVITY = 1;
const ASPECT = 4.4;
const STEPS_PER_SECOND = 60;
/** Seconds from a merge to its split, where there are enough islands. */
const MERGE_LIFE = 1;
const ROPE_LENGTH = 1e4;
const CUP_COLOR = 0x566078;

const AWAKE = { friction: 0, spin: 2, linearDamping: 5 };
const ASLEEP = { linearDamping: 5, angularDamping: 5 };

interface Cup extends Vec {
  balls: number;
  columns: number;
  width: number;
  height: number;
}

export interface Stress {
  scene: Scene;
  /** The edits that merge and split islands just before `step`, given the ids of the scene's balls and joints. */
  editsAt(step: number, balls: BallId[], joints: JointId[]): Command[];
}

/** Largest first. Each has a ball at least, and together they have islands × size. */
export function islandSizes({ islands, size, skew }: Load): number[] {
  const weights = Array.from({ length: islands }, (_, rank) => (rank + 1) ** -skew);
  const total = weights.reduce((sum, weight) => sum + weight);
  const spare = islands * (size - 1);
  const sizes = weights.map((weight) => 1 + Math.floor((spare * weight) / total));
  const short = islands * size - sizes.reduce((sum, count) => sum + count);
  return sizes.map((count, rank) => (rank < short ? count + 1 : count));
}

/** Rows of `columns` balls alternate with rows of one fewer, which lie in their hollows. One column is a plain stack. */
function placeInCup(index: number, columns: number): Vec {
  if (columns === 1) return { x: PITCH / 2, y: RADIUS + 2 * RADIUS * index };
  const place = index % (2 * columns - 1);
  const short = place >= columns;
  const row = 2 * Math.floor(index / (2 * columns - 1)) + (short ? 1 : 0);
  return { x: (short ? place - columns + 1 : place + 0.5) * PITCH, y: RADIUS + row * ROW_HEIGHT };
}

/** Sets the cups on shelves that run to and fro from the top left, so that each cup is beside the one before. */
function arrange(sizes: number[]): Cup[] {
  const cups = sizes.map((balls): Cup => {
    // With fewer columns than this, the second row joins all of the first into one island.
    const columns = Math.min(Math.ceil(Math.sqrt(1.3 * balls)), Math.floor((balls + 1) / 2));
    return { x: 0, y: 0, balls, columns, width: columns * PITCH, height: placeInCup(balls - 1, columns).y + RADIUS };
  });
  const area = cups.reduce((sum, cup) => sum + (cup.width + GAP) * (cup.height + GAP), 0);
  const shelfWidth = Math.sqrt(ASPECT * area);
  let x = 0;
  let back = false;
  let y = -cups[0].height;
  for (const cup of cups) {
    if (x > 0 && x + cup.width > shelfWidth) {
      x = 0;
      back = !back;
      // A smaller cup with fewer columns can be a row taller.
      y -= cup.height + ROW_HEIGHT + GAP;
    }
    Object.assign(cup, { x: back ? shelfWidth - x - cup.width : x, y });
    x += cup.width + GAP;
  }
  return cups;
}

function wallOf({ x, y, width, height }: Cup): WallDef {
  const corners = [
    [0, height],
    [0, 0],
    [width, 0],
    [width, height],
  ];
  return { shape: 'chain', points: corners.map(([dx, dy]) => ({ x: x + dx, y: y + dy })), color: CUP_COLOR };
}

export function buildStress(load: Load): Stress {
  const cups = arrange(islandSizes(load));
  const balls: BallDef[] = [];
  /** The last ball of each awake island. */
  const tops: number[] = [];
  const sleepersAmong = (count: number): number => Math.floor((count * load.asleep) / 100);
  for (const [rank, cup] of cups.entries()) {
    const sleeps = sleepersAmong(rank + 1) > sleepersAmong(rank);
    for (let index = 0; index < cup.balls; index++) {
      const { x, y } = placeInCup(index, cup.columns);
      balls.push({ x: cup.x + x, y: cup.y + y, radius: RADIUS, ...(sleeps ? ASLEEP : AWAKE) });
    }
    if (!sleeps) tops.push(balls.length - 1);
  }

  // Awake islands are paired off, and the pairs are dealt out to the ropes. A rope takes turns: it joins its next pair,
  // and then is tied to the spot where its ball lies. Half of the ropes start joined, so merges and splits interleave.
  const pairs = Math.floor(tops.length / 2);
  const ropes = Math.min(pairs, Math.ceil(2 * MERGE_LIFE * load.churn));
  const endsOf = (rope: number, turn: number): { a: number; b: number | Vec } => {
    const own = Math.ceil((pairs - rope) / ropes);
    const pair = rope + ropes * (Math.floor(turn / 2) % own);
    const a = tops[2 * pair];
    return { a, b: (rope + turn) % 2 === 1 ? tops[2 * pair + 1] : { x: balls[a].x, y: balls[a].y } };
  };
  const joints = Array.from(
    { length: ropes },
    (_, rope): JointDef<number> => ({ type: 'rope', length: ROPE_LENGTH, ...endsOf(rope, 0) }),
  );
  const turnsBy = (step: number): number => (ropes > 0 ? Math.floor((2 * load.churn * step) / STEPS_PER_SECOND) : 0);

  return {
    scene: { gravity: { x: 0, y: -GRAVITY }, balls, walls: cups.map(wallOf), joints },
    editsAt(step: number, ballIds: BallId[], jointIds: JointId[]): Command[] {
      const commands: Command[] = [];
      for (let count = turnsBy(step - 1); count < turnsBy(step); count++) {
        const rope = count % ropes;
        const { a, b } = endsOf(rope, Math.floor(count / ropes) + 1);
        const changes = { a: ballIds[a], b: typeof b === 'number' ? ballIds[b] : b };
        commands.push({ type: 'setJoint', id: jointIds[rope], changes });
      }
      return commands;
    },
  };
}
