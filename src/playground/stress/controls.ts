import { formatCount } from '../../bench/labels.ts';
import type { ColorBy } from '../../view/index.ts';
import { button, h } from '../ui/dom.ts';
import { showError, showNote } from '../ui/messages.ts';
import { createPane } from '../ui/pane.ts';
import { type Load, MOST_BALLS, PRESETS, parseLoad, RANGES } from './load.ts';

export interface Controls {
  element: HTMLElement;
  /** They change as the user edits them. */
  load: Load;
  live: { threads: number; colorBy: ColorBy };
  /** While set, the load cannot be edited. */
  lock(locked: boolean): void;
}

export interface Listener {
  onLoad(): void;
  onThreads(): void;
  onColors(): void;
}

function loadInAddress(): Load {
  try {
    return parseLoad(new URLSearchParams(location.search));
  } catch (error) {
    showError(error);
    return { ...PRESETS.Mixed };
  }
}

export function createControls(counts: number[], cores: number, listener: Listener): Controls {
  const load = loadInAddress();
  const live: Controls['live'] = {
    threads: counts.findLast((threads) => threads <= Math.min(cores, 8)) ?? 1,
    colorBy: 'island',
  };
  const fields = Object.keys(load) as (keyof Load)[];
  const query = (of: Load): string => fields.map((field) => `${field}=${Number(of[field].toFixed(2))}`).join('&');
  let running = query(load);
  let refreshing = false;

  const chips = Object.entries(PRESETS).map(([label, preset]) => ({
    preset,
    chip: button(label, () => change(preset), { class: 'button chip' }),
  }));
  const element = h(
    'fieldset',
    { class: 'load' },
    h('h2', {}, 'Load'),
    h('div', { class: 'row' }, ...chips.map(({ chip }) => chip)),
  );
  const pane = createPane(element);

  function markPreset(): void {
    for (const { preset, chip } of chips) chip.ariaPressed = String(query(preset) === running);
  }

  function change(changes: Partial<Load>): void {
    Object.assign(load, changes);
    // Tweakpane reports the values that it is given as it does the user's.
    refreshing = true;
    pane.refresh();
    refreshing = false;
    if (query(load) === running) return;
    running = query(load);
    history.replaceState(null, '', `?view=stress&${running}`);
    markPreset();
    listener.onLoad();
  }

  /** The field that was edited keeps its value. Islands and size make way for each other. */
  function edit(field: keyof Load): void {
    const value = Math.min(Math.max(load[field], RANGES[field].min), RANGES[field].max);
    const edited = { ...load, [field]: value };
    if (edited.islands * edited.size > MOST_BALLS) {
      const other = field === 'islands' ? 'size' : 'islands';
      edited[other] = Math.floor(MOST_BALLS / value);
      showNote(`The test holds ${formatCount(MOST_BALLS)} balls, so ${other} is now ${formatCount(edited[other])}.`);
    }
    change(edited);
  }

  // Islands and size span too many powers of ten for a slider.
  const inputs = {
    islands: { label: 'Islands', min: 1, step: 1 },
    size: { label: 'Mean size', min: 1, step: 1 },
    skew: { label: 'Skew', ...RANGES.skew },
    asleep: { label: 'Asleep, %', ...RANGES.asleep },
    churn: { label: 'Merges / s', ...RANGES.churn },
  };
  for (const field of fields) {
    pane.addBinding(load, field, inputs[field]).on('change', ({ last }) => last && !refreshing && edit(field));
  }
  const options = counts.map((threads) => ({
    text: threads > cores ? `${threads}, more than cores` : String(threads),
    value: threads,
  }));
  pane.addBinding(live, 'threads', { label: 'Threads', options }).on('change', listener.onThreads);
  const colors = { Island: 'island', Thread: 'thread', Sleep: 'sleep', Solver: 'solver' };
  pane.addBinding(live, 'colorBy', { label: 'Colour by', options: colors }).on('change', listener.onColors);
  markPreset();

  return {
    element,
    load,
    live,
    lock(locked: boolean): void {
      element.disabled = locked;
      pane.disabled = locked;
    },
  };
}
