import { useCallback, useEffect, useState } from 'react';
import type UPlot from 'uplot';
import type { LoggedCriterion } from '../../src-main/jobs/convergence-log';
import { formatNumber } from '../shell/format';
import { curveColor } from './curve-options';
import { PlotFrame } from './plot-frame';
import { stepPlotOptions, themeColor } from './step-plot-options';
import { usePlot } from './use-plot';
import type { PlotOptions } from './zoom';

interface IterationPlotProps {
  step: number;
  converged: boolean | null;
  criteria: LoggedCriterion[];
}

const TITLE = 'Ratio by iteration';

const exponentOf = (ratio: number | null | undefined) => (ratio ? Math.log10(ratio) : null);
const describeRatio = (ratio: number | null | undefined) =>
  typeof ratio === 'number' ? formatNumber(ratio, 3) : 'no value';

function iterationsOf(criteria: LoggedCriterion[]): number[] {
  const length = Math.max(...criteria.map(({ ratios }) => ratios.length));
  return Array.from({ length }, (_, index) => index + 1);
}

/** Two series for each criterion: its ratios, and its tolerance. */
function plotData(criteria: LoggedCriterion[]): UPlot.AlignedData {
  const iterations = iterationsOf(criteria);
  const series = criteria.flatMap(({ ratios, tolerance }) => [
    iterations.map((_, index) => exponentOf(ratios[index])),
    iterations.map(() => exponentOf(tolerance)),
  ]);
  return [iterations, ...series];
}

function plotOptions(criterionCount: number, onHover: (index: number | null) => void): PlotOptions {
  const options = stepPlotOptions([], 'logarithmic', onHover);
  const [x, y] = options.axes ?? [];
  const series = Array.from({ length: criterionCount }, (_, index) => {
    const stroke = themeColor(curveColor(index));
    return [
      { stroke, width: 1.5, points: { size: 5, fill: stroke } },
      { stroke, width: 1, dash: [4, 4], points: { show: false } },
    ];
  });
  const values = (_: UPlot, ticks: number[]) => ticks.map(String);
  return { ...options, axes: [{ ...x, values }, y], series: [{}, ...series.flat()] };
}

/** How the iterations of one step approached the tolerances, which are dashed. */
export function IterationPlot({ step, converged, criteria }: IterationPlotProps) {
  const [hovered, setHovered] = useState<number | null>(null);
  const count = criteria.length;
  const view = usePlot(useCallback(() => plotOptions(count, setHovered), [count]));
  const { plot } = view;

  useEffect(() => {
    // The plot for another number of criteria comes a render later.
    if (plot?.series.length === 1 + 2 * criteria.length) plot.setData(plotData(criteria));
  }, [plot, criteria]);

  const iterations = iterationsOf(criteria);
  const captions = criteria.map(({ name, ratios, tolerance }, index) => {
    const limit = tolerance === null ? '' : ` (tolerance ${formatNumber(tolerance)})`;
    const text = `${name.toLowerCase()} ${describeRatio(ratios.at(hovered ?? -1))}${limit}`;
    return { text, color: curveColor(index) };
  });
  const rows = () => [
    ['Step', 'Iteration', ...criteria.flatMap(({ name }) => [name, `${name} tolerance`])],
    ...iterations.map((iteration, index) => [
      step,
      iteration,
      ...criteria.flatMap(({ ratios, tolerance }) => [ratios[index], tolerance]),
    ]),
  ];
  const where = `step ${step}${converged === false ? ', not converged' : ''}`;
  return (
    <PlotFrame
      title={TITLE}
      imageTitle={`${TITLE}, ${where}`}
      xLabel="Iteration"
      legend={captions}
      count={iterations.length}
      view={view}
      rows={rows}
      readout={
        <>
          <span className={converged === false ? 'step-plot-warning' : 'soft'}>{where}</span>
          {captions.map(({ text, color }) => (
            <span key={color} className="truncate" style={{ color: `var(${color})` }}>
              {text}
            </span>
          ))}
        </>
      }
    />
  );
}
