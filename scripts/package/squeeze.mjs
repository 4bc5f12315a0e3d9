// The slower ways to make the library small, which only the package's build takes time for.
import { readdirSync, readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import zopfli from '@gfx/zopfli';
import binaryen from 'assemblyscript/binaryen';
import { minify } from 'terser';

const FEATURES = ['Atomics', 'BulkMemory', 'BulkMemoryOpt', 'NontrappingFPToInt', 'SignExt', 'SIMD128'];

/** Optimises the kernels once more, gives their exports the `shortNames`, and deflates them harder, in the same format. */
export async function squeezeKernels(base64, shortNames) {
  const kernels = binaryen.readBinary(inflateSync(Buffer.from(base64, 'base64')));
  kernels.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
  const exports = Array.from({ length: kernels.getNumExports() }, (_, index) => kernels.getExportByIndex(index));
  for (const { name, value } of exports.map(binaryen.getExportInfo)) {
    kernels.removeExport(name);
    kernels.addFunctionExport(value, shortNames[name] || name);
  }
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(1);
  kernels.optimize();
  return Buffer.from(await zopfli.zlibAsync(kernels.emitBinary(), { numiterations: 5 })).toString('base64');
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
