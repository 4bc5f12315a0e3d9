import { expect } from '@playwright/test';
import { look, openPackage, test } from './kit.ts';

const [RED, BLUE, BLACK] = [0xff0000, 0x0000ff, 0];

/** Shows a paused scene at 50 CSS pixels a unit, with the point (far, far) at the canvas's centre (200, 150). */
async function show(page, { far = 0, webgl = true } = {}) {
  await openPackage(page);
  return page.evaluate(
    async ([far, webgl, red, blue]) => {
      const canvas = document.querySelector('canvas');
      if (!webgl) {
        const getContext = canvas.getContext.bind(canvas);
        canvas.getContext = (type, options) => (type === 'webgl2' ? null : getContext(type, options));
      }
      window.sim = await korokoro.createSimulation({
        balls: [{ x: far - 2, y: far + 1, radius: 1, angle: Math.PI / 2, color: red }],
        walls: [
          { shape: 'box', x: far + 2, y: far + 1, width: 2, height: 0.4, angle: Math.PI / 4, color: blue },
          { shape: 'circle', x: far + 2, y: far - 2, radius: 0.5, sensor: true, color: blue },
          { shape: 'circle', x: far, y: far - 2, radius: 0.5, hollow: true, color: blue },
        ],
        joints: [{ type: 'rod', a: 0, b: { x: far - 2, y: far - 2 } }],
      });
      window.view = korokoro.createView(canvas, sim, { background: 0 });
      view.camera = { x: far, y: far, scale: 50 };
      return view.renderer;
    },
    [far, webgl, RED, BLUE],
  );
}

const at = (x, y) => ({ x: 200 + 50 * x, y: 150 - 50 * y });
const ballColor = async (page) => (await look(page, [at(-2.4, 1)])).colors[0];

test.describe('on a high-density screen', () => {
  test.use({ deviceScaleFactor: 2 });

  for (const renderer of ['webgl2', '2d']) {
    test(`${renderer} draws balls, their rotation, walls, sensors and joints, far from the origin`, async ({
      page,
    }) => {
      expect(await show(page, { far: 1e9, webgl: renderer === 'webgl2' })).toBe(renderer);
      await expect.poll(() => ballColor(page)).toBe(RED);
      const points = [
        at(-2, 1.55),
        at(-2.9, 1.9),
        at(2.5, 1.5),
        at(2.5, 0.5),
        at(2, -2),
        at(0, -2),
        at(0.5, -2),
        at(-2, -1),
      ];
      const [mark, besideBall, box, besideBox, sensor, inRing, ring, joint] = (await look(page, points)).colors;
      expect([besideBall, box, besideBox, inRing]).toEqual([BLACK, BLUE, BLACK, BLACK]);
      expect((mark >> 16) / 255).toBeCloseTo(0.6, 1);
      expect(sensor / 255).toBeCloseTo(0.16, 1);
      expect(ring).toBeGreaterThan(200);
      expect(joint).toBeGreaterThan(0xc00000);
      expect(await page.locator('canvas').evaluate(({ width, height }) => [width, height])).toEqual([800, 600]);
    });
  }

  test('a canvas that CSS does not size keeps its size', async ({ page }) => {
    await openPackage(page);
    const size = await page.evaluate(async () => {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      korokoro.createView(canvas, await korokoro.createSimulation());
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
    });
    expect(size).toEqual([300, 150, 600, 300]);
  });
});

test('each of thousands of balls is drawn in its own colour, and none lingers once removed', async ({ page }) => {
  await openPackage(page);
  const balls = Array.from({ length: 2500 }, (_, i) => ({
    x: i % 50,
    y: Math.floor(i / 50),
    radius: 0.38,
    color: i + 1,
  }));
  await page.evaluate(async (balls) => {
    window.sim = await korokoro.createSimulation({ balls }, { threads: 1 });
    korokoro.createView(document.querySelector('canvas'), sim, { background: 0 }).camera = {
      x: 24.5,
      y: 24.5,
      scale: 5,
    };
  }, balls);
  const points = balls.map(({ x, y }) => ({ x: 77.5 + 5 * x, y: 272.5 - 5 * y }));
  const shown = async () => (await look(page, points)).colors;
  await expect.poll(shown).toEqual(balls.map(({ color }) => color));
  await page.evaluate(async () =>
    sim.world.apply((await sim.world.ids('ball')).slice(2100).map((id) => ({ type: 'remove', id }))),
  );
  await expect.poll(shown).toEqual(balls.map(({ color }, i) => (i < 2100 ? color : BLACK)));
});

for (const renderer of ['auto', '2d']) {
  test(`the ${renderer} renderer draws a moving ball where its frame says, between steps too`, async ({ page }) => {
    await openPackage(page);
    // It goes two radii a step, and turns by a radian, so a drawing of any whole step is wrong.
    const shown = await page.evaluate(
      async ([renderer, color]) => {
        const ball = { x: 1e9, y: -1e9, vx: 120, vy: -60, spin: 60, radius: 1, color };
        const sim = await korokoro.createSimulation({ gravity: { x: 0, y: 0 }, balls: [ball] });
        sim.play();
        let frame = sim.frame();
        while (frame.step < 5 || frame.lag < 1.3 || frame.lag > 1.7) {
          await new Promise((resolve) => setTimeout(resolve));
          frame = sim.frame();
        }
        const source = { frame: () => frame };
        const view = korokoro.createView(document.querySelector('canvas'), source, { background: 0, renderer });
        view.camera = { x: 1e9 + 120 * frame.time, y: -1e9 - 60 * frame.time, scale: 50 };
        return { angle: 60 * frame.time };
      },
      [renderer, RED],
    );
    const around = (distance) =>
      [1, 2, 3].map((quarter) => shown.angle + (quarter * Math.PI) / 2).map((angle) => atAngle(angle, distance));
    const atAngle = (angle, distance) => at(distance * Math.cos(angle), distance * Math.sin(angle));
    await expect
      .poll(async () => (await look(page, [...around(0.93), ...around(1.07)])).colors)
      .toEqual([RED, RED, RED, BLACK, BLACK, BLACK]);
    const [mark] = (await look(page, [atAngle(shown.angle, 0.55)])).colors;
    expect((mark >> 16) / 255).toBeCloseTo(0.6, 1);
  });
}

test('a drag pans and the wheel zooms about the pointer, until the controls are switched off', async ({ page }) => {
  await show(page);
  const drag = async () => {
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(300, 200);
    await page.mouse.up();
  };
  const camera = () => page.evaluate(() => view.camera);
  await drag();
  expect(await camera()).toEqual({ x: -4, y: 2, scale: 50 });
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await camera()).scale).toBeGreaterThan(50);
  expect(await page.evaluate(() => view.toWorld(300, 200))).toEqual({ x: expect.closeTo(-2), y: expect.closeTo(1) });

  const zoomed = await camera();
  await page.evaluate(() => Object.assign(view, { controls: false }));
  await drag();
  expect(await camera()).toEqual(zoomed);
});

test('a pinch zooms by the spread of the fingers', async ({ page }) => {
  await show(page);
  const session = await page.context().newCDPSession(page);
  const touch = (type, xs) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
  await touch('touchStart', [150, 250]);
  await touch('touchMove', [100, 300]);
  await touch('touchEnd', []);
  await expect
    .poll(() => page.evaluate(() => view.camera))
    .toEqual({ x: expect.closeTo(0), y: expect.closeTo(0), scale: expect.closeTo(100) });
});

test('a lost WebGL context comes back, even while paused', async ({ page }) => {
  await show(page);
  await expect.poll(() => ballColor(page)).toBe(RED);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
    await new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
  });
  await expect.poll(() => ballColor(page)).not.toBe(RED);
  await page.evaluate(() => loser.restoreContext());
  await expect.poll(() => ballColor(page)).toBe(RED);
});
