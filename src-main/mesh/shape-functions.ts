// The shape functions of linear and quadratic cells, on the unit cells of `referenceCoordinates`.
import { CELL_TYPES, CELLS, describeCell, type CellType } from './cell-types';
import { referenceCoordinates } from './reference-cell';

/** The powers of x, y, z and, in a pyramid, of 1 / (1 - z). */
type Term = [x: number, y: number, z: number, inverseHeight: number];

/** 1 for a linear cell, 2 for a quadratic one. */
export function orderOf(cell: CellType): number {
  return cell.dimension === 0 ? 1 : cell.edges[0].length - 1;
}

/** The linear cell on the same corners. */
export function cornerCell(cell: CellType): CellType {
  return CELL_TYPES.find(({ family }) => family === cell.family) ?? cell;
}

// prettier-ignore
const PYRAMID_TERMS: Term[] = [[1, 1, 0, 1], [2, 1, 0, 1], [1, 2, 0, 1]];

function spans(cell: CellType, x: number, y: number, z: number): boolean {
  const order = orderOf(cell);
  if (cell.family === 'prism') return x + y <= order && x + y + z <= order + 1;
  if (cell === CELLS.quadrilateral9 || cell === CELLS.hexahedron27) return true;
  if (cell.family !== 'quadrilateral' && cell.family !== 'hexahedron') return x + y + z <= order;
  return [x, y, z].filter((power) => power === 2).length <= 1;
}

function termsOf(cell: CellType): Term[] {
  const highest = (axis: number) => (axis < cell.dimension ? orderOf(cell) : 0);
  const terms: Term[] = [];
  for (let x = 0; x <= highest(0); x++) {
    for (let y = 0; y <= highest(1); y++) {
      for (let z = 0; z <= highest(2); z++) if (spans(cell, x, y, z)) terms.push([x, y, z, 0]);
    }
  }
  return [...terms, ...PYRAMID_TERMS].slice(0, cell.nodeCount);
}

/** Measured from the pyramid's axis, so that its rational terms vanish at the apex. */
function termAt([a, b, c, d]: Term, point: ArrayLike<number>): number {
  if (d > 0 && point[2] === 1) return 0;
  return ((point[0] - 0.5) ** a * (point[1] - 0.5) ** b * point[2] ** c) / (1 - point[2]) ** d;
}

function slopeAt(term: Term, point: ArrayLike<number>, axis: number): number {
  const [a, b, c, d] = term;
  if (axis === 2 && d > 0) return termAt([a, b, c, d + 1], point);
  const lowered: Term = [a, b, c, d];
  lowered[axis]--;
  return term[axis] === 0 ? 0 : term[axis] * termAt(lowered, point);
}

function invert(matrix: number[][]): number[][] {
  const size = matrix.length;
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let column = 0; column < size; column++) {
    let best = column;
    for (let i = column; i < size; i++) {
      if (Math.abs(rows[i][column]) > Math.abs(rows[best][column])) best = i;
    }
    const pivot = rows[best].map((value) => value / rows[best][column]);
    rows[best] = rows[column];
    for (const [i, row] of rows.entries()) {
      rows[i] = i === column ? pivot : row.map((value, j) => value - row[column] * pivot[j]);
    }
  }
  return rows.map((row) => row.slice(size));
}

const bases = new Map<CellType, { terms: Term[]; coefficients: number[][] }>();

/** Each node's function is the sum of terms that is 1 at that node and 0 at the others. */
function basisOf(cell: CellType) {
  const known = bases.get(cell);
  if (known) return known;
  if (orderOf(cell) > 2) throw new Error(`A ${describeCell(cell)} has no shape functions here.`);
  const terms = termsOf(cell);
  const nodes = referenceCoordinates(cell);
  const atNodes = terms.map((term) => terms.map((_, i) => termAt(term, nodes.subarray(3 * i))));
  const basis = { terms, coefficients: invert(atNodes) };
  bases.set(cell, basis);
  return basis;
}

function combine(cell: CellType, valueOf: (term: Term) => number): Float64Array {
  const { terms, coefficients } = basisOf(cell);
  const values = terms.map(valueOf);
  return Float64Array.from(coefficients, (row) =>
    row.reduce((sum, coefficient, i) => sum + coefficient * values[i], 0),
  );
}

/** The weight of each node at a point (x, y, z) of the reference cell. Tabulate it for many cells. */
export function shapeValues(cell: CellType, point: ArrayLike<number>): Float64Array {
  return combine(cell, (term) => termAt(term, point));
}

/** For each of the cell's own axes, the slope of each node's function. */
export function shapeDerivatives(cell: CellType, point: ArrayLike<number>): Float64Array[] {
  return Array.from({ length: cell.dimension }, (_, axis) =>
    combine(cell, (term) => slopeAt(term, point, axis)),
  );
}
