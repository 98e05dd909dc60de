import type UPlot from 'uplot';
import type { StepRecord } from '../client/types';
import { formatNumber } from '../shell/format';
import type { PlotOptions } from './zoom';

/** What the steps of a run and of a session have in common. */
export type PlottedStep = Omit<StepRecord, 'watches' | 'reason'> & { stage?: number };

export type PlotScale = 'count' | 'linear' | 'logarithmic';

const WHOLE_INCREMENTS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
const BAND_PIXELS = 3;

export function themeColor(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

export function axisStyle(): UPlot.Axis {
  return {
    stroke: themeColor('--text-soft'),
    font: `11px ${themeColor('--sans')}`,
    grid: { stroke: themeColor('--border'), width: 1 },
    ticks: { show: false },
    gap: 3,
  };
}

/**
 * Steps are placed by their order, since their numbers start again in every stage.
 * A logarithmic plot is a linear one of the exponent, which has room for any span of decades.
 */
export function stepPlotData(
  steps: PlottedStep[],
  valueOf: (step: PlottedStep) => number | null,
  scale: PlotScale,
): UPlot.AlignedData {
  const values = steps.map((step) => {
    const value = valueOf(step) ?? NaN;
    const plotted = scale === 'logarithmic' ? Math.log10(value) : value;
    return Number.isFinite(plotted) ? plotted : null;
  });
  return [steps.map((_, index) => index + 1), values];
}

function drawUnconvergedBands(plot: UPlot, steps: PlottedStep[], color: string) {
  const { ctx, bbox } = plot;
  const width = BAND_PIXELS * devicePixelRatio;
  ctx.fillStyle = color;
  steps.forEach((step, index) => {
    if (step.converged) return;
    const x = plot.valToPos(index + 1, 'x', true);
    if (x < bbox.left || x > bbox.left + bbox.width) return;
    ctx.fillRect(x - width / 2, bbox.top, width, bbox.height);
  });
}

export function stepPlotOptions(
  steps: PlottedStep[],
  scale: PlotScale,
  onHover: (index: number | null) => void,
): PlotOptions {
  const isLogarithmic = scale === 'logarithmic';
  const accent = themeColor('--accent');
  const warning = themeColor('--warning');
  const axis = axisStyle();
  return {
    width: 200,
    height: 80,
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false },
    spanX: (min, max) => [min - 0.5, max + 0.5],
    spanY: (min, max) =>
      isLogarithmic ? [Math.ceil(min) - 1, Math.floor(max) + 1] : [0, 1.1 * max || 1],
    axes: [
      {
        ...axis,
        size: 22,
        incrs: WHOLE_INCREMENTS,
        values: (_, ticks) => ticks.map((tick) => steps[tick - 1]?.step ?? ''),
      },
      {
        ...axis,
        size: 50,
        space: 20,
        ...(scale !== 'linear' && { incrs: WHOLE_INCREMENTS }),
        values: (_, ticks) =>
          ticks.map((tick) => (isLogarithmic ? `1e${tick}` : formatNumber(tick))),
      },
    ],
    series: [{}, { stroke: accent, width: 1.5, points: { size: 5, fill: accent } }],
    hooks: {
      drawAxes: [(plot) => drawUnconvergedBands(plot, steps, warning)],
      setCursor: [(plot) => onHover(plot.cursor.idx ?? null)],
    },
  };
}
