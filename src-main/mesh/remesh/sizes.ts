import { WorkbenchError } from '../../platform/errors';
import { compileExpression } from '../select/expression';
import { solveInPlace } from './locator';
import { measureOf, rowOf, type Simplices } from './simplices';

export type Region = { mode: 'inside' | 'surface' } & (
  | { type: 'sphere'; center: number[]; radius: number }
  | { type: 'box'; min: number[]; max: number[] }
);

export function atNodes(xyz: Float64Array, valueAt: (x: number, y: number, z: number) => number) {
  const values = new Float64Array(xyz.length / 3);
  return values.map((_, node) => valueAt(xyz[3 * node], xyz[3 * node + 1], xyz[3 * node + 2]));
}

export function expressionAtNodes(xyz: Float64Array, text: string): Float64Array {
  const values = atNodes(xyz, compileExpression(text));
  const node = values.findIndex((value) => !Number.isFinite(value));
  if (node < 0) return values;
  const place = xyz.subarray(3 * node, 3 * node + 3).join(', ');
  throw new WorkbenchError('InvalidArguments', `${text} is ${values[node]} at (${place}).`, {
    hint: 'It must be a finite number all over the mesh.',
  });
}

/** Negative inside. A region given in x and y alone reaches through every z. */
function signedDistance(region: Region, point: number[]): number {
  if (region.type === 'sphere') {
    return Math.hypot(...region.center.map((centre, axis) => point[axis] - centre)) - region.radius;
  }
  const beyond = region.min.map((low, axis) =>
    Math.max(low - point[axis], point[axis] - region.max[axis]),
  );
  return Math.hypot(...beyond.map((gap) => Math.max(gap, 0))) + Math.min(0, Math.max(...beyond));
}

export function regionDistances(xyz: Float64Array, region: Region): Float64Array {
  const least = region.mode === 'inside' ? 0 : -Infinity;
  return atNodes(xyz, (...point) => Math.max(least, signedDistance(region, point)));
}

/** x, y and z at each node: the mean of the gradients in the cells around it, by their size. */
function gradients({ coordinates, cell, cells }: Simplices, values: Float64Array): Float64Array[] {
  const sums = [0, 1, 2].map(() => new Float64Array(values.length));
  const weights = new Float64Array(values.length);
  const system = new Float64Array(12);
  const { dimension } = cell;
  for (let row = 0; row < cells.length / cell.nodeCount; row++) {
    const nodes = rowOf(cells, cell, row);
    const edge = (i: number, axis: number) =>
      coordinates[3 * nodes[i + 1] + axis] - coordinates[3 * nodes[0] + axis];
    system.fill(0);
    for (let i = 0; i < dimension; i++) {
      system[4 * i + 3] = values[nodes[i + 1]] - values[nodes[0]];
      for (let k = 0; k < dimension; k++) {
        for (let axis = 0; axis < 3; axis++) system[4 * i + k] += edge(i, axis) * edge(k, axis);
      }
    }
    solveInPlace(system, dimension);
    const weight = measureOf(coordinates, nodes);
    for (const node of nodes) weights[node] += weight;
    sums.forEach((sum, axis) => {
      let slope = 0;
      for (let i = 0; i < dimension; i++) slope += system[4 * i + 3] * edge(i, axis);
      for (const node of nodes) sum[node] += weight * slope;
    });
  }
  return sums.map((sum) => sum.map((value, node) => value / weights[node]));
}

/** The edge lengths at which linear interpolation of the field errs by about `error`. */
export function hessianSizes(mesh: Simplices, values: Float64Array, error: number): Float64Array {
  const second = gradients(mesh, values).flatMap((slopes) => gradients(mesh, slopes));
  const { dimension } = mesh.cell;
  // Alauzet and Frey's bound: 2/9 for triangles, 9/32 for tetrahedra.
  const bound = (dimension / (dimension + 1)) ** 2 / 2;
  return values.map((_, node) => {
    const curvature = Math.hypot(...second.map((entries) => entries[node]));
    return Math.sqrt(error / (bound * curvature));
  });
}

/** How many regular simplices of those sizes fill the mesh. */
export function estimateCount({ coordinates, cell, cells }: Simplices, sizes: Float64Array) {
  const unit = cell.dimension === 2 ? Math.sqrt(3) / 4 : Math.SQRT2 / 12;
  let count = 0;
  for (let row = 0; row < cells.length / cell.nodeCount; row++) {
    const nodes = rowOf(cells, cell, row);
    const size = nodes.reduce((sum, node) => sum + sizes[node], 0) / nodes.length;
    count += measureOf(coordinates, nodes) / (unit * size ** cell.dimension);
  }
  return Math.round(count);
}
