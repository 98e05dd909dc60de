import type { CellType } from '../../mesh/cell-types';
import { cellExtent } from '../../mesh/query/measure';
import type { CellRows } from '../../mesh/query/sides';
import { shapeDerivatives, shapeValues } from '../../mesh/shape-functions';
import { centreOf, dot, weighted } from './integration';

/** The widest gap that is tied, as a share of the cell across it. */
const REACH = 0.1;
const ITERATIONS = 12;

function clamped(cell: CellType, place: number[]): number[] {
  const [u, v] = place.map((value) => Math.min(1, Math.max(0, value)));
  const excess = cell.family === 'triangle' ? Math.max(1, u + v) : 1;
  return [u / excess, v / excess, 0];
}

function weightsAt(xyz: Float64Array, cell: CellType, nodes: Uint32Array, point: number[]) {
  if (cell.dimension === 0) return Float64Array.of(1);
  let place = centreOf(cell);
  for (let count = 0; count < ITERATIONS; count++) {
    const here = weighted(xyz, nodes, shapeValues(cell, place));
    const gap = point.map((value, axis) => value - here[axis]);
    const [a, b] = shapeDerivatives(cell, place).map((slope) => weighted(xyz, nodes, slope));
    const [aa, ab, bb] = [dot(a, a), b ? dot(a, b) : 0, b ? dot(b, b) : 1];
    const [ga, gb] = [dot(gap, a), b ? dot(gap, b) : 0];
    const determinant = aa * bb - ab * ab;
    const step = [(ga * bb - gb * ab) / determinant, (gb * aa - ga * ab) / determinant];
    place = clamped(cell, [place[0] + step[0], place[1] + step[1]]);
    if (Math.hypot(...step) < 1e-14) break;
  }
  return shapeValues(cell, place);
}

/** Finds the nodes and weights of the nearest place on the cells, if there is one within reach. */
export function projector(xyz: Float64Array, blocks: readonly CellRows[], leastReach: number) {
  const sized = blocks.map(({ cell, connectivity }) => {
    const extents = new Float64Array(connectivity.length / cell.nodeCount);
    const measured = extents.map((_, row) =>
      cellExtent(xyz, cell, connectivity, row * cell.nodeCount),
    );
    return { cell, connectivity, extents: measured };
  });
  return (node: number) => {
    const point = [...xyz.subarray(3 * node, 3 * node + 3)];
    let best: { nodes: Uint32Array; weights: Float64Array; gap: number } | undefined;
    for (const { cell, connectivity, extents } of sized) {
      for (let row = 0; row < extents.length; row++) {
        const reach = Math.max(leastReach, REACH * extents[row]);
        const first = 3 * connectivity[row * cell.nodeCount];
        const isFar = (axis: number) =>
          Math.abs(xyz[first + axis] - point[axis]) > extents[row] + reach;
        if (isFar(0) || isFar(1) || isFar(2)) continue;
        const nodes = connectivity.subarray(row * cell.nodeCount, (row + 1) * cell.nodeCount);
        const weights = weightsAt(xyz, cell, nodes, point);
        const gap = Math.hypot(
          ...weighted(xyz, nodes, weights).map((at, axis) => at - point[axis]),
        );
        if (gap <= reach && gap < (best?.gap ?? Infinity)) best = { nodes, weights, gap };
      }
    }
    return best;
  };
}
