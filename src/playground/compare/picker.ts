import { createPane } from '../ui/pane.ts';
import { CORRECTIONS, INTEGRATORS, isClassic, type Method, method, NAMES } from './methods.ts';

export interface Picker {
  readonly value: Method;
  /** It does not call `onChange`. */
  show(chosen: Method): void;
}

const optionsOf = (labels: Record<string, string>): { text: string; value: string }[] =>
  Object.entries(labels).map(([value, text]) => ({ text, value }));

/** Appends the controls for one side's method. It offers only the options that the method has. */
export function createPicker(parent: HTMLElement, onChange: () => void): Picker {
  const value = method('auto');
  const pane = createPane(parent);
  const name = pane.addBinding(value, 'name', { label: 'Method', options: optionsOf(NAMES) });
  const substeps = pane.addBinding(value, 'substeps', { label: 'Substeps', min: 1, max: 32, step: 1 });
  const iterations = pane.addBinding(value, 'iterations', { label: 'Iterations', min: 1, max: 64, step: 1 });
  const sequentialOnly = [
    pane.addBinding(value, 'integrator', { label: 'Integrator', options: optionsOf(INTEGRATORS) }),
    pane.addBinding(value, 'correction', { label: 'Correction', options: optionsOf(CORRECTIONS) }),
    pane.addBinding(value, 'warmStart', { label: 'Warm start' }),
  ];

  let showing = false;
  function show(chosen: Method): void {
    showing = true;
    Object.assign(value, chosen);
    pane.refresh();
    showing = false;
    substeps.hidden = value.name === 'exact';
    iterations.hidden = !isClassic(value.name);
    for (const binding of sequentialOnly) binding.hidden = value.name !== 'sequential';
  }

  pane.on('change', ({ target, last }): void => {
    if (showing || !last) return;
    // Another method starts from its own defaults.
    if (target === name) show(method(value.name));
    onChange();
  });
  return { value, show };
}
