import { expect, test } from 'vitest';
import { parseRecording, physicsVersion, replay } from '../../src/index.ts';
import { everything, funfair, open, refusal } from './kit.ts';
import { editMaker } from './random-edits.ts';

async function record(hashEvery) {
  const [world] = await open(funfair());
  const makeEdit = editMaker(9);
  world.step(7);
  world.startRecording({ hashEvery });
  for (let round = 0; round < 30; round++) {
    world.step(2);
    world.apply([makeEdit(world)], round % 4 === 0 ? { step: world.stats().step + 3 } : {});
    if (round === 10) world.setBall(world.ids('ball')[0], { vx: -0, vy: 1.25 });
    if (round === 11) refusal(() => world.setBall(1e6, { vx: 1 }));
  }
  return { world, recording: parseRecording(JSON.stringify(world.stopRecording())) };
}

test('a recording plays to the same end on another thread count', async () => {
  const { world, recording } = await record(10);
  expect(await replay(recording, { threads: 2 })).toMatchObject({
    startStep: 7,
    endStep: 67,
    done: true,
    comparable: true,
    firstDifference: null,
    lastMatch: 67,
  });
  const [viewer] = await open();
  viewer.startReplay(recording);
  viewer.step(30);
  expect(viewer.replayStatus()).toMatchObject({ done: false, lastMatch: 30 });
  viewer.step(30);
  expect(everything(viewer)).toEqual(everything(world));
});

test('a replay names the first step that differs', async () => {
  const { recording } = await record(1);
  const edit = recording.edits.find(({ commands }) => commands[0].changes?.vy === 1.25);
  edit.commands[0].changes.vy += 1e-3;
  expect(await replay(recording)).toMatchObject({
    firstDifference: edit.at + 1,
    lastMatch: edit.at,
    message: expect.stringContaining(`step ${edit.at + 1}`),
  });
});

test('a replay notices a difference after the last periodic hash', async () => {
  const { recording } = await record(50);
  recording.edits.push({ at: 67, commands: [{ type: 'setGravity', gravity: { x: 3, y: 3 } }] });
  expect(await replay(recording)).toMatchObject({ firstDifference: 67, lastMatch: 50 });
});

test('a recording from other physics plays to its end, and says that it cannot be compared', async () => {
  const { recording } = await record(10);
  const foreign = { ...recording, physicsVersion: physicsVersion + 1, endHash: '0' };
  expect(await replay(foreign)).toMatchObject({
    done: true,
    comparable: false,
    firstDifference: null,
    message: expect.stringContaining('cannot be compared'),
  });
});

test('a restore starts the recording again from the restored state', async () => {
  const [world] = await open(funfair());
  world.startRecording();
  world.step(5);
  const bytes = world.snapshot();
  world.remove(1);
  world.step(5);
  world.restore(bytes);
  world.step(3);
  expect(await replay(world.stopRecording())).toMatchObject({ startStep: 5, lastMatch: 8, firstDifference: null });
  expect(refusal(() => world.stopRecording()).message).toContain('startRecording');
});
