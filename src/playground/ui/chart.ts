import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { h } from './dom.ts';
import { seriesColor, token } from './theme.ts';

export type ChartOptions = Omit<uPlot.Options, 'width' | 'height'> & { height?: number };

/**
 * Appends a uPlot chart in the page's colours that keeps to the width of `parent`. Its x axis is plain numbers, and a
 * series with no `stroke` takes the next series colour. `destroy()` removes all of it.
 */
export function createChart(parent: HTMLElement, options: ChartOptions, data: uPlot.AlignedData = [[]]): uPlot {
  const box = parent.appendChild(h('div', { class: 'chart' }));
  const height = options.height ?? 220;
  const chart = new uPlot(
    {
      cursor: { drag: { x: false, y: false } },
      legend: {
        markers: { dash: (plot: uPlot, index: number) => (plot.series[index].dash?.length ? 'dotted' : 'solid') },
      },
      ...options,
      width: box.clientWidth,
      height,
      scales: { ...options.scales, x: { time: false, ...options.scales?.x } },
      axes: (options.axes ?? [{}, {}]).map(themedAxis),
      series: options.series.map(
        (series: uPlot.Series, index: number): uPlot.Series =>
          index === 0 ? series : { stroke: seriesColor(index - 1), width: 2, ...series },
      ),
    },
    data,
    box,
  );
  const observer = new ResizeObserver((): void => {
    if (box.clientWidth !== chart.width) chart.setSize({ width: box.clientWidth, height });
  });
  observer.observe(box);
  chart.hooks.destroy = [
    ...(chart.hooks.destroy ?? []),
    (): void => {
      observer.disconnect();
      box.remove();
    },
  ];
  return chart;
}

function themedAxis(axis: uPlot.Axis): uPlot.Axis {
  const font = `12px ${token('font')}`;
  const line = { stroke: token('line'), width: 1 };
  return { stroke: token('quiet'), font, labelFont: font, labelSize: 20, grid: line, ticks: line, ...axis };
}
