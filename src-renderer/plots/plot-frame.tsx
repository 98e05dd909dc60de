import { FileSpreadsheet, ImageDown, ZoomOut } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { IconButton } from '../shell/controls/button';
import type { Cell } from './csv';
import { exportCsv, exportImage, type Caption } from './export';
import { moveCursor } from './key-cursor';
import type { usePlot } from './use-plot';

interface PlotFrameProps {
  title: string;
  /** The title, with the unit. */
  imageTitle: string;
  xLabel: string;
  /** Names the colours in an exported image. */
  legend: Caption[];
  count: number;
  view: ReturnType<typeof usePlot>;
  readout: ReactNode;
  /** The header, and all the data whatever the zoom. */
  rows(): Cell[][];
  onClick?(): void;
  /** Shown at the end of the caption. */
  children?: ReactNode;
}

/** What every plot has: a caption, a zoom and the exports. */
export function PlotFrame(props: PlotFrameProps) {
  const { title, imageTitle, xLabel, legend, count, readout, rows, onClick, children } = props;
  const { container, plot, zoomer, isZoomed } = props.view;

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !plot) return;
    if (key === 'Enter') onClick?.();
    else if (!(shiftKey && moveCursor(plot, key)) && !zoomer.press(key)) return;
    event.preventDefault();
  }

  return (
    <figure className="step-plot" aria-label={title} data-points={count}>
      <figcaption className="numeric">
        <div className="plot-readout">
          <strong className="truncate" title={title}>
            {title}
          </strong>
          {readout}
        </div>
        {isZoomed && (
          <IconButton icon={ZoomOut} label="Reset the zoom" onPress={() => zoomer.reset()} />
        )}
        <IconButton
          icon={FileSpreadsheet}
          label="Export as CSV"
          onPress={() => exportCsv(title, rows())}
        />
        <IconButton
          icon={ImageDown}
          label="Export as an image"
          onPress={() => plot && exportImage(plot, imageTitle, legend, xLabel)}
        />
        {children}
      </figcaption>
      <div
        ref={container}
        className="fill plot-area"
        role="application"
        aria-label="Plot. Drag, scroll or press + and - to zoom, and 0 to reset. Shift and arrows read values."
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      />
    </figure>
  );
}

export function unconvergedCaption(count: number): Caption[] {
  return count > 0 ? [{ text: `${count} not converged`, color: '--warning' }] : [];
}
