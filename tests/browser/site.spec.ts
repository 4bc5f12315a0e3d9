import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import sirv from 'sirv';
import { test } from './kit.ts';
import { reach } from './play-kit.ts';

const FOLDER = '/some/project';
let server: ReturnType<typeof createServer>;
const address = () => `http://127.0.0.1:${server.address().port}${FOLDER}/?scene=gas&balls=200&threads=2`;

// A plain static host: it sends no special headers, and has nothing outside the folder.
test.beforeAll(async () => {
  const serve = sirv('site');
  server = createServer((request, response) => {
    if (!request.url.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length);
    serve(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
});

test.afterAll(() => {
  server.close();
  server.closeAllConnections();
});

test('the built site has threads under a sub-path of a host without headers', async ({ page }) => {
  await page.goto(address(), { waitUntil: 'commit' });
  await expect(page.getByTestId('workers')).toHaveText('2, shared');
  await reach(page, 10);
  await expect(page.getByTestId('mode-notice')).toBeHidden();
});

test('without service workers too, it runs and says that it is in copied mode', async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(address());
  await expect(page.getByTestId('mode-notice')).toContainText("'copied' mode");
  await expect(page.getByTestId('workers')).toHaveText('1, copied');
  await reach(page, 10);
});
