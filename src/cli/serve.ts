import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import open from 'open';
import sirv from 'sirv';
import { attempt } from './errors.ts';
import { whole } from './options.ts';
import { print } from './print.ts';

const HOST = '127.0.0.1';
const USUAL_PORT = 4173;
const ANY_PORT = 0;

/** A page gets SharedArrayBuffer, and so threads, only with these two headers. */
function setHeaders(response: ServerResponse): void {
  response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
  response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
}

function listen(server: Server, port: number): Promise<unknown> {
  return attempt(`Cannot listen on port ${port}`, () => once(server.listen(port, HOST), 'listening'));
}

async function serve(options: { port?: number; open: boolean }): Promise<void> {
  const folder = fileURLToPath(new URL('playground', import.meta.url));
  const files = await attempt(`Cannot read ${folder}`, () => sirv(folder, { etag: true, maxAge: 0, setHeaders }));
  const server = createServer(files);
  if (options.port !== undefined) await listen(server, options.port);
  else await listen(server, USUAL_PORT).catch(() => listen(server, ANY_PORT));
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  await print(`The playground is at ${url} (Ctrl-C stops it).`);
  // On a machine without a browser, the address above is all that is needed.
  const carryOn = (): void => {};
  if (options.open) open(url).then((opener: ChildProcess) => opener.on('error', carryOn), carryOn);
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('open the playground, served to this machine only')
    .option(
      '--port <n>',
      `port to listen on; 0 is any (default: ${USUAL_PORT}, or any if that is taken)`,
      whole(0, 65535),
    )
    .option('--no-open', 'print the address, and open no browser')
    .addHelpText('after', '\nExample:\n  korokoro serve --port 8080 --no-open')
    .action(serve);
}
