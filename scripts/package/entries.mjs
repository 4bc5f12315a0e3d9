// Builds the entries that stand on the library entry: the view, the scenes and the command line.
import { resolve } from 'node:path';
import { build } from 'esbuild';

/** These are taken from the built library, so that there is one `KorokoroError` and one copy of the engine. */
const FROM_LIBRARY = ['src/index.ts', 'src/world/errors.ts', 'src/world/limits.ts'].map((path) => resolve(path));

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

const shared = { outdir: 'dist', bundle: true, format: 'esm', target: 'es2022', metafile: true, logLevel: 'warning' };

/** Returns esbuild's accounts of what went in. */
export async function buildEntries() {
  const library = external(FROM_LIBRARY, './index.js');
  const results = await Promise.all([
    build({ ...shared, entryPoints: { view: 'src/view/index.ts', scenes: 'src/scenes/index.ts' }, plugins: [library] }),
    build({
      ...shared,
      entryPoints: { cli: 'src/cli/main.ts' },
      platform: 'node',
      plugins: [library, external([resolve('src/scenes/index.ts')], './scenes.js')],
      // Commander is CommonJS.
      banner: { js: `import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);` },
    }),
  ]);
  return results.map(({ metafile }) => metafile);
}
