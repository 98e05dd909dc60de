import { useEffect } from 'react';
import type { Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import { project } from '../viewer/camera';
import { useAnalysisMarks } from './store';

type Marks = ReturnType<typeof useAnalysisMarks.getState>;

/** Draws a mark for as long as the component is on show. */
export function useMark<Key extends keyof Marks>(key: Key, mark: Marks[Key]) {
  const json = JSON.stringify(mark);
  useEffect(() => {
    useAnalysisMarks.setState({ [key]: JSON.parse(json) });
    return () => useAnalysisMarks.setState({ [key]: null });
  }, [key, json]);
}

function Drawing({ path, spot }: Marks) {
  const state = useCamera();
  const place = (point: Vector3) => project(cameraOf(state), state.size, point).slice(0, 2);
  const line = path?.map(place) ?? [];
  const [left, top] = spot ? place(spot) : [];
  return (
    <>
      {line.length > 0 && (
        <svg className="analysis-path" data-testid="analysis-path" aria-hidden>
          <polyline className="analysis-path-halo" points={line.join(' ')} />
          <polyline points={line.join(' ')} />
          <circle cx={line[0][0]} cy={line[0][1]} r={4} />
        </svg>
      )}
      {spot && <div className="probe-marker" data-testid="analysis-spot" style={{ left, top }} />}
    </>
  );
}

/** The path and the place that the Analysis panel tells of, over the canvas. */
export function AnalysisMarks() {
  const marks = useAnalysisMarks();
  return (marks.path || marks.spot) && <Drawing {...marks} />;
}
