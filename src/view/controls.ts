import type { Vec } from '../world/types.ts';

/** Zoom by `factor`, and carry what is under the client point `from` to the client point `to`. */
export type Gesture = (from: Vec, to: Vec, factor: number) => void;

/** Wheel travel, in pixels, that zooms by a factor of e. A trackpad's pinch comes as a short travel with Ctrl held. */
const WHEEL_TRAVEL = 600;
const PINCH_TRAVEL = 100;
/** Pixels in a wheel event's unit: a pixel, a line or a page. */
const WHEEL_UNITS = [1, 32, 400];
const MIDDLE_BUTTON = 4;

/**
 * Turns drags, pinches and the wheel into gestures. Without `plainDrags`, a drag needs the middle button or two fingers.
 * Returns the function that stops it.
 */
export function listenForGestures(canvas: HTMLCanvasElement, gesture: Gesture, plainDrags: boolean): () => void {
  const pointers = new Map<number, Vec>();
  const listening = new AbortController();
  const { signal } = listening;
  const { touchAction } = canvas.style;
  canvas.style.touchAction = 'none';

  const press = (event: PointerEvent): void => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, clientPoint(event));
  };
  const move = (event: PointerEvent): void => {
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf([...pointers.values()]);
    pointers.set(event.pointerId, clientPoint(event));
    if (!plainDrags && pointers.size === 1 && !(event.buttons & MIDDLE_BUTTON)) return;
    const after = gripOf([...pointers.values()]);
    gesture(before.centre, after.centre, before.span > 0 && after.span > 0 ? after.span / before.span : 1);
  };
  const release = (event: PointerEvent): void => {
    pointers.delete(event.pointerId);
  };
  const roll = (event: WheelEvent): void => {
    event.preventDefault();
    const travel = event.deltaY * WHEEL_UNITS[event.deltaMode];
    gesture(clientPoint(event), clientPoint(event), Math.exp(-travel / (event.ctrlKey ? PINCH_TRAVEL : WHEEL_TRAVEL)));
  };

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', release, { signal });
  canvas.addEventListener('pointercancel', release, { signal });
  canvas.addEventListener('wheel', roll, { signal, passive: false });
  return (): void => {
    listening.abort();
    canvas.style.touchAction = touchAction;
  };
}

function clientPoint(event: MouseEvent): Vec {
  return { x: event.clientX, y: event.clientY };
}

/** The midpoint of the first two pointers and the distance between them; one pointer has no span. */
function gripOf([first, second = first]: Vec[]): { centre: Vec; span: number } {
  return {
    centre: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
    span: Math.hypot(first.x - second.x, first.y - second.y),
  };
}
