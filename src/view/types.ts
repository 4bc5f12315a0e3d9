import type { Vec } from '../world/types.ts';
import type { Bounds, Camera } from './camera.ts';
import type { ColorBy, Legend } from './colors.ts';

export interface ViewOptions {
  /** Default `'color'`: each ball's own. */
  colorBy?: ColorBy;
  /** 0xRRGGBB. Default 0x10131a. */
  background?: number;
  /**
   * Whether dragging pans, and the wheel and a pinch zoom. Default true. `'zoom'` leaves the main button and a single
   * finger to a tool of your own; the wheel, a pinch and the middle button still work.
   */
  controls?: boolean | 'zoom';
  /** For a world whose y points down the screen, as with pixel coordinates. Default false. */
  yDown?: boolean;
  /** Default `'auto'`: WebGL2, or a 2D canvas where that is missing. */
  renderer?: 'auto' | '2d';
}

/** Draws a simulation on a canvas at every animation frame, and follows the canvas's size on the page. */
export interface View {
  colorBy: ColorBy;
  background: number;
  controls: boolean | 'zoom';
  /** Reading gives a copy. Until it is set or the user moves it, the camera keeps the scene fitted to the canvas. */
  camera: Camera;
  readonly renderer: 'webgl2' | '2d';
  /** Shows `bounds`; by default, all balls and walls as they are now. */
  fit(bounds?: Bounds): void;
  /** What the colours on screen mean. A scale follows the values shown, so read it again from time to time. */
  legend(): Legend;
  /** The point of the world under a pointer event's `clientX` and `clientY`. */
  toWorld(clientX: number, clientY: number): Vec;
  /** The reverse of `toWorld`. */
  toClient(x: number, y: number): Vec;
  /** Stops drawing and listening, and leaves the simulation running. Safe to call twice. */
  dispose(): void;
}
