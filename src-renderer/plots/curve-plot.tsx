import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { formatNumber, withUnit } from '../shell/format';
import { curveData, curveOptions, type CurvePoint } from './curve-options';
import { usePlot } from './use-plot';

interface CurvePlotProps {
  title: string;
  unit: string;
  points: CurvePoint[];
  /** Shown at the end of the caption. */
  children: ReactNode;
}

/** One quantity against another, in the order of the steps, marking those that did not converge. */
export function CurvePlot({ title, unit, points, children }: CurvePlotProps) {
  const [hovered, setHovered] = useState<CurvePoint | null>(null);
  const drawn = useRef(points);
  const { container, plot } = usePlot(
    useCallback(() => curveOptions(() => drawn.current, setHovered), []),
  );

  useEffect(() => {
    drawn.current = points;
    plot?.setData(curveData(points));
  }, [plot, points]);

  const point = hovered ?? points.at(-1);
  const unconverged = points.filter(({ converged }) => !converged).length;
  return (
    <figure className="step-plot" aria-label={title} data-points={points.length}>
      <figcaption className="curve-caption numeric">
        <div>
          <strong className="truncate" title={title}>
            {title}
          </strong>
          <span className={point?.converged === false ? 'step-plot-warning' : 'soft'}>
            {point
              ? `step ${point.step}: ${withUnit(formatNumber(point.y, 7), unit)}`
              : 'from the next step'}
          </span>
          {unconverged > 0 && (
            <span className="step-plot-warning">{unconverged} not converged</span>
          )}
        </div>
        {children}
      </figcaption>
      <div ref={container} className="fill" />
    </figure>
  );
}
