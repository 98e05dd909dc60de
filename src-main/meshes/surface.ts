import { createHash } from 'node:crypto';
import type { Cells } from '../mesh/cells';
import { gather, IndexColumn, sequence } from '../mesh/columns';
import type { Nodes } from '../mesh/model';
import { boundsOf } from '../mesh/query/bounds';
import { drawCells } from '../mesh/query/drawing';
import type { Vector3 } from '../platform/arrays';
import type { Surface } from './surface-schema';

export const NOT_DRAWN = 0xffff_ffff;

export function geometryKey(nodes: Nodes, cells: Cells): string {
  const hash = createHash('sha1');
  for (const column of [nodes.coordinates, nodes.ids, cells.types, cells.connectivity, cells.ids]) {
    hash.update(`${column.length}:`).update(column);
  }
  return hash.digest('hex');
}

/** The indices that occur in the lists, and for each index its place among them. */
function select(count: number, lists: Uint32Array[]) {
  const places = new Uint32Array(count).fill(NOT_DRAWN);
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) places[list[i]] = 0;
  }
  const indices = new IndexColumn();
  for (let index = 0; index < count; index++) {
    if (places[index] === NOT_DRAWN) continue;
    places[index] = indices.length;
    indices.push(index);
  }
  return { indices: indices.toArray(), places };
}

/** Measured from the origin, so that single precision serves a model far from zero. */
function positionsOf(coordinates: Float64Array, indices: Uint32Array, origin: Vector3) {
  const positions = new Float32Array(3 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * i + axis] = coordinates[3 * indices[i] + axis] - origin[axis];
    }
  }
  return positions;
}

/** What a viewer draws of the cells. `alsoDrawn` lists nodes to keep though no skin uses them. */
export function buildSurface(
  nodes: Nodes,
  cells: Cells,
  key: string,
  alsoDrawn: Uint32Array[] = [],
  showsBareNodes = cells.types.length === 0,
) {
  const { coordinates } = nodes;
  const nodeCount = coordinates.length / 3;
  const drawing = drawCells(coordinates, cells);
  const { triangles, lines, vertices, edges, outline } = drawing;
  if (showsBareNodes) vertices.nodes = sequence(nodeCount);
  const drawnNodes = select(nodeCount, [
    triangles.nodes,
    lines.nodes,
    vertices.nodes,
    ...alsoDrawn,
  ]);
  const drawnCells = select(cells.types.length, [triangles.cells, lines.cells, vertices.cells]);
  const bounds = boundsOf(coordinates);
  const middle = (axis: number) => bounds.min[axis] / 2 + bounds.max[axis] / 2;
  const origin: Vector3 = [middle(0), middle(1), middle(2)];
  const idsOf = (ids: Uint32Array, indices: Uint32Array) =>
    ids.length > 0 ? gather(ids, indices) : ids;
  const surface: Surface = {
    geometry_key: key,
    bounds,
    origin,
    positions: positionsOf(coordinates, drawnNodes.indices, origin),
    node_indices: drawnNodes.indices,
    node_ids: idsOf(nodes.ids, drawnNodes.indices),
    cell_ids: idsOf(cells.ids, drawnCells.indices),
    triangles: gather(drawnNodes.places, triangles.nodes),
    triangle_cells: gather(drawnCells.places, triangles.cells),
    lines: gather(drawnNodes.places, lines.nodes),
    line_cells: gather(drawnCells.places, lines.cells),
    vertices: gather(drawnNodes.places, vertices.nodes),
    vertex_cells: gather(drawnCells.places, vertices.cells),
    edges: gather(drawnNodes.places, edges),
    outline: gather(drawnNodes.places, outline),
  };
  return { surface, drawing, drawnNodes, drawnCells };
}
