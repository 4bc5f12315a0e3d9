import { BINARY, SHARED_FLAG } from './generated/binary.ts';
import type { Kernels } from './instance.ts';

const UNSHARED_WITH_MAXIMUM = 1;
const compiled = new Map<boolean, Promise<Kernels>>();

async function compile(shared: boolean): Promise<Kernels> {
  const bytes = Uint8Array.from(atob(BINARY), (letter: string): number => letter.charCodeAt(0));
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
