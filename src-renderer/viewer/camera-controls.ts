import { moveCamera, setDragging, useCamera } from '../stores/camera';
import { orbit, pan, zoom } from './camera';
import { bindKeyControls } from './key-controls';
import { centerOf } from './vectors';

const CLICK_SLACK_PIXELS = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const WHEEL_LINE_PIXELS = 30;

export interface Pixel {
  x: number;
  y: number;
}

export type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

/** What the pointer does apart from moving the camera. */
export interface PointerActions {
  click(pixel: Pixel, modifiers: Modifiers): void;
  hover(pixel: Pixel | null): void;
  /** Whether a drag draws a box, and leaves the camera alone. */
  drawsBox(): boolean;
  dragBox(from: Pixel, to: Pixel): void;
  endBox(modifiers: Modifiers): void;
  cancelBox(): void;
}

interface Drag extends Pixel {
  start: Pixel;
  does: 'orbit' | 'pan' | 'box';
  hasMoved: boolean;
}

const pixelOf = (event: PointerEvent): Pixel => ({ x: event.offsetX, y: event.offsetY });

/** vtk.js's own interactor redraws for as long as a button is held; this only when it moves. */
export function bindCameraControls(
  element: HTMLElement,
  actions: PointerActions,
  signal: AbortSignal,
) {
  let drag: Drag | null = null;

  function purposeOf({ button, shiftKey, altKey }: PointerEvent): Drag['does'] {
    if (button !== 0) return 'pan';
    if (actions.drawsBox() && !altKey) return 'box';
    return shiftKey ? 'pan' : 'orbit';
  }

  function onPointerDown(event: PointerEvent) {
    const start = pixelOf(event);
    drag = { x: event.clientX, y: event.clientY, start, does: purposeOf(event), hasMoved: false };
    actions.hover(null);
    element.setPointerCapture(event.pointerId);
    setDragging(true);
  }

  function onPointerMove(event: PointerEvent) {
    const { bounds } = useCamera.getState();
    if (!drag || !bounds) return actions.hover(pixelOf(event));
    const dx = event.clientX - drag.x;
    const dy = event.clientY - drag.y;
    if (!drag.hasMoved && Math.hypot(dx, dy) < CLICK_SLACK_PIXELS) return;
    drag = { ...drag, x: event.clientX, y: event.clientY, hasMoved: true };
    if (drag.does === 'box') return actions.dragBox(drag.start, pixelOf(event));
    const pans = drag.does === 'pan';
    moveCamera((camera) => (pans ? pan(camera, dx, dy) : orbit(camera, centerOf(bounds), dx, dy)));
  }

  function onPointerUp(event: PointerEvent) {
    if (drag && !drag.hasMoved && event.button === 0 && event.type === 'pointerup')
      actions.click(pixelOf(event), event);
    else if (drag?.does === 'box') actions.endBox(event);
    endDrag();
  }

  function endDrag() {
    drag = null;
    setDragging(false);
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
    const dx = event.offsetX - element.clientWidth / 2;
    const dy = event.offsetY - element.clientHeight / 2;
    moveCamera((camera) => zoom(camera, Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), dx, dy));
  }

  bindKeyControls(element, actions, signal);
  element.addEventListener('pointerdown', onPointerDown, { signal });
  element.addEventListener('pointermove', onPointerMove, { signal });
  element.addEventListener('pointerup', onPointerUp, { signal });
  element.addEventListener('pointercancel', onPointerUp, { signal });
  element.addEventListener('pointerleave', () => actions.hover(null), { signal });
  signal.addEventListener('abort', endDrag);
  element.addEventListener('wheel', onWheel, { signal, passive: false });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
