import type { Surface, Vector3 } from '../client/types';
import { Layer } from './layer';
import type { Stage } from './stage';
import { subtract } from './vectors';
import { placeNodes } from './warp';

/** No part has this colour. */
const FILL_COLOR = '#ff2bd1';
const RIM_COLOR = '#8a0070';

const LAYERS = [
  { shape: 'triangles', color: FILL_COLOR, style: { corners: 3, rank: 1.5 } },
  { shape: 'outline', color: RIM_COLOR, style: { corners: 2, rank: 7, width: 2 } },
  { shape: 'lines', color: FILL_COLOR, style: { corners: 2, rank: 8, width: 5 } },
  { shape: 'vertices', color: FILL_COLOR, style: { corners: 1, rank: 9, width: 9 } },
] as const;

/** What the engineer has picked, drawn over the model. */
export class SelectionView {
  private layers: Layer[] = [];
  private surface?: Surface;

  constructor(private readonly stage: Stage) {}

  show(surface: Surface | undefined, origin: Vector3) {
    if (surface === this.surface) return;
    this.delete();
    this.surface = surface;
    if (!surface) return;
    const positions = placeNodes(surface.positions, subtract(surface.origin, origin));
    this.layers = LAYERS.filter(({ shape }) => surface[shape].length > 0).map((each) => {
      const layer = new Layer(this.stage.renderer, this.stage.colorScale, each.style);
      layer.show(surface[each.shape], positions);
      layer.paintPlain(each.color);
      return layer;
    });
  }

  delete() {
    for (const layer of this.layers.splice(0)) layer.delete();
  }
}
