import { WorkbenchError } from '../../platform/errors';
import type { Vector3 } from '../../platform/arrays';
import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { accumulate } from '../columns';
import { takeRows } from '../edit/rows';
import { meanOfNodes } from './measure';

export interface ClipPlane {
  point: Vector3;
  normal: Vector3;
}

/** The mean of a cell's corners. */
export function centreOf(xyz: Float64Array, cells: Cells, index: number): Vector3 {
  const { cornerCount } = CELL_TYPES[cells.types[index]];
  return meanOfNodes(xyz, cells.connectivity, cells.offsets[index], cornerCount);
}

/** Tells whether a cell's centre lies on the side that the normal points to. */
export function beyondPlane(xyz: Float64Array, cells: Cells, { point, normal }: ClipPlane) {
  if (normal.every((value) => value === 0)) {
    throw new WorkbenchError('InvalidArguments', "The clip plane's normal is zero.", {
      hint: 'Give a direction, such as [1, 0, 0].',
    });
  }
  const heights = new Float64Array(xyz.length / 3);
  for (let node = 0; node < heights.length; node++) {
    for (let axis = 0; axis < 3; axis++) {
      heights[node] += (xyz[3 * node + axis] - point[axis]) * normal[axis];
    }
  }
  const { types, offsets, connectivity } = cells;
  return (index: number) => {
    const end = offsets[index] + CELL_TYPES[types[index]].cornerCount;
    let sum = 0;
    for (let i = offsets[index]; i < end; i++) sum += heights[connectivity[i]];
    return sum > 0;
  };
}

export function takeCells(cells: Cells, indices: Uint32Array): Cells {
  const offsets = new Uint32Array(indices.length + 1);
  for (let i = 0; i < indices.length; i++) {
    offsets[i + 1] = cells.offsets[indices[i] + 1] - cells.offsets[indices[i]];
  }
  accumulate(offsets);
  const connectivity = new Uint32Array(offsets[indices.length]);
  for (let i = 0; i < indices.length; i++) {
    const shift = cells.offsets[indices[i]] - offsets[i];
    for (let k = offsets[i]; k < offsets[i + 1]; k++)
      connectivity[k] = cells.connectivity[k + shift];
  }
  const types = takeRows(cells.types, indices);
  return { types, offsets, connectivity, ids: takeRows(cells.ids, indices) };
}
