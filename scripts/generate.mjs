// Makes every generated source file: the kernels' binary, layout and signatures, and the workers' script.
// With --names the binary keeps its function names, for a profiler. With --checked it adds the checked build.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compress } from 'lzma1';
import { inWorker } from './package/in-worker.mjs';
import { shrink } from './package/shrink.mjs';
import { usedFields } from './package/used-fields.mjs';
import { stampOf } from './stamp.mjs';

const ENTRY = 'src/kernels/assembly/index.ts';
const GENERATED = 'src/kernels/generated';

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `// Made by scripts/generate.mjs. Do not edit.\n${text}`);
}

/** What `src/kernels/unpack.ts` undoes. */
function packed(bytes, stamp) {
  const text = Buffer.from(compress(bytes, 8)).toString('base64');
  return `// From sources with the hash ${stamp}.\nexport const PACKED: string = '${text}';\n`;
}

function isMadeFrom(stamp, file) {
  return existsSync(file) && readFileSync(file, 'utf8').includes(stamp);
}

/** The compiler takes nearly all of this script's time, so it runs only when its input has changed. */
async function generateKernels(build, file) {
  const stamp = `${stampOf(['scripts/generate.mjs', 'scripts/kernels', 'package-lock.json', dirname(ENTRY)])}-${build}`;
  if (isMadeFrom(stamp, file)) return;
  const { compileKernels } = await import('./kernels/compile.mjs');
  const { binary, layout, constants, kernel } = await compileKernels(ENTRY, build);
  write(`${GENERATED}/layout.ts`, layout);
  write(`${GENERATED}/constants.ts`, constants);
  write(`${GENERATED}/kernel.ts`, kernel);
  write(file, packed(binary, stamp));
}

/** Bundling is quick. Shrinking and packing are not, so they run only when the bundle has changed. */
async function generateWorker(keepNames, file) {
  const stdin = { contents: "import { run } from './workers/either.ts'; run();", resolveDir: '.' };
  const options = { bundle: true, minify: !keepNames, format: 'iife', target: 'es2022', legalComments: 'none' };
  const [{ text, hash }] = (await build({ stdin, ...options, plugins: [inWorker, usedFields], write: false }))
    .outputFiles;
  const stamp = `${stampOf(['scripts/generate.mjs', 'scripts/package', 'package-lock.json'])}-${hash}`;
  if (isMadeFrom(stamp, file)) return;
  const script = keepNames ? text : (await shrink(text)).code;
  write(file, packed(Buffer.from(script), stamp));
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const keepNames = process.argv.includes('--names');
await generateKernels(keepNames ? 'named' : 'fast', `${GENERATED}/binary.ts`);
if (process.argv.includes('--checked')) await generateKernels('checked', `${GENERATED}/checked.ts`);
await generateWorker(keepNames, 'src/threads/generated/worker.ts');
