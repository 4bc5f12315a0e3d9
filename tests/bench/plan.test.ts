import { expect, test } from 'vitest';
import { defaultPlan, entrantsOf, parsePlan } from '../../src/bench/plan.ts';

const parse = (text) => parsePlan(text, defaultPlan(4));

test('a plan is read as people type it', () => {
  expect(parse({ scenes: ' Gas, pile;gas ', balls: '20K 1.5k,10_000, 500', rounds: ' 2' })).toEqual({
    scenes: ['gas', 'pile'],
    balls: [500, 1500, 10_000, 20_000],
    threads: [1, 4],
    engines: ['korokoro', 'box2d', 'rapier'],
    rounds: 2,
  });
  expect(parse({ balls: '100,200' }).balls).toEqual([100, 200]);
});

test.each([
  [{ balls: '10,000' }, 'write "10,000" as 10000'],
  [{ balls: '1 000 000' }, 'write "1 000 000" as 1000000'],
  [{ balls: '10.000' }, '"10.000" will not do for balls'],
  [{ balls: '-5' }, '"-5" will not do for balls'],
  [{ threads: '0' }, '"0" will not do for threads'],
  [{ threads: '65' }, 'from 1 to 64'],
  [{ rounds: '1,2' }, '"1,2" will not do for rounds'],
  [{ scenes: ' , ' }, 'at least one value for scenes'],
  [{ engines: 'matter' }, '"matter" is not one of the engines'],
])('%j is refused by name', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('an engine without threads enters once', () => {
  expect(entrantsOf({ engines: ['box2d', 'rapier'], threads: [2, 4] })).toEqual([
    { engine: 'box2d', threads: 2 },
    { engine: 'box2d', threads: 4 },
    { engine: 'rapier', threads: 1 },
  ]);
});
