import type { Vector3 } from '../client/types';
import { formatNumber, withUnit } from '../shell/format';
import { cameraOf, useCamera } from '../stores/camera';
import type { ResultContent, ResultPiece } from '../stores/content';
import type { Appearance } from './appearance';
import { project } from './camera';
import { valueAt, valueDigits } from './fields';
import { useHover, type Side } from './hover';
import { useFieldUnit } from './use-appearance';
import { add } from './vectors';
import { displacementAt, warpPoint } from './warp';
import './value-tags.css';

const TAG_HEIGHT = 30;

function drawnPlace({ surface, displacement }: ResultPiece, node: number, factor: number): Vector3 {
  const [x, y, z] = surface.positions.subarray(3 * node, 3 * node + 3);
  const shift = displacement ? displacementAt(displacement, node) : null;
  return warpPoint(add([x, y, z], surface.origin), shift, factor);
}

/** The value that a click would read: the nearest node's, or the element's. */
export function HoverValue(props: { side: Side; content: ResultContent; appearance: Appearance }) {
  const { side, content, appearance } = props;
  const { hovered } = useHover();
  const camera = useCamera();
  const { label, convert } = useFieldUnit(content);
  const piece = hovered?.side === side ? content.pieces.at(hovered.piece) : undefined;
  if (!hovered || !piece?.field) return null;
  const { surface, field } = piece;
  if (surface.geometry_key !== hovered.surface.geometry_key) return null;
  const isNodal = field.association === 'point';
  const index = isNodal ? hovered.node : hovered.cell;
  const id = (isNodal ? surface.node_ids : surface.cell_ids).at(index);
  const value = convert(valueAt(field, index, appearance.component));
  const text = withUnit(formatNumber(value, valueDigits(appearance.extremes, convert)), label);
  const [left, top] = isNodal
    ? project(cameraOf(camera), camera.size, drawnPlace(piece, index, appearance.warpFactor))
    : [hovered.pointer.x, hovered.pointer.y];
  return (
    <div
      className="value-tag numeric"
      data-below={top < TAG_HEIGHT}
      data-leftward={left > camera.size.width / 2}
      style={{ left, top }}
    >
      {isNodal && <i />}
      <p data-testid="hover-value">
        <strong>{Number.isFinite(value) ? text : 'No finite value'}</strong>
        {id ? <span className="soft">{` ${isNodal ? 'Node' : 'Element'} ${id}`}</span> : null}
      </p>
    </div>
  );
}
