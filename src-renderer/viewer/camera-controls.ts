import { moveCamera, setDragging, useCamera } from '../stores/camera';
import { orbit, pan, zoom } from './camera';
import { centerOf } from './vectors';

const CLICK_SLACK_PIXELS = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const WHEEL_LINE_PIXELS = 30;

/** vtk.js's own interactor redraws for as long as a button is held; this only when it moves. */
export function bindCameraControls(
  element: HTMLElement,
  onClick: (x: number, y: number) => void,
  signal: AbortSignal,
) {
  let drag: { x: number; y: number; pans: boolean; hasMoved: boolean } | null = null;

  function onPointerDown(event: PointerEvent) {
    const pans = event.button !== 0 || event.shiftKey;
    drag = { x: event.clientX, y: event.clientY, pans, hasMoved: false };
    element.setPointerCapture(event.pointerId);
    setDragging(true);
  }

  function onPointerMove(event: PointerEvent) {
    const { bounds } = useCamera.getState();
    if (!drag || !bounds) return;
    const dx = event.clientX - drag.x;
    const dy = event.clientY - drag.y;
    if (!drag.hasMoved && Math.hypot(dx, dy) < CLICK_SLACK_PIXELS) return;
    const { pans } = drag;
    drag = { x: event.clientX, y: event.clientY, pans, hasMoved: true };
    moveCamera((camera) => (pans ? pan(camera, dx, dy) : orbit(camera, centerOf(bounds), dx, dy)));
  }

  function onPointerUp(event: PointerEvent) {
    if (drag && !drag.hasMoved && !drag.pans) onClick(event.offsetX, event.offsetY);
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

  element.addEventListener('pointerdown', onPointerDown, { signal });
  element.addEventListener('pointermove', onPointerMove, { signal });
  element.addEventListener('pointerup', onPointerUp, { signal });
  element.addEventListener('pointercancel', endDrag, { signal });
  signal.addEventListener('abort', endDrag);
  element.addEventListener('wheel', onWheel, { signal, passive: false });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
