import type { CellFamily, CellType } from './cell-types';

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
