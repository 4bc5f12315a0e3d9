// Compiles the AssemblyScript kernels.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import { Bindings } from './bindings.mjs';

const COMMON = [
  '--runtime stub --enable simd,threads',
  '--importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536',
  // These are about 64-bit addresses, and about vectors that reach JavaScript. The kernels have neither.
  '--disableWarning 112 --disableWarning 201 --use abort=',
];
// The last passes only renumber the locals and put each file's functions together, after which the binary packs better.
const FAST = '--optimizeLevel 3 --shrinkLevel 1 --noAssert --runPasses reorder-locals,reorder-functions-by-name';
const BUILDS = {
  fast: FAST,
  named: `${FAST} --debug`,
  // A failed check traps, and the names in its stack say which.
  checked: '--optimizeLevel 1 --debug',
};

/** Linters reject a decorator on a free function, so the source writes `// @inline` and it is uncommented here. */
function readFile(name, folder) {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
}

/** Returns the `binary` of one of the `BUILDS`, and the TypeScript of its `layout`, `constants` and `kernel` interface. */
export async function compileKernels(entry, build) {
  let binary;
  const writeFile = (_, contents) => {
    binary = Buffer.from(contents);
  };
  const flags = [entry, '--outFile kernels.wasm', ...COMMON, BUILDS[build]].join(' ').split(' ');
  const bindings = new Bindings();
  const { error } = await asc.main(flags, { readFile, writeFile, stderr: process.stderr, transforms: [bindings] });
  if (error) throw error;
  return { binary, layout: bindings.layout, constants: bindings.constants, kernel: bindings.kernel };
}
