// Live plots of both sides over the last half minute.
import type uPlot from 'uplot';
import { createChart } from '../ui/chart.ts';
import { card } from '../ui/dom.ts';
import type { Sample } from './trial.ts';

const KEPT_SAMPLES = 1800;
/** The time axis is at least this many seconds long, so that a new plot does not race. */
const SHORTEST_SPAN = 5;

const plain = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });
const scientific = new Intl.NumberFormat('en', { notation: 'scientific', maximumSignificantDigits: 2 });

export function amount(value: number): string {
  if (Math.abs(value) < 1e-6) return '0';
  return Math.abs(value) < 1e5 && Math.abs(value) >= 1e-3
    ? plain.format(value)
    : scientific.format(value).toLowerCase();
}

export function percent(part: number): string {
  return part < 100 ? `${(100 * part).toFixed(1)}%` : `${amount(100 * part)}%`;
}

interface Quantity {
  title: string;
  read(sample: Sample): number;
  /** The axis starts at zero and reaches at least this. Without it, the axis closes in on the values. */
  least?: number;
  /** Rare spikes run off the top, so that a cold start or a pause for garbage does not flatten the rest. */
  spiky?: boolean;
}

const QUANTITIES: Quantity[] = [
  { title: 'Energy, J', read: ({ energy }) => energy },
  { title: 'Worst overlap, % of radius', read: ({ overlap }) => 100 * overlap, least: 1 },
  { title: 'Step time, ms', read: ({ milliseconds }) => milliseconds, least: 0.1, spiky: true },
];

/** Twice what nine in ten of a line's values stay under. */
function usualTop(line: ArrayLike<number | null | undefined>): number {
  return 2 * (Float64Array.from(line, (value) => value ?? 0).sort()[Math.floor(0.9 * line.length)] ?? 0);
}

function rangeOf({ least, spiky }: Quantity, { data }: uPlot, min: number, max: number): uPlot.Range.MinMax {
  const top = spiky ? Math.max(usualTop(data[1]), usualTop(data[2])) : 1.05 * max;
  if (least !== undefined) return [0, Math.max(least, top)];
  // Rounding noise on a constant energy must not fill the plot.
  const margin = Math.max(0.05 * (max - min), 0.01 * Math.abs(max), 1e-3);
  return [min - margin, max + margin];
}

export class Plots {
  private readonly charts: uPlot[];
  private times: number[] = [];
  private samples: (Sample | undefined)[][] = [];

  /** `parent` must be on the page. */
  constructor(parent: HTMLElement) {
    this.charts = QUANTITIES.map((quantity: Quantity): uPlot => {
      const options = {
        height: 150,
        legend: { show: false },
        cursor: { show: false },
        series: [{}, { width: 1.5, points: { show: false } }, { width: 1.5, points: { show: false } }],
        scales: {
          x: { range: (_, min, max) => [min ?? 0, Math.max(max ?? 0, SHORTEST_SPAN)] },
          y: { range: (chart, min, max) => rangeOf(quantity, chart, min ?? 0, max ?? 0) },
        },
        axes: [
          { size: 28, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
          { size: 58, space: 24, values: (_, ticks) => ticks.map(amount) },
        ],
      } satisfies Parameters<typeof createChart>[1];
      return createChart(parent.appendChild(card(quantity.title)), options, [[], [], []]);
    });
  }

  clear(): void {
    this.times = [];
    this.samples = [];
  }

  /** One sample for each side. */
  add(time: number, samples: (Sample | undefined)[]): void {
    this.times.push(time);
    this.samples.push(samples);
    if (this.times.length <= KEPT_SAMPLES) return;
    this.times.shift();
    this.samples.shift();
  }

  draw(): void {
    for (const [index, { read }] of QUANTITIES.entries()) {
      const line = (side: number): (number | null)[] => this.samples.map((row) => (row[side] ? read(row[side]) : null));
      this.charts[index].setData([this.times, line(0), line(1)]);
    }
  }
}
