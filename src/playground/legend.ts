import type { Legend } from '../view/index.ts';

export function showLegend(box: HTMLElement, legend: Legend): void {
  if (legend.type === 'classes') {
    box.replaceChildren(...legend.entries.flatMap(({ label, color }) => [swatch(css(color)), text(label)]));
  } else if (legend.type === 'scale') {
    const ramp = swatch(`linear-gradient(to right, ${legend.colors.map(css).join(', ')})`);
    ramp.className = 'ramp';
    box.replaceChildren(text('0'), ramp, text(String(Number(legend.max.toPrecision(2)))));
  } else {
    box.replaceChildren();
  }
}

function css(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

function swatch(background: string): HTMLElement {
  const element = document.createElement('i');
  element.style.background = background;
  return element;
}

function text(textContent: string): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent });
}
