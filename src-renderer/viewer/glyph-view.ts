import type { Bounds, CaseCondition, Vector3 } from '../client/types';
import { findPartKey } from '../shell/tree/mesh-nodes';
import { useCase } from '../stores/case';
import { conditionRowId, useSetup } from '../stores/setup';
import { useView, type ViewState } from '../stores/view';
import { colorOf, glyphsOf } from './condition-glyphs';
import { glyphTriangles, type Glyph } from './glyph-shapes';
import { Layer } from './layer';
import { isPartHidden, isWithin } from './part-colors';
import type { Stage } from './stage';

/** While one condition is selected, the others have this colour. */
const MUTED_COLOR = '#8791a3';

function isPartShown({ model_part }: CaseCondition, { hiddenParts, isolatedPart }: ViewState) {
  const key = findPartKey(useCase.getState().meshes, model_part);
  if (key === undefined || isPartHidden(key, hiddenParts)) return false;
  return isolatedPart === null || isWithin(key, isolatedPart);
}

function isClipped({ point }: Glyph, { clip }: ViewState): boolean {
  return clip !== null && (point[clip.axis] - clip.position) * (clip.isFlipped ? -1 : 1) > 0;
}

/** The supports, loads and other conditions, drawn on the model. Picking does not see them. */
export class GlyphView {
  private readonly layers = new Map<string, Layer>();

  constructor(private readonly stage: Stage) {}

  show(bounds: Bounds, origin: Vector3) {
    const view = useView.getState();
    const { selection } = useCase.getState();
    const shown = (useSetup.getState().conditions ?? []).filter((each) => isPartShown(each, view));
    const selected = shown.find((each) => conditionRowId(each) === selection);
    const byColor = new Map<string, Glyph[]>();
    for (const condition of shown) {
      const color = selected && condition !== selected ? MUTED_COLOR : colorOf(condition);
      const glyphs = glyphsOf(condition, bounds).filter((glyph) => !isClipped(glyph, view));
      byColor.set(color, [...(byColor.get(color) ?? []), ...glyphs]);
    }
    for (const [color, glyphs] of byColor) {
      const { triangles, positions } = glyphTriangles(glyphs, origin);
      this.layerOf(color).show(triangles, positions);
    }
  }

  private layerOf(color: string): Layer {
    const { renderer, colorScale } = this.stage;
    const layer =
      this.layers.get(color) ?? new Layer(renderer, colorScale, { corners: 3, rank: 2 });
    this.layers.set(color, layer);
    layer.paintPlain(color);
    return layer;
  }

  hide() {
    for (const layer of this.layers.values()) layer.hide();
  }

  delete() {
    for (const layer of this.layers.values()) layer.delete();
  }
}
