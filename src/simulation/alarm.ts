/** Calls back after a delay, and always lets the worker's waiting messages in first. */
export class Alarm {
  private readonly ring: () => void;
  private readonly ringSoon: () => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private soonAsked = false;

  /** `ring` may be called early, or after `clear`, so it looks at the time itself. */
  constructor(ring: () => void) {
    this.ring = ring;
    this.ringSoon = nextTask((): void => {
      this.soonAsked = false;
      ring();
    });
  }

  set(delay: number): void {
    this.clear();
    if (delay > 0) {
      this.timer = setTimeout(this.ring, Math.ceil(delay));
    } else if (!this.soonAsked) {
      this.soonAsked = true;
      this.ringSoon();
    }
  }

  clear(): void {
    clearTimeout(this.timer);
  }
}

/**
 * A browser holds a repeated `setTimeout` back by 4 ms, which a simulation that is behind cannot spare. A message
 * has no such delay; but Node drains one port before it looks at another, so there it would shut out the page.
 */
function nextTask(task: () => void): () => void {
  const { setImmediate } = globalThis;
  if (typeof setImmediate === 'function') return (): void => void setImmediate(task);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = task;
  return (): void => port2.postMessage(0);
}
