// Takes the README's picture of the playground.
import { reachStep, withPlayground } from './page.mjs';

await withPlayground({ viewport: { width: 1280, height: 720 } }, async (page) => {
  await page.goto('?scene=drum');
  await reachStep(page, 1100);
  await page.screenshot({ path: 'docs/playground.jpg', quality: 85 });
});
