import type { Vec } from '../../../index.ts';

/** One use of a tool, from press to release, in client coordinates. */
export class Stroke {
  readonly path: Vec[];
  /** It turned out to be the start of a pinch, or was escaped. */
  cancelled = false;
  private ended = false;
  private wake = (): void => {};

  constructor(start: Vec) {
    this.path = [start];
  }

  move(point: Vec): void {
    if (!this.ended) this.path.push(point);
    this.wake();
  }

  end(cancelled = false): void {
    this.cancelled ||= cancelled;
    this.ended = true;
    this.wake();
  }

  /** Yields the start, and then the latest point whenever the tool is ready for one. A slow world skips points. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Vec> {
    yield this.path[0];
    for (let seen = 1; !this.cancelled; ) {
      if (seen < this.path.length) {
        seen = this.path.length;
        yield this.path[seen - 1];
      } else if (this.ended) {
        return;
      } else {
        await new Promise<void>((resolve): void => {
          this.wake = resolve;
        });
      }
    }
  }
}
