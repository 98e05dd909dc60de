import { expect, test } from 'vitest';
import { CELL_TYPES, describeCell } from './cell-types';
import { referenceCoordinates } from './reference-cell';
import { orderOf, shapeDerivatives, shapeValues } from './shape-functions';

const CASES = CELL_TYPES.filter((cell) => orderOf(cell) <= 2).map(
  (cell) => [describeCell(cell), cell] as const,
);

test.each(CASES)(
  'the functions of a %s reproduce a polynomial of its order, and its slopes',
  (_, cell) => {
    const nodes = referenceCoordinates(cell);
    const slopes = [2, -3, 5];
    const linear = (at: ArrayLike<number>) =>
      slopes.reduce((sum, slope, i) => sum + slope * at[i], 1);
    const order = orderOf(cell);
    const interpolate = (weights: Float64Array) =>
      weights.reduce((sum, weight, i) => sum + weight * linear(nodes.subarray(3 * i)) ** order, 0);
    const point = [0.21, 0.33, 0.17].map((x, axis) => (axis < cell.dimension ? x : 0));
    expect(interpolate(shapeValues(cell, point))).toBeCloseTo(linear(point) ** order, 10);
    shapeDerivatives(cell, point).forEach((weights, axis) => {
      expect(interpolate(weights)).toBeCloseTo(
        order * linear(point) ** (order - 1) * slopes[axis],
        10,
      );
      const [above, below] = [1e-6, -1e-6].map((step) =>
        shapeValues(cell, point.with(axis, point[axis] + step)),
      );
      weights.forEach((slope, i) => expect(slope).toBeCloseTo((above[i] - below[i]) / 2e-6, 6));
    });
    for (let node = 0; node < cell.nodeCount; node++) {
      shapeValues(cell, nodes.subarray(3 * node)).forEach((value, i) =>
        expect(value).toBeCloseTo(Number(i === node), 11),
      );
    }
  },
);
