import type UPlot from 'uplot';
import { curveColor, curveOptions } from '../plots/curve-options';
import { themeColor } from '../plots/step-plot-options';
import type { PlotOptions } from '../plots/zoom';
import type { VariantCurve, VariantPoint } from './plot-points';

export interface Picture {
  curves: VariantCurve[];
  /** Samples have no order, so no line joins them. */
  isScatter: boolean;
  /** The value on a mesh of no size. */
  limit?: number;
  shownJobId?: string;
}

const MOST_LARGE_DOTS = 200;

/** Red and amber are kept for failures and doubts. */
export function studyColor(curve: number): string {
  return curveColor([0, 1, 4, 3][curve % 4]);
}

function isMarked({ tone }: VariantPoint): boolean {
  return tone === 'error' || tone === 'warning';
}

/** In the canvas' pixels or the page's. A marked point without a value lies on the x axis. */
function placeOf(plot: UPlot, point: VariantPoint, onCanvas: boolean): [number, number] {
  const floor = onCanvas
    ? plot.bbox.top + plot.bbox.height - 6 * devicePixelRatio
    : plot.over.clientHeight - 6;
  const isOnFloor = Number.isNaN(point.y) && isMarked(point);
  const y = isOnFloor ? floor : plot.valToPos(point.y, 'y', onCanvas);
  return [plot.valToPos(point.x, 'x', onCanvas), y];
}

function drawLine(plot: UPlot, points: VariantPoint[]) {
  const { ctx } = plot;
  ctx.beginPath();
  // A missing value leaves a gap, and a doubtful one stands alone.
  points.forEach((point, i) => {
    const isJoined = point.tone === 'ok' && points[i - 1]?.tone === 'ok';
    ctx[isJoined ? 'lineTo' : 'moveTo'](...placeOf(plot, point, true));
  });
  ctx.stroke();
}

function traceMark(plot: UPlot, point: VariantPoint, radius: number) {
  const { ctx } = plot;
  const [x, y] = placeOf(plot, point, true);
  if (point.tone === 'error') {
    for (const rise of [radius, -radius]) {
      ctx.moveTo(x - radius, y - rise);
      ctx.lineTo(x + radius, y + rise);
    }
  } else if (point.tone === 'warning') {
    ctx.moveTo(x, y - radius);
    ctx.lineTo(x + radius, y + radius);
    ctx.lineTo(x - radius, y + radius);
    ctx.closePath();
  } else {
    ctx.moveTo(x + radius, y);
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

function drawMarks(plot: UPlot, points: VariantPoint[], color: string, radius: number) {
  const { ctx } = plot;
  ctx.strokeStyle = ctx.fillStyle = themeColor(color);
  ctx.beginPath();
  for (const point of points) traceMark(plot, point, radius * devicePixelRatio);
  ctx.stroke();
}

function drawLimit({ ctx, bbox }: UPlot, y: number) {
  ctx.strokeStyle = themeColor('--text-soft');
  ctx.setLineDash([4 * devicePixelRatio, 4 * devicePixelRatio]);
  ctx.beginPath();
  ctx.moveTo(bbox.left, y);
  ctx.lineTo(bbox.left + bbox.width, y);
  ctx.stroke();
  ctx.setLineDash([]);
}

function draw(plot: UPlot, { curves, isScatter, limit, shownJobId }: Picture) {
  const { ctx, bbox } = plot;
  const all = curves.flatMap(({ points }) => points);
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  if (limit !== undefined) drawLimit(plot, plot.valToPos(limit, 'y', true));
  curves.forEach(({ points }, index) => {
    const sound = points.filter((point) => !isMarked(point));
    drawMarks(plot, sound, studyColor(index), all.length > MOST_LARGE_DOTS ? 0.8 : 2);
    ctx.fill();
    if (!isScatter) drawLine(plot, points);
  });
  for (const tone of ['warning', 'error']) {
    const marked = all.filter((point) => point.tone === tone);
    drawMarks(plot, marked, `--${tone}`, 4);
  }
  const shown = all.filter(({ variant }) => variant.job_id === shownJobId);
  drawMarks(plot, shown, shown.some(isMarked) ? `--${shown[0].tone}` : '--text', 6);
  ctx.restore();
}

function pointAtCursor(plot: UPlot, { curves }: Picture): VariantPoint | null {
  const { left = -1, top = -1 } = plot.cursor;
  if (left < 0) return null;
  let nearest = { point: null as VariantPoint | null, distance: Infinity };
  for (const point of curves.flatMap(({ points }) => points)) {
    const [x, y] = placeOf(plot, point, false);
    const distance = Math.hypot(x - left, y - top);
    if (distance < nearest.distance) nearest = { point, distance };
  }
  return nearest.point;
}

/** All that the axes must span. */
export function spannedCurves({ curves, limit }: Picture) {
  return limit === undefined ? curves : [...curves, { points: [{ x: 0, y: limit }] }];
}

export function studyPlotOptions(
  getPicture: () => Picture,
  onHover: (index: number | null) => void,
): PlotOptions {
  return {
    ...curveOptions(() => spannedCurves(getPicture()), onHover),
    hooks: {
      draw: [(plot) => draw(plot, getPicture())],
      setCursor: [(plot) => onHover(pointAtCursor(plot, getPicture())?.variant.index ?? null)],
    },
  };
}
