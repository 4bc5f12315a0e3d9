// Builds the library entry and the worker file.
//
// The page and the workers run the same code, and the entry holds it once: as one function, which the entry calls and
// whose text is the workers' script. That needs no file beside the entry, so it works with any bundler and from any
// origin. The function must use nothing outside itself, also after a user's bundler has been over it; so it is
// compiled to ES2020, for which those bundlers add no helpers of their own.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const RELEASE_MARK = 'RELEASE-HASH';
const WORKER_SOURCE = /generated\/(helper|worker)\.ts$/;
/** `korokoro` is the function that holds the library. */
const OWN_TEXT = `export const source = '"use strict";(library => library(library).runWorker())(' + korokoro + ')';`;

function standIns(workerSource) {
  return {
    name: 'stand-ins',
    setup(plugin) {
      plugin.onResolve({ filter: WORKER_SOURCE }, () => ({ path: 'source', namespace: 'worker' }));
      plugin.onLoad({ filter: /./, namespace: 'worker' }, () => ({ contents: workerSource }));
      plugin.onLoad({ filter: /threads.release\.ts$/ }, () => ({
        contents: `export const RELEASE = '${RELEASE_MARK}';`,
      }));
    },
  };
}

async function bundle(contents, workerSource, options) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: '.' },
    plugins: [standIns(workerSource)],
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    ...{ bundle: true, minify: true, format: 'iife', target: 'es2020', legalComments: 'none' },
    ...{ write: false, metafile: true, logLevel: 'warning', ...options },
  });
  return { code: outputFiles[0].text.trim(), metafile };
}

/** Returns esbuild's account of what went in. */
export async function buildLibrary() {
  const entry = await bundle(`export * from './src/index.ts';`, OWN_TEXT, { format: 'esm' });
  const names = Object.values(entry.metafile.outputs)[0].exports.join(', ');
  const library = await bundle(
    `import { ${names} } from './src/index.ts';
     import { run as runWorker } from './workers/index.ts';
     exported = { ${names}, runWorker };`,
    OWN_TEXT,
  );
  // The worker file starts its helpers from its own address, and is handed the kernels compiled.
  const worker = await bundle(`import { run } from './workers/index.ts'; run();`, `export const source = '';`);

  const release = createHash('sha256').update(library.code).digest('hex').slice(0, RELEASE_MARK.length);
  const write = (path, text) => writeFileSync(path, `${text.replaceAll(RELEASE_MARK, release)}\n`);
  write(
    'dist/index.js',
    `function library(korokoro){let exported;${library.code}return exported}\nexport const { ${names} } = library(library);`,
  );
  write('dist/worker.js', `"use strict";${worker.code}`);
  return library.metafile;
}
