// uPlot's own series need a rising x, which a load against its displacement does not have. So it
// is given only the extremes, for the axes, and the curve is drawn here.
import type UPlot from 'uplot';
import { digitsToResolve, formatNumber } from '../shell/format';
import { axisStyle, themeColor } from './step-plot-options';

export interface CurvePoint {
  x: number;
  y: number;
  step: number;
  converged: boolean;
}

const MOST_DOTS = 60;
const MARGIN_SHARE = 0.06;
const DIGIT_PIXELS = 6.5;

function extremesOf(values: number[]): number[] {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return [0, 1];
  const min = finite.reduce((a, b) => Math.min(a, b));
  const max = finite.reduce((a, b) => Math.max(a, b));
  const size = Math.max(Math.abs(min), Math.abs(max));
  // Rounding noise on a constant would otherwise be drawn as a wild curve.
  const span = max - min > 1e-9 * size ? max - min : size || 1;
  return [min - MARGIN_SHARE * span, max + MARGIN_SHARE * span];
}

export function curveData(points: CurvePoint[]): UPlot.AlignedData {
  return [extremesOf(points.map(({ x }) => x)), extremesOf(points.map(({ y }) => y))];
}

function drawCurve(plot: UPlot, points: CurvePoint[], colors: { line: string; warning: string }) {
  const { ctx, bbox } = plot;
  const placed = points.map(({ x, y, converged }) => {
    return { x: plot.valToPos(x, 'x', true), y: plot.valToPos(y, 'y', true), converged };
  });
  ctx.save();
  ctx.strokeStyle = colors.line;
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.beginPath();
  for (const { x, y } of placed) ctx.lineTo(x, y);
  ctx.stroke();
  for (const { x, y, converged } of placed) {
    if (converged && points.length > MOST_DOTS) continue;
    ctx.fillStyle = converged ? colors.line : colors.warning;
    // A line too, since a step that diverged may have no finite value to put a dot at.
    if (!converged) ctx.fillRect(x - 0.5, bbox.top, devicePixelRatio, bbox.height);
    ctx.beginPath();
    ctx.arc(x, y, (converged ? 2.5 : 4) * devicePixelRatio, 0, 2 * Math.PI);
    ctx.fill();
  }
  ctx.restore();
}

function pointAtCursor(plot: UPlot, points: CurvePoint[]): CurvePoint | null {
  const { left = -1, top = -1 } = plot.cursor;
  if (left < 0) return null;
  let nearest = { point: null as CurvePoint | null, distance: Infinity };
  for (const point of points) {
    const distance = Math.hypot(
      plot.valToPos(point.x, 'x') - left,
      plot.valToPos(point.y, 'y') - top,
    );
    if (distance < nearest.distance) nearest = { point, distance };
  }
  return nearest.point;
}

function tickLabels(_plot: UPlot, ticks: number[]): string[] {
  const digits = digitsToResolve(ticks[0], ticks[ticks.length - 1]);
  return ticks.map((tick) => formatNumber(tick, digits));
}

function widthOf(_plot: UPlot, labels: string[] | null): number {
  return 14 + DIGIT_PIXELS * Math.max(4, ...(labels ?? []).map((label) => label.length));
}

export function curveOptions(
  getPoints: () => CurvePoint[],
  onHover: (point: CurvePoint | null) => void,
): UPlot.Options {
  const colors = { line: themeColor('--accent'), warning: themeColor('--warning') };
  const range: UPlot.Range.Function = (_, min, max) => [min, max];
  return {
    width: 200,
    height: 80,
    padding: [6, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: { x: { time: false, range }, y: { range } },
    axes: [
      { ...axisStyle(), size: 22, space: 64, values: tickLabels },
      { ...axisStyle(), size: widthOf, space: 20, values: tickLabels },
    ],
    series: [{}, { paths: () => null, points: { show: false } }],
    hooks: {
      draw: [(plot) => drawCurve(plot, getPoints(), colors)],
      setCursor: [(plot) => onHover(pointAtCursor(plot, getPoints()))],
    },
  };
}
