import { CELLS, describeCell, type CellType } from '../cell-types';
import type { Mesh } from '../model';
import { isLinear, isSimplex, type Physics } from '../type-names';
import { spaceOf } from './retype';

export const STRUCTURAL_FLAWS = new Map<CellType, string>([
  [
    CELLS.prism15,
    "Kratos' 15-node prism does not fit its 8-node faces, so a load or a hexahedron on such a face gives wrong displacements there. Load only the triangles, or use 10-node tetrahedra or 6-node prisms.",
  ],
  [
    CELLS.pyramid13,
    'Kratos integrates the 13-node pyramid too coarsely, which costs several percent. Set INTEGRATION_ORDER to 3 in its material.',
  ],
]);

/** The cells of a mesh that the solver of this physics cannot take. */
export function solverLimits(mesh: Mesh, physics: Physics | undefined): string[] {
  const space = spaceOf(mesh);
  const cells = [...new Set(mesh.elements.map(({ cell }) => cell))];
  const list = (unfit: CellType[]) => unfit.map((cell) => `${describeCell(cell)} cells`).join(', ');
  if (physics === 'structural') {
    const unfit = cells.filter((cell) => cell.dimension === 2 && space === 3 && !isLinear(cell));
    const flaws = cells.flatMap((cell) => STRUCTURAL_FLAWS.get(cell) ?? []);
    if (unfit.length === 0) return flaws;
    return [
      `Kratos has no shell for ${list(unfit)}, so they have a generic type with no stiffness. Mesh with order 1.`,
      ...flaws,
    ];
  }
  const unfit = cells.filter((cell) => cell.dimension < space || !isSimplex(cell));
  if (physics === undefined || physics === 'generic' || unfit.length === 0) return [];
  return [
    `The ${physics} templates take only 3-node triangles in the x-y plane or 4-node tetrahedra, but this mesh has ${list(unfit)} in ${space}D. Mesh it again, or use mdpa_convert_cells.`,
  ];
}
