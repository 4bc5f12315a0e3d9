import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** How long a loop may run without looking for a signal, in ms. */
const INTERVAL = 20;
/** `npm run` and `npx` pass on a Ctrl-C that has already come from the terminal, so a quick repeat is an echo. */
const ECHO = 500;

/** Turns the first Ctrl-C, or the like, into a request to stop. A second one exits at once. */
export class Interrupt {
  private requestedAt: number | undefined;
  private looked = performance.now();

  constructor() {
    for (const signal of SIGNALS) {
      process.on(signal, (): void => {
        process.exitCode = 128 + constants.signals[signal];
        this.requestedAt ??= performance.now();
        if (performance.now() - this.requestedAt > ECHO) process.exit();
      });
    }
  }

  /** Signals arrive through the event loop, so this lets it turn now and then. */
  async requested(): Promise<boolean> {
    if (performance.now() - this.looked > INTERVAL) {
      await setImmediate();
      this.looked = performance.now();
    }
    return this.requestedAt !== undefined;
  }
}
