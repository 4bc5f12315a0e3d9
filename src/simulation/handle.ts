import type { Thread } from '../threads/thread.ts';
import { invalid, show } from '../world/check.ts';
import { KorokoroError } from '../world/errors.ts';
import { Inbox } from './exchange.ts';
import type { Frame } from './frame.ts';
import { Link } from './link.ts';
import { Playback } from './playback.ts';
import { type Notice, type Start, toError, type WorldCall, worldCalls } from './protocol.ts';
import type { AsyncWorld, Simulation, SimulationEvents } from './types.ts';

type EventType = keyof SimulationEvents;
type Listener<Type extends EventType> = (value: SimulationEvents[Type]) => void;

/** Starts a simulation on `thread`, which runs the simulation worker. It ends the thread if that fails. */
export function connect(thread: Thread, start: Start, signal?: AbortSignal): Promise<Simulation> {
  return Handle.start(thread, start, signal);
}

export function aborted(signal: AbortSignal): KorokoroError {
  return new KorokoroError('aborted', 'The start of the simulation was cancelled.', { cause: signal.reason });
}

/** The page's side of a simulation. */
class Handle implements Simulation {
  readonly world: AsyncWorld;
  readonly mode: Simulation['mode'];
  readonly #link: Link;
  readonly #inbox = new Inbox((buffer: ArrayBuffer): void => this.#link.recycle(buffer));
  readonly #playback = new Playback(this.#inbox);
  readonly #listeners: { [Type in EventType]: Set<{ listener: Listener<Type> }> } = {
    events: new Set(),
    error: new Set(),
  };
  #playing = false;
  #speed = 1;

  static async start(thread: Thread, start: Start, signal?: AbortSignal): Promise<Handle> {
    const handle = new Handle(thread, start.kernels.shared);
    const cancel = (event: Event): void => handle.#link.end(aborted(event.target as AbortSignal));
    signal?.addEventListener('abort', cancel);
    try {
      await handle.#link.start(start);
    } catch (error) {
      handle.dispose();
      throw error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
    globalThis.document?.addEventListener('visibilitychange', handle.#setPace);
    return handle;
  }

  private constructor(thread: Thread, shared: boolean) {
    this.mode = shared ? 'shared' : 'copied';
    this.#link = new Link(thread, {
      notice: (notice: Notice): void => this.#hear(notice),
      failure: (error: KorokoroError): void => this.#fail(error),
    });
    const calls = (Object.keys(worldCalls) as WorldCall[]).map((name: WorldCall) => [
      name,
      (...args: unknown[]): Promise<unknown> => this.#link.call({ name, args }),
    ]);
    this.world = Object.fromEntries(calls);
  }

  get playing(): boolean {
    return this.#playing;
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (!(Number.isFinite(speed) && speed >= 0))
      throw invalid(`speed must be a number from 0 up, but is ${show(speed)}.`);
    this.#speed = speed;
    if (this.#playing) this.#setPace();
  }

  play(): void {
    if (this.#link.ended) throw this.#link.ended;
    this.#playing = true;
    this.#setPace();
  }

  pause(): void {
    this.#playing = false;
    this.#setPace();
  }

  frame(now: number = performance.now()): Frame {
    if (!Number.isFinite(now)) throw invalid(`now must be a time in milliseconds, but is ${show(now)}.`);
    return this.#playback.frameAt(now + this.#link.clockOffset);
  }

  on<Type extends EventType>(type: Type, listener: Listener<Type>): () => void {
    if (!Object.hasOwn(this.#listeners, type)) throw invalid(`type must be "events" or "error", but is ${show(type)}.`);
    if (typeof listener !== 'function') throw invalid(`listener must be a function, but is ${show(listener)}.`);
    const subscription = { listener };
    this.#listeners[type].add(subscription);
    return (): void => void this.#listeners[type].delete(subscription);
  }

  dispose(): void {
    this.#playing = false;
    globalThis.document?.removeEventListener('visibilitychange', this.#setPace);
    this.#link.end(new KorokoroError('disposed', 'The simulation has been disposed.'));
  }

  readonly #setPace = (): void => {
    const pace = this.#playing && !globalThis.document?.hidden ? this.#speed : 0;
    this.#link.hold(pace > 0);
    // This fails only when the worker is gone, which is reported by itself.
    this.#link.call({ name: 'pace', args: [pace] }).catch((): void => {});
  };

  #hear(notice: Notice): void {
    if (notice.notice === 'packet') this.#inbox.receive(notice.delivery);
    else if (notice.notice === 'events') this.#emit('events', notice.events);
    else if (notice.notice === 'stopped') this.#fail(toError(notice.failure));
  }

  #fail(error: KorokoroError): void {
    const wasPlaying = this.#playing;
    if (wasPlaying) this.pause();
    if (this.#listeners.error.size === 0) console.error(error);
    this.#emit('error', error);
  }

  #emit<Type extends EventType>(type: Type, value: SimulationEvents[Type]): void {
    const subscriptions = this.#listeners[type];
    for (const subscription of [...subscriptions]) {
      try {
        if (subscriptions.has(subscription)) subscription.listener(value);
      } catch (error) {
        // One listener's fault is reported as uncaught, and does not rob the others.
        queueMicrotask((): never => {
          throw error;
        });
      }
    }
  }
}
