import type { Mesh } from '../../mesh/model';
import { splitComponent } from './assignments';
import { MODES, rotationRow, type Frame } from './rigid-motion';

/** A constraint holds the weighted sum of its terms constant. */
export interface Term {
  node: number;
  variable: string;
  axis: number;
  weight: number;
}

/** The mesh's constraints on motion whose slave is wanted, one at a time. */
export function* motionConstraints(mesh: Mesh, isWanted: (node: number) => boolean) {
  for (const { variables, masterCount, connectivity, weights, ids } of mesh.constraints) {
    const unknowns = variables.map(splitComponent);
    if (!unknowns.some(([variable]) => /^(DISPLACEMENT|ROTATION)$/.test(variable))) continue;
    for (let row = 0; row < ids.length; row++) {
      const nodes = connectivity.subarray(row * (masterCount + 1), (row + 1) * (masterCount + 1));
      if (!isWanted(nodes[0])) continue;
      yield Array.from(nodes, (node, place): Term => {
        const [variable, axis] = unknowns[Math.min(place, unknowns.length - 1)];
        const weight = place === 0 ? -1 : weights[row * masterCount + place - 1];
        return { node, variable, axis, weight };
      });
    }
  }
}

/** How far each mode of each piece would break the constraint. */
export function constraintRow(
  terms: Term[],
  frame: Frame,
  pieces = 1,
  pieceOf = (_node: number) => 0,
) {
  const row = Array.from({ length: MODES * pieces }, () => 0);
  for (const { node, variable, axis, weight } of terms) {
    const moves = variable === 'ROTATION' ? rotationRow(axis) : frame.displacement(node, axis);
    const scale = variable === 'ROTATION' ? weight / frame.size : weight;
    moves.forEach((value, mode) => (row[MODES * pieceOf(node) + mode] += scale * value));
  }
  return row;
}
