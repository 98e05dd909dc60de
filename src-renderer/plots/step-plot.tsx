import { useCallback, useEffect, useState } from 'react';
import { formatNumber } from '../shell/format';
import { PlotFrame, unconvergedCaption } from './plot-frame';
import { stepPlotData, stepPlotOptions } from './step-plot-options';
import type { PlotScale, PlottedStep } from './step-plot-options';
import { usePlot } from './use-plot';

interface StepPlotProps {
  title: string;
  /** It grows in place; `revision` says when. */
  steps: PlottedStep[];
  revision: number;
  scale: PlotScale;
  valueOf(step: PlottedStep): number | null;
  onPick(step: PlottedStep): void;
}

/** One quantity against the step, with a band on each step that did not converge. */
export function StepPlot({ title, steps, revision, scale, valueOf, onPick }: StepPlotProps) {
  const [hovered, setHovered] = useState<number | null>(null);
  const makeOptions = useCallback(() => stepPlotOptions(steps, scale, setHovered), [steps, scale]);
  const view = usePlot(makeOptions);
  const { plot } = view;

  useEffect(() => {
    plot?.setData(stepPlotData(steps, valueOf, scale));
  }, [plot, steps, revision, valueOf, scale]);

  const step = steps.at(hovered ?? -1);
  const value = step ? valueOf(step) : null;
  const rows = () => [
    ['Stage', 'Step', 'Time', title, 'Converged'],
    ...steps.map((each) => [each.stage ?? 1, each.step, each.time, valueOf(each), each.converged]),
  ];
  return (
    <PlotFrame
      title={title}
      imageTitle={title}
      xLabel="Step"
      legend={unconvergedCaption(steps.filter(({ converged }) => !converged).length)}
      count={steps.length}
      view={view}
      rows={rows}
      onClick={() => step && hovered !== null && onPick(step)}
      readout={
        step && (
          <span className={step.converged ? 'soft truncate' : 'step-plot-warning truncate'}>
            step {step.step}: {value === null ? 'not reported' : formatNumber(value)}
            {!step.converged && ', not converged'}
          </span>
        )
      }
    />
  );
}
