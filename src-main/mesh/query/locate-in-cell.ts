import type { CellType } from '../cell-types';
import { referenceCoordinates } from '../reference-cell';
import { solveInPlace } from '../remesh/locator';
import { shapeDerivatives, shapeValues } from '../shape-functions';

export interface PlaceInCell {
  /** On the unit cell of `referenceCoordinates`. */
  natural: number[];
  /** The shape function of each of the cell's nodes. */
  weights: Float64Array;
  /** From the point to that place: zero inside a solid, and the offset from a shell or a line. */
  distance: number;
}

const MAX_ITERATIONS = 30;
const SETTLED = 1e-12;
const LONGEST_STEP = 0.5;
/** A pyramid's functions have no slope at the apex itself. */
const BELOW_APEX = 1 - 1e-12;

const between = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** Moves natural coordinates that lie outside the unit cell onto its boundary. */
function confine({ family }: CellType, natural: number[]): number[] {
  const inBox = natural.map((value) => between(value, 0, 1));
  if (family === 'pyramid') {
    const margin = inBox[2] / 2;
    return [between(inBox[0], margin, 1 - margin), between(inBox[1], margin, 1 - margin), inBox[2]];
  }
  const simplexAxes = { triangle: 2, prism: 2, tetrahedron: 3 }[family as string] ?? 0;
  const sum = inBox.slice(0, simplexAxes).reduce((total, value) => total + value, 0);
  return inBox.map((value, axis) => (axis < simplexAxes && sum > 1 ? value / sum : value));
}

function centreOf(cell: CellType): number[] {
  const corners = referenceCoordinates(cell).subarray(0, 3 * cell.cornerCount);
  const centre = [0, 0, 0];
  corners.forEach((value, i) => (centre[i % 3] += value / cell.cornerCount));
  return centre;
}

function combine(weights: Float64Array, offsets: Float64Array): number[] {
  const sum = [0, 0, 0];
  for (let i = 0; i < offsets.length; i++) sum[i % 3] += weights[(i / 3) | 0] * offsets[i];
  return sum;
}

const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const centres = new Map<CellType, number[]>();
const system = new Float64Array(12);

/**
 * The place in a cell that is at, or near, a point. `offsets` has x, y, z of each node, measured
 * from the point. Gauss-Newton iteration, so that it serves shells and lines in space too.
 */
export function placeInCell(cell: CellType, offsets: Float64Array): PlaceInCell {
  const centre = centres.get(cell) ?? centreOf(cell);
  centres.set(cell, centre);
  let natural = centre;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const miss = combine(shapeValues(cell, natural), offsets);
    const tangents = shapeDerivatives(cell, natural).map((slopes) => combine(slopes, offsets));
    tangents.forEach((tangent, i) => {
      tangents.forEach((other, k) => (system[4 * i + k] = dot(tangent, other)));
      system[4 * i + 3] = -dot(tangent, miss);
    });
    solveInPlace(system, cell.dimension);
    const step = tangents.map((_, i) => system[4 * i + 3]);
    const length = Math.hypot(...step);
    if (!Number.isFinite(length)) break;
    const share = Math.min(1, LONGEST_STEP / length);
    const previous = natural;
    natural = confine(
      cell,
      previous.map((value, axis) => value + share * (step.at(axis) ?? 0)),
    );
    if (cell.family === 'pyramid') natural[2] = Math.min(natural[2], BELOW_APEX);
    if (natural.every((value, axis) => Math.abs(value - previous[axis]) < SETTLED)) break;
  }
  const weights = shapeValues(cell, natural);
  return { natural, weights, distance: Math.hypot(...combine(weights, offsets)) };
}
