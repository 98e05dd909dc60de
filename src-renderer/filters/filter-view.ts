import type vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction';
import type vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer';
import type { Vector3 } from '../client/types';
import type { ResultPiece } from '../stores/content';
import { Layer, type LayerStyle } from '../viewer/layer';
import { placeNodes } from '../viewer/warp';

// Arrows may leave the model, and white within a dark casing is seen on any background.
const STYLES = {
  outline: { corners: 2, rank: -4, color: '#8d9199' },
  beams: { corners: 2, rank: -4, color: '#8d9199' },
  casing: { corners: 2, rank: 6, width: 3, color: '#1b1f27' },
  curves: { corners: 2, rank: 6, color: '#11141a' },
  shafts: { corners: 2, rank: 7, width: 1.5, color: '#ffffff' },
  heads: { corners: 3, rank: 8, color: '#ffffff' },
} satisfies Record<string, LayerStyle & { color: string }>;

/** What goes with a filtered piece: the outline of the whole model, or marks over its field. */
export class FilterView {
  private readonly layers = new Map<keyof typeof STYLES, Layer>();

  constructor(
    private readonly renderer: vtkRenderer,
    private readonly colorScale: vtkColorTransferFunction,
    private readonly offset: Vector3,
  ) {}

  private draw(name: keyof typeof STYLES, indices: Uint32Array, positions: Float32Array) {
    if (indices.length === 0) return;
    const layer = this.layers.get(name) ?? new Layer(this.renderer, this.colorScale, STYLES[name]);
    this.layers.set(name, layer);
    layer.show(indices, positions);
    layer.paintPlain(STYLES[name].color);
  }

  show({ whole, overlay }: ResultPiece, warpFactor: number) {
    this.hide();
    const piece = whole ?? overlay;
    if (!piece) return;
    const { outline, edges, lines, triangles, positions } = piece.surface;
    const placed = placeNodes(positions, this.offset, piece.displacement, warpFactor);
    if (whole) {
      // A smooth body has no outline.
      this.draw('outline', outline.length > 0 ? outline : edges, placed);
      this.draw('beams', lines, placed);
    } else if (triangles.length === 0) {
      this.draw('curves', lines, placed);
    } else {
      this.draw('casing', lines, placed);
      this.draw('shafts', lines, placed);
      this.draw('heads', triangles, placed);
    }
  }

  hide() {
    for (const layer of this.layers.values()) layer.hide();
  }

  delete() {
    for (const layer of this.layers.values()) layer.delete();
  }
}
