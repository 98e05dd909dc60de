import { centerOf } from '../viewer/vectors';
import { cameraOf, useCamera } from './camera';
import { useView, type Clip } from './view';

function axisNearestEye(): number {
  const { toEye } = cameraOf(useCamera.getState());
  const sizes = toEye.map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

/** Takes away the half that is nearer to the eye. */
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
  const axis = axisNearestEye();
  if (useView.getState().clip) useView.setState({ clip: null });
  else clipAcross(bounds?.min[axis] === bounds?.max[axis] ? (axis + 1) % 3 : axis);
}

export function changeClip(change: Partial<Clip>) {
  useView.setState(({ clip }) => ({ clip: clip && { ...clip, ...change } }));
}
