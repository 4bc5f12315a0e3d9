// The two ways to start a worker, behind one interface.

/** One end of a channel, in the shape that Comlink takes. */
export interface Port {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
}

export interface Thread {
  port: Port;
  /** Calls `listener` if the worker fails to start, throws, or ends by itself. */
  onFailure(listener: (reason: string) => void): void;
  /** Whether the worker keeps Node running. It does at first. */
  keepAlive(keep: boolean): void;
  terminate(): void;
}

interface NodePort {
  on(type: 'message', listener: (data: unknown) => void): unknown;
  postMessage(message: unknown, transfer?: never[]): void;
}

// Asked for at run time, so that no bundler sees a Node import.
const nodeThreads = globalThis.process?.getBuiltinModule?.('node:worker_threads');

function adapt(port: NodePort): Port {
  const target = new EventTarget();
  port.on('message', (data: unknown): boolean => target.dispatchEvent(Object.assign(new Event('message'), { data })));
  return {
    postMessage: (message: unknown, transfer?: Transferable[]): void => port.postMessage(message, transfer as never[]),
    addEventListener: target.addEventListener.bind(target),
    removeEventListener: target.removeEventListener.bind(target),
  };
}

function spawnInNode(source: string, name: string): Thread {
  const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [], name });
  let ended = false;
  return {
    port: adapt(worker),
    onFailure(listener: (reason: string) => void): void {
      worker.on('error', (error: Error): void => listener(error.message));
      worker.on('exit', (code: number): void => (ended ? undefined : listener(`it exited with code ${code}`)));
    },
    keepAlive: (keep: boolean): void => (keep ? worker.ref() : worker.unref()),
    terminate(): void {
      ended = true;
      void worker.terminate();
    },
  };
}

function spawnInBrowser(source: string, name: string): Thread {
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url, { name });
  return {
    port: worker,
    onFailure(listener: (reason: string) => void): void {
      worker.addEventListener('error', (event: ErrorEvent): void => listener(event.message ?? 'it could not start'));
    },
    keepAlive(): void {},
    terminate(): void {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** Starts a worker that runs `source`, a self-contained script. */
export function spawn(source: string, name: string): Thread {
  return nodeThreads ? spawnInNode(source, name) : spawnInBrowser(source, name);
}

/** Inside a worker: the channel to the thread that started it. */
export function parentPort(): Port {
  return nodeThreads?.parentPort ? adapt(nodeThreads.parentPort) : (globalThis as unknown as Port);
}

/** The next message on `port`. */
export function nextMessage<T>(port: Port): Promise<T> {
  return new Promise((resolve: (message: T) => void): void => {
    const listener = (event: Event): void => {
      port.removeEventListener('message', listener);
      resolve((event as MessageEvent<T>).data);
    };
    port.addEventListener('message', listener);
  });
}

export function coreCount(): number {
  return nodeThreads ? process.getBuiltinModule('node:os').availableParallelism() : navigator.hardwareConcurrency || 1;
}

export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer !== 'undefined' && globalThis.crossOriginIsolated !== false;
}

/** Whether this thread can lead helpers: that takes shared memory and waiting, which a page's main thread may not do. */
export function canLeadHelpers(): boolean {
  return canShareMemory() && (Boolean(nodeThreads) || typeof document === 'undefined');
}
