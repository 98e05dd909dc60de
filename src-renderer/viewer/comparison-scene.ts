import type { Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import type { ResultContent } from '../stores/content';
import { useView } from '../stores/view';
import type { Appearance } from './appearance';
import { bindCameraControls } from './camera-controls';
import { hoverOver } from './hover';
import { fitViews, type PieceView } from './piece-view';
import { Stage } from './stage';

const ignore = () => {};

/** The right side of a comparison. The main scene tells it what to show and when to draw. */
export class ComparisonScene {
  readonly stage: Stage;
  views: PieceView[] = [];
  private origin: Vector3 = [0, 0, 0];
  readonly lifetime = new AbortController();

  constructor(private readonly element: HTMLElement) {
    this.stage = new Stage(element);
    bindCameraControls(
      element,
      {
        hover: (pixel) => hoverOver('right', this.views, this.origin, pixel),
        drawsBox: () => false,
        click: ignore,
        dragBox: ignore,
        endBox: ignore,
        cancelBox: ignore,
      },
      this.lifetime.signal,
    );
  }

  show(content: ResultContent | null, look: Appearance, withEdges: boolean, origin: Vector3) {
    const pieces = content?.pieces ?? [];
    const { colorMap, bands } = useView.getState();
    this.origin = origin;
    this.views = fitViews(this.views, pieces, this.stage, origin);
    this.stage.setColorMap(colorMap, bands);
    pieces.forEach((piece, index) => this.views[index].showResults(piece, look, withEdges));
    this.element.dataset.drawn = [...new Set(pieces.map((piece) => piece.path))].join('\n');
  }

  draw() {
    const state = useCamera.getState();
    if (state.bounds) this.stage.draw(cameraOf(state), state.size, state.bounds, this.origin);
  }

  delete() {
    this.lifetime.abort();
    for (const view of this.views) view.delete();
    this.stage.delete();
  }
}
