import { CELLS } from '../cell-types';
import type { Mesh } from '../model';
import { meshOfShape, refuseTooManyElements } from './shape';

export interface Frame {
  joints: number[][];
  /** Pairs of indices into `joints`. */
  members: number[][];
  divisions: number;
  /** The joints of each part, which get point conditions. */
  parts: Record<string, number[]>;
}

/** Straight members of line cells. The joints are the first nodes. */
export function frame({ joints, members, divisions, parts }: Frame): Mesh {
  refuseTooManyElements(members.length * divisions);
  const coordinates = new Float64Array(3 * (joints.length + members.length * (divisions - 1)));
  coordinates.set(joints.flat());
  const connectivity = new Uint32Array(2 * members.length * divisions);
  let nodeCount = joints.length;
  for (const [member, [start, end]] of members.entries()) {
    let previous = start;
    for (let step = 1; step <= divisions; step++) {
      const node = step === divisions ? end : nodeCount++;
      const along = (from: number, axis: number) =>
        from + ((joints[end][axis] - from) * step) / divisions;
      if (node !== end) coordinates.set(joints[start].map(along), 3 * node);
      connectivity.set([previous, node], 2 * (member * divisions + step - 1));
      previous = node;
    }
  }
  const boundaries = Object.entries(parts).map(([part, nodes]) => {
    return { parts: [part], cell: CELLS.point, connectivity: Uint32Array.from(nodes) };
  });
  return meshOfShape({ coordinates, cell: CELLS.line2, connectivity, boundaries }, {});
}
