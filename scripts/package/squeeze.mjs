// The slower ways to make the library small, which only the package's build takes time for.
import { readdirSync, readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import zopfli from '@gfx/zopfli';
import { minify } from 'terser';

/** Deflates again what is deflated and in base64, into the same format. */
export async function deflateHarder(base64) {
  const deflated = await zopfli.zlibAsync(inflateSync(Buffer.from(base64, 'base64')), { numiterations: 5 });
  return Buffer.from(deflated).toString('base64');
}

/** A bundler keeps every member of a class. This drops the layout's accessors for fields that only kernels name. */
export function dropUnusedAccessors(layout) {
  const paths = readdirSync('src', { recursive: true }).filter((path) =>
    /^(?!.*(assembly|generated)).*\.ts$/.test(path),
  );
  const words = new Set(paths.flatMap((path) => readFileSync(`src/${path}`, 'utf8').match(/\w+/g)));
  return layout.replace(/^ {2}[gs]et (\w+)\(.*\n/gm, (line, field) => (words.has(field) ? line : ''));
}

/** Only renames variables: Terser uses each short name more often than esbuild does, which suits gzip. */
export async function renameVariables(code) {
  return (await minify(code, { compress: false, ecma: 2020 })).code;
}
