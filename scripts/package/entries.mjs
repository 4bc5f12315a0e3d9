// Bundles the package's entries and its worker file, each with its dependencies inside and a source map beside it.
//
// The library entry is the source as the tests and the benchmark run it. It holds the generated kernels and the workers'
// script as strings, so it needs no file beside it, and no bundler of a user's can rewrite what a worker runs.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { inWorker } from './in-worker.mjs';
import { shrink } from './shrink.mjs';
import { usedFields } from './used-fields.mjs';

const OPTIONS = {
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  // Names stay, for readable stacks. Lines are short, because Node prints the line that an uncaught error came from.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 120,
  legalComments: 'none',
  sourcemap: true,
  metafile: true,
  logLevel: 'warning',
};

/** These are taken from the built library, so that there is one `KorokoroError` and one copy of the engine. */
const FROM_LIBRARY = ['src/index.ts', 'src/world/errors.ts'].map((path) => resolve(path));

function external(paths, target) {
  return {
    name: target,
    setup(plugin) {
      plugin.onResolve({ filter: /^\./ }, ({ path, resolveDir, kind }) =>
        kind !== 'entry-point' && paths.includes(resolve(resolveDir, path)) ? { path: target, external: true } : null,
      );
    },
  };
}

/** A plug-in that sets `RELEASE` to a hash of the library's code. */
async function releaseStamp() {
  const { outputFiles } = await build({ ...OPTIONS, entryPoints: ['src/index.ts'], sourcemap: false, write: false });
  const release = createHash('sha256').update(outputFiles[0].contents).digest('hex').slice(0, 12);
  return {
    name: 'release',
    setup(plugin) {
      plugin.onLoad({ filter: /threads.release\.ts$/ }, () => ({ contents: `export const RELEASE = '${release}';` }));
    },
  };
}

/** The packed kernels and workers' script. They go last, since gzip does badly on a block of both code and base64. */
const PACKED = /^var PACKED\d* = ".*";$/gm;

/** The names of a bundle's top-level functions and classes, which are those that a stack shows. */
const NAMES = /(?<=^(?:async )?function\*? )[\w$]+|(?<= )[\w$]+(?= = class\b)/gm;

/** The library's other variables get short names, and its lines are longer than those of the other entries. */
async function buildLibrary(release) {
  const entry = { entryPoints: ['src/index.ts'], plugins: [release, usedFields], sourcemap: 'inline', write: false };
  const bundle = await build({ ...OPTIONS, ...entry, minifyWhitespace: false, lineLimit: 0 });
  const { text } = bundle.outputFiles[0];
  const { code, map } = await shrink(text.replace(PACKED, ''), {
    module: true,
    mangle: { reserved: text.match(NAMES) },
    format: { ascii_only: true, max_line_len: 900 },
    sourceMap: { content: 'inline', includeSources: true },
  });
  writeFileSync('dist/index.js', [code, ...text.match(PACKED), '//# sourceMappingURL=index.js.map\n'].join('\n'));
  writeFileSync('dist/index.js.map', map);
  return bundle;
}

/** Returns esbuild's accounts of what went in. */
export async function buildEntries() {
  const release = await releaseStamp();
  const library = external(FROM_LIBRARY, './index.js');
  const entries = [
    { entryPoints: { worker: 'workers/index.ts' }, format: 'iife', plugins: [release, inWorker, usedFields] },
    {
      entryPoints: { view: 'src/view/index.ts', scenes: 'src/scenes/index.ts', files: 'src/files/index.ts' },
      plugins: [library],
    },
    {
      entryPoints: { cli: 'src/cli/main.ts' },
      platform: 'node',
      // The CommonJS build of the JSON parser cannot be bundled.
      mainFields: ['module', 'main'],
      plugins: [
        library,
        external([resolve('src/scenes/index.ts')], './scenes.js'),
        external([resolve('src/files/index.ts')], './files.js'),
      ],
      // Commander is CommonJS.
      banner: { js: `import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);` },
    },
  ];
  const results = await Promise.all([
    buildLibrary(release),
    ...entries.map((entry) => build({ ...OPTIONS, ...entry })),
  ]);
  return results.map(({ metafile }) => metafile);
}
