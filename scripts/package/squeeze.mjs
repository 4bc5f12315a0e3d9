// The slower ways to make the library small, which only the package's build takes time for.
import { inflateSync } from 'node:zlib';
import zopfli from '@gfx/zopfli';
import { minify } from 'terser';

/** Deflates again what is deflated and in base64, into the same format. */
export async function deflateHarder(base64) {
  const deflated = await zopfli.zlibAsync(inflateSync(Buffer.from(base64, 'base64')), { numiterations: 5 });
  return Buffer.from(deflated).toString('base64');
}

/** Only renames variables: Terser uses each short name more often than esbuild does, which suits gzip. */
export async function renameVariables(code) {
  return (await minify(code, { compress: false, ecma: 2020 })).code;
}
