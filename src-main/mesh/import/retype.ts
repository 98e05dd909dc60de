import type { CellType } from '../cell-types';
import { shapeOfName, spaceDimension } from '../entity-names';
import type { EntityBlock, Mesh } from '../model';
import {
  conditionNameFor,
  defaultConditionName,
  elementNameFor,
  refuseOtherShape,
  type Physics,
  type Space,
} from '../type-names';

export interface TypeChoice {
  physics?: Physics;
  element_name?: string;
  condition_name?: string;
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
