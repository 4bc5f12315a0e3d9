import { KorokoroError } from '../../../index.ts';
import { createView, type View } from '../../../view/index.ts';
import { download } from '../../ui/download.ts';
import { clearMessages, showError, showNote } from '../../ui/messages.ts';
import type { Choices } from './address.ts';
import { EXTENSIONS, fileSource, sceneText } from './files.ts';
import type { SceneName } from './gallery.ts';
import { NO_OVERRIDES, type Physics, physicsOf } from './physics.ts';
import { type Picture, readPicture } from './picture.ts';
import { Run } from './run.ts';
import { gallerySource, type Source } from './source.ts';

/** Milliseconds. */
const TENDING_PERIOD = 100;

/** What is on the stage. */
export interface Showing {
  run: Run;
  view: View;
}

/** All that decides what is started. A file, if there is one, stands in for the gallery's scene. */
interface Programme {
  choices: Choices;
  file?: Source;
  picture?: Picture;
}

/** Shows a failure, unless it only says that the run has made way for another. */
export function report(error: unknown): void {
  if (!(error instanceof KorokoroError && error.code === 'disposed')) showError(error);
}

/** The state of the Play view and all that can be done to it. The parts of the page call it, and watch it. */
export class Player {
  showing: Showing | undefined;
  /** What the user is waiting for, while a run is being started. */
  progress: string | undefined;

  private readonly canvas: HTMLCanvasElement;
  private readonly watchers: (() => void)[] = [];
  /** The one on the stage, and the one that will be when it has started. */
  private running: Programme;
  private wanted: Programme;
  private starting = new AbortController();
  private unsentPhysics: Partial<Physics> | undefined;

  constructor(canvas: HTMLCanvasElement, choices: Choices) {
    this.canvas = canvas;
    this.running = this.wanted = { choices };
  }

  get choices(): Readonly<Choices> {
    return this.wanted.choices;
  }

  get showsFile(): boolean {
    return this.wanted.file !== undefined;
  }

  /** Calls `watcher` now and after every change. */
  watch(watcher: () => void): void {
    this.watchers.push(watcher);
    watcher();
  }

  /** Starts again, with some choices changed. */
  restart(changes: Partial<Choices> = {}): Promise<void> {
    return this.start({ ...this.wanted, choices: { ...this.choices, ...changes } }).catch(report);
  }

  openScene(scene: SceneName, picture = this.wanted.picture): Promise<void> {
    clearMessages();
    return this.start({ choices: { ...this.freshChoices(), scene }, picture }).catch(report);
  }

  async openFile(file: File): Promise<void> {
    clearMessages();
    try {
      if (file.type.startsWith('image/')) await this.openPicture(await readPicture(file));
      else await this.start({ ...this.wanted, file: await fileSource(file), choices: this.freshChoices() });
    } catch (error) {
      showError(`Could not open "${file.name}". ${(error as Error).message}`);
    }
  }

  /** Changes the choices that need no restart. */
  set(changes: Partial<Pick<Choices, 'color' | 'speed' | 'paused'>>): void {
    for (const { choices } of [this.running, this.wanted]) Object.assign(choices, changes);
    this.obeyChoices();
  }

  /** A slider moves faster than a slow world answers, so changes that pile up are sent as one. */
  async setPhysics(changes: Partial<Physics>): Promise<void> {
    for (const { choices } of [this.running, this.wanted]) Object.assign(choices, changes);
    this.changed();
    const sending = this.unsentPhysics !== undefined;
    this.unsentPhysics = { ...this.unsentPhysics, ...changes };
    if (sending) return;
    while (Object.keys(this.unsentPhysics).length > 0) {
      const batch: Partial<Physics> = this.unsentPhysics;
      this.unsentPhysics = {};
      await this.withRun((run: Run): Promise<void> => run.setPhysics(batch));
    }
    this.unsentPhysics = undefined;
  }

  seek(step: number): Promise<void> {
    if (!this.showing?.run.canRewind) return Promise.resolve();
    this.set({ paused: true });
    return this.withRun(async (run: Run): Promise<void> => {
      if (await run.seek(step)) await this.adoptPhysics(run);
    });
  }

  stepOnce(direction: 1 | -1): Promise<void> {
    if (direction < 0 && !this.showing?.run.canRewind) return Promise.resolve();
    this.set({ paused: true });
    return this.withRun(async (run: Run): Promise<void> => {
      await run.stepOnce(direction);
      await this.adoptPhysics(run);
    });
  }

  save(kind: 'scene' | 'snapshot'): Promise<void> {
    return this.withRun(async ({ source, simulation: { world } }: Run): Promise<void> => {
      download(
        source.stem + EXTENSIONS[kind],
        kind === 'scene' ? sceneText(await world.toScene()) : await world.snapshot(),
      );
    });
  }

  /** Starts a recording, or ends the one under way and saves it. */
  toggleRecording(): Promise<void> {
    return this.withRun(async (run: Run): Promise<void> => {
      if (!run.recording) await run.startRecording();
      else download(run.source.stem + EXTENSIONS.recording, JSON.stringify(await run.stopRecording()));
    });
  }

  fit(): void {
    this.showing?.view.fit(this.showing.run.source.bounds);
  }

  private freshChoices(): Choices {
    return { ...this.choices, ...NO_OVERRIDES, balls: undefined, seed: undefined, paused: false };
  }

  private openPicture(picture: Picture): Promise<void> {
    const pouring = this.choices.scene === 'reveal' && !this.showsFile;
    return this.start({
      choices: { ...(pouring ? this.choices : this.freshChoices()), scene: 'reveal', paused: false },
      picture,
    });
  }

  /** The run on the stage gives way only to one that has started, so a failure leaves it as it was. */
  private async start(programme: Programme): Promise<void> {
    this.starting.abort();
    this.starting = new AbortController();
    const { signal } = this.starting;
    this.wanted = programme;
    this.showProgress('Starting…');
    let run: Run | undefined;
    try {
      const { choices, file, picture } = programme;
      const work = { signal, report: (progress: string): void => this.showProgress(progress) };
      run = await Run.start(file ?? (await gallerySource(choices, picture, work)), choices.threads, signal);
      if (run.replaying) Object.assign(choices, NO_OVERRIDES);
      await run.setPhysics(choices);
      await run.keepHistory();
      // A recording under way is saved rather than lost.
      if (this.showing?.run.recording) await this.toggleRecording();
      signal.throwIfAborted();
      this.stage(run);
      this.running = programme;
    } catch (error) {
      run?.simulation.dispose();
      if (signal.aborted) return;
      this.wanted = this.running;
      throw error;
    } finally {
      if (!signal.aborted) this.showProgress(undefined);
    }
  }

  private stage(run: Run): void {
    this.showing?.view.dispose();
    this.showing?.run.simulation.dispose();
    this.showing = { run, view: createView(this.canvas, run, { controls: 'zoom', colorBy: this.choices.color }) };
    run.simulation.on('error', (error: KorokoroError): void => {
      this.set({ paused: true });
      showError(error);
    });
    this.fit();
    this.obeyChoices();
    void this.tend(run);
  }

  /** Keeps a run's history, and watches for the end of its replay, for as long as it is on the stage. */
  private async tend(run: Run): Promise<void> {
    try {
      while (run === this.showing?.run) {
        if (run.replaying) await this.checkReplay(run);
        else if (run.simulation.playing && !document.hidden) await run.keepHistory();
        await new Promise((resolve): unknown => setTimeout(resolve, TENDING_PERIOD));
      }
    } catch (error) {
      report(error);
    }
  }

  private async checkReplay(run: Run): Promise<void> {
    const status = await run.simulation.world.replayStatus();
    if (!status?.done) return;
    run.replaying = false;
    this.set({ paused: true });
    (status.firstDifference === null ? showNote : showError)(status.message);
    await run.keepHistory();
    await this.adoptPhysics(run);
    this.changed();
  }

  private obeyChoices(): void {
    if (this.showing) {
      const { run, view } = this.showing;
      view.colorBy = this.choices.color;
      run.simulation.speed = this.choices.speed;
      if (this.choices.paused) run.pause();
      else run.play().catch(report);
    }
    this.changed();
  }

  /** The past has the gravity, restitution and friction that it had. */
  private async adoptPhysics(run: Run): Promise<void> {
    const physics = physicsOf(await run.simulation.world.getSettings());
    const gravity = physics.gravity === run.physics.gravity ? undefined : physics.gravity;
    Object.assign(this.running.choices, physics, { gravity });
  }

  private async withRun(work: (run: Run) => Promise<void>): Promise<void> {
    if (this.showing) await work(this.showing.run).catch(report);
    this.changed();
  }

  private showProgress(progress: string | undefined): void {
    this.progress = progress;
    this.changed();
  }

  private changed(): void {
    for (const watcher of this.watchers) watcher();
  }
}
