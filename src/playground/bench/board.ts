// The results: a card for each scene and size, one for the search, and how to read them.
import { CAPACITY_COLUMNS } from '../../bench/columns.ts';
import { formatCount } from '../../bench/labels.ts';
import { entrantsOf, type Plan } from '../../bench/plan.ts';
import type { Result } from '../../bench/race.ts';
import { buildsOf } from '../../bench/report.ts';
import { card, h } from '../ui/dom.ts';
import { createHeat, type Heat } from './heat.ts';
import { type Bar, resultTable } from './table.ts';

const TERMS = {
  'Mean, median, 99th': 'Milliseconds a step. Each step counts at its fastest over the rounds. 60 Hz allows 16.7.',
  Ratio: "A peer's mean time over Korokoro's on as many threads. Above 1, Korokoro is the faster.",
  'Overlap, worst': 'How far touching balls have sunk into each other at the end, as a share of the radius.',
  Lost: 'Balls that ended outside their tank.',
  Energy: 'What is left of the energy at the start. The gas should keep all of it; the other scenes lose it by design.',
};

const BALLS: Bar = { title: 'Balls', text: (result) => formatCount(result.balls), value: (result) => result.balls };

export interface Board {
  element: HTMLElement;
  /** Replaces the cards with empty ones for `plan`. */
  layOut(plan: Plan): void;
  show(results: Result[], capacities: Result[]): void;
}

function capacityCard(capacities: Result[]): HTMLElement {
  const title = `Most balls at 60 Hz: ${capacities[0].scene}`;
  const table = resultTable(capacities, capacities, BALLS, CAPACITY_COLUMNS);
  return card(
    title,
    h('p', { class: 'quiet' }, 'The largest scene, to within 5%, whose mean step kept to 16.7 ms on this device'),
    h('div', { class: 'sheet', role: 'region', 'aria-label': title }, table),
  );
}

export function createBoard(): Board {
  const search = h('div', { hidden: true });
  const cards = h('div', { class: 'heats' });
  const builds = h('dd', { 'data-testid': 'builds' }, 'Named here once they have run.');
  const terms = Object.entries(TERMS).flatMap(([term, meaning]) => [h('dt', {}, term), h('dd', {}, meaning)]);
  const key = card('Reading the results', h('dl', { class: 'terms' }, ...terms, h('dt', {}, 'Builds'), builds));
  let heats: Heat[] = [];

  return {
    element: h('div', { class: 'content' }, search, cards, key),
    layOut(plan: Plan): void {
      for (const heat of heats) heat.dispose();
      heats = plan.scenes.flatMap((scene) => plan.balls.map((balls) => createHeat(scene, balls, entrantsOf(plan))));
      cards.replaceChildren(...heats.map((heat) => heat.element));
    },
    show(results: Result[], capacities: Result[]): void {
      for (const heat of heats) heat.show(results);
      search.hidden = capacities.length === 0;
      if (!search.hidden) search.replaceChildren(capacityCard(capacities));
      const names = buildsOf([...results, ...capacities]);
      if (names.length > 0) builds.replaceChildren(...names.map((name) => h('div', {}, name)));
    },
  };
}
