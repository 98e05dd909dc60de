import { html } from 'hono/html';
import { formatNumber, type Markup } from './markup';

const PLOT = { left: 64, right: 630, top: 12, bottom: 150 };
const MAX_POINTS = 300;

export interface Point {
  x: number;
  y: number;
  isFlagged: boolean;
}

type Range = [number, number];
type Scale = (value: number) => number;

function scale([least, most]: Range, from: number, to: number): Scale {
  const share = (value: number) => (most > least ? (value - least) / (most - least) : 0.5);
  return (value) => Number((from + share(value) * (to - from)).toFixed(1));
}

/** About five round values within a range. */
function ticks([least, most]: Range, smallestStep: number): number[] {
  if (most <= least) return [least];
  const rough = (most - least) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = [1, 2, 5].find((factor) => factor * power >= rough) ?? 10;
  const step = Math.max(smallestStep, round * power);
  const first = Math.ceil(least / step);
  const count = Math.floor(most / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

interface Axes {
  caption: string;
  xTitle: string;
  xRange: Range;
  xStep: number;
  yRange: Range;
  yLabel(value: number): string;
}

function chart(axes: Axes, draw: (x: Scale, y: Scale) => Markup): Markup {
  const { left, right, top, bottom } = PLOT;
  const x = scale(axes.xRange, left + 10, right - 20);
  const y = scale(axes.yRange, bottom, top);
  const across = ticks(axes.yRange, 1).map(
    (value) =>
      html`<line x1="${left}" x2="${right}" y1="${y(value)}" y2="${y(value)}" />
        <text x="${left - 6}" y="${y(value) + 4}" text-anchor="end">${axes.yLabel(value)}</text>`,
  );
  const along = ticks(axes.xRange, axes.xStep).map(
    (value) => html`<text x="${x(value)}" y="${bottom + 16}">${formatNumber(value)}</text>`,
  );
  return html`<figure>
    <svg viewBox="0 0 640 190" role="img" aria-label="${axes.caption}" text-anchor="middle">
      ${across} ${along} ${draw(x, y)}
      <text x="${(left + right) / 2}" y="${bottom + 34}">${axes.xTitle}</text>
    </svg>
    <figcaption>${axes.caption}</figcaption>
  </figure>`;
}

/** Keeps the worst of each stretch, so that no peak or failure is lost. */
function thinned(points: Point[]): Point[] {
  const stretch = Math.ceil(points.length / MAX_POINTS);
  return Array.from({ length: Math.ceil(points.length / stretch) }, (_, index) => {
    const some = points.slice(index * stretch, (index + 1) * stretch);
    const highest = some.reduce((most, next) => (next.y > most.y ? next : most));
    return { ...highest, isFlagged: some.some(({ isFlagged }) => isFlagged) };
  });
}

/** Needs at least one point, and positive values if it is logarithmic. */
export function stepChart(caption: string, all: Point[], isLogarithmic: boolean): Markup {
  const points = thinned(all).map((one) =>
    isLogarithmic ? { ...one, y: Math.log10(one.y) } : one,
  );
  const heights = points.map(({ y }) => y);
  const least = isLogarithmic ? Math.floor(Math.min(...heights)) : 0;
  const axes: Axes = {
    caption,
    xTitle: 'Step',
    xRange: [all[0].x, all[all.length - 1].x],
    xStep: 1,
    yRange: [least, Math.max(least + 1, Math.ceil(Math.max(...heights)))],
    yLabel: (value) => (isLogarithmic ? `1e${value}` : String(value)),
  };
  return chart(axes, (x, y) => {
    const marks = points
      .filter(({ isFlagged }) => isFlagged || points.length <= 60)
      .map(
        (point) =>
          html`<circle
            class="${point.isFlagged ? 'flagged' : ''}"
            cx="${x(point.x)}"
            cy="${y(point.y)}"
            r="3"
          />`,
      );
    const line = points.map((point) => `${x(point.x)},${y(point.y)}`).join(' ');
    return html`<polyline points="${line}" />${marks}`;
  });
}

export function histogram(caption: string, xTitle: string, edges: number[], counts: number[]) {
  const axes: Axes = {
    caption,
    xTitle,
    xRange: [edges[0], edges[counts.length]],
    xStep: 0,
    yRange: [0, Math.max(1, ...counts)],
    yLabel: formatNumber,
  };
  return chart(axes, (x, y) => {
    const bars = counts.map((count, index) => {
      const width = Math.max(2, x(edges[index + 1]) - x(edges[index]) - 1).toFixed(1);
      // One bad element among a million must still show.
      const height = count === 0 ? 0 : Math.max(1.5, Math.round(y(0) - y(count)));
      return html`<rect
        x="${x(edges[index])}"
        y="${y(0) - height}"
        width="${width}"
        height="${height}"
      />`;
    });
    return html`${bars}`;
  });
}
