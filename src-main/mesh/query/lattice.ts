import type { CellType } from '../cell-types';
import { shapeValues } from '../shape-functions';

/** A line, triangle or quadrilateral cut into equal pieces. */
export interface Lattice {
  /** For each point, the weight of each node of the cell. */
  weights: Float64Array[];
  /** Triangles, as places among the points. A line has none: its points are in order. */
  triangles: number[];
}

export function latticeOf(cell: CellType, divisions: number): Lattice {
  const rows = cell.dimension === 1 ? 0 : divisions;
  const widthOf = (row: number) => (cell.family === 'triangle' ? divisions - row : divisions);
  const weights: Float64Array[] = [];
  const triangles: number[] = [];
  for (let row = 0; row <= rows; row++) {
    const width = widthOf(row);
    for (let column = 0; column <= width; column++) {
      const here = weights.length;
      const above = here + width + 1;
      weights.push(shapeValues(cell, [column / divisions, row / divisions, 0]));
      if (row === rows || column === width) continue;
      triangles.push(here, here + 1, above);
      if (column < widthOf(row + 1)) triangles.push(here + 1, above + 1, above);
    }
  }
  return { weights, triangles };
}
