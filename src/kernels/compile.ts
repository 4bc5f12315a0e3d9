import { BYTES, DEFLATED, SHARED_FLAG } from './generated/binary.ts';
import type { Kernels } from './instance.ts';

const UNSHARED_WITH_MAXIMUM = 1;
const compiled = new Map<boolean, Promise<Kernels>>();

/** The binary is embedded deflated, because a server's gzip does much worse on its base64. */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const deflated = Uint8Array.from(atob(DEFLATED), (letter: string): number => letter.charCodeAt(0));
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(BYTES);
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, filled);
    filled += part.value.length;
  }
  return bytes;
}

async function compile(shared: boolean): Promise<Kernels> {
  const bytes = await unpack();
  // Atomics are valid on unshared memory too, so the two builds differ in this byte alone.
  if (!shared) bytes[SHARED_FLAG] = UNSHARED_WITH_MAXIMUM;
  return { module: await WebAssembly.compile(bytes), shared };
}

/** The kernels for shared or for unshared memory. Each is compiled once. */
export function compileKernels(shared: boolean): Promise<Kernels> {
  const kernels = compiled.get(shared) ?? compile(shared);
  compiled.set(shared, kernels);
  return kernels;
}
