import type vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction';
import type vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer';
import type { Surface, Vector3 } from '../client/types';
import { FilterView } from '../filters/filter-view';
import { qualityPlaces } from '../quality/quality-colors';
import type { ModelPiece, ResultPiece } from '../stores/content';
import type { Appearance } from './appearance';
import { NO_VALUE_COLOR } from './color-maps';
import { curvedField, curvedPositions } from './curving';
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
import type { Stage } from './stage';
import { subtract } from './vectors';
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
const NOTHING = new Uint32Array();

function shapesOf(surface: Surface) {
  return [
    { name: 'triangles', indices: surface.triangles, owners: surface.triangle_cells },
    { name: 'lines', indices: surface.lines, owners: surface.line_cells },
    { name: 'vertices', indices: surface.vertices, owners: surface.vertex_cells },
  ] as const;
}

function joined(first: Uint32Array, second: Uint32Array): Uint32Array {
  const both = new Uint32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** One mesh in the scene. A new field or step changes its colours and node places, not its cells. */
export class PieceView {
  /** Where the nodes are drawn, relative to the scene's origin. */
  positions: Float32Array;
  isShown = false;
  /** By drawn cell; empty when none is hidden. */
  hiddenCells: Uint8Array = new Uint8Array();
  readonly restPositions: Float32Array;
  private curvedRest: Float32Array | undefined;
  private readonly undeformedLines = new Map<Uint32Array, Uint32Array>();
  private readonly layers = new Map<LayerName, Layer>();
  private readonly filterView: FilterView;

  constructor(
    private readonly renderer: vtkRenderer,
    private readonly colorScale: vtkColorTransferFunction,
    readonly surface: Surface,
    private readonly offset: Vector3,
  ) {
    this.restPositions = placeNodes(surface.positions, offset);
    this.positions = this.restPositions;
    this.filterView = new FilterView(renderer, colorScale, offset);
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
    if (needsContext)
      this.show('undeformed', this.undeformedOf(surface, 'outline'))?.paintPlain(UNDEFORMED_COLOR);
  }

  /** Beams and trusses are drawn with the edges. */
  private undeformedOf(cells: Surface, style: Appearance['undeformed']): Uint32Array {
    if (style === 'none') return NOTHING;
    const edges = style === 'outline' ? cells.outline : cells.edges;
    const lines = this.undeformedLines.get(edges) ?? joined(edges, cells.lines);
    this.undeformedLines.set(edges, lines);
    return lines;
  }

  showResults(piece: ResultPiece, appearance: Appearance, withEdges: boolean) {
    const { field, displacement } = piece;
    this.filterView.show(piece, appearance.warpFactor);
    const { surface } = this;
    const { component, colorRange, warpFactor } = appearance;
    this.isShown = true;
    const isWarped = displacement !== undefined && warpFactor !== 0;
    this.positions = isWarped
      ? placeNodes(surface.positions, this.offset, displacement, warpFactor)
      : this.restPositions;
    const curved = appearance.isCurved ? surface.curved : undefined;
    const cells = { ...surface, ...curved };
    const rest = curved
      ? (this.curvedRest ??= curvedPositions(this.restPositions, curved))
      : this.restPositions;
    const moved = curved && isWarped ? curvedPositions(this.positions, curved) : this.positions;
    const points = isWarped ? moved : rest;
    const values = field && curved ? curvedField(field, curved) : field;
    const places = values && colorRange && scalePositions(values, component, colorRange);
    for (const { name, indices, owners } of shapesOf(cells)) {
      const layer = this.show(name, indices, points);
      if (!field || !places) layer?.paintPlain(NO_VALUE_COLOR);
      else if (field.association === 'point') layer?.paintScale(places, 'point');
      else
        layer?.paintScale(
          Float32Array.from(owners, (cell) => places[cell]),
          'cell',
        );
    }
    const edges = withEdges ? cells.edges : cells.outline;
    this.show('edges', edges, points)?.paintPlain(RESULT_EDGE_COLOR);
    const undeformed = isWarped ? this.undeformedOf(cells, appearance.undeformed) : NOTHING;
    this.show('undeformed', undeformed, rest)?.paintPlain(UNDEFORMED_COLOR);
  }

  hide() {
    this.isShown = false;
    this.filterView.hide();
    for (const layer of this.layers.values()) layer.hide();
  }

  delete() {
    this.filterView.delete();
    for (const layer of this.layers.values()) layer.delete();
  }
}

/** A view for each piece. Known views that still fit are kept, and the others deleted. */
export function fitViews(
  known: PieceView[],
  pieces: { surface: Surface }[],
  { renderer, colorScale }: Stage,
  origin: Vector3,
): PieceView[] {
  const views = pieces.map(({ surface }, index) =>
    known[index]?.fits(surface)
      ? known[index]
      : new PieceView(renderer, colorScale, surface, subtract(surface.origin, origin)),
  );
  for (const view of known) if (!views.includes(view)) view.delete();
  return views;
}
