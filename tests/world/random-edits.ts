import { seededRandom } from '../../src/kernels/math.ts';

/** Returns a function that makes up a valid command of any kind for a world like the funfair. */
export function editMaker(seed) {
  const random = seededRandom(seed);
  const between = (min, max) => min + (max - min) * random();
  const pick = (options) => options[Math.floor(random() * options.length)];
  const some = (fields) => Object.fromEntries(Object.entries(fields).filter(() => random() < 0.25));
  const place = () => ({ x: between(-2.5, 4.5), y: between(0.2, 3) });
  const vec = (size) => ({ x: between(-size, size), y: between(-size, size) });
  const surface = () =>
    some({
      friction: random(),
      restitution: random(),
      rollingResistance: 0.1 * random(),
      category: pick([1, 2, 3]),
      mask: pick([1, 2, -1]),
      events: random() < 0.7,
      color: 0x336699,
      tag: pick([1, 2]),
    });
  const motion = () => some({ vx: between(-1, 1), vy: between(-1, 1), spin: between(-2, 2) });
  const traits = () => ({
    ...surface(),
    ...motion(),
    ...some({
      mass: between(0.02, 0.3),
      linearDamping: random(),
      angularDamping: random(),
      deceleration: random(),
      gravityScale: between(0, 2),
      inertiaFactor: 0.4,
    }),
  });
  const ball = () => ({ ...place(), radius: between(0.05, 0.25), ...traits() });
  const shape = ({ x, y }) =>
    pick([
      { shape: 'segment', x1: x, y1: y, x2: x + 1, y2: y + 0.2, thickness: pick([0, 0.1]) },
      {
        shape: 'chain',
        points: [
          { x, y },
          { x: x + 0.5, y: y - 0.2 },
          { x: x + 1, y },
        ],
        closed: random() < 0.3,
      },
      { shape: 'circle', x, y, radius: between(0.1, 0.6), hollow: random() < 0.3 },
      { shape: 'box', x, y, width: 0.8, height: 0.5, angle: random(), hollow: random() < 0.3 },
    ]);
  const link = () =>
    pick([
      { type: 'rod' },
      { type: 'rope' },
      { type: 'spring', stiffness: between(1, 20), damping: 0.1, maxForce: 30 },
    ]);

  return (world) => {
    const [balls, joints, emitters] = ['ball', 'joint', 'emitter'].map((kind) => world.ids(kind));
    // The tank stays, so that there are always balls to edit.
    const walls = world.ids('wall').slice(1);
    const [id, wall, joint, emitter] = [pick(balls), pick(walls), pick(joints), pick(emitters)];
    const end = () => (random() < 0.5 ? place() : pick(balls.filter((other) => other !== id)));
    const options = [
      { type: 'addBall', ball: ball() },
      { type: 'addBalls', balls: [ball(), ball(), ball()] },
      {
        type: 'addWall',
        wall: {
          ...shape(place()),
          ...surface(),
          ...motion(),
          ...some({ sensor: true }),
          ...(random() < 0.1 && { drain: true }),
        },
      },
      { type: 'addJoint', joint: { ...link(), a: id, b: end(), ...some({ breakForce: between(0, 5) }) } },
      { type: 'addEmitter', emitter: { ball: ball(), rate: between(1, 30), spread: 0.3, limit: 5, seed: id } },
      { type: 'setBall', id, changes: { ...traits(), ...some({ ...place(), radius: between(0.05, 0.25), angle: 1 }) } },
      { type: 'setBalls', ids: [id, pick(balls), pick(balls)], changes: surface() },
      wall && {
        type: 'setWall',
        id: wall,
        changes: {
          ...surface(),
          ...motion(),
          ...some({ sensor: random() < 0.5 }),
          ...(random() < 0.3 && shape(place())),
        },
      },
      joint && { type: 'setJoint', id: joint, changes: pick([{ length: between(0.3, 1) }, link(), { b: place() }]) },
      emitter && { type: 'setEmitter', id: emitter, changes: some({ rate: between(0, 9), limit: 3, ball: ball() }) },
      random() < 0.2 && { type: 'setGravity', gravity: { x: between(-1, 1), y: -10 } },
      random() < 0.2 && {
        type: 'setPairs',
        pairs: [{ categories: [1, 2], ...some({ friction: random(), restitution: random() }) }],
      },
      { type: 'applyImpulse', id, impulse: vec(0.2) },
      { type: 'applyForce', id, force: vec(2) },
      { type: 'applyTorque', id, torque: between(-0.01, 0.01) },
      ...[id, id, wall, joint, emitter].map((doomed) => doomed && { type: 'remove', id: doomed }),
    ];
    return pick(options.filter(Boolean));
  };
}
