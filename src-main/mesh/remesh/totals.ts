import { isLumped } from '../edit/lineage';
import type { Mesh } from '../model';

/** Warns of the nodal amounts that now lie on other nodes. Both meshes have the same blocks. */
export function changedTotals(old: Mesh, made: Mesh): string[] {
  return old.nodalData.flatMap(({ variable, indices, values }, block) => {
    const count = made.nodalData[block].indices.length;
    const isZero = values.every((value) => value === 0);
    if (!isLumped(variable) || isZero || count === indices.length) return [];
    return `${variable} was on ${indices.length} nodes and is now on ${count}, so its total has changed. Set it again with mdpa_set_nodal_data.`;
  });
}
