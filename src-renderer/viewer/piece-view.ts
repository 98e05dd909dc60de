import type vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction';
import type vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer';
import type { Surface, Vector3 } from '../client/types';
import { qualityPlaces } from '../quality/quality-colors';
import type { ModelPiece, ResultPiece } from '../stores/content';
import type { Appearance } from './appearance';
import { NO_VALUE_COLOR } from './color-maps';
import { scalePositions } from './fields';
import { Layer, type LayerStyle } from './layer';
import {
  edgesOn,
  hiddenCellsOf,
  paintCells,
  paintConditions,
  partColors,
  styleParts,
} from './part-colors';
import type { PartChoices } from './part-colors';
import { placeNodes } from './warp';

const LAYER_STYLES = {
  triangles: { corners: 3, rank: 0 },
  conditionFaces: { corners: 3, rank: 1 },
  undeformed: { corners: 2, rank: -8 },
  edges: { corners: 2, rank: 2 },
  lines: { corners: 2, rank: 3, width: 3 },
  conditionLines: { corners: 2, rank: 4, width: 4 },
  vertices: { corners: 1, rank: 5, width: 6 },
  conditionPoints: { corners: 1, rank: 6, width: 7 },
} satisfies Record<string, LayerStyle>;

type LayerName = keyof typeof LAYER_STYLES;

const MODEL_EDGE_COLOR = '#394150';
const QUALITY_EDGE_COLOR = '#05060a';
const RESULT_EDGE_COLOR = '#2b303a';
const UNDEFORMED_COLOR = '#8d9199';

function shapesOf(surface: Surface) {
  return [
    { name: 'triangles', indices: surface.triangles, owners: surface.triangle_cells },
    { name: 'lines', indices: surface.lines, owners: surface.line_cells },
    { name: 'vertices', indices: surface.vertices, owners: surface.vertex_cells },
  ] as const;
}

function outlineWithBeams({ outline, lines }: Surface): Uint32Array {
  const joined = new Uint32Array(outline.length + lines.length);
  joined.set(outline);
  joined.set(lines, outline.length);
  return joined;
}

/** One mesh in the scene. A new field or step changes its colours and node places, not its cells. */
export class PieceView {
  /** Where the nodes are drawn, relative to the scene's origin. */
  positions: Float32Array;
  isShown = false;
  /** By drawn cell; empty when none is hidden. */
  hiddenCells: Uint8Array = new Uint8Array();
  readonly restPositions: Float32Array;
  private readonly undeformedLines: Uint32Array;
  private readonly layers = new Map<LayerName, Layer>();

  constructor(
    private readonly renderer: vtkRenderer,
    private readonly colorScale: vtkColorTransferFunction,
    readonly surface: Surface,
    private readonly offset: Vector3,
  ) {
    this.restPositions = placeNodes(surface.positions, offset);
    this.positions = this.restPositions;
    this.undeformedLines = outlineWithBeams(surface);
  }

  /** A new part may bring inner nodes into a surface whose cells are the same. */
  fits({ geometry_key, node_indices }: Surface): boolean {
    const own = this.surface.node_indices;
    if (geometry_key !== this.surface.geometry_key || own.length !== node_indices.length)
      return false;
    return own === node_indices || own.every((node, place) => node === node_indices[place]);
  }

  private show(name: LayerName, indices: Uint32Array, positions = this.positions) {
    let layer = this.layers.get(name);
    if (!layer && indices.length > 0) {
      layer = new Layer(this.renderer, this.colorScale, LAYER_STYLES[name]);
      this.layers.set(name, layer);
    }
    layer?.show(indices, positions);
    return layer;
  }

  private drawnTriangles(): Uint32Array {
    const layer = this.layers.get('triangles');
    return layer?.isVisible ? layer.indices : new Uint32Array();
  }

  showModel(piece: ModelPiece, meshIndex: number, choices: PartChoices, withEdges: boolean) {
    const { surface } = this;
    const colors = partColors(piece.whole.parts, meshIndex);
    const { styles, baseColor } = styleParts(piece.path, piece.surface.parts, colors, choices);
    const hasIsolated = choices.isolatedPart !== null;
    this.isShown = true;
    this.hiddenCells = hiddenCellsOf(styles, surface.cell_ids.length, hasIsolated);
    const places = qualityPlaces(piece);
    // Conditions would cover the colours of their elements.
    const shownStyles = styles.filter(
      (style) => (places ? style.isHighlighted : true) && (style.isIsolated || !hasIsolated),
    );
    for (const { name, indices, owners } of shapesOf(surface)) {
      const painted = paintCells(indices, owners, styles, baseColor, this.hiddenCells);
      const layer = this.show(name, painted.indices);
      if (places) {
        const shown = owners.filter((cell) => !this.hiddenCells[cell]);
        layer?.paintScale(
          Float32Array.from(shown, (cell) => places[cell]),
          'cell',
        );
      } else layer?.paintCells(painted.colors);
    }
    for (const [name, shape] of [
      ['conditionFaces', 'triangles'],
      ['conditionLines', 'lines'],
      ['conditionPoints', 'points'],
    ] as const) {
      const painted = paintConditions(shownStyles, shape, surface.positions.length / 3);
      this.show(name, painted.indices)?.paintCells(painted.colors);
    }
    const allEdges = withEdges ? surface.edges : surface.outline;
    const edges = edgesOn(allEdges, this.drawnTriangles(), surface.positions.length / 3);
    this.show('edges', edges)?.paintPlain(places ? QUALITY_EDGE_COLOR : MODEL_EDGE_COLOR);
    // A boundary on its own would float in the void.
    const needsContext = hasIsolated && !this.hiddenCells.includes(0);
    if (needsContext) this.show('undeformed', this.undeformedLines)?.paintPlain(UNDEFORMED_COLOR);
  }

  showResults({ field, displacement }: ResultPiece, appearance: Appearance, withEdges: boolean) {
    const { surface } = this;
    const { component, colorRange, warpFactor } = appearance;
    this.isShown = true;
    const isWarped = displacement !== undefined && warpFactor !== 0;
    this.positions = isWarped
      ? placeNodes(surface.positions, this.offset, displacement, warpFactor)
      : this.restPositions;
    const places = field && colorRange && scalePositions(field, component, colorRange);
    for (const { name, indices, owners } of shapesOf(surface)) {
      const layer = this.show(name, indices);
      if (!field || !places) layer?.paintPlain(NO_VALUE_COLOR);
      else if (field.association === 'point') layer?.paintScale(places, 'point');
      else
        layer?.paintScale(
          Float32Array.from(owners, (cell) => places[cell]),
          'cell',
        );
    }
    this.show('edges', withEdges ? surface.edges : surface.outline)?.paintPlain(RESULT_EDGE_COLOR);
    const undeformed = isWarped ? this.undeformedLines : new Uint32Array();
    this.show('undeformed', undeformed, this.restPositions)?.paintPlain(UNDEFORMED_COLOR);
  }

  hide() {
    this.isShown = false;
    for (const layer of this.layers.values()) layer.hide();
  }

  delete() {
    for (const layer of this.layers.values()) layer.delete();
  }
}
