import { Batch } from './batch.ts';
import { JOINT_COLORS, wallColor } from './colors.ts';
import { LINE_WIDTH, type Picture, type Renderer } from './renderer.ts';
import { ballProgram, Fill, pieceProgram } from './shaders.ts';

const PIECE = 4 * pieceProgram.vectors;

interface Pieces {
  floats: Float32Array;
  colors: Uint32Array;
}

/** Undefined where WebGL2 is missing. `onRestored` is called when a lost context is back and needs a drawing. */
export function createWebglRenderer(canvas: HTMLCanvasElement, onRestored: () => void): Renderer | undefined {
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return undefined;
  let batches: { balls: Batch; pieces: Batch } | undefined;
  let packed: Pieces = { floats: new Float32Array(0), colors: new Uint32Array(0) };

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
      const { frame, camera, viewport } = picture;
      const stale = picture.repainted || !batches;
      batches ??= { balls: new Batch(gl, ballProgram), pieces: new Batch(gl, pieceProgram) };
      const { balls, pieces } = batches;
      clear(gl, picture.background);
      if (stale) balls.load(frame.count, frame.tracks, picture.colors);
      balls.draw(viewport.up, {
        camera: [camera.x, camera.y, camera.x - Math.fround(camera.x), camera.y - Math.fround(camera.y)],
        scale: camera.scale * viewport.pixelRatio,
        lag: frame.lag,
      });

      const count = frame.walls.count + frame.joints.count;
      if (count > packed.colors.length) {
        packed = { floats: new Float32Array(2 * count * PIECE), colors: new Uint32Array(2 * count) };
      }
      packWalls(packed, picture);
      packJoints(packed, picture);
      pieces.load(count, packed.floats, packed.colors);
      pieces.draw(viewport.up, { halfLine: (LINE_WIDTH * viewport.pixelRatio) / 2 });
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

// The camera is subtracted here, in doubles, so that a scene far from the origin is as sharp as one near it.

function packWalls({ floats, colors }: Pieces, { frame: { walls }, camera, viewport }: Picture): void {
  const scale = camera.scale * viewport.pixelRatio;
  for (let i = 0, at = 0; i < walls.count; i++, at += PIECE) {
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
}

/** They follow the walls. */
function packJoints({ floats, colors }: Pieces, { frame: { walls, joints }, camera, viewport }: Picture): void {
  const scale = camera.scale * viewport.pixelRatio;
  for (let i = 0, at = PIECE * walls.count; i < joints.count; i++, at += PIECE) {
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
    colors[walls.count + i] = JOINT_COLORS[joints.type[i]];
  }
}
