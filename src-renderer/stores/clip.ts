import { centerOf } from '../viewer/vectors';
import { cameraOf, useCamera } from './camera';
import { useView, type Clip } from './view';

/** Across the axis that points most nearly at the eye, taking away the near side. */
export function clipFacingEye(): Pick<Clip, 'axis' | 'isFlipped'> {
  const { toEye } = cameraOf(useCamera.getState());
  const sizes = toEye.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return { axis, isFlipped: toEye[axis] < 0 };
}

export function clipAcross(axis: number) {
  const state = useCamera.getState();
  if (!state.bounds) return;
  const isFlipped = cameraOf(state).toEye[axis] < 0;
  useView.setState({
    mode: 'model',
    clip: { axis, isFlipped, position: centerOf(state.bounds)[axis] },
  });
}

export function toggleClip() {
  const { bounds } = useCamera.getState();
  const { axis } = clipFacingEye();
  if (useView.getState().clip) useView.setState({ clip: null });
  else clipAcross(bounds?.min[axis] === bounds?.max[axis] ? (axis + 1) % 3 : axis);
}

export function changeClip(change: Partial<Clip>) {
  useView.setState(({ clip }) => ({ clip: clip && { ...clip, ...change } }));
}
