import { awaitWasm } from './await.ts';
import { DEFLATED } from './generated/binary.ts';
import type { Kernels } from './instance.ts';

/** The import of the memory, up to the byte that says whether it is shared. */
const MEMORY_IMPORT = 'memory\x02';
const UNSHARED_WITH_MAXIMUM = 1;
const compiled = new Map<boolean, Promise<Kernels>>();

/**
 * The binary is embedded deflated, because a server's gzip does much worse on its base64. A `Response` would read the
 * stream in one call, but makes Node load its whole HTTP client.
 */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const deflated = Uint8Array.from(atob(DEFLATED), (letter: string): number => letter.charCodeAt(0));
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

async function compile(shared: boolean): Promise<Kernels> {
  const bytes = await unpack();
  // Atomics are valid on unshared memory too, so the two builds differ in this byte alone.
  const flag = String.fromCharCode(...bytes.subarray(0, 4096)).indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
  if (!shared) bytes[flag] = UNSHARED_WITH_MAXIMUM;
  return { module: await awaitWasm(WebAssembly.compile(bytes)), shared };
}

/** The kernels for shared or for unshared memory. Each is compiled once. */
export function compileKernels(shared: boolean): Promise<Kernels> {
  const kernels = compiled.get(shared) ?? compile(shared);
  compiled.set(shared, kernels);
  return kernels;
}
