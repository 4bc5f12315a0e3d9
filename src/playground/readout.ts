import type { Simulation, Stats } from '../index.ts';

/** Milliseconds between readings. A hash walks the whole world, so it is taken less often. */
const STATS_PERIOD = 250;
const HASH_PERIOD = 2000;
const RATE_PERIOD = 1000;

function show(name: string, value: string | number): void {
  const element = document.querySelector(`[data-testid="${name}"]`);
  if (element) element.textContent = typeof value === 'number' ? value.toLocaleString('en') : value;
}

/** Counts per second, over periods long enough to be steady. */
class Rate {
  private since: { time: number; count: number } | undefined;
  private readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  note(count: number, time: number): void {
    this.since ??= { time, count };
    const elapsed = time - this.since.time;
    if (elapsed < RATE_PERIOD) return;
    show(this.name, Math.round((1000 * (count - this.since.count)) / elapsed));
    this.since = { time, count };
  }
}

/** Keeps the page's figures up to date until `signal` aborts. A paused simulation is read once, then left alone. */
export function startReadout(simulation: Simulation, signal: AbortSignal): void {
  const frameRate = new Rate('frame-rate');
  let stepRate = new Rate('step-rate');
  let frames = 0;
  let lastStats = Number.NEGATIVE_INFINITY;
  let lastHash = Number.NEGATIVE_INFINITY;
  let reading = false;
  let readWhilePaused = false;

  const read = async (now: number): Promise<void> => {
    const { world, playing } = simulation;
    const wantsHash = !playing || now - lastHash >= HASH_PERIOD;
    lastStats = now;
    if (wantsHash) lastHash = now;
    readWhilePaused = !playing;
    // Asked for together, so the hash belongs to this very step.
    const [stats, hash] = await Promise.all([world.stats(), wantsHash ? world.hash() : undefined]);
    showStats(stats, simulation.mode);
    if (hash) {
      show('hash', hash);
      show('hash-step', String(stats.step));
    }
    if (playing) {
      stepRate.note(stats.step, performance.now());
    } else {
      show('step-rate', 0);
      stepRate = new Rate('step-rate');
    }
  };

  const tick = (now: number): void => {
    if (signal.aborted) return;
    requestAnimationFrame(tick);
    frameRate.note(frames++, now);
    if (reading || (simulation.playing ? now - lastStats < STATS_PERIOD : readWhilePaused)) return;
    reading = true;
    read(now).then(
      (): void => {
        reading = false;
      },
      // A reading fails only when the simulation has ended, and the page has been told why. No more are made.
      (): void => {},
    );
  };
  requestAnimationFrame(tick);
}

function showStats(stats: Stats, mode: Simulation['mode']): void {
  show('step', String(stats.step));
  show('step-time', `${stats.timings.total.toFixed(1)} ms`);
  show('awake', stats.awakeBalls);
  show('asleep', stats.balls - stats.awakeBalls);
  show('islands', stats.islands);
  show('energy', stats.kineticEnergy.toFixed(3));
  show('workers', `${stats.threads}, ${mode}`);
}
