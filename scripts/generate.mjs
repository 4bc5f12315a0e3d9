// Makes every generated source file: the kernels' binary, layout and signatures, and each worker as one string.
// With --names the binary keeps its function names, for a profiler.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compileKernels, describeExports, findSharedFlag } from './kernels/compile.mjs';
import { translateLayout } from './kernels/layout.mjs';

const ENTRY = 'src/kernels/assembly/index.ts';
/** In this order, because the simulation worker starts helpers. */
const WORKERS = {
  'workers/helper.ts': 'src/threads/generated/helper.ts',
  'workers/simulation.ts': 'src/simulation/generated/worker.ts',
};

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `// Made by scripts/generate.mjs. Do not edit.\n${text}`);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const keepNames = process.argv.includes('--names');
const binary = await compileKernels(ENTRY, keepNames);
write('src/kernels/generated/layout.ts', translateLayout(readFileSync('src/kernels/assembly/layout.ts', 'utf8')));
write('src/kernels/generated/kernel.ts', describeExports(ENTRY));
write(
  'src/kernels/generated/binary.ts',
  `export const BINARY: string = '${binary.toString('base64')}';\nexport const SHARED_FLAG = ${findSharedFlag(binary)};\n`,
);

for (const [entry, target] of Object.entries(WORKERS)) {
  if (!existsSync(entry)) continue;
  const options = { bundle: true, minify: !keepNames, format: 'iife', target: 'es2022', write: false };
  const { outputFiles } = await build({ entryPoints: [entry], ...options });
  write(target, `export const source: string = ${JSON.stringify(outputFiles[0].text)};\n`);
}
