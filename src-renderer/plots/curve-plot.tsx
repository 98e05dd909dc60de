import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { formatNumber, withUnit } from '../shell/format';
import type { Cell } from './csv';
import { curveColor, curveData, curveOptions, isWithinOneStep } from './curve-options';
import type { Curve, CurvePoint } from './curve-options';
import { PlotFrame, unconvergedCaption } from './plot-frame';
import { usePlot } from './use-plot';

export interface Axis {
  name: string;
  unit: string;
}

interface CurvePlotProps {
  title: string;
  unit: string;
  against: Axis;
  /** They share their places along x, point by point. */
  curves: Curve[];
  /** Where the values are from, for an exported image. */
  origin?: string;
  onPick?(point: CurvePoint): void;
  /** Shown at the end of the caption. */
  children?: ReactNode;
}

export function headingOf(name: string, unit: string): string {
  return unit ? `${name} [${unit}]` : name;
}

function rowsOf({ title, unit, against, curves }: CurvePlotProps): Cell[][] {
  const names = curves.map(({ label }) => headingOf(label ? `${title}: ${label}` : title, unit));
  const rows = (curves.at(0)?.points ?? []).map(({ step, x, converged }, index) => {
    return [step, x, ...curves.map(({ points }) => points.at(index)?.y), converged];
  });
  return [['Step', headingOf(against.name, against.unit), ...names, 'Converged'], ...rows];
}

function describeValue(value: number | undefined, unit: string): string {
  if (value === undefined || !Number.isFinite(value)) return 'no value';
  return withUnit(formatNumber(value, 7), unit);
}

function Readout({ curves, unit, against, index }: CurvePlotProps & { index: number }) {
  const points = curves.at(0)?.points ?? [];
  const point = points.at(index);
  if (!point) return <span className="soft">from the next step</span>;
  const place = `${against.name.toLowerCase()} ${withUnit(formatNumber(point.x, 6), against.unit)}`;
  const where = isWithinOneStep(points) || point.step === undefined ? place : `step ${point.step}`;
  return (
    <>
      <span className={point.converged === false ? 'step-plot-warning' : 'soft'}>
        {where}: {!curves[0].label && describeValue(point.y, unit)}
      </span>
      {curves.map(
        ({ label, points: own }, curve) =>
          label && (
            <span key={label} style={{ color: `var(${curveColor(curve)})` }}>
              {label} {describeValue(own.at(index)?.y, unit)}
            </span>
          ),
      )}
    </>
  );
}

/** Quantities against another, in the order of their points, marking steps that did not converge. */
export function CurvePlot(props: CurvePlotProps) {
  const { title, unit, against, curves, origin, onPick, children } = props;
  const [hovered, setHovered] = useState<number | null>(null);
  const drawn = useRef(curves);
  const view = usePlot(useCallback(() => curveOptions(() => drawn.current, setHovered), []));
  const { plot } = view;

  useEffect(() => {
    drawn.current = curves;
    plot?.setData(curveData(curves));
  }, [plot, curves]);

  const points = curves.at(0)?.points ?? [];
  const failedSteps = points.filter(({ converged }) => converged === false).map(({ step }) => step);
  const [warning] = unconvergedCaption(new Set(failedSteps).size);
  const legend = [
    ...curves.map(({ label = '' }, curve) => ({ text: label, color: curveColor(curve) })),
    { text: origin ?? '', color: '--text-soft' },
    warning,
  ].filter((caption) => caption?.text);
  return (
    <PlotFrame
      title={title}
      imageTitle={headingOf(title, unit)}
      xLabel={headingOf(against.name, against.unit)}
      legend={legend}
      count={points.length}
      view={view}
      rows={() => rowsOf(props)}
      onClick={() => hovered !== null && points[hovered] && onPick?.(points[hovered])}
      readout={
        <>
          <Readout {...props} index={hovered ?? -1} />
          {warning && <span className="step-plot-warning">{warning.text}</span>}
        </>
      }
    >
      {children}
    </PlotFrame>
  );
}
