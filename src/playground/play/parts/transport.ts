import type { Stats } from '../../../index.ts';
import { h } from '../../ui/dom.ts';
import type { Player } from '../model/player.ts';
import { icon, iconButton } from './icons.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export interface Transport {
  element: HTMLElement;
  show(stats: Stats): void;
}

/** Pause, single steps, reset, the timeline and the speed. */
export function transport(player: Player): Transport {
  const toggle = iconButton('pause', 'Pause', 'Space', (): void => player.set({ paused: !player.choices.paused }), {
    class: 'button primary',
  });
  const back = iconButton('back', 'Step back', ',', (): Promise<void> => player.stepOnce(-1));
  const timeline = h('input', { type: 'range', 'aria-label': 'Timeline', min: 0, max: 0 });
  timeline.addEventListener('input', (): Promise<void> => player.seek(timeline.valueAsNumber));
  // The timeline stops growing under a hand that has taken hold of it.
  timeline.addEventListener('pointerdown', (): void => void (timeline.disabled || player.set({ paused: true })));
  const clock = h('span', { class: 'clock' }, '0.0 s');
  const speeds = [...new Set([...SPEEDS, player.choices.speed])].sort((a: number, b: number): number => a - b);
  const speed = h(
    'select',
    { class: 'button', 'aria-label': 'Speed', title: 'Speed' },
    ...speeds.map((value) => new Option(`${value}×`, String(value))),
  );
  speed.addEventListener('change', (): void => player.set({ speed: Number(speed.value) }));

  player.watch((): void => {
    const { choices, showing } = player;
    const label = choices.paused ? 'Play' : 'Pause';
    if (toggle.ariaLabel !== label) toggle.replaceChildren(icon(choices.paused ? 'play' : 'pause'));
    Object.assign(toggle, { ariaLabel: label, title: `${label} (Space)` });
    speed.value = String(choices.speed);
    timeline.disabled = back.disabled = !showing?.run.canRewind;
    timeline.title = timeline.disabled ? 'There is no rewinding during a recording or a replay.' : 'Drag to rewind';
  });
  const element = h(
    'div',
    { class: 'transport' },
    toggle,
    back,
    iconButton('forward', 'Step forward', '.', (): Promise<void> => player.stepOnce(1)),
    iconButton('reset', 'Reset', 'R', (): Promise<void> => player.restart()),
    timeline,
    clock,
    speed,
  );
  return {
    element,
    show({ step, time }: Stats): void {
      const run = player.showing?.run;
      timeline.min = String(run?.history.first ?? step);
      timeline.max = String(run?.history.end ?? Math.max(step, run?.target === undefined ? 0 : Number(timeline.max)));
      timeline.value = String(run?.target ?? step);
      clock.textContent = timeline.ariaValueText = `${time.toFixed(1)} s`;
    },
  };
}
