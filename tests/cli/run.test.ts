import { expect } from 'vitest';
import { createWorld } from '../../src/index.ts';
import { pour } from '../../src/scenes/index.ts';
import { CLI, test } from './kit.ts';

const FALL = { gravity: { x: 0, y: -10 }, timeStep: 0.1, balls: [{ x: 1, y: 0, radius: 0.5, vx: 2, tag: 9 }] };

test("a built-in scene gives the library's hash, in words and as JSON", async ({ cli }) => {
  const world = await createWorld(pour({ balls: 300, seed: 5 }), { threads: 1 });
  world.step(20);
  const line = 'pour --balls 300 --seed 5 --steps 20 --threads 3';
  expect(await cli.summary(line)).toMatchObject({ hash: world.hash(), steps: 20, balls: 300, threads: 3 });
  expect(await cli.run(`run ${line}`)).toEqual({ code: 0, stdout: expect.stringContaining(world.hash()), stderr: '' });
});

test('states follow the parabola, and CSV and JSON Lines agree', async ({ cli }) => {
  cli.write('fall.json', JSON.stringify(FALL));
  await cli.summary('fall.json --steps 11 --every 5 --states states.csv');
  await cli.summary('fall.json --steps 11 --every 5 --states states.jsonl');
  const [columns, ...rows] = cli
    .read('states.csv')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const states = rows.map((row) => Object.fromEntries(columns.map((name, column) => [name, Number(row[column])])));
  const near = (value) => expect.closeTo(value, 4);
  expect(states).toMatchObject(
    [0, 0.5, 1].map((t) => ({ step: 10 * t, time: near(t), id: 1, x: near(1 + 2 * t), y: near(-5 * t * t), tag: 9 })),
  );
  expect(
    cli
      .read('states.jsonl')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(states);
});

test('states on standard output leave the summary to standard error', async ({ cli }) => {
  const { stdout, stderr } = await cli.run('run gas --balls 5000 --steps 1 --states - --format jsonl --json');
  const lines = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(new Set(lines.map(({ step, id }) => `${step} ${id}`)).size).toBe(10_000);
  expect(JSON.parse(stderr)).toMatchObject({ steps: 1 });
});

test('a run resumed from its snapshot ends as an unbroken one', async ({ cli }) => {
  await cli.summary('pour --balls 200 --steps 15 --snapshot saved');
  await cli.summary('saved --steps 10 --snapshot saved');
  const { hash } = await cli.summary('pour --balls 200 --steps 30');
  expect(await cli.summary('saved --steps 5')).toMatchObject({ hash, step: 30, steps: 5 });
});

test('a scene file gives the same hash as Windows saves it, or from a pipe', async ({ cli }) => {
  const text = JSON.stringify(FALL, null, 2);
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const files = {
    plain: text,
    marked: windows,
    le: Buffer.from(windows, 'utf16le'),
    be: Buffer.from(windows, 'utf16le').swap16(),
  };
  const hashes = [];
  for (const [name, data] of Object.entries(files)) {
    cli.write(name, data);
    hashes.push((await cli.summary(`${name} --steps 2`)).hash);
  }
  hashes.push(JSON.parse((await cli.shell('cat plain | korokoro run /dev/stdin --steps 2 --json')).stdout).hash);
  expect(hashes).toEqual(Array(5).fill(hashes[0]));
});

test('replay passes a recording, and names the first step that differs in an altered one', async ({ cli }) => {
  await cli.summary('pour --balls 100 --steps 20 --record good.json');
  expect(await cli.run('replay good.json --threads 2')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/matches.*20/),
  });

  const recording = JSON.parse(cli.read('good.json'));
  const edits = [{ at: 12, commands: [{ type: 'setGravity', gravity: { x: 0, y: -9.8 } }] }];
  cli.write('altered.json', JSON.stringify({ ...recording, edits }));
  const altered = await cli.run('replay altered.json --json');
  expect([altered.code, JSON.parse(altered.stdout)]).toMatchObject([1, { firstDifference: 13, lastMatch: 12 }]);

  cli.write('other.json', JSON.stringify({ ...recording, physicsVersion: recording.physicsVersion + 1 }));
  expect(await cli.run('replay other.json')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cannot be compared/),
  });
});

// `script` gives the command a terminal. Its options differ outside Linux.
test.runIf(process.platform === 'linux')(
  'a terminal gets a progress bar, cleared before the summary',
  async ({ cli }) => {
    const { stdout } = await cli.shell(
      `TERM=xterm script -qec '"${process.execPath}" "${CLI}" run gas --balls 10 --steps 50' /dev/null`,
    );
    const drawings = stdout.split('\r\x1b[K');
    expect(drawings[1]).toMatch(/^█░+ 1\/50 steps/);
    expect(drawings.at(-1)).toMatch(/^steps +50/);
  },
);

test('the summary counts the steps in which an island was capped, and is silent if none was', async ({ cli }) => {
  const stack = (mass) => ({
    maxSubsteps: 8,
    sleep: false,
    walls: [{ shape: 'segment', x1: -1, y1: 0, x2: 1, y2: 0 }],
    balls: [
      { x: 0, y: 0.1, radius: 0.1, mass: 1 },
      { x: 0, y: 0.3, radius: 0.1, mass },
    ],
  });
  cli.write('heavy.json', JSON.stringify(stack(1e4)));
  cli.write('light.json', JSON.stringify(stack(1)));
  const { cappedSteps } = await cli.summary('heavy.json --steps 60');
  expect(cappedSteps).toBeGreaterThan(30);
  expect((await cli.run('run heavy.json --steps 60')).stdout).toContain(`an island in ${cappedSteps} of 60 steps`);
  expect((await cli.run('run light.json --steps 60')).stdout).not.toContain('capped');
});

test('--bodies follows the frame and the centre of mass of each body', async ({ cli }) => {
  const shapes = [{ shape: 'box', x: 1, y: 0, width: 2, height: 1 }];
  cli.write('crate.json', JSON.stringify({ ...FALL, bodies: [{ x: 9, y: 0, mass: 12, tag: 4, shapes }] }));
  await cli.summary('crate.json --steps 10 --every 10 --bodies bodies.jsonl');
  const rows = cli.read('bodies.jsonl').trimEnd().split('\n');
  const near = (value) => expect.closeTo(value, 4);
  expect(rows.map((line) => JSON.parse(line))).toMatchObject(
    [0, 1].map((t) => ({
      time: near(t),
      id: 2,
      x: near(9),
      y: near(-5 * t * t),
      centreX: near(10),
      inertia: near(5),
      tag: 4,
    })),
  );
});
