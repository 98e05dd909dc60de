import { useCallback, useEffect, useState } from 'react';
import { formatNumber } from '../shell/format';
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
  const { container, plot } = usePlot(makeOptions);

  useEffect(() => {
    plot?.setData(stepPlotData(steps, valueOf, scale));
  }, [plot, steps, revision, valueOf, scale]);

  const step = steps.at(hovered ?? -1);
  const value = step ? valueOf(step) : null;
  return (
    <figure className="step-plot" aria-label={title} data-points={steps.length}>
      <figcaption className="numeric">
        <strong>{title}</strong>
        {step && (
          <span className={step.converged ? 'soft truncate' : 'step-plot-warning truncate'}>
            step {step.step}: {value === null ? 'not reported' : formatNumber(value)}
            {!step.converged && ', not converged'}
          </span>
        )}
      </figcaption>
      <div
        ref={container}
        className="fill"
        onClick={() => step && hovered !== null && onPick(step)}
      />
    </figure>
  );
}
