import uPlot from 'uplot';
import { createChart } from '../../ui/chart.ts';
import { h } from '../../ui/dom.ts';
import { seriesColor } from '../../ui/theme.ts';
import type { Player } from '../model/player.ts';

const PERIOD = 200;
const HEIGHT = { wide: 96, narrow: 44 };

/** An inset for the scenes that have a distribution to show. */
export function histogram(player: Player): HTMLElement {
  const [title, curve] = [h('span'), h('span', { class: 'curve' })];
  const box = h(
    'figure',
    { class: 'histogram float', 'data-testid': 'histogram', hidden: true },
    h('figcaption', {}, title, curve),
  );
  let chart: uPlot | undefined;
  const update = (): void => {
    const run = player.showing?.run;
    const distribution = run?.source.distribution;
    box.hidden = !distribution;
    if (!distribution) return;
    title.textContent = distribution.title;
    curve.textContent = distribution.curve;
    chart ??= barsAndCurve(box);
    chart.setData(distribution.measure(run.shown));
  };
  player.watch(update);
  setInterval(update, PERIOD);
  return box;
}

function barsAndCurve(parent: HTMLElement): uPlot {
  const plain = { points: { show: false } };
  return createChart(parent, {
    height: parent.clientWidth > 200 ? HEIGHT.wide : HEIGHT.narrow,
    padding: [4, 4, 0, 4],
    legend: { show: false },
    cursor: { show: false },
    axes: [{ show: false }, { show: false }],
    scales: { y: { range: (_: uPlot, _least: number, most: number): uPlot.Range.MinMax => [0, Math.max(1, most)] } },
    series: [
      {},
      { ...plain, width: 0, fill: seriesColor(1), paths: uPlot.paths.bars?.({ size: [0.8] }) },
      { ...plain, stroke: seriesColor(0), paths: uPlot.paths.spline?.() },
    ],
  });
}
