import { cameraOf, useCamera } from '../stores/camera';
import { useComparison } from '../stores/comparison';
import { useProbe, type ProbeResult } from '../stores/probe';
import { useView } from '../stores/view';
import { appearanceOf } from './appearance';
import { project } from './camera';
import { warpPoint } from './warp';

function Markers({ result: { content, target, readings } }: { result: ProbeResult }) {
  const cameraState = useCamera();
  useComparison((state) => state.content);
  const warpFactor = useView((view) =>
    content.kind === 'results' ? appearanceOf(content, view).warpFactor : 0,
  );
  return readings.map(({ coordinates, displacement }, index) => {
    // In a warped model, a marker at the undeformed place would point at something else.
    if (!coordinates || (warpFactor !== 0 && !displacement && target.kind === 'element'))
      return null;
    const point = warpPoint(coordinates, displacement, warpFactor);
    const [left, top] = project(cameraOf(cameraState), cameraState.size, point);
    return (
      <div key={index} className="probe-marker" data-testid="probe-marker" style={{ left, top }} />
    );
  });
}

/** Rings over the canvas, so that a node inside a solid shows too. */
export function ProbeMarkers() {
  const result = useProbe((state) => state.result);
  return result && <Markers result={result} />;
}
