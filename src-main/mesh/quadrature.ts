import type { CellType } from './cell-types';
import { orderOf } from './shape-functions';

/** A point of the reference cell, and the share of that cell's size that it stands for. */
export interface WeightedPoint {
  point: number[];
  weight: number;
}

type Rule = [place: number, weight: number][];

const GAUSS_2: Rule = [
  [0.5 - Math.sqrt(1 / 12), 1 / 2],
  [0.5 + Math.sqrt(1 / 12), 1 / 2],
];
const GAUSS_3: Rule = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
];
const QUARTERS: Rule = [0, 0.25, 0.5, 0.75, 1].map((place) => [place, 1]);

/** Folds a point of the unit cube into the cell; the weight is how much that shrinks it. */
function fold({ family }: CellType, u: number, v: number, w: number): WeightedPoint {
  if (family === 'triangle' || family === 'prism') {
    return { point: [u * (1 - v), v, w], weight: 1 - v };
  }
  if (family === 'tetrahedron') {
    return { point: [u * (1 - v) * (1 - w), v * (1 - w), w], weight: (1 - v) * (1 - w) ** 2 };
  }
  if (family === 'pyramid') {
    return { point: [u * (1 - w) + w / 2, v * (1 - w) + w / 2, w], weight: (1 - w) ** 2 };
  }
  return { point: [u, v, w], weight: 1 };
}

function pointsOf(cell: CellType, rule: Rule): WeightedPoint[] {
  const along = (axis: number): Rule => (axis < cell.dimension ? rule : [[0, 1]]);
  return along(0).flatMap(([u, a]) =>
    along(1).flatMap(([v, b]) =>
      along(2).map(([w, c]) => {
        const { point, weight } = fold(cell, u, v, w);
        return { point, weight: weight * a * b * c };
      }),
    ),
  );
}

/** Exact for the size of a solid or a plane cell, curved or not, but for curved pyramids. */
export function integrationPoints(cell: CellType): WeightedPoint[] {
  return pointsOf(cell, orderOf(cell) === 1 ? GAUSS_2 : GAUSS_3);
}

/** Points all over the cell, with its corners, edges and faces. */
export function probePoints(cell: CellType): number[][] {
  const points = pointsOf(cell, QUARTERS).map(({ point }) => point);
  return [...new Map(points.map((point) => [point.join(), point])).values()];
}
