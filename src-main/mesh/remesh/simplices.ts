import { WorkbenchError } from '../../platform/errors';
import { CELLS, describeCell, type CellType } from '../cell-types';
import { concatenate, sortedUnique } from '../columns';
import type { Mesh } from '../model';
import { boundsOf, distanceBetween } from '../query/bounds';
import { cellDirection, meanOfNodes, signedVolume } from '../query/measure';

export type MeshKind = 'planar2d' | 'volume3d' | 'surface3d';

export interface Simplices {
  coordinates: Float64Array;
  cell: CellType;
  cells: Uint32Array;
}

export const unsupported = (message: string, hint: string) =>
  new WorkbenchError('UnsupportedMesh', message, { hint });

export function rowOf(connectivity: Uint32Array, { nodeCount }: CellType, row: number) {
  return connectivity.subarray(row * nodeCount, (row + 1) * nodeCount);
}

export function centreOf(xyz: Float64Array, nodes: Uint32Array): number[] {
  return meanOfNodes(xyz, nodes, 0, nodes.length);
}

/** Along a line, or the normal of a triangle. Its norm is the length or the area. */
export function directionOf(xyz: Float64Array, nodes: Uint32Array): Float64Array {
  return cellDirection(xyz, nodes.length === 3 ? CELLS.triangle3 : CELLS.line2, nodes, 0);
}

export function measureOf(xyz: Float64Array, nodes: Uint32Array): number {
  if (nodes.length === 4) return Math.abs(signedVolume(xyz, CELLS.tetrahedron4, nodes, 0));
  return nodes.length === 1 ? 0 : Math.hypot(...directionOf(xyz, nodes));
}

export function diagonalOf(coordinates: Float64Array): number {
  const { min, max } = boundsOf(coordinates);
  return distanceBetween(min, max);
}

export function kindOf({ coordinates, cell }: Simplices): MeshKind {
  if (cell.dimension === 3) return 'volume3d';
  const { min, max } = boundsOf(coordinates);
  return max[2] - min[2] <= 1e-12 * diagonalOf(coordinates) ? 'planar2d' : 'surface3d';
}

/** Over the cells, of each cell's mean edge length. */
export function elementSizes({ coordinates, cell, cells }: Simplices) {
  const sizes = { min: Infinity, mean: 0, max: 0 };
  const count = cells.length / cell.nodeCount;
  for (let start = 0; start < cells.length; start += cell.nodeCount) {
    let size = 0;
    for (const [from, to] of cell.edges) {
      const [a, b] = [3 * cells[start + from], 3 * cells[start + to]];
      const along = (axis: number) => coordinates[a + axis] - coordinates[b + axis];
      size += Math.hypot(along(0), along(1), along(2)) / cell.edges.length;
    }
    sizes.min = Math.min(sizes.min, size);
    sizes.max = Math.max(sizes.max, size);
    sizes.mean += size / count;
  }
  return sizes;
}

/** The elements of a mesh that MMG can take. */
export function simplicesOf(mesh: Mesh): Simplices {
  const blocks = mesh.elements.filter(({ ids }) => ids.length > 0);
  const types = [...new Set(blocks.map(({ cell }) => cell))];
  const [cell] = types;
  if (types.length !== 1 || (cell !== CELLS.triangle3 && cell !== CELLS.tetrahedron4)) {
    const found = types.map((type) => `${describeCell(type)} elements`).join(' and ');
    throw unsupported(
      `Remeshing needs only 3-node triangles or only 4-node tetrahedra, but the mesh has ${found || 'no elements'}.`,
      'Convert the cells with mdpa_convert_cells, or take one kind out with mdpa_extract.',
    );
  }
  const cells = concatenate(blocks.map(({ connectivity }) => connectivity));
  const used = sortedUnique(cells);
  const stray = mesh.nodes.ids.findIndex((_, node) => used[node] !== node);
  if (stray >= 0) {
    throw unsupported(
      `Node ${mesh.nodes.ids[stray]} belongs to no element, so it has no place in a new mesh.`,
      'Remove such nodes with mdpa_delete_nodes; mdpa_validate lists them.',
    );
  }
  return { coordinates: mesh.nodes.coordinates, cell, cells };
}
