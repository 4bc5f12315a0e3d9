const [WIDTH, HEIGHT] = [600, 400];
const SKY = ['#3c4fa3', '#9a5fb0', '#ee6f84', '#fbab62', '#fde08a'];
const LAYERS: [color: string, path: string][] = [
  ['#fff4cf', 'M430 62a62 62 0 1 0 .1 0z'],
  ['#3b3f86', 'M20 300Q150 215 205 92h52Q320 215 470 300z'],
  ['#ffffff', 'M205 92h52q15 32 34 60l-27-12-14 26-20-27-22 25-10-25-24 14q18-29 31-61z'],
  ['#2a6f8e', 'M300 300Q430 215 600 250V300z'],
  ['#2b9cc0', 'M0 300H600V400H0z'],
  ['#2c62a6', 'M70 300H420Q300 335 255 388h-48Q170 335 70 300z'],
  ['#ffe9a8', 'M385 314h100v10H385zM400 338h70v10H400zM416 362h38v10H416z'],
];

/** The picture that is poured until the user brings one: a mountain over a lake at sunset. */
export function drawLandscape(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const sky = context.createLinearGradient(0, 0, 0, 0.75 * HEIGHT);
  for (const [index, color] of SKY.entries()) sky.addColorStop(index / (SKY.length - 1), color);
  context.fillStyle = sky;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  for (const [color, path] of LAYERS) {
    context.fillStyle = color;
    context.fill(new Path2D(path));
  }
  return canvas;
}
