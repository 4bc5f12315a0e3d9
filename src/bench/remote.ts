import { type Endpoint, proxy, wrap } from 'comlink';

/** A worker that exposes one function. */
export interface Channel {
  endpoint: Endpoint;
  /** Rejects if the worker fails to start or dies. */
  failed: Promise<never>;
  terminate(): void;
}

export type Job<Input, Output> = (input: Input, onProgress: (share: number) => void) => Promise<Output>;

export interface Remote<Input, Output> {
  run: Job<Input, Output>;
  close(): void;
}

/** Calls a worker's function. A call rejects at once when the worker dies or `signal` is aborted. */
export function connect<Input, Output>(channel: Channel, signal?: AbortSignal): Remote<Input, Output> {
  const job = wrap(channel.endpoint) as unknown as Job<Input, Output>;
  const closed = new AbortController();
  const broken = new Promise<never>((_, reject) => {
    channel.failed.catch(reject);
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: closed.signal });
  });
  // A failure between calls is reported by the next one.
  broken.catch(() => {});
  return {
    async run(input: Input, onProgress: (share: number) => void): Promise<Output> {
      // Progress comes by a channel of its own, and may arrive after the result.
      let running = true;
      const report = proxy((share: number) => (running ? onProgress(share) : undefined));
      try {
        return await Promise.race([broken, job(input, report)]);
      } finally {
        running = false;
      }
    },
    close(): void {
      closed.abort();
      channel.terminate();
    },
  };
}

export function browserChannel(worker: Worker): Channel {
  return {
    endpoint: worker,
    failed: new Promise<never>((_, reject) => {
      worker.addEventListener('error', (event) => reject(new Error(event.message ?? 'The worker could not start.')));
    }),
    terminate: () => worker.terminate(),
  };
}
