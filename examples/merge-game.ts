// A merge game's rule: two fruits of one level that touch become one of the next level.
import { type BallDef, type BallId, createWorld } from 'korokoro';

const world = await createWorld({
  walls: [{ shape: 'box', x: 0, y: 3, width: 2, height: 6, hollow: true }],
});

/** Each level has twice the area of the one before. The tag remembers the level. */
function fruit(level: number, x: number, y: number): BallDef {
  return { x, y, radius: 0.12 * Math.SQRT2 ** level, tag: level, events: true };
}

function merge(a: BallId, b: BallId): void {
  // One step can report a fruit twice, and its first merge has removed it.
  if (!world.has(a) || !world.has(b)) return;
  const [first, second] = [world.getBall(a), world.getBall(b)];
  if (first.tag !== second.tag) return;
  world.apply([
    { type: 'remove', id: a },
    { type: 'remove', id: b },
    { type: 'addBall', ball: fruit(first.tag + 1, (first.x + second.x) / 2, (first.y + second.y) / 2) },
  ]);
}

const [jar] = world.ids('wall');
export const dropped = 40;
for (let drop = 0; drop < dropped; drop++) {
  world.addBall(fruit(0, 0.3 * Math.sin(drop), 5));
  for (let step = 0; step < 40; step++) {
    for (const event of world.step()) {
      if (event.type === 'begin' && event.b !== jar) merge(event.a, event.b as BallId);
    }
  }
}

export const levels = [...world.readBalls().tag].sort();
console.log(`${dropped} fruits became ${levels.length}, of levels ${levels.join(' ')}`);
world.dispose();
