import vtkDataArray from '@kitware/vtk.js/Common/Core/DataArray';
import vtkPolyData from '@kitware/vtk.js/Common/DataModel/PolyData';
import vtkActor from '@kitware/vtk.js/Rendering/Core/Actor';
import type vtkColorTransferFunction from '@kitware/vtk.js/Rendering/Core/ColorTransferFunction';
import vtkMapper from '@kitware/vtk.js/Rendering/Core/Mapper';
import type vtkRenderer from '@kitware/vtk.js/Rendering/Core/Renderer';
import { unitColor } from './color-maps';

export interface LayerStyle {
  /** 3 for triangles, 2 for lines, 1 for points. */
  corners: 1 | 2 | 3;
  /** Of a line or point, in CSS pixels. */
  width?: number;
  /** Among layers in the same place, the highest shows. */
  rank: number;
}

const DEPTH_STEP = 4;

function withCornerCounts(indices: Uint32Array, corners: number): Uint32Array {
  const cells = new Uint32Array((indices.length / corners) * (corners + 1));
  for (let from = 0, to = 0; from < indices.length; from++) {
    if (from % corners === 0) cells[to++] = corners;
    cells[to++] = indices[from];
  }
  return cells;
}

/** One actor that draws cells of one shape. It owns its vtk objects. */
export class Layer {
  indices: Uint32Array = new Uint32Array();
  private positions: Float32Array | null = null;
  private readonly data = vtkPolyData.newInstance();
  private readonly scalars = vtkDataArray.newInstance({ name: 'color', empty: true });
  private readonly mapper = vtkMapper.newInstance({ interpolateScalarsBeforeMapping: true });
  private readonly actor = vtkActor.newInstance();

  constructor(
    private readonly renderer: vtkRenderer,
    colorScale: vtkColorTransferFunction,
    readonly style: LayerStyle,
  ) {
    const { corners, width = 1, rank } = style;
    this.mapper.setInputData(this.data);
    this.mapper.setLookupTable(colorScale);
    this.mapper.setResolveCoincidentTopologyToPolygonOffset();
    // Faces step back by their slope, which keeps the lines on them whole from any side.
    this.mapper.setRelativeCoincidentTopologyPolygonOffsetParameters(-1, -rank * DEPTH_STEP);
    this.mapper.setRelativeCoincidentTopologyLineOffsetParameters(-1, -rank * DEPTH_STEP);
    this.mapper.setRelativeCoincidentTopologyPointOffsetParameters(0, -rank * DEPTH_STEP);
    this.actor.setMapper(this.mapper);
    this.actor.setForceOpaque(true);
    this.actor.setVisibility(false);
    const property = this.actor.getProperty();
    property.setLighting(corners === 3);
    // Face-on, the two add up to 1 and a colour is exactly the legend's.
    property.setAmbient(0.58);
    property.setDiffuse(0.42);
    property.setLineWidth(width * devicePixelRatio);
    property.setPointSize(width * devicePixelRatio);
    renderer.addActor(this.actor);
  }

  get isVisible(): boolean {
    return this.actor.getVisibility();
  }

  show(indices: Uint32Array, positions: Float32Array) {
    this.actor.setVisibility(indices.length > 0);
    if (indices === this.indices && positions === this.positions) return;
    if (indices !== this.indices) {
      const { corners } = this.style;
      const cells = [this.data.getVerts(), this.data.getLines(), this.data.getPolys()][corners - 1];
      cells.setData(withCornerCounts(indices, corners));
    }
    this.data.getPoints().setData(positions, 3);
    this.data.modified();
    this.indices = indices;
    this.positions = positions;
  }

  hide() {
    this.actor.setVisibility(false);
  }

  paintPlain(color: string) {
    this.mapper.setScalarVisibility(false);
    this.actor.getProperty().setColor(...unitColor(color));
  }

  /** One RGB colour for each cell. */
  paintCells(colors: Uint8Array) {
    this.mapper.setColorModeToDirectScalars();
    this.setScalars(colors, 3, 'cell');
  }

  /** Places on the colour scale, for each point or each cell. */
  paintScale(places: Float32Array, association: 'point' | 'cell') {
    this.mapper.setColorModeToMapScalars();
    this.setScalars(places, 1, association);
  }

  private setScalars(values: Uint8Array | Float32Array, width: number, by: 'point' | 'cell') {
    if (!this.isVisible) return;
    this.scalars.setData(values, width);
    const attributes = by === 'point' ? this.data.getPointData() : this.data.getCellData();
    attributes.setScalars(this.scalars);
    if (by === 'point') this.mapper.setScalarModeToUsePointData();
    else this.mapper.setScalarModeToUseCellData();
    this.mapper.setScalarVisibility(true);
    // vtk.js multiplies the scale's colours by this one.
    this.actor.getProperty().setColor(1, 1, 1);
    this.data.modified();
  }

  delete() {
    this.renderer.removeActor(this.actor);
    for (const owned of [this.actor, this.mapper, this.scalars, this.data]) owned.delete();
  }
}
