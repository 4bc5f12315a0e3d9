import { type Command, Option } from 'commander';
import { limits, type World } from '../index.ts';
import { attempt } from './errors.ts';
import { Interrupt } from './interrupt.ts';
import { outputPath, threadsOption, whole } from './options.ts';
import { type Output, openOutput, STANDARD_OUTPUT, targetOf } from './output.ts';
import { print } from './print.ts';
import { Progress } from './progress.ts';
import { openSource, type Source, type SourceOptions } from './source.ts';
import { FORMATS, type Format, formatOf, StateWriter } from './states.ts';
import { summarise, type Tally } from './summary.ts';

const EXAMPLES = `
Examples:
  korokoro run pile --balls 20000 --steps 600 --threads 4
  korokoro run my-scene.json --states states.csv --every 10
  korokoro run gas --states - --format jsonl | head
  korokoro run pour --snapshot pour.snapshot
  korokoro run pour.snapshot --steps 300 --json`;

const FILES = ['states', 'snapshot', 'record'] as const;
type FileFlag = (typeof FILES)[number];

interface RunOptions extends SourceOptions, Partial<Record<FileFlag, string>> {
  steps: number;
  every?: number;
  format?: Format;
  hashEvery?: number;
  json?: boolean;
}

function refuseIdleFlags(options: RunOptions): void {
  if (options.states === undefined && options.every) throw new Error('--every needs --states.');
  if (options.states === undefined && options.format) throw new Error('--format needs --states.');
  if (options.record === undefined && options.hashEvery) throw new Error('--hash-every needs --record.');
}

/** Only a snapshot may take the place of the file that the run began from, and only of a snapshot. */
async function openFiles(source: string, kind: Source['kind'], options: RunOptions): Promise<Map<FileFlag, Output>> {
  const input = kind === 'built-in' ? undefined : await targetOf(source);
  const taken = new Map<string, FileFlag>();
  const outputs = new Map<FileFlag, Output>();
  for (const flag of FILES) {
    const path = options[flag];
    if (path === undefined) continue;
    const target = path === STANDARD_OUTPUT ? path : await attempt(`Cannot write ${path}`, () => targetOf(path));
    if (target === input && flag !== kind) throw new Error(`--${flag} would overwrite ${source}, which is the input.`);
    if (taken.has(target)) throw new Error(`--${taken.get(target)} and --${flag} both name ${path}.`);
    taken.set(target, flag);
    outputs.set(flag, await openOutput(path));
  }
  return outputs;
}

async function advance(world: World, options: RunOptions, interrupt: Interrupt, states?: StateWriter): Promise<Tally> {
  const { steps, every = 1 } = options;
  const first = world.stats().step;
  const tally = { steps: 0, milliseconds: 0, interrupted: false };
  const progress = new Progress(steps, !(options.states === STANDARD_OUTPUT && process.stdout.isTTY));
  const savesFiles = options.snapshot !== undefined || options.record !== undefined;
  try {
    for (;;) {
      if (states?.open && (first + tally.steps) % every === 0) await states.write(world);
      if (tally.steps === steps) return tally;
      tally.interrupted = (await interrupt.requested()) || (states?.open === false && !savesFiles);
      if (tally.interrupted) return tally;
      const start = performance.now();
      await attempt(`Step ${first + tally.steps + 1} failed`, () => world.step());
      tally.milliseconds += performance.now() - start;
      progress.update(++tally.steps);
    }
  } finally {
    progress.end();
  }
}

async function run(source: string, options: RunOptions): Promise<void> {
  refuseIdleFlags(options);
  const format = options.format ?? formatOf(options.states ?? '');
  const { world, kind } = await openSource(source, options);
  const interrupt = new Interrupt();
  const files = await openFiles(source, kind, options);
  const [statesFile, snapshotFile, recordFile] = FILES.map((flag) => files.get(flag));
  const states = statesFile && new StateWriter(statesFile, format);
  await states?.writeHeader();
  if (recordFile) world.startRecording({ hashEvery: options.hashEvery ?? 1 });

  const tally = await advance(world, options, interrupt, states);

  await snapshotFile?.write(world.snapshot());
  await recordFile?.write(`${JSON.stringify(world.stopRecording())}\n`);
  // No file is replaced until all of them are on the disk.
  for (const file of files.values()) await file.close();
  for (const file of files.values()) await file.commit();
  if (states?.open === false && files.size === 1) return;
  const piped = FILES.some((flag) => options[flag] === STANDARD_OUTPUT);
  await print(summarise(world, tally, Boolean(options.json)), piped ? process.stderr : process.stdout);
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('simulate a scene, and print a summary with its hash')
    .argument('<scene>', 'a built-in scene, a scene file, or a snapshot to resume')
    .option('--steps <n>', 'steps to take', whole(0), 600)
    .addOption(threadsOption())
    .option('--balls <n>', 'balls in a built-in scene', whole(0, limits.balls))
    .option('--seed <n>', 'seed of a built-in scene', whole(0, 0xffffffff))
    .option('--states <file>', "write the balls' states; - is standard output", outputPath)
    .option('--every <k>', 'write states at every kth step (default: 1)', whole(1))
    .addOption(new Option('--format <name>', 'of the states (default: by extension, else csv)').choices(FORMATS))
    .option('--snapshot <file>', 'save the last state, from which a run can resume', outputPath)
    .option('--record <file>', 'save a recording, which replay can check', outputPath)
    .option('--hash-every <k>', 'record a hash at every kth step (default: 1)', whole(1))
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
