import type { Column } from '../../bench/columns.ts';
import { plural } from '../../bench/labels.ts';
import { ENGINE_NAMES, ENGINES, type Entrant } from '../../bench/plan.ts';
import { isTiming, type Result, type Timing } from '../../bench/race.ts';
import { h } from '../ui/dom.ts';
import { seriesColor } from '../ui/theme.ts';
import './table.css';

/** The figure that a table also draws as a bar. */
export interface Bar extends Column {
  value(result: Timing): number;
}

export function colorOf({ engine }: Entrant): string {
  return seriesColor(ENGINE_NAMES.indexOf(engine));
}

export function resultOf({ engine, threads }: Entrant, results: Result[]): Result | undefined {
  return results.find((result) => result.engine === engine && result.threads === threads);
}

/** A row for each entrant, with dashes until it has a result. */
export function resultTable(entrants: Entrant[], results: Result[], bar: Bar, columns: Column[]): HTMLElement {
  const longest = Math.max(...results.filter(isTiming).map(bar.value));

  function cells(result: Result | undefined): HTMLElement[] {
    if (!result) return [bar, ...columns].map(() => h('td', { class: 'quiet' }, '–'));
    if (!isTiming(result)) return [h('td', { class: 'bad failure', colspan: columns.length + 1 }, result.error)];
    const track = h('span', { class: 'track' }, h('span', { style: `width: ${(100 * bar.value(result)) / longest}%` }));
    return [
      h('td', {}, h('div', { class: 'bar' }, track, h('b', {}, bar.text(result, results)))),
      ...columns.map((column) => h('td', {}, column.text(result, results))),
    ];
  }

  const rows = entrants.map((entrant) => {
    const name = h(
      'th',
      { scope: 'row' },
      h('span', { class: 'swatch' }),
      ENGINES[entrant.engine].label,
      h('span', { class: 'quiet' }, ` ${plural(entrant.threads, 'thread')}`),
    );
    return h('tr', { style: `--color: ${colorOf(entrant)}` }, name, ...cells(resultOf(entrant, results)));
  });
  const titles = [{ title: 'Engine' }, bar, ...columns].map(({ title }) => h('th', { scope: 'col' }, title));
  return h('table', { class: 'table results' }, h('thead', {}, h('tr', {}, ...titles)), h('tbody', {}, ...rows));
}
