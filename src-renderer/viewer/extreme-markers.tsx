import { formatNumber, withUnit } from '../shell/format';
import { cameraOf, useCamera } from '../stores/camera';
import type { ResultContent } from '../stores/content';
import type { Appearance } from './appearance';
import { project } from './camera';
import { extremeOf, valueDigits } from './fields';
import { useFieldUnit } from './use-appearance';
import { warpPoint } from './warp';
import './value-tags.css';

const TITLES = { min: 'Min', max: 'Max' };

/** Over the canvas, so that an extreme inside a solid shows too. */
export function ExtremeMarkers(props: { content: ResultContent; appearance: Appearance }) {
  const { content, appearance } = props;
  const cameraState = useCamera();
  const { label, convert } = useFieldUnit(content);
  const fields = content.pieces.flatMap((piece) => piece.field ?? []);
  const digits = valueDigits(appearance.extremes, convert);
  return (['min', 'max'] as const).map((end) => {
    const extreme = extremeOf(fields, appearance.component, end);
    if (!extreme) return null;
    const point = warpPoint(extreme.point, extreme.displacement, appearance.warpFactor);
    const [left, top] = project(cameraOf(cameraState), cameraState.size, point);
    return (
      <div
        key={end}
        className="value-tag numeric"
        data-testid={`marker-${end}`}
        data-below={end === 'min'}
        data-leftward={left > cameraState.size.width / 2}
        style={{ left, top }}
      >
        <i />
        <p>
          <strong>{TITLES[end]}</strong>{' '}
          {withUnit(formatNumber(convert(extreme.value), digits), label)}
        </p>
      </div>
    );
  });
}
