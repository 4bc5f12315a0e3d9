// Builds the package into dist/: its entries with their dependencies inside, their types, the worker file, the JSON
// Schema of scenes, and the playground that `korokoro serve` serves.
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { buildEntries } from './package/entries.mjs';
import { findInnerNames } from './package/inner-names.mjs';
import { buildLibrary } from './package/library.mjs';
import { writeLicences } from './package/licences.mjs';
import { readProgram } from './package/program.mjs';
import { writeTypes } from './package/types.mjs';

async function writeSchema() {
  const options = { entryPoints: ['src/world/json-schema.ts'], bundle: true, format: 'esm', write: false };
  const [{ text }] = (await build(options)).outputFiles;
  const { sceneJsonSchema } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  writeFileSync('dist/scene.schema.json', JSON.stringify(sceneJsonSchema(), null, 2));
}

async function buildCode() {
  const program = readProgram();
  const publicFiles = writeTypes(program);
  writeLicences([await buildLibrary(findInnerNames(program, publicFiles)), ...(await buildEntries())]);
  await writeSchema();
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
// The playground is built in a process of its own, beside the rest.
await Promise.all([promisify(execFile)(process.execPath, ['scripts/package/playground.mjs']), buildCode()]);
