// Makes every generated source file: the kernels' binary, layout and signatures, and the workers' script.
// With --names the binary keeps its function names, for a profiler. With --checked it adds the checked build.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compress } from 'lzma1';
import { inWorker } from './package/in-worker.mjs';
import { usedFields } from './package/used-fields.mjs';
import { stampOf } from './stamp.mjs';

const ENTRY = 'src/kernels/assembly/index.ts';
const GENERATED = 'src/kernels/generated';

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `// Made by scripts/generate.mjs. Do not edit.\n${text}`);
}

/** What `src/kernels/unpack.ts` undoes. */
function packed(bytes) {
  const text = Buffer.from(compress(bytes, 8)).toString('base64');
  return `export const PACKED: string = '${text}';\n`;
}

/** The compiler takes nearly all of this script's time, so it runs only when its input has changed. */
async function generateKernels(build, file) {
  const stamp = `${stampOf(['scripts/generate.mjs', 'scripts/kernels', 'package-lock.json', dirname(ENTRY)])}-${build}`;
  if (existsSync(file) && readFileSync(file, 'utf8').includes(stamp)) return;
  const { compileKernels } = await import('./kernels/compile.mjs');
  const { binary, layout, constants, kernel } = await compileKernels(ENTRY, build);
  write(`${GENERATED}/layout.ts`, layout);
  write(`${GENERATED}/constants.ts`, constants);
  write(`${GENERATED}/kernel.ts`, kernel);
  write(file, `// From sources with the hash ${stamp}.\n${packed(binary)}`);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const keepNames = process.argv.includes('--names');
await generateKernels(keepNames ? 'named' : 'fast', `${GENERATED}/binary.ts`);
if (process.argv.includes('--checked')) await generateKernels('checked', `${GENERATED}/checked.ts`);

const stdin = { contents: "import { run } from './workers/either.ts'; run();", resolveDir: '.' };
const options = { bundle: true, minify: !keepNames, format: 'iife', target: 'es2022', legalComments: 'none' };
const { outputFiles } = await build({ stdin, ...options, plugins: [inWorker, usedFields], write: false });
write('src/threads/generated/worker.ts', packed(outputFiles[0].contents));
