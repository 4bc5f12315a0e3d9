import { compileKernels } from '../kernels/compile.ts';
import type { Kernels } from '../kernels/instance.ts';
import { KorokoroError } from './errors.ts';

/** The compiled kernels, or a refusal that says what the platform lacks. */
export function loadKernels(shared: boolean): Promise<Kernels> {
  return compileKernels(shared).catch((cause: unknown): never => {
    const needs = "Korokoro needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in a Content-Security-Policy.";
    throw new KorokoroError('unsupported', `${needs} ${cause}`, { cause });
  });
}
