// A small picture of a benchmark scene as it is while it is timed.
import { buildScene, type SceneName } from '../../bench/cases.ts';
import { tanksOf } from '../../bench/quality.ts';
import { createWorld } from '../../index.ts';
import { h } from '../ui/dom.ts';
import { showError } from '../ui/messages.ts';
import { token } from '../ui/theme.ts';

const SIZE = { width: 120, height: 72 };

/** A small copy of the scene, the steps that it runs, and the height that is shown at the picture's foot. */
const SAMPLES: Record<SceneName, { balls: number; steps: number; from: number }> = {
  pile: { balls: 700, steps: 90, from: 5.7 },
  pour: { balls: 700, steps: 30, from: 10 },
  bins: { balls: 200, steps: 60, from: -0.25 },
  gas: { balls: 200, steps: 60, from: 0 },
};

const pictures = new Map<SceneName, Promise<HTMLCanvasElement>>();

function blank(): HTMLCanvasElement {
  const [width, height] = [SIZE.width, SIZE.height].map((length) => Math.round(length * devicePixelRatio));
  return h('canvas', { class: 'preview', width, height, 'aria-hidden': 'true' });
}

async function paint(name: SceneName): Promise<HTMLCanvasElement> {
  const { balls, steps, from } = SAMPLES[name];
  const scene = buildScene(name, balls);
  const world = await createWorld(scene);
  world.step(steps);
  const { count, x, y, radius } = world.readBalls();
  world.dispose();

  const canvas = blank();
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = canvas.width / Math.max(...tanksOf(scene).map((tank) => tank.right));
  pen.setTransform(scale, 0, 0, -scale, 0, canvas.height + from * scale);
  pen.fillStyle = token('quiet');
  pen.beginPath();
  for (let ball = 0; ball < count; ball++) {
    pen.moveTo(x[ball], y[ball]);
    pen.arc(x[ball], y[ball], 0.9 * radius[ball], 0, 2 * Math.PI);
  }
  pen.fill();
  return canvas;
}

export function preview(name: SceneName): HTMLElement {
  const canvas = blank();
  const picture = pictures.get(name) ?? paint(name);
  pictures.set(name, picture);
  picture.then((source) => canvas.getContext('2d')?.drawImage(source, 0, 0), showError);
  return canvas;
}
