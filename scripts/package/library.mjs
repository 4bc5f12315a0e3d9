// Builds the library entry and the worker file.
//
// The page and the workers run the same code, and the entry holds it once: as one function, which the entry calls and
// whose text is the workers' script. That needs no file beside the entry, so it works with any bundler and from any
// origin. The function must use nothing outside itself, also after a user's bundler has been over it; so it is
// compiled to ES2020, for which those bundlers add no helpers of their own.
//
// The kernels' binary is the function's second argument. Workers are handed it compiled, and gzip does best on it when
// it comes after all the code.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { squeezeCode, squeezeKernels } from './squeeze.mjs';

const RELEASE_MARK = 'RELEASE-HASH';
const BINARY = /kernels.generated.binary\.ts$/;
const BINARY_TEXT = /'([A-Za-z0-9+/=]{100,})'/;
const WORKER_SOURCE = /generated\/(helper|worker)\.ts$/;
/** `korokoro` is the function that holds the library. */
const OWN_TEXT = `export const source = '"use strict";(library => library(library).runWorker())(' + korokoro + ')';`;

function standIns(workerSource, layout) {
  return {
    name: 'stand-ins',
    setup(plugin) {
      plugin.onResolve({ filter: WORKER_SOURCE }, () => ({ path: 'source', namespace: 'worker' }));
      plugin.onLoad({ filter: /./, namespace: 'worker' }, () => ({ contents: workerSource }));
      plugin.onLoad({ filter: BINARY }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace(BINARY_TEXT, 'korokoroBinary'),
        loader: 'ts',
      }));
      plugin.onLoad({ filter: /kernels.generated.layout\.ts$/ }, () => ({ contents: layout, loader: 'ts' }));
      plugin.onLoad({ filter: /threads.release\.ts$/ }, () => ({
        contents: `export const RELEASE = '${RELEASE_MARK}';`,
      }));
    },
  };
}

async function bundle(contents, workerSource, layout, options) {
  const { outputFiles, metafile, mangleCache } = await build({
    stdin: { contents, resolveDir: '.' },
    plugins: [standIns(workerSource, layout)],
    define: { 'Number.POSITIVE_INFINITY': 'Infinity', 'Number.NaN': 'NaN' },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    ...{ bundle: true, minify: true, format: 'iife', target: 'es2020', legalComments: 'none' },
    ...{ write: false, metafile: true, logLevel: 'warning', ...options },
  });
  return { code: outputFiles[0].text.trim(), metafile, mangleCache };
}

/** Shortens the properties in `innerNames`, and takes `layout` for the generated one. Returns esbuild's account of what went in. */
export async function buildLibrary(innerNames, layout) {
  const mangleProps = new RegExp(`^(${innerNames.join('|')})$`);
  const entry = await bundle(`export * from './src/index.ts';`, OWN_TEXT, layout, { format: 'esm' });
  const names = Object.values(entry.metafile.outputs)[0].exports.join(', ');
  const library = await bundle(
    `import { ${names} } from './src/index.ts';
     import { run as runWorker } from './workers/index.ts';
     exported = { ${names}, runWorker };`,
    OWN_TEXT,
    layout,
    { mangleProps, mangleCache: {} },
  );
  // The worker file starts its helpers from its own address, and is handed the kernels compiled.
  const worker = await bundle(`import { run } from './workers/index.ts'; run();`, `export const source = '';`, layout, {
    mangleProps,
    mangleCache: library.mangleCache,
  });

  const [, binary] = readFileSync('src/kernels/generated/binary.ts', 'utf8').match(BINARY_TEXT);
  const release = createHash('sha256')
    .update(binary + library.code)
    .digest('hex')
    .slice(0, RELEASE_MARK.length);
  const write = (path, text) => writeFileSync(path, `${text.replaceAll(RELEASE_MARK, release)}\n`);
  write(
    'dist/index.js',
    `function library(korokoro,korokoroBinary){let exported;${await squeezeCode(library.code)}return exported}
export const { ${names} } = library(library, '${await squeezeKernels(binary, library.mangleCache)}');`,
  );
  write('dist/worker.js', `"use strict";${worker.code}`);
  return library.metafile;
}
