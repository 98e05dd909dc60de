import { WorkbenchError } from '../../platform/errors';
import { describeCell, type CellType } from '../cell-types';
import { shapeOfName } from '../entity-names';
import type { EntityBlock, Mesh } from '../model';
import { conditionNameFor, type Space } from '../type-names';

/** What a structural analysis asks of a mesh. */
export interface Formulation {
  cells?: 'solid' | 'surface' | 'line';
  simplices: boolean;
  retypes: boolean;
  element: Partial<Record<Space, string>>;
  other_elements: string[];
}

const TEMPLATE_HINT =
  'Shells take structural_shell, and lines structural_beam or structural_truss, all with linear ' +
  'cells. mdpa_convert_cells changes the order, or splits cells into triangles and tetrahedra.';

function takes({ cells, simplices }: Formulation, cell: CellType, space: Space): boolean {
  if (simplices && cell.nodeCount !== cell.dimension + 1) return false;
  if (cells === 'solid') return cell.dimension === space;
  return cell.dimension === (cells === 'line' ? 1 : 2) && cell.nodeCount === cell.cornerCount;
}

function retyped(block: EntityBlock, formulation: Formulation, space: Space): EntityBlock {
  const usual = formulation.element[space]?.replace(/\d+N$/, `${block.cell.nodeCount}N`);
  const fits = (name: string) => shapeOfName('elements', name) === block.cell;
  const name = formulation.other_elements.find(fits) ?? usual;
  if (name && !block.name.startsWith('Axisym')) return { ...block, name };
  throw new WorkbenchError('ValidationError', `The template has no element like ${block.name}.`, {
    hint: 'Use structural_static, which keeps the types of the mesh, and edit its solver settings.',
  });
}

/** Refuses cells that the formulation cannot take, and gives the others its types. */
export function withFormulation(mesh: Mesh, formulation: Formulation, space: Space): Mesh {
  if (!formulation.cells) return mesh;
  const unfit = mesh.elements.find(({ cell }) => !takes(formulation, cell, space));
  if (unfit) {
    const message = `The template does not take ${describeCell(unfit.cell)} cells in ${space}D.`;
    throw new WorkbenchError('ValidationError', message, { hint: TEMPLATE_HINT });
  }
  if (!formulation.retypes) return mesh;
  return {
    ...mesh,
    elements: mesh.elements.map((block) => retyped(block, formulation, space)),
    conditions: mesh.conditions.map((block) => {
      return { ...block, name: conditionNameFor('structural', block.cell, space) };
    }),
  };
}
