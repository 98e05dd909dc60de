import type { Vector3 } from '../../platform/arrays';
import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { cellExtent } from './measure';

/** The index of the nearest of the points; of equally near ones, the first. */
export function nearestPoint(coordinates: Float64Array, [x, y, z]: Vector3): number {
  let nearest = 0;
  let least = Infinity;
  for (let i = 0; i < coordinates.length; i += 3) {
    const squared =
      (coordinates[i] - x) ** 2 + (coordinates[i + 1] - y) ** 2 + (coordinates[i + 2] - z) ** 2;
    if (squared < least) {
      least = squared;
      nearest = i / 3;
    }
  }
  return nearest;
}

/** x, y, z of the mean of each cell's corners. */
export function cellCentres(
  coordinates: Float64Array,
  { types, offsets, connectivity }: Cells,
): Float64Array {
  const centres = new Float64Array(3 * types.length);
  for (let cell = 0; cell < types.length; cell++) {
    const type = CELL_TYPES[types[cell]];
    const cornerCount = type.dimension > 0 ? type.cornerCount : offsets[cell + 1] - offsets[cell];
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let i = 0; i < cornerCount; i++)
        sum += coordinates[3 * connectivity[offsets[cell] + i] + axis];
      centres[3 * cell + axis] = sum / cornerCount;
    }
  }
  return centres;
}

/** The extent of the largest cell that has the node; zero if none has. */
export function cellSizeAround(
  coordinates: Float64Array,
  { types, offsets, connectivity }: Cells,
  node: number,
): number {
  let size = 0;
  let cell = 0;
  for (let at = connectivity.indexOf(node); at >= 0; at = connectivity.indexOf(node, at + 1)) {
    while (offsets[cell + 1] <= at) cell++;
    size = Math.max(
      size,
      cellExtent(coordinates, CELL_TYPES[types[cell]], connectivity, offsets[cell]),
    );
  }
  return size;
}
