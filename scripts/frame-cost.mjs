// Measures what the Play view costs the page's main thread: node scripts/frame-cost.mjs ['scene=pour&balls=50000']...
import { reachStep, withPlayground } from './page.mjs';

const USUAL = ['scene=pour&balls=50000', 'scene=pour&balls=50000&color=speed'];
const FRAMES = { warmUp: 30, measured: 120 };

/** Runs in the page. An animation frame with nothing new to draw costs next to nothing, and is not counted. */
function countDrawings() {
  const { clear } = WebGL2RenderingContext.prototype;
  window.drawings = 0;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    window.drawings++;
    window.onDrawing?.();
    clear.call(this, mask);
  };
}

/** Runs in the page. */
function drawMore(frames) {
  const last = window.drawings + frames;
  return new Promise((resolve) => {
    window.onDrawing = () => window.drawings >= last && resolve(window.drawings);
  });
}

await withPlayground({ viewport: { width: 1280, height: 800 } }, async (page) => {
  await page.addInitScript(countDrawings);
  const session = await page.context().newCDPSession(page);
  const readAfter = async (frames) => {
    await page.evaluate(drawMore, frames);
    const { metrics } = await session.send('Performance.getMetrics');
    const drawings = await page.evaluate(() => window.drawings);
    return { drawings, ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])) };
  };
  const rows = {};
  for (const address of process.argv.length > 2 ? process.argv.slice(2) : USUAL) {
    await page.goto(`?${address}`);
    // The thread's own processor time, which leaves out its waits for a core and for the graphics process.
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    await reachStep(page, 1);
    const before = await readAfter(FRAMES.warmUp);
    const after = await readAfter(FRAMES.measured);
    await session.send('Performance.disable');
    const frames = after.drawings - before.drawings;
    const each = (name) => Number(((1000 * (after[name] - before[name])) / frames).toFixed(2));
    rows[address] = {
      'script, ms a frame': each('ScriptDuration'),
      'all tasks, ms a frame': each('TaskDuration'),
      'frames/s': Number((frames / (after.Timestamp - before.Timestamp)).toFixed(1)),
    };
  }
  console.table(rows);
});
