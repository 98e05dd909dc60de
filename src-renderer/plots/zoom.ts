import type UPlot from 'uplot';

export type Span = [min: number, max: number];

/** In place of scales: each axis's span when it is not zoomed, given its data's extremes. */
export interface PlotOptions extends UPlot.Options {
  spanX(min: number, max: number): Span;
  spanY(min: number, max: number, shownX: Span): Span;
}

/** An axis that is absent follows the data. */
interface Zoom {
  x?: Span;
  y?: Span;
}

const WHEEL_PIXELS_TO_DOUBLE = 400;
const KEY_FACTOR = 1.5;
const PAN_SHARE = 0.2;
/** Any narrower, relative to its values, and an axis has no digits left for its ticks. */
const NARROWEST = 1e-9;

function isResolvable([min, max]: Span): boolean {
  return Number.isFinite(max - min) && max - min > NARROWEST * Math.max(-min, max, 1e-100);
}

/** Zooms one plot by drag, wheel and keys. A zoom stays while the data grows. */
export class Zoomer {
  private zoom: Zoom = {};
  private plot: UPlot | null = null;
  private wholeX: Span = [0, 1];

  constructor(private readonly onChange: (isZoomed: boolean) => void) {}

  extend({ spanX, spanY, ...options }: PlotOptions): UPlot.Options {
    const rangeX: UPlot.Range.Function = (_, min, max) => {
      this.wholeX = spanX(min, max);
      return this.zoom.x ?? this.wholeX;
    };
    const rangeY: UPlot.Range.Function = (_, min, max) =>
      this.zoom.y ?? spanY(min, max, this.zoom.x ?? this.wholeX);
    return {
      ...options,
      scales: { x: { time: false, range: rangeX }, y: { range: rangeY } },
      cursor: { ...options.cursor, drag: { x: true, y: true, uni: 20, dist: 5, setScale: false } },
      hooks: {
        ...options.hooks,
        init: [(plot) => this.attach(plot)],
        setSelect: [(plot) => this.zoomToSelection(plot)],
      },
    };
  }

  reset() {
    this.apply({});
  }

  /** Says whether the key was one of the zoom's. */
  press(key: string): boolean {
    const [min, max] = this.zoom.x ?? this.wholeX;
    if (key === '+' || key === '=') this.scaleAbout((min + max) / 2, 1 / KEY_FACTOR);
    else if (key === '-') this.scaleAbout((min + max) / 2, KEY_FACTOR);
    else if (key === '0') this.reset();
    else if (this.zoom.x && (key === 'ArrowLeft' || key === 'ArrowRight')) {
      const shift = (key === 'ArrowLeft' ? -PAN_SHARE : PAN_SHARE) * (max - min);
      this.apply({ ...this.zoom, x: [min + shift, max + shift] });
    } else return false;
    return true;
  }

  private attach(plot: UPlot) {
    this.plot = plot;
    plot.over.addEventListener('dblclick', () => this.reset());
    plot.over.addEventListener('wheel', (event) => {
      // Sideways, the wheel scrolls a row of plots.
      if (event.shiftKey || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
      event.preventDefault();
      const left = event.clientX - plot.over.getBoundingClientRect().left;
      this.scaleAbout(plot.posToVal(left, 'x'), 2 ** (event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    });
  }

  private scaleAbout(center: number, factor: number) {
    const [min, max] = this.zoom.x ?? this.wholeX;
    if (factor * (max - min) >= this.wholeX[1] - this.wholeX[0]) this.reset();
    else this.apply({ x: [center + factor * (min - center), center + factor * (max - center)] });
  }

  private zoomToSelection(plot: UPlot) {
    const { left, top, width, height } = plot.select;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width === 0 || height === 0) return;
    const x: Span = [plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x')];
    const y: Span = [plot.posToVal(top + height, 'y'), plot.posToVal(top, 'y')];
    this.apply(height >= plot.over.clientHeight - 1 ? { x } : { x, y });
  }

  private apply(zoom: Zoom) {
    if ([zoom.x, zoom.y].some((span) => span && !isResolvable(span))) return;
    this.zoom = zoom;
    this.plot?.setData(this.plot.data);
    this.onChange(zoom.x !== undefined);
  }
}
