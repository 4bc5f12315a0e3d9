// A hopper experiment: the force that the grains put on the walls, then the rate at which they pour out.
import { createWorld, type WallDef } from 'korokoro';

const [radius, mass, gravity, outlet] = [0.01, 0.005, 9.81, 0.16];
const side = (sign: number): WallDef => ({
  shape: 'chain',
  points: [
    { x: (sign * outlet) / 2, y: 0 },
    { x: sign * 0.3, y: 0.25 },
    { x: sign * 0.3, y: 1.5 },
  ],
});

const world = await createWorld({
  gravity: { x: 0, y: -gravity },
  timeStep: 1 / 240,
  walls: [side(-1), side(1), { shape: 'box', x: 0, y: -0.4, width: 4, height: 0.2, drain: true }],
  balls: Array.from({ length: 600 }, (_, i) => ({
    x: ((i % 24) - 11.5) * 0.023 + 0.001 * Math.sin(i),
    y: 0.28 + Math.floor(i / 24) * 0.023,
    radius: radius * (1 + 0.05 * Math.cos(7 * i)),
    mass,
  })),
});
const gate = world.addWall({ shape: 'segment', x1: -outlet / 2, y1: 0, x2: outlet / 2, y2: 0 });
world.step(720);

// A contact gives the force on its ball, so at rest the upward parts add up to the weight.
const { count, b, nx, ny, normalForce, tangentForce } = world.readContacts();
const walls = new Set<number>(world.ids('wall'));
export const load = { weight: 600 * mass * gravity, onWalls: 0, onGate: 0 };
for (let i = 0; i < count; i++) {
  if (!walls.has(b[i])) continue;
  load[b[i] === gate ? 'onGate' : 'onWalls'] += normalForce[i] * ny[i] + tangentForce[i] * nx[i];
}
console.log(
  `Of ${load.weight.toFixed(1)} N the sides carry ${load.onWalls.toFixed(1)} and the gate ${load.onGate.toFixed(1)}`,
);

world.remove(gate);
world.step(120);
const drained = world.step(120).filter((event) => event.type === 'enter').length;
export const grainsPerSecond = drained / 0.5;
console.log(`It discharges ${grainsPerSecond} grains a second`);
world.dispose();
