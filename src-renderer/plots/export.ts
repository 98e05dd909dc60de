import type UPlot from 'uplot';
import { download } from '../client/download';
import { toCsv, type Cell } from './csv';
import { themeColor } from './step-plot-options';

/** A piece of the line of text above an exported plot. */
export interface Caption {
  text: string;
  /** A theme variable. */
  color: string;
}

const TEXT_ROW = 24;
const MARGIN = 12;

export function exportCsv(title: string, rows: Cell[][]) {
  download(title, 'csv', new Blob([toCsv(rows)], { type: 'text/csv' }));
}

/** The plot as it is zoomed, on the theme's background, with the words that the page has around it. */
export function exportImage(plot: UPlot, title: string, captions: Caption[], xLabel: string) {
  const canvas = document.createElement('canvas');
  canvas.width = plot.ctx.canvas.width;
  canvas.height = plot.ctx.canvas.height + 2 * TEXT_ROW * devicePixelRatio;
  const context = canvas.getContext('2d');
  if (!context) return;
  context.fillStyle = themeColor('--surface');
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.drawImage(plot.ctx.canvas, 0, TEXT_ROW, plot.width, plot.height);
  context.font = `11px ${themeColor('--sans')}`;
  let left = MARGIN;
  for (const { text, color } of [{ text: title, color: '--text' }, ...captions]) {
    context.fillStyle = themeColor(color);
    context.fillText(text, left, TEXT_ROW - 7);
    left += context.measureText(text).width + MARGIN;
  }
  context.fillStyle = themeColor('--text-soft');
  context.textAlign = 'center';
  context.fillText(xLabel, plot.width / 2, plot.height + TEXT_ROW + MARGIN);
  canvas.toBlob((image) => image && download(title, 'png', image));
}
