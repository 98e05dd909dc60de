import { createHash } from 'node:crypto';
import { CELLS } from '../../mesh/cell-types';
import { gather, IndexColumn } from '../../mesh/columns';
import { joinRows } from '../../mesh/edit/rows';
import { heaviestSources } from '../../mesh/filters/blend';
import type { Figure } from '../../mesh/filters/figure';
import type { Grid } from '../../mesh/grid';
import { boundsOf } from '../../mesh/query/bounds';
import { SurfaceEdges } from '../../mesh/query/surface-edges';
import type { Bounds, Vector3 } from '../../platform/arrays';
import type { Filter, FilterSurface } from './schema';

const NONE = new Uint32Array();
const modelBounds = new WeakMap<Grid, Bounds>();

function outlineOf({ coordinates, simplices }: Figure): Uint32Array {
  const { nodes } = simplices[2];
  const edges = new SurfaceEdges(coordinates);
  for (let start = 0; start < nodes.length; start += 3)
    edges.addFace(CELLS.triangle3, nodes, start);
  return edges.finish().outline;
}

/** Numbers the cells that a figure lies in, and gives each simplex its cell's number. */
function drawnCellsOf({ simplices }: Figure, cellCount: number) {
  const indices = new IndexColumn();
  const known = new Uint32Array(cellCount);
  const places = simplices.map(({ cells }) => {
    const numbers = new Uint32Array(cells.length);
    for (let i = 0; i < cells.length; i++) {
      if (known[cells[i]] === 0) {
        indices.push(cells[i]);
        known[cells[i]] = indices.length;
      }
      numbers[i] = known[cells[i]] - 1;
    }
    return numbers;
  });
  return { cellIndices: indices.toArray(), places };
}

/** Equal for two steps that a filter draws alike, so that the window keeps its geometry. */
function keyOf(modelKey: string, { coordinates, simplices }: Figure): string {
  const hash = createHash('sha1').update(modelKey).update(coordinates);
  for (const { cells } of simplices) hash.update(`${cells.length}:`).update(cells);
  return hash.digest('hex');
}

export function surfaceOf(grid: Grid, modelKey: string, figure: Figure, kind: Filter['kind']) {
  const { coordinates, simplices } = figure;
  const { cellIndices, places } = drawnCellsOf(figure, grid.cells.types.length);
  const bounds = modelBounds.get(grid) ?? boundsOf(grid.nodes.coordinates);
  modelBounds.set(grid, bounds);
  const middle = (axis: number) => bounds.min[axis] / 2 + bounds.max[axis] / 2;
  const origin: Vector3 = [middle(0), middle(1), middle(2)];
  const positions = new Float32Array(coordinates.length);
  for (let i = 0; i < positions.length; i++) positions[i] = coordinates[i] - origin[i % 3];
  const nearest = heaviestSources(figure.blend);
  const idsOf = (ids: Uint32Array, indices: Uint32Array) =>
    ids.length > 0 ? gather(ids, indices) : NONE;
  // The creases of an isosurface or an arrow are no edges of the model.
  const outline = kind === 'isosurface' || kind === 'arrows' ? NONE : outlineOf(figure);
  const surface: FilterSurface = {
    geometry_key: keyOf(`${kind}:${modelKey}`, figure),
    bounds,
    origin,
    positions,
    node_indices: NONE,
    node_ids: NONE,
    nearest_node_indices: nearest,
    nearest_node_ids: idsOf(grid.nodes.ids, nearest),
    cell_ids: idsOf(grid.cells.ids, cellIndices),
    triangles: simplices[2].nodes,
    triangle_cells: places[2],
    lines: simplices[1].nodes,
    line_cells: places[1],
    vertices: simplices[0].nodes,
    vertex_cells: places[0],
    edges: kind === 'isosurface' ? NONE : joinRows(figure.edges, outline),
    outline,
  };
  return { surface, cellIndices };
}
