import { awaitWasm } from './await.ts';
import type { Kernel } from './generated/kernel.ts';

/** The compiled kernels. They can be posted to a worker. */
export interface Kernels {
  module: WebAssembly.Module;
  shared: boolean;
}

/** One thread's instance of the kernels. */
export async function instantiate(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  thread: number,
): Promise<Kernel> {
  const instance = await awaitWasm(WebAssembly.instantiate(module, { env: { memory } }));
  const kernel = instance.exports as unknown as Kernel;
  kernel.setThread(thread);
  return kernel;
}
