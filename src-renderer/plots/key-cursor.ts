import type UPlot from 'uplot';

const STEPS_ACROSS = 50;

/** Moves the cursor as the pointer would, so that values can be read. Says whether the key did. */
export function moveCursor(plot: UPlot, key: string): boolean {
  const { clientWidth: width, clientHeight: height } = plot.over;
  const from = Math.max(plot.cursor.left ?? 0, 0);
  const step = width / STEPS_ACROSS;
  const places: Record<string, number | undefined> = {
    ArrowLeft: Math.max(from - step, 0),
    ArrowRight: Math.min(from + step, width),
    Home: 0,
    End: width,
  };
  const left = places[key];
  if (left !== undefined) plot.setCursor({ left, top: height / 2 });
  return left !== undefined;
}
