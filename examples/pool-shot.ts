// A pool shot seen from above. A cast draws the aim line, and the shot then goes where it said.
import { type BallId, createWorld, type HitEvent } from 'korokoro';

const radius = 0.0286;
const ivory = { radius, mass: 0.17, restitution: 0.95, friction: 0, deceleration: 0.3, events: true };
const pocket = { x: 1.27, y: 0.635 };

const world = await createWorld({
  gravity: { x: 0, y: 0 },
  walls: [
    { shape: 'box', x: 0, y: 0, width: 2.54, height: 1.27, hollow: true, restitution: 0.8 },
    { shape: 'circle', ...pocket, radius: 0.06, drain: true },
  ],
});
const cue = world.addBall({ ...ivory, x: -0.6, y: 0 });
export const target = world.addBall({ ...ivory, x: 0.7, y: 0.25, color: 0xcc2222 });

// Aim at the ghost ball: where the cue ball must be to send the target straight at the pocket.
const [from, red] = [world.getBall(cue), world.getBall(target)];
const toPocket = Math.atan2(pocket.y - red.y, pocket.x - red.x);
const ghost = { x: red.x - 2 * radius * Math.cos(toPocket), y: red.y - 2 * radius * Math.sin(toPocket) };
const heading = Math.atan2(ghost.y - from.y, ghost.x - from.x);
const far = { x: from.x + 3 * Math.cos(heading), y: from.y + 3 * Math.sin(heading) };
export const aim = world.castBall(from, far, radius, { ignore: cue });
console.log('The aim line ends at', aim);

const impulse = ivory.mass * 2;
world.applyImpulse(cue, { x: impulse * Math.cos(heading), y: impulse * Math.sin(heading) });
const events = world.step(300);

export const firstHit = events.find((event): event is HitEvent => event.type === 'hit');
export const potted: BallId[] = events.filter((event) => event.type === 'enter').map((event) => event.a);
console.log('The first hit was', firstHit);
console.log(potted.includes(target) ? 'Potted.' : 'Missed.');
world.dispose();
