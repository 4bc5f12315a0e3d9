import { type Command, Option } from 'commander';
import { limits, type World, type WorldEvent } from '../index.ts';
import { parseChange } from './changes.ts';
import { attempt } from './errors.ts';
import { FORMATS, type Format, formatOf, isRowFormat, ROW_FORMATS } from './formats.ts';
import { Interrupt } from './interrupt.ts';
import { flagOf, frameNumber, outputPath, radius, threadsOption, whole } from './options.ts';
import { type Output, openOutput, STANDARD_OUTPUT, targetOf } from './output.ts';
import { print } from './print.ts';
import { Progress } from './progress.ts';
import { openSource, type Source, type SourceOptions } from './source.ts';
import { summarise, type Tally } from './summary.ts';
import { TableWriter } from './table-writer.ts';
import { TABLES, type TableName } from './tables.ts';

const EXAMPLES = `
Examples:
  korokoro run pile --balls 20000 --steps 600 --threads 4
  korokoro run my-scene.json --states states.csv --every 10
  korokoro run gas --states - --format jsonl | head
  korokoro run silo.json --balls-from grains.csv --states grains.xyz --stats stats.csv
  korokoro run silo.json --set friction=0.5 --set gravity.y=-1.6 --seed 2 --json
  korokoro run pour --snapshot pour.snapshot
  korokoro run pour.snapshot --steps 300 --json`;

const FILES = [...TABLES, 'snapshot', 'record'] as const;
type FileFlag = (typeof FILES)[number];

interface RunOptions extends SourceOptions, Partial<Record<FileFlag, string>> {
  steps: number;
  every?: number;
  format?: Format;
  hashEvery?: number;
  json?: boolean;
}

/** Each flag does nothing without one of the others. */
const NEEDS: Partial<Record<keyof RunOptions, readonly (keyof RunOptions)[]>> = {
  every: TABLES.filter((name: TableName): boolean => name !== 'events'),
  format: TABLES,
  hashEvery: ['record'],
  frame: ['ballsFrom'],
  radius: ['ballsFrom'],
  decimal: ['ballsFrom'],
};

function refuseIdleFlags(options: RunOptions): void {
  const isGiven = (key: string): boolean => options[key as keyof RunOptions] !== undefined;
  for (const [key, others] of Object.entries(NEEDS)) {
    if (!isGiven(key) || others.some(isGiven)) continue;
    throw new Error(
      `${flagOf(key)} needs ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(others.map(flagOf))}.`,
    );
  }
}

/** `--format` is that of the states or, in a run without them, of the other tables. */
function chooseFormats(options: RunOptions): [TableName, Format][] {
  return TABLES.flatMap((name: TableName): [TableName, Format][] => {
    const path = options[name];
    if (path === undefined) return [];
    const format = (name === 'states' || options.states === undefined ? options.format : undefined) ?? formatOf(path);
    if (name === 'states' || isRowFormat(format)) return [[name, format]];
    throw new Error(
      `--${name} cannot be written as ${format}, which holds only states. Use ${ROW_FORMATS.join(', ')}.`,
    );
  });
}

/** Only a snapshot may take the place of a file that the run began from, and only of a snapshot. */
async function openFiles(
  source: string | undefined,
  kind: Source['kind'],
  options: RunOptions,
): Promise<Map<FileFlag, Output>> {
  const inputs = new Map<string, string>();
  for (const path of [kind === 'built-in' ? undefined : source, options.ballsFrom]) {
    if (path !== undefined) inputs.set(await targetOf(path), path);
  }
  const taken = new Map<string, FileFlag>();
  const outputs = new Map<FileFlag, Output>();
  for (const flag of FILES) {
    const path = options[flag];
    if (path === undefined) continue;
    const target = path === STANDARD_OUTPUT ? path : await attempt(`Cannot write ${path}`, () => targetOf(path));
    if (inputs.has(target) && flag !== kind)
      throw new Error(`--${flag} would overwrite ${inputs.get(target)}, which is the input.`);
    if (taken.has(target)) throw new Error(`--${taken.get(target)} and --${flag} both name ${path}.`);
    taken.set(target, flag);
    outputs.set(flag, await openOutput(path));
  }
  return outputs;
}

const isPiped = (options: RunOptions): boolean => FILES.some((flag): boolean => options[flag] === STANDARD_OUTPUT);

/** Whether the run had only pipes to write to, and their readers have gone. */
const isUnheard = (tables: TableWriter[], { snapshot, record }: RunOptions): boolean =>
  tables.length > 0 && !tables.some(({ open }): boolean => open) && snapshot === undefined && record === undefined;

async function advance(world: World, options: RunOptions, interrupt: Interrupt, tables: TableWriter[]): Promise<Tally> {
  const { steps, every = 1 } = options;
  const first = world.stats().step;
  const tally = { steps: 0, milliseconds: 0, interrupted: false };
  const progress = new Progress(steps, !(isPiped(options) && process.stdout.isTTY));
  let events: WorldEvent[] = [];
  try {
    for (;;) {
      for (const table of tables) {
        const isDue = table.name === 'events' ? events.length > 0 : (first + tally.steps) % every === 0;
        if (table.open && isDue) await table.write(world, events);
      }
      if (tally.steps === steps) return tally;
      tally.interrupted = (await interrupt.requested()) || isUnheard(tables, options);
      if (tally.interrupted) return tally;
      const start = performance.now();
      events = await attempt(`Step ${first + tally.steps + 1} failed`, () => world.step());
      tally.milliseconds += performance.now() - start;
      progress.update(++tally.steps);
    }
  } finally {
    progress.end();
  }
}

async function run(source: string | undefined, options: RunOptions): Promise<void> {
  refuseIdleFlags(options);
  const formats = chooseFormats(options);
  const { world, kind, set } = await openSource(source, options);
  const interrupt = new Interrupt();
  const files = await openFiles(source, kind, options);
  const [snapshotFile, recordFile] = [files.get('snapshot'), files.get('record')];
  const tables = formats.map(([name, format]): TableWriter => new TableWriter(name, files.get(name) as Output, format));
  for (const table of tables) await table.writeHeader(world);
  if (recordFile) world.startRecording({ hashEvery: options.hashEvery ?? 1 });

  const tally = await advance(world, options, interrupt, tables);

  await snapshotFile?.write(world.snapshot());
  await recordFile?.write(`${JSON.stringify(world.stopRecording())}\n`);
  // No file is replaced until all of them are on the disk.
  for (const file of files.values()) await file.close();
  for (const file of files.values()) await file.commit();
  if (isUnheard(tables, options)) return;
  const { seed = null, ballsFrom, frame, radius, decimal } = options;
  const changes = Object.fromEntries(set.map(({ path, value }) => [path, value]));
  const inputs = { scene: source ?? null, seed, set: changes, ballsFrom, frame, radius, decimal };
  await print(
    summarise(world, tally, inputs, Boolean(options.json)),
    isPiped(options) ? process.stderr : process.stdout,
  );
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('simulate a scene, and print a summary with its hash')
    .argument('[scene]', 'a built-in scene, a scene file, or a snapshot to resume')
    .option('--steps <n>', 'steps to take', whole(0), 600)
    .addOption(threadsOption())
    .option('--balls <n>', 'balls in a built-in scene', whole(0, limits.balls))
    .option('--seed <n>', "seed of a built-in scene, or of a scene file's fills and emitters", whole(0, 0xffffffff))
    .option('--set <path=value>', 'change a setting or a surface; may be repeated', parseChange)
    .option(
      '--balls-from <file>',
      "take the balls from CSV, TSV, states, a LAMMPS dump or XYZ, in place of the scene's",
    )
    .option('--frame <n>', 'which frame of that file: 0 is the first (default: -1, the last)', frameNumber)
    .option('--radius <r>', 'of the balls to which that file gives no size', radius)
    .addOption(new Option('--decimal <mark>', 'of that file, if its numbers leave it open').choices(['.', ',']))
    .option('--states <file>', "write the balls' states; - is standard output", outputPath)
    .option('--bodies <file>', "write the rigid bodies' states", outputPath)
    .option('--stats <file>', 'write energies, momentum, the virial and counts', outputPath)
    .option('--contacts <file>', 'write the contacts that carry load', outputPath)
    .option('--walls <file>', 'write the force and torque on each wall', outputPath)
    .option('--events <file>', 'write the events of every step', outputPath)
    .option('--every <k>', 'write the tables, but for events, at every kth step (default: 1)', whole(1))
    .addOption(
      new Option(
        '--format <name>',
        'of the states or, without them, of the other tables (default: by extension)',
      ).choices(FORMATS),
    )
    .option('--snapshot <file>', 'save the last state, from which a run can resume', outputPath)
    .option('--record <file>', 'save a recording, which replay can check', outputPath)
    .option('--hash-every <k>', 'record a hash at every kth step (default: 1)', whole(1))
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
