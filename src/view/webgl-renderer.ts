import { Batch } from './batch.ts';
import { JOINT_COLORS, wallColor } from './colors.ts';
import { LINE_WIDTH, type Picture, type Renderer } from './renderer.ts';
import { ballProgram, Fill, LARGEST_UNMARKED, pieceProgram } from './shaders.ts';

const TURN = 2 * Math.PI;

/** Undefined where WebGL2 is missing. `onRestored` is called when a lost context is back and needs a drawing. */
export function createWebglRenderer(canvas: HTMLCanvasElement, onRestored: () => void): Renderer | undefined {
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return undefined;
  let batches: { balls: Batch; pieces: Batch } | undefined;

  const listening = new AbortController();
  const forget = (event: Event): void => {
    // Without this the browser never gives the context back.
    event.preventDefault();
    batches = undefined;
  };
  canvas.addEventListener('webglcontextlost', forget, { signal: listening.signal });
  canvas.addEventListener('webglcontextrestored', onRestored, { signal: listening.signal });

  return {
    name: 'webgl2',
    draw(picture: Picture): void {
      if (gl.isContextLost()) return;
      batches ??= { balls: new Batch(gl, ballProgram), pieces: new Batch(gl, pieceProgram) };
      const { balls, pieces } = batches;
      const { up, pixelRatio } = picture.viewport;
      clear(gl, picture.background);
      balls.draw(packBalls(balls, picture), up, 0);
      pieces.draw(packWalls(pieces, picture), up, LINE_WIDTH * pixelRatio);
      pieces.draw(packJoints(pieces, picture), up, LINE_WIDTH * pixelRatio);
    },
    dispose(): void {
      listening.abort();
      batches?.balls.dispose();
      batches?.pieces.dispose();
      batches = undefined;
    },
  };
}

function clear(gl: WebGL2RenderingContext, color: number): void {
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  gl.clearColor((color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

// Each of these fills the batch and returns its count. The camera is subtracted here, in doubles, so that a scene
// far from the origin is as sharp as one near it.

function packBalls(batch: Batch, { frame, colors, camera, viewport }: Picture): number {
  const { count, x, y, radius } = frame;
  batch.reserve(count);
  const { floats, stride } = batch;
  const { x: cameraX, y: cameraY } = camera;
  const scale = camera.scale * viewport.pixelRatio;
  let marked = false;
  for (let i = 0, at = 0; i < count; i++, at += stride) {
    const size = radius[i] * scale;
    floats[at] = (x[i] - cameraX) * scale;
    floats[at + 1] = (y[i] - cameraY) * scale;
    floats[at + 2] = size;
    if (size > LARGEST_UNMARKED) marked = true;
  }
  if (marked) packAngles(batch, frame.angle, count);
  batch.colors.set(colors.subarray(0, count));
  return count;
}

function packAngles({ floats, stride }: Batch, angle: Float64Array, count: number): void {
  for (let i = 0, at = 3; i < count; i++, at += stride)
    floats[at] = angle[i] - TURN * Math.floor(angle[i] * (1 / TURN));
}

function packWalls(batch: Batch, { frame: { walls }, camera, viewport }: Picture): number {
  batch.reserve(walls.count);
  const { floats, colors, stride } = batch;
  const scale = camera.scale * viewport.pixelRatio;
  for (let i = 0, at = 0; i < walls.count; i++, at += stride) {
    floats[at] = (walls.x[i] - camera.x) * scale;
    floats[at + 1] = (walls.y[i] - camera.y) * scale;
    floats[at + 2] = Math.cos(walls.angle[i]);
    floats[at + 3] = Math.sin(walls.angle[i]);
    floats[at + 4] = (walls.width[i] / 2) * scale;
    floats[at + 5] = (walls.height[i] / 2) * scale;
    floats[at + 6] = walls.radius[i] * scale;
    floats[at + 7] = walls.sensor[i] ? Fill.sensor : walls.hollow[i] ? Fill.hollow : Fill.solid;
    colors[i] = wallColor(walls.color[i], walls.sensor[i]);
  }
  return walls.count;
}

function packJoints(batch: Batch, { frame: { joints }, camera, viewport }: Picture): number {
  batch.reserve(joints.count);
  const { floats, colors, stride } = batch;
  const scale = camera.scale * viewport.pixelRatio;
  for (let i = 0, at = 0; i < joints.count; i++, at += stride) {
    const dx = joints.x2[i] - joints.x1[i];
    const dy = joints.y2[i] - joints.y1[i];
    const length = Math.sqrt(dx * dx + dy * dy);
    floats[at] = (joints.x1[i] + dx / 2 - camera.x) * scale;
    floats[at + 1] = (joints.y1[i] + dy / 2 - camera.y) * scale;
    floats[at + 2] = length > 0 ? dx / length : 1;
    floats[at + 3] = length > 0 ? dy / length : 0;
    floats[at + 4] = (length / 2) * scale;
    floats[at + 5] = 0;
    floats[at + 6] = 0;
    floats[at + 7] = Fill.solid;
    colors[i] = JOINT_COLORS[joints.type[i]];
  }
  return joints.count;
}
