// The balls' states as text, one ball at one step to a line.
import { extname } from 'node:path';
import type { World } from '../index.ts';
import type { Output } from './output.ts';

export const FORMATS = ['csv', 'jsonl'] as const;
export type Format = (typeof FORMATS)[number];

const BALL_COLUMNS = ['id', 'x', 'y', 'vx', 'vy', 'angle', 'spin', 'radius', 'asleep', 'island', 'tag'] as const;
const COLUMNS = ['step', 'time', ...BALL_COLUMNS];
const LINES_A_WRITE = 4096;

const LINE: Record<Format, (values: number[]) => string> = {
  csv: (values) => `${values.join(',')}\n`,
  jsonl: (values) => `{${values.map((value, column) => `"${COLUMNS[column]}":${value}`).join(',')}}\n`,
};

export function formatOf(path: string): Format {
  const extension = extname(path).toLowerCase();
  if (extension === '.json') throw new Error(`${path} would not be one JSON value. Name it .jsonl, or give --format.`);
  return extension === '.jsonl' || extension === '.ndjson' ? 'jsonl' : 'csv';
}

export class StateWriter {
  /** False once the reader of a pipe has gone. */
  open = true;
  private readonly output: Output;
  private readonly format: Format;

  constructor(output: Output, format: Format) {
    this.output = output;
    this.format = format;
  }

  async writeHeader(): Promise<void> {
    if (this.format === 'csv') this.open = await this.output.write(`${COLUMNS.join(',')}\n`);
  }

  async write(world: World): Promise<void> {
    const { step, time } = world.stats();
    const balls = world.readBalls();
    const columns = BALL_COLUMNS.map((name) => balls[name]);
    for (let first = 0; first < balls.count && this.open; first += LINES_A_WRITE) {
      let text = '';
      for (let ball = first; ball < Math.min(first + LINES_A_WRITE, balls.count); ball++) {
        text += LINE[this.format]([step, time, ...columns.map((column) => column[ball])]);
      }
      this.open = await this.output.write(text);
    }
  }
}
