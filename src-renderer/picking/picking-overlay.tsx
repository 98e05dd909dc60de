import { useEffect } from 'react';
import { useCamera } from '../stores/camera';
import { usePointer } from './pointer-actions';
import './picking.css';

/** Drawn over the canvas, so that following the pointer never redraws the model. */
export function PickingOverlay() {
  const { hovered, box } = usePointer();
  useEffect(() => useCamera.subscribe(() => usePointer.setState({ hovered: [] })), []);
  const paths = hovered.map((points) => `M${points.map(([x, y]) => `${x},${y}`).join('L')}Z`);
  return (
    <svg className="picking-overlay" aria-hidden>
      {hovered.length > 0 && (
        <path data-testid="hovered" data-corners={hovered[0].length} d={paths.join('')} />
      )}
      {box && (
        <rect
          x={Math.min(box.from.x, box.to.x)}
          y={Math.min(box.from.y, box.to.y)}
          width={Math.abs(box.to.x - box.from.x)}
          height={Math.abs(box.to.y - box.from.y)}
        />
      )}
    </svg>
  );
}
