import { create } from 'zustand';
import type { Bounds } from '../client/types';
import { fit, naturalView, VIEWS } from '../viewer/camera';
import type { Camera, Orientation, Size, ViewName } from '../viewer/camera';

interface CameraState {
  size: Size;
  /** What is drawn, in true coordinates, and the width that the legend covers. */
  bounds: Bounds | null;
  reservedRight: number;
  /** A region that is fitted in place of the whole model. */
  subject: Bounds | null;
  /** A direction that the person chose; the model stays fitted in it. */
  orientation: Orientation | null;
  /** Where the person dragged the camera. Nothing else moves it from there. */
  manual: Camera | null;
}

export const useCamera = create<CameraState>(() => ({
  size: { width: 1, height: 1 },
  bounds: null,
  reservedRight: 0,
  subject: null,
  orientation: null,
  manual: null,
}));

const UNIT_BOX: Bounds = { min: [0, 0, 0], max: [1, 1, 1] };

export function cameraOf(state: CameraState): Camera {
  const bounds = state.bounds ?? UNIT_BOX;
  const orientation = state.orientation ?? naturalView(bounds);
  return state.manual ?? fit(orientation, state.subject ?? bounds, state.size, state.reservedRight);
}

export function moveCamera(move: (camera: Camera) => Camera) {
  useCamera.setState((state) => ({ manual: move(cameraOf(state)) }));
}

export function fitCameraTo(subject: Bounds | null) {
  useCamera.setState((state) => ({ subject, orientation: cameraOf(state), manual: null }));
}

export function fitCamera() {
  fitCameraTo(null);
}

export function viewFrom(name: ViewName) {
  useCamera.setState({ orientation: VIEWS[name], manual: null });
}

export function resetCamera() {
  useCamera.setState({ bounds: null, subject: null, orientation: null, manual: null });
}

let drag: { ended: Promise<void>; end(): void } | null = null;

export function setDragging(isHeld: boolean) {
  drag?.end();
  drag = null;
  if (!isHeld) return;
  let end = () => {};
  const ended = new Promise<void>((resolve) => (end = resolve));
  drag = { ended, end };
}

export function isDragging(): boolean {
  return drag !== null;
}

/** Resolves once the person has let go of the model. */
export async function afterDrag() {
  while (isDragging()) await drag?.ended;
}
