/** A timer may fire this late, in milliseconds, without any time being dropped. */
const TIMER_SLACK = 8;

/** When the latest step was due, and how long it is until the next. Milliseconds; an interval of 0 means stopped. */
export interface Beat {
  due: number;
  interval: number;
}

/** A fixed-step accumulator, kept as the moment at which the next step is due. It reads no time of its own. */
export class Clock {
  readonly beat: Beat = { due: 0, interval: 0 };
  /** Real milliseconds a step; 0 while stopped. */
  private period = 0;
  private next = Infinity;

  get running(): boolean {
    return this.period > 0;
  }

  /** Starts, stops (with 0) or changes pace. The share of the present step that has passed stays the same. */
  setPeriod(period: number, now: number): void {
    if (period === this.period) return;
    if (period > 0 && this.running) {
      const stretch = period / this.period;
      this.next = now + Math.max(0, this.next - now) * stretch;
      this.beat.due = now - (now - this.beat.due) * stretch;
      this.beat.interval *= stretch;
    } else {
      this.next = period > 0 ? now : Infinity;
      this.beat.interval = 0;
    }
    this.period = period;
  }

  /** Milliseconds until the next step is due; 0 or less if it is. */
  wait(now: number): number {
    return this.next - now;
  }

  /** Counts a step that ran from `start` to `end`. */
  count(start: number, end: number): void {
    // A step that is late, or that outlasts its period, sets the pace itself: the time lost is dropped, since
    // catching up would only put the next step further behind.
    const cost = end - start;
    const patience = Math.max(this.period, TIMER_SLACK);
    const behind = start - this.next > patience || cost > patience;
    this.beat.due = behind ? start : this.next;
    this.beat.interval = behind ? Math.max(this.period, cost) : this.period;
    this.next = this.beat.due + this.period;
  }
}
