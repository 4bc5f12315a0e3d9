import type { ColorBy, Legend } from '../../../view/index.ts';
import { h } from '../../ui/dom.ts';
import type { Player } from '../model/player.ts';
import { COLOR_LABELS } from './settings.ts';
import { cssColor } from './thumbnail.ts';

/** Milliseconds. A scale follows the values on screen. */
const PERIOD = 250;

export function legend(player: Player): HTMLElement {
  const box = h('div', { class: 'legend float', 'data-testid': 'legend', hidden: true });
  let shown = '';
  setInterval((): void => {
    const view = player.showing?.view;
    if (!view) return;
    const meaning = view.legend();
    const key = JSON.stringify([view.colorBy, meaning]);
    if (key === shown) return;
    shown = key;
    box.hidden = view.colorBy === 'color';
    box.replaceChildren(...describe(view.colorBy, meaning));
  }, PERIOD);
  return box;
}

function describe(colorBy: ColorBy, meaning: Legend): HTMLElement[] {
  const swatch = (background: string): HTMLElement => h('i', { style: `background: ${background}` });
  if (meaning.type === 'none') return [h('span', {}, 'Balls of one island share a colour')];
  if (meaning.type === 'classes')
    return meaning.entries.map(({ label, color }) => h('span', {}, swatch(cssColor(color)), label));
  const ramp = swatch(`linear-gradient(to right, ${meaning.colors.map(cssColor).join(', ')})`);
  const top = String(Number(meaning.max.toPrecision(2)));
  return [h('span', {}, COLOR_LABELS[colorBy]), h('span', { class: 'ramp' }, '0', ramp, top)];
}
