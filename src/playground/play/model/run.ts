import type { Ball, Command, Frame, Id, Recording, Settings, Simulation } from '../../../index.ts';
import { History } from './history.ts';
import { type Physics, physicsEdits, physicsOf } from './physics.ts';
import { type Source, simulate } from './source.ts';

export const REWIND_BYTES = 128 * 2 ** 20;
/** A snapshot of a pile takes about this much for each ball. */
const BYTES_A_BALL = 400;
/** Checkpoints are at least this many milliseconds apart, and further if they would take more than their share. */
const CHECKPOINT = { period: 1000, share: 0.02 };

/** One simulation from its source onwards, with its past. Its slow calls run one after another, in order. */
export class Run {
  readonly source: Source;
  readonly simulation: Simulation;
  readonly history: History;
  /** The settings that it started with, before the user's. */
  readonly settings: Settings;
  /** A typical ball, unless it started with none. */
  readonly sample: Ball | undefined;
  /** What is on screen. */
  shown: Frame;
  /** The step that a seek is on its way to. */
  target: number | undefined;
  recording = false;
  replaying: boolean;

  private wantsPlay = false;
  private queue: Promise<unknown> = Promise.resolve();
  private nextCheckpoint = 0;
  private restingSinceCheckpoint = false;

  static async start(source: Source, threads: number | undefined, signal: AbortSignal): Promise<Run> {
    const simulation = await simulate(source, threads, signal);
    const { world } = simulation;
    const { count, id } = simulation.frame();
    const [settings, sample] = await Promise.all([
      world.getSettings(),
      count > 0 ? world.getBall(id[count >> 1]) : undefined,
    ]);
    return new Run(source, simulation, settings, sample);
  }

  private constructor(source: Source, simulation: Simulation, settings: Settings, sample: Ball | undefined) {
    this.source = source;
    this.simulation = simulation;
    this.settings = settings;
    this.sample = sample;
    this.history = new History(simulation.world, REWIND_BYTES);
    this.shown = simulation.frame();
    this.replaying = 'recording' in source.start;
  }

  /** A view draws from this, which lets the rest of the page read the same frame at no cost. */
  frame(now?: number): Frame {
    this.shown = this.simulation.frame(now);
    return this.shown;
  }

  /** The values that hold until the user sets their own. */
  get physics(): Physics {
    const { gravity, restitution, friction } = physicsOf(this.settings);
    return {
      gravity,
      restitution: restitution ?? this.sample?.restitution ?? 0,
      friction: friction ?? this.sample?.friction ?? 0.3,
    };
  }

  /** Going back would start a recording anew, and would end a replay. */
  get canRewind(): boolean {
    return this.history.first !== undefined && !this.recording && !this.replaying;
  }

  play(): Promise<void> {
    this.wantsPlay = true;
    return this.inTurn(async (): Promise<void> => {
      await this.history.resume();
      if (this.wantsPlay) this.simulation.play();
    });
  }

  pause(): void {
    this.wantsPlay = false;
    this.simulation.pause();
  }

  edit(commands: Command[], { temporary = false } = {}): Promise<Id[]> {
    return this.inTurn((): Promise<Id[]> => this.history.edit(commands, temporary));
  }

  setPhysics(changes: Partial<Physics>): Promise<void> {
    return this.inTurn(async (): Promise<void> => {
      const commands = physicsEdits(await this.simulation.world.getSettings(), changes);
      if (commands.length > 0) await this.history.edit(commands);
    });
  }

  /** Call it often while playing. It takes a checkpoint when one is due. */
  async keepHistory(): Promise<void> {
    const { count, asleep } = this.shown;
    const resting = !asleep.subarray(0, count).includes(0);
    this.restingSinceCheckpoint &&= resting;
    // Steps in which all sleep are quick to take again, and are not worth the room of what came before.
    if (this.restingSinceCheckpoint || this.replaying) return;
    if (performance.now() < this.nextCheckpoint || count * BYTES_A_BALL > REWIND_BYTES) return;
    await this.inTurn(async (): Promise<void> => {
      if (this.history.end !== undefined) return;
      const began = performance.now();
      await this.history.checkpoint();
      const ended = performance.now();
      this.nextCheckpoint = ended + Math.max(CHECKPOINT.period, (ended - began) / CHECKPOINT.share);
      this.restingSinceCheckpoint = resting;
    });
  }

  /** The run must be paused. Resolves to false if a later seek took over. */
  seek(step: number): Promise<boolean> {
    this.target = step;
    const superseded = (): boolean => this.target !== step;
    return this.inTurn(async (): Promise<boolean> => {
      if (!superseded()) await this.history.seek(step, superseded);
      if (superseded()) return false;
      this.target = undefined;
      return true;
    });
  }

  /** The run must be paused. A step into a known future keeps that future. */
  stepOnce(direction: 1 | -1): Promise<void> {
    return this.inTurn(async (): Promise<void> => {
      const { history, simulation } = this;
      const { step } = await simulation.world.stats();
      if (direction < 0 || step < (history.end ?? step)) return history.seek(step + direction);
      await history.resume();
      await simulation.world.step();
    });
  }

  startRecording(): Promise<void> {
    this.recording = true;
    return this.inTurn(async (): Promise<void> => {
      await this.history.resume();
      await this.simulation.world.startRecording();
    });
  }

  stopRecording(): Promise<Recording> {
    this.recording = false;
    return this.inTurn((): Promise<Recording> => this.simulation.world.stopRecording());
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    // The caller hears of a failure, and the queue goes on.
    this.queue = result.catch((): void => {});
    return result;
  }
}
