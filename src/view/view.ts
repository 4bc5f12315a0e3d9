import type { Frame } from '../simulation/frame.ts';
import { KorokoroError } from '../world/errors.ts';
import type { Vec } from '../world/types.ts';
import { type Bounds, boundsOf, type Camera, canvasToWorld, dragCamera, fitCamera, worldToCanvas } from './camera.ts';
import { createCanvasRenderer } from './canvas-renderer.ts';
import { type ColorBy, colorModes, LARGEST_COLOR, type Legend, Painter } from './colors.ts';
import { listenForGestures } from './controls.ts';
import type { Renderer } from './renderer.ts';
import { Surface } from './surface.ts';
import type { View, ViewOptions } from './types.ts';
import { createWebglRenderer } from './webgl-renderer.ts';

interface FrameSource {
  frame(now?: number): Frame;
}

/** Draws `simulation` on `canvas` until the view is disposed. */
export function createView(canvas: HTMLCanvasElement, simulation: FrameSource, options: ViewOptions = {}): View {
  demand(typeof canvas?.getContext === 'function', 'canvas', 'a canvas element', canvas);
  demand(typeof simulation?.frame === 'function', 'simulation', 'what createSimulation resolves to', simulation);
  demand([undefined, 'auto', '2d'].includes(options.renderer), 'renderer', "'auto' or '2d'", options.renderer);
  return new CanvasView(canvas, simulation, options);
}

function demand(holds: boolean, field: string, expected: string, value: unknown): void {
  if (!holds) throw new KorokoroError('invalid-input', `${field} must be ${expected}, not ${String(value)}.`);
}

class CanvasView implements View {
  readonly #canvas: HTMLCanvasElement;
  readonly #source: FrameSource;
  readonly #surface: Surface;
  readonly #renderer: Renderer;
  readonly #painter = new Painter();
  readonly #camera: Camera = { x: 0, y: 0, scale: 50 };
  #colorBy: ColorBy = 'color';
  #background = 0x10131a;
  /** What the camera keeps in view: a box, the scene once there is one, or nothing after it has been moved. */
  #fitted: Bounds | 'scene' | undefined = 'scene';
  /** The revision of the frame on screen, or undefined when something else calls for a new drawing. */
  #drawn: number | undefined;
  /** The balls' colours, and the state that they are for. */
  #painted: { state: number; colors: Uint32Array } | undefined;
  #controls: boolean | 'zoom' = false;
  #stopGestures: (() => void) | undefined;
  #request = 0;

  constructor(canvas: HTMLCanvasElement, source: FrameSource, options: ViewOptions) {
    this.#canvas = canvas;
    this.#source = source;
    this.colorBy = options.colorBy ?? this.#colorBy;
    this.background = options.background ?? this.#background;
    const renderer =
      (options.renderer === '2d' ? undefined : createWebglRenderer(canvas, this.#invalidate)) ??
      createCanvasRenderer(canvas);
    if (!renderer) throw new KorokoroError('unsupported', 'The canvas already has another kind of context.');
    this.#renderer = renderer;
    this.#surface = new Surface(canvas, options.yDown ? -1 : 1);
    this.controls = options.controls ?? true;
    this.#tick(performance.now());
  }

  get renderer(): 'webgl2' | '2d' {
    return this.#renderer.name;
  }

  get colorBy(): ColorBy {
    return this.#colorBy;
  }

  set colorBy(colorBy: ColorBy) {
    demand(colorModes.includes(colorBy), 'colorBy', `one of ${colorModes.join(', ')}`, colorBy);
    this.#colorBy = colorBy;
    this.#painted = undefined;
    this.#invalidate();
  }

  get background(): number {
    return this.#background;
  }

  set background(color: number) {
    demand(Number.isInteger(color) && color >= 0 && color <= LARGEST_COLOR, 'background', 'a number 0xRRGGBB', color);
    this.#background = color;
    this.#invalidate();
  }

  get controls(): boolean | 'zoom' {
    return this.#controls;
  }

  set controls(controls: boolean | 'zoom') {
    demand([true, false, 'zoom'].includes(controls), 'controls', "true, false or 'zoom'", controls);
    if (controls === this.#controls) return;
    this.#controls = controls;
    this.#stopGestures?.();
    this.#stopGestures = controls ? listenForGestures(this.#canvas, this.#follow, controls === true) : undefined;
  }

  get camera(): Camera {
    return { ...this.#camera };
  }

  set camera({ x, y, scale }: Camera) {
    demand(Number.isFinite(x), 'camera.x', 'a finite number', x);
    demand(Number.isFinite(y), 'camera.y', 'a finite number', y);
    demand(Number.isFinite(scale) && scale > 0, 'camera.scale', 'a number above 0', scale);
    Object.assign(this.#camera, { x, y, scale });
    this.#fitted = undefined;
    this.#invalidate();
  }

  fit(bounds?: Bounds): void {
    if (bounds) {
      const finite = [bounds.min?.x, bounds.min?.y, bounds.max?.x, bounds.max?.y].every(Number.isFinite);
      demand(finite, 'bounds', '{ min: { x, y }, max: { x, y } }', JSON.stringify(bounds));
    }
    this.#fitted = bounds ? structuredClone(bounds) : (boundsOf(this.#source.frame()) ?? 'scene');
    this.#refit();
  }

  legend(): Legend {
    return this.#painter.legend(this.#colorBy);
  }

  toWorld(clientX: number, clientY: number): Vec {
    return canvasToWorld(this.#camera, this.#surface.viewport, this.#surface.fromClient({ x: clientX, y: clientY }));
  }

  toClient(x: number, y: number): Vec {
    return this.#surface.toClient(worldToCanvas(this.#camera, this.#surface.viewport, { x, y }));
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
    this.controls = false;
    this.#surface.dispose();
    this.#renderer.dispose();
  }

  #refit(): void {
    if (typeof this.#fitted === 'object') fitCamera(this.#camera, this.#surface.viewport, this.#fitted);
    this.#invalidate();
  }

  readonly #invalidate = (): void => {
    this.#drawn = undefined;
  };

  readonly #follow = (from: Vec, to: Vec, factor: number): void => {
    const surface = this.#surface;
    dragCamera(this.#camera, surface.viewport, surface.fromClient(from), surface.fromClient(to), factor);
    this.#fitted = undefined;
    this.#invalidate();
  };

  readonly #tick = (now: number): void => {
    this.#request = requestAnimationFrame(this.#tick);
    if (this.#surface.update()) this.#refit();
    const frame = this.#source.frame(now);
    if (frame.revision === this.#drawn) return;
    if (this.#fitted === 'scene') {
      this.#fitted = boundsOf(frame) ?? 'scene';
      this.#refit();
    }
    this.#drawn = frame.revision;
    if (this.#painted?.state !== frame.state) this.#painted = undefined;
    const repainted = !this.#painted;
    this.#painted ??= { state: frame.state, colors: this.#painter.paint(frame, this.#colorBy) };
    this.#renderer.draw({
      frame,
      colors: this.#painted.colors,
      repainted,
      camera: this.#camera,
      viewport: this.#surface.viewport,
      background: this.#background,
    });
  };
}
