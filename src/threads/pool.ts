import type { MemoryViews } from '../kernels/views.ts';
import {
  Board,
  type BoardBuffers,
  createBuffers,
  FAILED,
  HELPERS_WAITING,
  LEADER_WAITING,
  MOST_TASKS,
  type Phase,
  SIGNAL,
  SPARE_SIGNAL,
  spinWhile,
  UNFINISHED,
} from './board.ts';
import { source } from './generated/helper.ts';
import type { HelperStart } from './helper.ts';
import { coreCount, nextMessage, spawn, type Thread } from './spawn.ts';

/** A helper thread failed. The world that it served cannot step again. */
export class ThreadError extends Error {}

/** How often a waiting leader looks for a failed helper, in ms. */
const PATIENCE = 100;

/** Runs the tasks of a phase on the calling thread and its helpers. */
export class Pool {
  readonly threads: number;
  readonly board: Board;
  private readonly buffers: BoardBuffers;
  /** The threads that have a core of their own. */
  private readonly cores: number;
  private readonly helpers: Thread[] = [];
  private failure: string | undefined;

  constructor(threads: number, phases: Phase[], views: MemoryViews) {
    this.threads = threads;
    this.cores = Math.min(threads, coreCount());
    this.buffers = createBuffers(threads);
    this.board = new Board(this.buffers, 0, phases, views);
  }

  /** Starts the helpers. A browser starts no worker until its creator yields, so this must end before any `run`. */
  async start(module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<void> {
    const starts: Promise<void>[] = [];
    for (let thread = 1; thread < this.threads; thread++) {
      starts.push(this.startHelper({ module, memory, buffers: this.buffers, thread, spare: thread >= this.cores }));
    }
    try {
      await Promise.all(starts);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Returns when every task is done. Only a `long` phase is worth waking the helpers that have no core. */
  run(phase: number, tasks: number, argument = 0, long = false): void {
    const { board } = this;
    if (tasks === 0) return;
    if (tasks === 1 || this.threads === 1 || tasks > MOST_TASKS) {
      board.runTasks(phase, 0, tasks, argument);
      return;
    }
    const { words } = board;
    board.post(phase, tasks, argument, this.cores);
    Atomics.add(words, SIGNAL, 1);
    if (Atomics.load(words, HELPERS_WAITING) > 0) Atomics.notify(words, SIGNAL);
    if (long && this.threads > this.cores) {
      Atomics.add(words, SPARE_SIGNAL, 1);
      Atomics.notify(words, SPARE_SIGNAL);
    }
    board.work();
    this.awaitHelpers();
  }

  /** Throws if a helper has failed. */
  check(): void {
    if (Atomics.load(this.board.words, FAILED)) this.failure ??= 'it threw an error';
    if (this.failure !== undefined) throw new ThreadError(`A helper thread failed: ${this.failure}.`);
  }

  dispose(): void {
    for (const helper of this.helpers.splice(0)) helper.terminate();
  }

  private startHelper(start: HelperStart): Promise<void> {
    return new Promise((resolve: () => void, reject: (error: Error) => void): void => {
      const helper = spawn(source, `korokoro helper ${start.thread}`);
      this.helpers.push(helper);
      helper.onFailure((reason: string): void => {
        this.failure ??= reason;
        reject(new ThreadError(`A helper thread failed to start: ${reason}.`));
      });
      void nextMessage(helper.port).then((): void => {
        helper.keepAlive(false);
        resolve();
      });
      helper.port.postMessage(start);
    });
  }

  private awaitHelpers(): void {
    const { words } = this.board;
    for (let left = Atomics.load(words, UNFINISHED); left > 0; left = Atomics.load(words, UNFINISHED)) {
      if (spinWhile(words, UNFINISHED, left)) continue;
      this.check();
      Atomics.store(words, LEADER_WAITING, 1);
      Atomics.wait(words, UNFINISHED, left, PATIENCE);
      Atomics.store(words, LEADER_WAITING, 0);
    }
  }
}
