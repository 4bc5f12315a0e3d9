import { JOINT_COLORS, wallColor } from './colors.ts';
import { LINE_WIDTH, MARK, type Picture, type Renderer, SENSOR_OPACITY } from './renderer.ts';

const TURN = 2 * Math.PI;
/** Below these radii, in device pixels, a square looks the same as a disk, and the rotation mark cannot be seen. */
const ROUND_RADIUS = 1.25;
const MARKED_RADIUS = 4;

type Context = CanvasRenderingContext2D;

/** Undefined if the canvas already has another kind of context. */
export function createCanvasRenderer(canvas: HTMLCanvasElement): Renderer | undefined {
  const context = canvas.getContext('2d', { alpha: false });
  if (!context) return undefined;
  return {
    name: '2d',
    draw(picture: Picture): void {
      context.resetTransform();
      context.fillStyle = cssColor(picture.background);
      context.fillRect(0, 0, canvas.width, canvas.height);
      // From here on, lengths are device pixels from the centre, with y as in the world.
      context.setTransform(1, 0, 0, -picture.viewport.up, canvas.width / 2, canvas.height / 2);
      context.lineWidth = LINE_WIDTH * picture.viewport.pixelRatio;
      drawBalls(context, picture);
      drawWalls(context, picture);
      drawJoints(context, picture);
    },
    dispose(): void {},
  };
}

function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

function drawBalls(context: Context, { frame, colors, camera, viewport }: Picture): void {
  const scale = camera.scale * viewport.pixelRatio;
  const { width, height } = context.canvas;
  const { x: xs, y: ys } = frame;
  let color = -1;
  for (let i = 0; i < frame.count; i++) {
    const x = (xs[i] - camera.x) * scale;
    const y = (ys[i] - camera.y) * scale;
    const radius = Math.max(frame.radius[i] * scale, 0.6);
    if (Math.abs(x) - radius > width / 2 || Math.abs(y) - radius > height / 2) continue;
    if (colors[i] !== color) {
      color = colors[i];
      context.fillStyle = cssColor(color);
    }
    if (radius < ROUND_RADIUS) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    else fillDisk(context, x, y, radius);
    if (radius >= MARKED_RADIUS) {
      const offset = MARK.offset * radius;
      context.fillStyle = `rgb(0 0 0 / ${MARK.opacity})`;
      color = -1;
      fillDisk(
        context,
        x + offset * Math.cos(frame.angle[i]),
        y + offset * Math.sin(frame.angle[i]),
        MARK.radius * radius,
      );
    }
  }
}

function fillDisk(context: Context, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

function drawWalls(context: Context, { frame: { walls }, camera, viewport }: Picture): void {
  const scale = camera.scale * viewport.pixelRatio;
  for (let i = 0; i < walls.count; i++) {
    const radius = walls.radius[i] * scale;
    const width = walls.width[i] * scale + 2 * radius;
    const height = walls.height[i] * scale + 2 * radius;
    context.save();
    context.translate((walls.x[i] - camera.x) * scale, (walls.y[i] - camera.y) * scale);
    context.rotate(walls.angle[i]);
    context.fillStyle = cssColor(wallColor(walls.color[i], walls.sensor[i]));
    context.strokeStyle = context.fillStyle;
    context.beginPath();
    context.roundRect(-width / 2, -height / 2, width, height, radius);
    if (walls.sensor[i]) {
      context.setLineDash([4 * context.lineWidth, 2 * context.lineWidth]);
      context.stroke();
      context.globalAlpha = SENSOR_OPACITY;
      context.fill();
    } else if (walls.hollow[i] || Math.min(width, height) < context.lineWidth) {
      context.stroke();
    } else {
      context.fill();
    }
    context.restore();
  }
}

function drawJoints(context: Context, { frame: { joints }, camera, viewport }: Picture): void {
  const scale = camera.scale * viewport.pixelRatio;
  for (const [type, color] of JOINT_COLORS.entries()) {
    context.beginPath();
    for (let i = 0; i < joints.count; i++) {
      if (joints.type[i] !== type) continue;
      context.moveTo((joints.x1[i] - camera.x) * scale, (joints.y1[i] - camera.y) * scale);
      context.lineTo((joints.x2[i] - camera.x) * scale, (joints.y2[i] - camera.y) * scale);
    }
    context.strokeStyle = cssColor(color);
    context.stroke();
  }
}
