// A closed chain that an edit shrinks or moves keeps the balls that were in it.
import { expect, test } from 'vitest';
import { ballsOf, lattice, worstOverlap } from '../physics/kit.ts';
import { open, SPACE } from './kit.ts';

const outline = (...corners) => corners.map(([x, y]) => ({ x, y }));
const box = (left, right, bottom = 0, top = 8) => outline([left, top], [left, bottom], [right, bottom], [right, top]);
const ell = (width) => outline([0, 0], [width, 0], [width, 4], [2, 4], [2, 8], [0, 8]);
const chain = (points, more = {}) => ({ shape: 'chain', points, closed: true, ...more });
const bed = () => lattice(90, 16, 0.21, () => ({ radius: 0.1 })).map((at) => ({ ...at, x: at.x + 0.2, y: at.y + 0.2 }));

/** Seen from inside, the edges add up to a whole turn. */
function holds(points, { x, y }) {
  const turn = points.reduce((total, from, index) => {
    const to = points[(index + 1) % points.length];
    const [ax, ay, bx, by] = [from.x - x, from.y - y, to.x - x, to.y - y];
    return total + Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  }, 0);
  return Math.abs(turn) > Math.PI;
}

const lostFrom = (world, points) => ballsOf(world).filter((ball) => !holds(points, ball)).length;

test.each([
  ['narrowed to a quarter', box(0, 4), box(1.5, 2.5)],
  ['drawn clockwise and narrowed', box(0, 4).reverse(), box(0, 2).reverse()],
  ['thick and narrowed', box(0, 4), box(0, 2), { thickness: 0.3 }],
  ['moved past a corner of its bed', box(0, 4), box(2, 6, 1, 9)],
  ['made a sharp funnel', box(0, 4), outline([0, 8], [2, 0], [4, 8])],
  ['an L that is shortened', ell(4), ell(2.5)],
  ['given a ridge', box(0, 4), outline([0, 8], [0, 0], [1, 0], [2, 5], [3, 0], [4, 0], [4, 8])],
])('a chain that is %s keeps its balls, and they settle apart', async (_, before, points, more = {}) => {
  const [world] = await open({ walls: [chain(before, more)], balls: bed() });
  world.step(60);
  world.setWall(world.ids('wall')[0], { points });
  for (let step = 0; step < 240; step++) {
    expect(lostFrom(world, points), `after ${step} steps`).toBe(0);
    world.step();
  }
  expect(worstOverlap(world)).toBeLessThan(0.12);
});

test('a chain that is narrowed by more than a radius at every step keeps its balls', async () => {
  const [world] = await open({ walls: [chain(box(0, 4))], balls: bed() });
  world.step(60);
  for (let step = 1; step <= 20; step++) {
    const points = box(0, 4 - 0.12 * step);
    world.setWall(world.ids('wall')[0], { points });
    world.step();
    expect(lostFrom(world, points), `after ${step} steps`).toBe(0);
  }
});

test.each([
  ['anticlockwise', box(0, 4), box(0, 3)],
  ['clockwise', box(0, 4).reverse(), box(0, 3).reverse()],
])('a chain that is drawn %s and lands on the centre of a ball keeps it', async (_, before, points) => {
  const [world, id] = await open({ gravity: SPACE, walls: [chain(before)], balls: [{ x: 3, y: 0.7, radius: 0.1 }] });
  world.setWall(world.ids('wall')[0], { points });
  expect(world.getBall(id).x).toBeCloseTo(2.9, 9);
  expect(world.getBall(id).y).toBeCloseTo(0.7, 9);
});

test.each([
  ['was outside', 5, {}, box(0, 1)],
  ['is in an open chain', 3, { closed: false }, box(0, 1)],
  ['is in a chain that is put somewhere else altogether', 3, {}, box(50, 54)],
])('a ball that %s stays where it is', async (_, x, more, points) => {
  const [world, id] = await open({ walls: [chain(box(0, 4), more)], balls: [{ x, y: 3, radius: 0.1 }] });
  world.setWall(world.ids('wall')[0], { points });
  expect(world.getBall(id)).toMatchObject({ x, y: 3 });
});
