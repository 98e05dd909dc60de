// Sizes by the very rules that Kratos' load conditions use, so that a total comes out exactly.
import type { CellType } from '../../mesh/cell-types';
import type { WeightedPoint } from '../../mesh/quadrature';
import type { CellRows } from '../../mesh/query/sides';
import { orderOf, shapeDerivatives } from '../../mesh/shape-functions';

// prettier-ignore
const GAUSS = {
  3: [[-Math.sqrt(0.6), 5 / 9], [0, 8 / 9], [Math.sqrt(0.6), 5 / 9]],
  4: [
    [-0.8611363115940526, 0.3478548451374538], [-0.3399810435848563, 0.6521451548625461],
    [0.3399810435848563, 0.6521451548625461], [0.8611363115940526, 0.3478548451374538],
  ],
};
const TRIANGLE: WeightedPoint[] = [
  { point: [0.2, 0.2, 0], weight: 25 / 96 },
  { point: [0.6, 0.2, 0], weight: 25 / 96 },
  { point: [0.2, 0.6, 0], weight: 25 / 96 },
  { point: [1 / 3, 1 / 3, 0], weight: -27 / 96 },
];

function ruleOf(cell: CellType): WeightedPoint[] {
  if (cell.family === 'triangle') return TRIANGLE;
  const count = cell.dimension === 2 && orderOf(cell) === 2 ? 4 : 3;
  const line = GAUSS[count].map(([place, weight]) => [(place + 1) / 2, weight / 2]);
  const across = cell.dimension === 2 ? line : [[0, 1]];
  return line.flatMap(([u, a]) => across.map(([v, b]) => ({ point: [u, v, 0], weight: a * b })));
}

export const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function unit(vector: number[]): number[] {
  const length = Math.hypot(...vector);
  return vector.map((component) => (length > 0 && length < Infinity ? component / length + 0 : 0));
}

/** The nodes' coordinates, each times its weight. */
export function weighted(xyz: Float64Array, nodes: Uint32Array, weights: Float64Array): number[] {
  const sum = [0, 0, 0];
  for (let i = 0; i < weights.length; i++) {
    for (let axis = 0; axis < 3; axis++) sum[axis] += weights[i] * xyz[3 * nodes[i] + axis];
  }
  return sum;
}

/** The normal, as long as the Jacobian. A line's lies in the xy plane. */
export function normalAt(xyz: Float64Array, nodes: Uint32Array, slopes: Float64Array[]) {
  const [a, b = [0, 0, 1]] = slopes.map((slope) => weighted(xyz, nodes, slope));
  const normal = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  return { normal, jacobian: Math.hypot(...(slopes.length === 1 ? a : normal)) };
}

/** The area, length or number of points, and the integral of the normal. */
export function integrate(xyz: Float64Array, blocks: readonly CellRows[]) {
  let measure = 0;
  const areaVector = [0, 0, 0];
  for (const { cell, connectivity } of blocks) {
    if (cell.dimension === 0) measure += connectivity.length;
    for (const { point, weight } of cell.dimension === 0 ? [] : ruleOf(cell)) {
      const slopes = shapeDerivatives(cell, point);
      for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
        const { normal, jacobian } = normalAt(xyz, connectivity.subarray(start), slopes);
        measure += weight * jacobian;
        for (let axis = 0; axis < 3; axis++) areaVector[axis] += weight * normal[axis];
      }
    }
  }
  return { measure, areaVector };
}

export function centreOf(cell: CellType): number[] {
  if (cell.family === 'triangle') return [1 / 3, 1 / 3, 0];
  return [0.5, cell.dimension === 2 ? 0.5 : 0, 0];
}
