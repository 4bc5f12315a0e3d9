// The plan's controls, which are kept in the address.
import { SCENE_NAMES } from '../../bench/cases.ts';
import { checkThreads, type Platform } from '../../bench/host.ts';
import { defaultPlan, ENGINE_NAMES, ENGINES, type Plan, type PlanText, parsePlan } from '../../bench/plan.ts';
import { button, h } from '../ui/dom.ts';
import { clearMessages, showError } from '../ui/messages.ts';
import { createPane } from '../ui/pane.ts';

export interface Form {
  element: HTMLElement;
  /** Throws an error that names a field that it cannot read. */
  read(): Plan;
}

function textOf(plan: Plan, separator: string): Required<PlanText> {
  const entries = Object.entries(plan).map(([field, value]) => [field, [value].flat().join(separator)]);
  return Object.fromEntries(entries);
}

/** A row of switches, one for each name. `onChange` gets those that are on, as a list. */
function chips(title: string, labels: [string, string][], on: string[], onChange: (list: string) => void): HTMLElement {
  const chosen = new Set(on);
  const switches = labels.map(([name, label]) => {
    const toggle = (): void => {
      if (!chosen.delete(name)) chosen.add(name);
      chip.ariaPressed = String(chosen.has(name));
      onChange(labels.flatMap(([name]) => (chosen.has(name) ? name : [])).join());
    };
    const chip = button(label, toggle, { class: 'button chip', 'aria-pressed': String(chosen.has(name)) });
    return chip;
  });
  return h(
    'div',
    { class: 'choices', role: 'group', 'aria-label': title },
    h('h2', {}, title),
    h('div', { class: 'row' }, ...switches),
  );
}

export function createForm(platform: Platform, onChange: (plan: Plan) => void): Form {
  const defaults = defaultPlan(platform.sharedMemory ? platform.cores : 1);
  const parse = (text: PlanText): Plan => {
    const plan = parsePlan(text, defaults);
    checkThreads(platform, plan.threads);
    return plan;
  };

  let first = defaults;
  try {
    first = parse(Object.fromEntries(new URLSearchParams(location.search)));
  } catch (error) {
    showError(error);
  }
  const text = textOf(first, ', ');

  function change(fields: PlanText = {}): void {
    Object.assign(text, fields);
    try {
      const plan = parse(text);
      const query = Object.entries({ view: 'bench', ...textOf(plan, ',') }).map((entry) => entry.join('='));
      history.replaceState(null, '', `?${query.join('&')}`);
      clearMessages();
      onChange(plan);
    } catch (error) {
      showError(error);
    }
  }

  const element = h(
    'div',
    { class: 'plan' },
    chips(
      'Scenes',
      SCENE_NAMES.map((name) => [name, name]),
      first.scenes,
      (scenes) => change({ scenes }),
    ),
    chips(
      'Engines',
      ENGINE_NAMES.map((name) => [name, ENGINES[name].label]),
      first.engines,
      (engines) => change({ engines }),
    ),
  );
  const pane = createPane(element);
  for (const [field, label] of [
    ['balls', 'Balls'],
    ['threads', 'Threads'],
    ['rounds', 'Rounds'],
  ] as const) {
    pane.addBinding(text, field, { label, view: 'text' });
  }
  pane.on('change', () => change());
  element.append(h('p', { class: 'quiet' }, 'Balls and threads take lists: 1k, 10k'));
  return { element, read: () => parse(text) };
}
