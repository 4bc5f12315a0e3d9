// Makes every generated source file: the kernels' binary, layout and signatures, and each worker as one string.
// With --names the binary keeps its function names, for a profiler.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { build } from 'esbuild';
import { translateLayout } from './kernels/layout.mjs';
import { stampOf } from './stamp.mjs';

const ENTRY = 'src/kernels/assembly/index.ts';
const BINARY = 'src/kernels/generated/binary.ts';
/** In this order, because the simulation worker starts helpers. */
const WORKERS = {
  'workers/helper.ts': 'src/threads/generated/helper.ts',
  'workers/simulation.ts': 'src/simulation/generated/worker.ts',
};

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `// Made by scripts/generate.mjs. Do not edit.\n${text}`);
}

/** The compiler takes nearly all of this script's time, so it runs only when its input has changed. */
async function generateKernels(keepNames) {
  const stamp = `${stampOf(['scripts/generate.mjs', 'scripts/kernels', 'package-lock.json', dirname(ENTRY)])}-${keepNames}`;
  if (existsSync(BINARY) && readFileSync(BINARY, 'utf8').includes(stamp)) return;
  const { compileKernels, describeExports } = await import('./kernels/compile.mjs');
  const binary = await compileKernels(ENTRY, keepNames);
  write('src/kernels/generated/layout.ts', translateLayout(readFileSync('src/kernels/assembly/layout.ts', 'utf8')));
  write('src/kernels/generated/kernel.ts', describeExports(ENTRY));
  write(
    BINARY,
    `// From sources with the hash ${stamp}.
export const DEFLATED: string = '${deflateSync(binary, { level: 9 }).toString('base64')}';
`,
  );
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const keepNames = process.argv.includes('--names');
await generateKernels(keepNames);

for (const [entry, target] of Object.entries(WORKERS)) {
  const stdin = { contents: `import { run } from './${entry}'; run();`, resolveDir: '.' };
  const options = { bundle: true, minify: !keepNames, format: 'iife', target: 'es2022', write: false };
  const { outputFiles } = await build({ stdin, ...options });
  write(target, `export const source: string = ${JSON.stringify(outputFiles[0].text)};\n`);
}
