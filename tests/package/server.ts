import { once } from 'node:events';
import { createServer } from 'node:http';
import { test as base } from '@playwright/test';
import sirv from 'sirv';

export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** `serve(folder, headers)` starts a plain file server for the length of the test, and returns its origin. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (folder, headers = ISOLATION) => {
      const files = sirv(folder, { dev: true, setHeaders: (response) => response.setHeaders(new Headers(headers)) });
      const server = createServer(files).listen(0, '127.0.0.1');
      servers.push(server);
      await once(server, 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
