import { h } from '../../ui/dom.ts';
import { type ToolName, toolNames, tools } from '../tools/index.ts';
import { icon } from './icons.ts';

export interface Toolbar {
  element: HTMLElement;
  select(name: ToolName): void;
}

/** Radio buttons, so that the keyboard stops once and the arrows choose. */
export function toolbar(onSelect: (name: ToolName) => void): Toolbar {
  const radios = toolNames.map(
    (name: ToolName): HTMLInputElement =>
      h('input', { type: 'radio', name: 'tool', onchange: (): void => onSelect(name) }),
  );
  const labels = toolNames.map((name: ToolName, index: number): HTMLElement => {
    const { label, hint } = tools[name];
    return h('label', { title: `${hint} (${index + 1})` }, radios[index], icon(name), h('span', {}, label));
  });
  const select = (name: ToolName): void => {
    radios[toolNames.indexOf(name)].checked = true;
    onSelect(name);
  };
  select(toolNames[0]);
  return { element: h('div', { class: 'toolbar', role: 'radiogroup', 'aria-label': 'Tool' }, ...labels), select };
}
