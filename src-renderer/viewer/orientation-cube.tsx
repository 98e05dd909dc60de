import type { Vector3 } from '../client/types';
import { cameraOf, useCamera, viewFrom } from '../stores/camera';
import { rightOf, VIEWS, type ViewName } from './camera';
import { dot } from './vectors';
import './orientation-cube.css';

const HALF = 17;
const AXIS_LENGTH = 2.6 * HALF;
const FACES: ViewName[] = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];
const AXES: [name: string, direction: Vector3][] = [
  ['x', [1, 0, 0]],
  ['y', [0, 1, 0]],
  ['z', [0, 0, 1]],
];

/** SVG rather than a second WebGL scene: it is sharp, clickable and costs nothing to draw. */
export function OrientationCube() {
  const camera = cameraOf(useCamera());
  const right = rightOf(camera);
  const flatten = (vector: Vector3, length = 1) => [
    length * dot(vector, right),
    -length * dot(vector, camera.up),
  ];
  const [cornerX, cornerY] = flatten([-1, -1, -1], HALF);
  return (
    <svg className="orientation-cube" viewBox="-52 -52 104 104" aria-label="Orientation">
      {AXES.map(([name, direction]) => {
        const [dx, dy] = flatten(direction, AXIS_LENGTH);
        if (Math.hypot(dx, dy) < HALF) return null;
        return (
          <g key={name} className={`cube-axis-${name}`}>
            <line x1={cornerX} y1={cornerY} x2={cornerX + dx} y2={cornerY + dy} />
            <text x={cornerX + 1.16 * dx} y={cornerY + 1.16 * dy}>
              {name}
            </text>
          </g>
        );
      })}
      {FACES.map((name) => {
        const face = VIEWS[name];
        if (dot(face.toEye, camera.toEye) < 0.02) return null;
        const matrix = [flatten(rightOf(face)), flatten(face.up, -1), flatten(face.toEye, HALF)];
        return (
          <g
            key={name}
            className="cube-face"
            transform={`matrix(${matrix.flat().join(' ')})`}
            onClick={() => viewFrom(name)}
          >
            <rect x={-HALF} y={-HALF} width={2 * HALF} height={2 * HALF} />
            <text>{name}</text>
          </g>
        );
      })}
    </svg>
  );
}
