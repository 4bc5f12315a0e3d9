// The table of docs/methods.md: every method on the same scenes.
import { KorokoroError } from '../../index.ts';
import { type Method, method } from './methods.ts';
import * as setups from './setups.ts';
import { runTrial, type Sample } from './trial.ts';

const ROWS: Record<string, Method> = {
  Default: method('auto'),
  'Time of impact': method('exact'),
  'Soft impulses': method('impulse'),
  'Push-back': method('pushback'),
  Verlet: method('verlet'),
  'Verlet, 6 substeps': method('verlet', { substeps: 6 }),
  Sequential: method('sequential'),
  '… 6 substeps': method('sequential', { substeps: 6 }),
  '… no warm start': method('sequential', { warmStart: false }),
  '… Baumgarte': method('sequential', { correction: 'baumgarte' }),
  '… split impulse': method('sequential', { correction: 'split-impulse' }),
  '… no correction': method('sequential', { correction: 'none' }),
  '… explicit Euler': method('sequential', { integrator: 'explicit-euler' }),
  '… backward Euler': method('sequential', { integrator: 'backward-euler' }),
};

interface Column {
  title: string;
  setup(): setups.Setup;
  read(samples: Sample[]): string;
}

const twoDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const percent = (part: number): string => (part < 0.0005 ? '0%' : `${twoDigits.format(100 * part)}%`);
const last = (samples: Sample[]): Sample => samples[samples.length - 1];

function drift(samples: Sample[]): string {
  const change = last(samples).energy / samples[0].energy - 1;
  const size = percent(Math.abs(change));
  return size === '0%' ? size : `${change < 0 ? '−' : '+'}${size}`;
}

function medianTime(samples: Sample[]): string {
  const times = samples.slice(1).map(({ milliseconds }) => milliseconds);
  return twoDigits.format(times.sort((a, b) => a - b)[times.length >> 1]);
}

const COLUMNS: Column[] = [
  { title: 'Bounce drift', setup: setups.crowded, read: drift },
  { title: 'Spring drift', setup: () => setups.spring(9), read: drift },
  { title: 'Heap overlap', setup: setups.heap, read: (samples) => percent(last(samples).overlap) },
  { title: 'Tunnelled', setup: setups.fast, read: (samples) => String(last(samples).escaped) },
  {
    title: 'Rope stretch',
    setup: setups.swingingRope,
    read: (samples) => percent(Math.max(...samples.map(({ stretch }) => stretch))),
  },
  { title: 'Step, ms', setup: setups.heap, read: medianTime },
];

async function cell({ setup, read }: Column, chosen: Method, steps: number): Promise<string> {
  try {
    return read(await runTrial(setup(), chosen, steps));
  } catch (error) {
    if (error instanceof KorokoroError && error.code === 'unsupported') return 'refused';
    if (error instanceof KorokoroError && error.code === 'diverged') return 'diverged';
    throw error;
  }
}

/** Yields the lines of a Markdown table, each as soon as it is measured. */
export async function* methodTable(steps: number): AsyncGenerator<string> {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  yield line(['Method', ...COLUMNS.map(({ title }) => title)]);
  yield line(['---', ...COLUMNS.map(() => '---:')]);
  for (const [name, chosen] of Object.entries(ROWS)) {
    const cells = [name];
    for (const column of COLUMNS) cells.push(await cell(column, chosen, steps));
    yield line(cells);
  }
}
