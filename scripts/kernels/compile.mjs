// Compiles the AssemblyScript kernels, and describes their exports in TypeScript.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';

const FLAGS = [
  '--optimizeLevel 3 --shrinkLevel 1 --noAssert --runtime stub --use abort= --enable simd,threads',
  '--importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536',
  // These are about 64-bit addresses, and about vectors that reach JavaScript. The kernels have neither.
  '--disableWarning 112 --disableWarning 201',
].flatMap((line) => line.split(' '));

/** Linters reject a decorator on a free function, so the source writes `// @inline` and it is uncommented here. */
function readFile(name, folder) {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
}

/** `keepNames` leaves function names in the binary, for a profiler. */
export async function compileKernels(entry, keepNames) {
  let binary;
  const writeFile = (_, contents) => {
    binary = contents;
  };
  const flags = [entry, '--outFile', 'kernels.wasm', ...FLAGS, ...(keepNames ? ['--debug'] : [])];
  const { error } = await asc.main(flags, { readFile, writeFile, stderr: process.stderr });
  if (error) throw error;
  return Buffer.from(binary);
}

/** The signatures of what `entry` exports again from its neighbours. Every value that crosses is a number. */
export function describeExports(entry) {
  const lines = [];
  for (const [, names, from] of readFileSync(entry, 'utf8').matchAll(/export \{([^}]+)\} from '(.+)'/g)) {
    const source = readFileSync(resolve(entry, '..', `${from}.ts`), 'utf8');
    for (const name of names.match(/\w+/g)) {
      const [, parameters, result] = source.match(new RegExp(`export function ${name}\\(([^)]*)\\): (\\w+)`));
      const typed = parameters.replace(/: \w+/g, ': number').replace(/\s+/g, ' ');
      lines.push(`  ${name}(${typed}): ${result === 'void' ? 'void' : 'number'};`);
    }
  }
  return `export interface Kernel {\n${lines.join('\n')}\n}\n`;
}
