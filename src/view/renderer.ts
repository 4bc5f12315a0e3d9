import type { Frame } from '../simulation/frame.ts';
import type { Camera, Viewport } from './camera.ts';

/** All that decides what one drawing looks like. */
export interface Picture {
  frame: Frame;
  /** 0xRRGGBB for each ball. */
  colors: Uint32Array;
  /** Whether the frame's state, or the colours, are new since the last drawing. */
  repainted: boolean;
  camera: Camera;
  viewport: Viewport;
  background: number;
}

export interface Renderer {
  readonly name: 'webgl2' | '2d';
  draw(picture: Picture): void;
  dispose(): void;
}

/** The width, in CSS pixels, of joints, outlines, and walls that have no thickness. */
export const LINE_WIDTH = 1.5;
export const SENSOR_OPACITY = 0.16;
/** The dot that shows a ball's rotation: its distance from the centre and its size, in radii, and its darkness. */
export const MARK = { offset: 0.55, radius: 0.2, opacity: 0.4 };
