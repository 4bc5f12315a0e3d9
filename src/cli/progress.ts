/** Milliseconds between two drawings. */
const INTERVAL = 100;
const LONGEST_BAR = 30;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on standard error, if that is a terminal. */
export class Progress {
  private readonly total: number;
  private readonly shown: boolean;
  private readonly began = performance.now();
  private drawn = Number.NEGATIVE_INFINITY;

  constructor(total: number, wanted: boolean) {
    this.total = total;
    this.shown = wanted && process.stderr.isTTY && process.env.TERM !== 'dumb';
  }

  update(done: number): void {
    const now = performance.now();
    if (!this.shown || now - this.drawn < INTERVAL) return;
    this.drawn = now;
    const left = Math.ceil(((now - this.began) * (this.total - done)) / done / 1000);
    // A line that wrapped could not be cleared again.
    const room = (process.stderr.columns || 80) - 1;
    const filled = Math.round((LONGEST_BAR * done) / this.total);
    const bar = '█'.repeat(filled).padEnd(LONGEST_BAR, '░');
    process.stderr.write(CLEAR_LINE + `${bar} ${done}/${this.total} steps, ${left} s left`.slice(-room));
  }

  end(): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
  }
}
