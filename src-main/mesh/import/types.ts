import { WorkbenchError } from '../../platform/errors';
import { CELLS, describeCell, type CellType } from '../cell-types';
import { shapeOfName, spaceDimension } from '../entity-names';
import { defaultConditionName, refuseOtherShape } from '../generate/entity-choice';
import type { EntityBlock, Mesh } from '../model';

export type Physics = 'structural' | 'thermal' | 'fluid' | 'generic';
export type Space = 2 | 3;

export interface TypeChoice {
  physics?: Physics;
  element_name?: string;
  condition_name?: string;
}

const SHAPES = ['Point', 'Line', 'Surface'];
const CUBIC_AND_ABOVE = [CELLS.line4, CELLS.line5, CELLS.triangle10, CELLS.triangle15];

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

const isLinear = (cell: CellType) => cell.nodeCount === cell.cornerCount;
const isSimplex = (cell: CellType) => cell.nodeCount === cell.dimension + 1;

function suffixOf(cell: CellType, space: Space): string {
  if (!CUBIC_AND_ABOVE.includes(cell)) return `${space}D${cell.nodeCount}N`;
  throw new WorkbenchError('InvalidMesh', `No type can be chosen for a ${describeCell(cell)}.`, {
    hint: 'Mesh it again with order 1 or 2.',
  });
}

/** Thermal and fluid solvers replace the elements as they read them, so those are generic. */
export function elementNameFor(physics: Physics, cell: CellType, space: Space): string {
  const suffix = suffixOf(cell, space);
  if (physics === 'structural') {
    if (cell.dimension === space) return `SmallDisplacementElement${suffix}`;
    if (cell.dimension === 1) return `LinearTrussElement${suffix}`;
    if (cell.dimension === 2 && isLinear(cell)) return `ShellThinElementCorotational${suffix}`;
  }
  const isPlain = cell.dimension === space || isSimplex(cell);
  return `${isPlain ? '' : SHAPES[cell.dimension]}Element${suffix}`;
}

export function conditionNameFor(physics: Physics, cell: CellType, space: Space): string {
  const suffix = suffixOf(cell, cell.dimension === 2 ? 3 : space);
  const isSide = cell.dimension === space - 1;
  if (physics === 'thermal' && isSide && isLinear(cell)) return `ThermalFace${suffix}`;
  if (physics === 'fluid' && isSide && isSimplex(cell)) return `WallCondition${suffix}`;
  return `${SHAPES[cell.dimension]}${physics === 'structural' ? 'Load' : ''}Condition${suffix}`;
}

/** What the names of its elements declare; failing that, what its nodes need. */
export function spaceOf({ elements, nodes }: Mesh): Space {
  const declared = elements.map(({ name, cell }) =>
    cell.dimension === 3 ? 3 : spaceDimension(name),
  );
  if (declared.includes(3)) return 3;
  if (declared.includes(2)) return 2;
  return nodes.coordinates.some((value, i) => i % 3 === 2 && value !== 0) ? 3 : 2;
}

/** Gives the name to the blocks of its shape, and its like to others of that dimension. */
function applyName(kind: 'elements' | 'conditions', blocks: EntityBlock[], name?: string) {
  if (name === undefined || blocks.length === 0) return blocks;
  const named = blocks.find(({ cell }) => cell === shapeOfName(kind, name)) ?? blocks[0];
  refuseOtherShape(kind, name, named.cell, named.name);
  return blocks.map((block) => {
    const alike = name.replace(/(?<=[23]D)\d+N/, `${block.cell.nodeCount}N`);
    const fits =
      block.cell.dimension === named.cell.dimension && shapeOfName(kind, alike) === block.cell;
    return fits ? { ...block, name: alike } : block;
  });
}

function conditionSuiting(elementName: string, cell: CellType, space: Space): string {
  const name = defaultConditionName(elementName, cell);
  return name.startsWith('ThermalFace') ? conditionNameFor('thermal', cell, space) : name;
}

/** Leaves the types that the choice says nothing about. */
export function chooseTypes(mesh: Mesh, choice: TypeChoice, space = spaceOf(mesh)): Mesh {
  const { physics, element_name, condition_name } = choice;
  const rename = (blocks: EntityBlock[], nameOf: (cell: CellType) => string) =>
    blocks.map((block) => ({ ...block, name: nameOf(block.cell) }));
  let { elements, conditions } = mesh;
  if (physics) {
    elements = rename(elements, (cell) => elementNameFor(physics, cell, space));
    conditions = rename(conditions, (cell) => conditionNameFor(physics, cell, space));
  }
  if (element_name && (physics === undefined || element_name.startsWith('Axisym'))) {
    conditions = rename(conditions, (cell) => conditionSuiting(element_name, cell, space));
  }
  return {
    ...mesh,
    elements: applyName('elements', elements, element_name),
    conditions: applyName('conditions', conditions, condition_name),
  };
}

export function retypeMesh(mesh: Mesh, physics: Physics): Mesh {
  return chooseTypes(mesh, { physics });
}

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
