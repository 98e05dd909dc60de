// uPlot's own series need a rising x, which a load against its displacement does not have. So it
// is given only the extremes, for the axes, and the curve is drawn here.
import type UPlot from 'uplot';
import { digitsToResolve } from '../shell/format';
import { formatAlike } from './format-alike';
import { axisStyle, themeColor } from './step-plot-options';
import type { PlotOptions, Span } from './zoom';

export interface CurvePoint {
  x: number;
  y: number;
  step?: number;
  stage?: number;
  converged?: boolean | null;
}

export interface Curve {
  /** Absent on a plot's only curve. */
  label?: string;
  points: CurvePoint[];
}

const CURVE_COLORS = ['--accent', '--ok', '--error', '--text-soft', '--text'];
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

export function curveColor(index: number): string {
  return CURVE_COLORS[index % CURVE_COLORS.length];
}

export function curveData(curves: Curve[]): UPlot.AlignedData {
  const points = curves.flatMap((curve) => curve.points);
  return [extremesOf(points.map(({ x }) => x)), extremesOf(points.map(({ y }) => y))];
}

/** Of the points in sight and their neighbours, to which lines lead. */
function visibleRange(curves: Curve[], [min, max]: Span): Span {
  const reaches = (a: CurvePoint, b = a) => Math.max(a.x, b.x) >= min && Math.min(a.x, b.x) <= max;
  const visible = curves.flatMap(({ points }) =>
    points.filter((point, i) => reaches(point, points[i - 1]) || reaches(point, points[i + 1])),
  );
  const [low, high] = extremesOf(visible.map(({ y }) => y));
  return [low, high];
}

function drawCurve(plot: UPlot, points: CurvePoint[], color: string) {
  const { ctx, bbox } = plot;
  const placed = points.map(({ x, y, converged }) => {
    return { x: plot.valToPos(x, 'x', true), y: plot.valToPos(y, 'y', true), converged };
  });
  const warning = themeColor('--warning');
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.strokeStyle = color;
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.beginPath();
  // A missing value leaves a gap: a line across it would invent values.
  placed.forEach(({ x, y }, i) => {
    if (Number.isFinite(placed[i - 1]?.y)) ctx.lineTo(x, y);
    else ctx.moveTo(x, y);
  });
  ctx.stroke();
  const isOneStep = isWithinOneStep(points);
  for (const { x, y, converged } of placed) {
    const isMarked = converged === false && !isOneStep;
    if (!isMarked && points.length > MOST_DOTS) continue;
    ctx.fillStyle = isMarked ? warning : color;
    // A line too, since a step that diverged may have no finite value to put a dot at.
    if (isMarked) ctx.fillRect(x - 0.5, bbox.top, devicePixelRatio, bbox.height);
    ctx.beginPath();
    ctx.arc(x, y, (isMarked ? 4 : 2.5) * devicePixelRatio, 0, 2 * Math.PI);
    ctx.fill();
  }
  ctx.restore();
}

/** True of a path through the model, as opposed to a history. */
export function isWithinOneStep(points: CurvePoint[]): boolean {
  return points.length > 1 && points.every(({ step }) => step === points[0].step);
}

function indexAtCursor(plot: UPlot, points: CurvePoint[]): number | null {
  const { left = -1, top = -1 } = plot.cursor;
  if (left < 0) return null;
  // Height only chooses between the branches of a curve that turns back.
  const turnsBack = points.some(({ x }, i) => i > 0 && x < points[i - 1].x);
  let nearest = { index: null as number | null, distance: Infinity };
  points.forEach(({ x, y }, index) => {
    const rise = turnsBack ? plot.valToPos(y, 'y') - top : 0;
    const distance = Math.hypot(plot.valToPos(x, 'x') - left, rise);
    if (distance < nearest.distance) nearest = { index, distance };
  });
  return nearest.index;
}

function tickLabels(_plot: UPlot, ticks: number[]): string[] {
  const digits = digitsToResolve(ticks[0], ticks[ticks.length - 1]);
  return formatAlike(ticks, digits);
}

function widthOf(_plot: UPlot, labels: string[] | null): number {
  return 14 + DIGIT_PIXELS * Math.max(4, ...(labels ?? []).map((label) => label.length));
}

export function curveOptions(
  getCurves: () => Curve[],
  onHover: (index: number | null) => void,
): PlotOptions {
  const draw = (plot: UPlot) =>
    getCurves().forEach(({ points }, i) => drawCurve(plot, points, themeColor(curveColor(i))));
  return {
    width: 200,
    height: 80,
    padding: [6, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false } },
    spanX: (min, max) => [min, max],
    spanY: (_min, _max, shownX) => visibleRange(getCurves(), shownX),
    axes: [
      { ...axisStyle(), size: 22, space: 64, values: tickLabels },
      { ...axisStyle(), size: widthOf, space: 20, values: tickLabels },
    ],
    series: [{}, { paths: () => null, points: { show: false } }],
    hooks: {
      draw: [draw],
      setCursor: [(plot) => onHover(indexAtCursor(plot, getCurves().at(0)?.points ?? []))],
    },
  };
}
