import { useEffect, useRef, useState } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatNumber } from '../shell/format';
import { useLayout } from '../stores/layout';
import type { StepEvent } from '../stores/run-history';
import { stepPlotData, stepPlotOptions, type PlotScale } from './step-plot-options';
import './step-plot.css';

interface StepPlotProps {
  title: string;
  /** It grows in place; `revision` says when. */
  steps: StepEvent[];
  revision: number;
  scale: PlotScale;
  valueOf(step: StepEvent): number | null;
  onPick(step: StepEvent): void;
}

/** One quantity against the step, with a band on each step that did not converge. */
export function StepPlot({ title, steps, revision, scale, valueOf, onPick }: StepPlotProps) {
  const container = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<UPlot | null>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const theme = useLayout((state) => state.theme);

  useEffect(() => {
    const element = container.current;
    if (!element) return undefined;
    const created = new UPlot(stepPlotOptions(steps, scale, setHovered), [[], []], element);
    const resizes = new ResizeObserver(([{ contentRect }]) => created.setSize(contentRect));
    resizes.observe(element);
    setPlot(created);
    return () => {
      resizes.disconnect();
      created.destroy();
    };
  }, [steps, scale, theme]);

  useEffect(() => {
    plot?.setData(stepPlotData(steps, valueOf, scale));
  }, [plot, steps, revision, valueOf, scale]);

  const step = steps.at(hovered ?? -1);
  const value = step ? valueOf(step) : null;
  return (
    <figure className="step-plot" aria-label={title}>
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
