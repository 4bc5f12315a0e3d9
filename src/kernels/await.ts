/**
 * Waits for WebAssembly with a timer running. When its event loop is empty, Node blocks on all background work, and
 * hangs for good if some of that needs a garbage collection: https://github.com/nodejs/node/issues/54918
 */
export function awaitWasm<T>(work: Promise<T>): Promise<T> {
  const timer = setInterval((): void => {}, 1000);
  return work.finally((): void => clearInterval(timer));
}
