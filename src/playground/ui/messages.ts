import { button, element, h } from './dom.ts';

const NOTE_DURATION = 5000;

/** Shows a failure until it is dismissed or the next message replaces it. Its `data-testid` is `error`. */
export function showError(error: unknown): void {
  show('error', error instanceof Error ? error.message : String(error));
}

/** Shows a note for a few seconds. Its `data-testid` is `note`. */
export function showNote(text: string): void {
  const message = show('note', text);
  setTimeout((): void => message.remove(), NOTE_DURATION);
}

export function clearMessages(): void {
  element('.messages').replaceChildren();
}

function show(kind: 'error' | 'note', text: string): HTMLElement {
  const message = h(
    'div',
    { class: `message ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    h('p', { 'data-testid': kind }, text),
    button('×', clearMessages, { class: 'button plain', 'aria-label': 'Dismiss' }),
  );
  element('.messages').replaceChildren(message);
  return message;
}
