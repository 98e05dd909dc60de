import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Bounds, CaseDescription } from '../client/types';
import { paintElement } from '../sharing/paint-element';
import { useCase } from '../stores/case';
import { useContent, type ResultContent } from '../stores/content';
import { useView, type ViewState } from '../stores/view';
import { appearanceOf, showsEdges } from '../viewer/appearance';
import type { Camera, Size } from '../viewer/camera';
import { Legend } from '../viewer/legend';
import { fitViews, type PieceView } from '../viewer/piece-view';
import { Stage } from '../viewer/stage';
import { piecesOf, type Shot } from './frame-reader';

/** What all the frames of a picture share. */
export interface Setting {
  size: Size;
  camera: Camera;
  bounds: Bounds;
  view: ViewState;
  description: CaseDescription | null;
}

/** The legend shrinks to fit a small picture, and grows to stay legible in a large one. */
export function legendScale({ width, height }: Size): number {
  return Math.min(width / 500, height / 400, Math.max(1, height / 900));
}

const addBox = () => document.body.appendChild(document.createElement('div'));

/** The viewer's stage and legend, painted together on one canvas. */
export class Easel {
  private readonly stage = new Stage(addBox());
  private readonly overlay = addBox();
  private readonly legend = createRoot(this.overlay);
  private views: PieceView[] = [];

  async paint(shot: Shot, setting: Setting): Promise<CanvasRenderingContext2D> {
    const { width, height } = setting.size;
    await this.showLegend(shot.content, setting);
    const model = this.drawModel(shot, setting);
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const brush = canvas.getContext('2d', { willReadFrequently: true });
    if (!brush || !model) throw new Error('There is no canvas to draw on');
    brush.fillStyle = getComputedStyle(document.body).backgroundColor;
    brush.fillRect(0, 0, width, height);
    brush.drawImage(model, 0, 0);
    // A lost context draws nothing, and says nothing.
    if (model.getContext('webgl2')?.isContextLost() !== false) throw new Error('WebGL was lost');
    brush.scale(legendScale(setting.size), legendScale(setting.size));
    brush.textAlign = 'center';
    for (const card of this.overlay.children) paintElement(brush, card);
    return brush;
  }

  private async showLegend(content: ResultContent, { size, view, description }: Setting) {
    const [width, height] = [size.width / legendScale(size), size.height / legendScale(size)];
    this.overlay.style.cssText = `position: fixed; top: 0; left: 0; width: ${width}px; height: ${height}px`;
    flushSync(() => {
      useCase.setState({ description });
      useView.setState(view);
      useContent.setState({ content });
      this.legend.render(<Legend />);
    });
    await document.fonts.load(getComputedStyle(document.body).font, this.overlay.textContent ?? '');
  }

  private drawModel(shot: Shot, { size, camera, bounds, view }: Setting) {
    const { stage } = this;
    const pieces = piecesOf(shot);
    const { origin } = pieces[0].surface;
    this.views = fitViews(this.views, pieces, stage, origin);
    stage.setColorMap(view.colorMap);
    const appearance = appearanceOf(shot.content, view);
    const withEdges = showsEdges(shot.content, view.showsEdges);
    pieces.forEach((piece, index) => {
      const isOutline = piece === shot.outline;
      this.views[index].showResults(piece, appearance, withEdges && !isOutline);
    });
    stage.draw(camera, size, bounds, origin);
    return stage.canvas;
  }
}
