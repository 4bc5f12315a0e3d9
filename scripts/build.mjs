// Builds the package into dist/: three ES module entries with their dependencies inside, and their types.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { index: 'src/index.ts', view: 'src/view/index.ts', scenes: 'src/scenes/index.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  external: ['node:*'],
  logLevel: 'warning',
});
const schemaMaker = await build({
  entryPoints: ['src/world/json-schema.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const { sceneJsonSchema } = await import(`data:text/javascript,${encodeURIComponent(schemaMaker.outputFiles[0].text)}`);
writeFileSync('dist/scene.schema.json', JSON.stringify(sceneJsonSchema(), null, 2));

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
