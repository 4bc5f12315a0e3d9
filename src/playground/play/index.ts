import { createSimulation } from '../../index.ts';
import { pour } from '../../scenes/index.ts';
import { createView } from '../../view/index.ts';
import { h } from '../ui/dom.ts';

export async function mount(root: HTMLElement): Promise<void> {
  const canvas = root.appendChild(h('canvas', { style: 'width: 100%; height: 100%' }));
  const simulation = await createSimulation(pour({ balls: 20_000 }));
  createView(canvas, simulation);
  simulation.play();
}
