import type { CellFamily, CellType } from '../cell-types';
import { sequence } from '../columns';
import { emptyMesh, type Mesh } from '../model';

// prettier-ignore
const CORNERS: Record<CellFamily, number[][]> = {
  point: [[0, 0, 0]],
  line: [[0, 0, 0], [1, 0, 0]],
  triangle: [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
  quadrilateral: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]],
  tetrahedron: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
  hexahedron: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]],
  prism: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]],
  pyramid: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0.5, 0.5, 1]],
};

export const REFERENCE_SIZES: Record<CellFamily, number> = {
  point: 0,
  line: 1,
  triangle: 1 / 2,
  quadrilateral: 1,
  tetrahedron: 1 / 6,
  hexahedron: 1,
  prism: 1 / 2,
  pyramid: 1 / 3,
};

const mean = (points: number[][]) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The nodes of one straight-sided cell, in Kratos order. */
export function referenceCoordinates(cell: CellType): Float64Array {
  const corners = CORNERS[cell.family];
  const points = Array.from({ length: cell.nodeCount }, (_, i) => corners[i] ?? mean(corners));
  for (const chain of cell.edges) {
    const steps = chain.length - 1;
    const [from, to] = [corners[chain[0]], corners[chain[steps]]];
    chain.forEach(
      (node, i) => (points[node] = from.map((x, axis) => x + ((to[axis] - x) * i) / steps)),
    );
  }
  for (const { nodes } of cell.faces.filter((face) => face.nodes.length === 9)) {
    points[nodes[8]] = mean(nodes.slice(0, 4).map((node) => corners[node]));
  }
  return Float64Array.from(points.flat());
}

export function oneCellMesh(cell: CellType, name = 'Element'): Mesh {
  const mesh = emptyMesh();
  const one = Uint32Array.of(1);
  mesh.properties.push({ id: 1, entries: [], tables: [] });
  mesh.nodes = { ids: sequence(cell.nodeCount, 1), coordinates: referenceCoordinates(cell) };
  mesh.elements.push({
    name,
    cell,
    ids: one,
    propertyIds: one,
    connectivity: sequence(cell.nodeCount),
  });
  return mesh;
}
