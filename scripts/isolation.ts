// A Vite plugin that gives the built page threads on a host that cannot set headers. A service worker adds them, and
// the page reloads once. Where the host does send them, it registers nothing.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { HtmlTagDescriptor, Plugin } from 'vite';

// A service worker controls only its own folder, so it stays beside index.html, outside the bundle.
const FILE = 'coi-serviceworker.js';

// Safari has no 'credentialless'. A reload before the worker is active would bring the page back without the headers.
const SETTINGS = `window.coi = {
  quiet: true,
  coepCredentialless: () => false,
  doReload: () => navigator.serviceWorker.ready.then(() => location.reload()),
};`;

export function isolation(): Plugin {
  return {
    name: 'isolation',
    apply: 'build',
    transformIndexHtml: (): HtmlTagDescriptor[] => [
      { tag: 'script', children: SETTINGS, injectTo: 'head' },
      { tag: 'script', attrs: { src: `./${FILE}` }, injectTo: 'head' },
    ],
    generateBundle(): void {
      const path = createRequire(import.meta.url).resolve('coi-serviceworker/coi-serviceworker.min.js');
      this.emitFile({ type: 'asset', fileName: FILE, source: readFileSync(path) });
    },
  };
}
