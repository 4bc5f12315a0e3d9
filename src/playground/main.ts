import { createSimulation, type Simulation } from '../index.ts';
import { type ColorBy, createView, type View } from '../view/index.ts';
import { colorLabels, offer, scenes, threadCounts } from './choices.ts';
import { showLegend } from './legend.ts';
import { startReadout } from './readout.ts';

const LEGEND_PERIOD = 250;
const COPIED_NOTE =
  "This page is not cross-origin isolated, so it runs in 'copied' mode: one worker, the same results.";

function element<Type extends HTMLElement>(selector: string): Type {
  const found = document.querySelector<Type>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

const canvas = element<HTMLCanvasElement>('canvas');
const message = element('#message');
const pauseButton = element('#pause');
const menus = {
  scene: element<HTMLSelectElement>('#scene'),
  balls: element<HTMLSelectElement>('#balls'),
  threads: element<HTMLSelectElement>('#threads'),
  color: element<HTMLSelectElement>('#color'),
};

let running: { simulation: Simulation; view: View } | undefined;
let lifetime = new AbortController();
let paused = false;

/** Replaces the running simulation with the one that the menus describe. */
async function restart(): Promise<void> {
  lifetime.abort();
  lifetime = new AbortController();
  const { signal } = lifetime;
  running?.view.dispose();
  running?.simulation.dispose();
  running = undefined;
  try {
    const scene = scenes[menus.scene.value].build({ balls: Number(menus.balls.value) });
    const simulation = await createSimulation(scene, { threads: Number(menus.threads.value) || undefined, signal });
    running = { simulation, view: createView(canvas, simulation, { colorBy: menus.color.value as ColorBy }) };
    simulation.on('error', showError);
    message.textContent = simulation.mode === 'copied' ? COPIED_NOTE : '';
    menus.threads.disabled = simulation.mode === 'copied';
    setPaused(paused);
    startReadout(simulation, signal);
  } catch (error) {
    if (!signal.aborted) showError(error as Error);
  }
}

function showError(error: Error): void {
  message.textContent = error.message;
}

function setPaused(value: boolean): void {
  paused = value;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
  if (paused) running?.simulation.pause();
  else running?.simulation.play();
}

function offerCounts(wanted: string | null): void {
  const { counts, usual } = scenes[menus.scene.value];
  const options = counts.map((count: number): [string, string] => [String(count), count.toLocaleString('en')]);
  offer(menus.balls, options, wanted, String(usual));
}

/** The address may pick the first choices, as in `?scene=gas&balls=1000&threads=2&color=speed`. */
function fillMenus(query: URLSearchParams): void {
  const sceneOptions = Object.entries(scenes).map(([name, { label }]): [string, string] => [name, label]);
  const threadOptions = threadCounts().map((count: number): [string, string] => [String(count), String(count)]);
  offer(menus.scene, sceneOptions, query.get('scene'));
  offerCounts(query.get('balls'));
  offer(menus.threads, [['auto', 'Auto'], ...threadOptions], query.get('threads'));
  offer(menus.color, Object.entries(colorLabels), query.get('color'));
}

fillMenus(new URLSearchParams(location.search));
menus.scene.addEventListener('change', (): void => offerCounts(null));
for (const menu of [menus.scene, menus.balls, menus.threads]) menu.addEventListener('change', restart);
menus.color.addEventListener('change', (): void => {
  if (running) running.view.colorBy = menus.color.value as ColorBy;
});
pauseButton.addEventListener('click', (): void => setPaused(!paused));
element('#restart').addEventListener('click', restart);
element('#fit').addEventListener('click', (): void => running?.view.fit());
setInterval((): void => showLegend(element('#legend'), running?.view.legend() ?? { type: 'none' }), LEGEND_PERIOD);
void restart();
