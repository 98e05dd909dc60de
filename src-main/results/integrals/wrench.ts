import type { Vector3 } from '../../platform/arrays';

export interface NodalLoads {
  xyz: Float64Array;
  forces: Float64Array;
  moments?: Float64Array;
}

/** The resultant about a point, and the sums of the sizes of its terms, to judge it by. */
export function wrenchOf({ xyz, forces, moments }: NodalLoads, nodes: Uint32Array, about: Vector3) {
  const force: Vector3 = [0, 0, 0];
  const moment: Vector3 = [0, 0, 0];
  let forceScale = 0;
  let momentScale = 0;
  for (const node of nodes) {
    const at = 3 * node;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const turning =
        (xyz[at + next] - about[next]) * forces[at + last] -
        (xyz[at + last] - about[last]) * forces[at + next];
      const couple = moments ? moments[at + axis] : 0;
      force[axis] += forces[at + axis];
      moment[axis] += turning + couple;
      forceScale += Math.abs(forces[at + axis]);
      momentScale += Math.abs(turning) + Math.abs(couple);
    }
  }
  return { force, moment, forceScale, momentScale };
}

export const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

export const percent = (share: number) => `${Number((100 * share).toPrecision(2))} %`;
