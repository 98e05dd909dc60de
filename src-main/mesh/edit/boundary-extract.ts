import { WorkbenchError } from '../../platform/errors';
import { shapeOfName } from '../entity-names';
import type { Mesh } from '../model';
import { findPart, membersOf } from '../query/parts';
import { CORNER_PLACES, freeSides, indexByCorners, type CellRows } from '../query/sides';
import { selectNodes, type Selector } from '../select/selector';
import { addConditions, nameByNodeCount } from './boundary';
import { keepOnly } from './keep';
import { maskOf, rowsWhere, rowsWithin, takeRows } from './rows';

export interface BoundaryOptions {
  condition_name: string | Record<string, string>;
  sub_model_part: string;
  element_part?: string | null;
  selector?: Selector | null;
  property_id: number;
  reuse_existing: boolean;
}

/** Among solids and shells, a line condition asks for the shells' edges. */
function parentDimension(body: Mesh, names: BoundaryOptions['condition_name']) {
  const [name = ''] = typeof names === 'string' ? [names] : Object.values(names);
  const asked = (shapeOfName('conditions', name)?.dimension ?? NaN) + 1;
  return body.elements.some(({ cell }) => cell.dimension === asked) ? asked : undefined;
}

function countInside(sides: CellRows[], outer: CellRows[]): number {
  const { sets } = indexByCorners(outer);
  const counts = sides.map(({ cell, connectivity }) => {
    const isInside = (row: number) =>
      sets.find(connectivity, row * cell.nodeCount, CORNER_PLACES[cell.code]) < 0;
    return rowsWhere(connectivity.length / cell.nodeCount, isInside).length;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Puts outward conditions on the free sides of the elements, or of those of one part. */
export function extractBoundary(mesh: Mesh, options: BoundaryOptions) {
  const { condition_name, sub_model_part: part, element_part, selector } = options;
  const body = element_part
    ? keepOnly(mesh, { elements: membersOf(findPart(mesh, element_part), 'elements') })
    : mesh;
  let sides: CellRows[] = freeSides(body, parentDimension(body, condition_name));
  if (sides.length === 0) {
    const owner = element_part ? `The part ${element_part}` : 'The mesh';
    throw new WorkbenchError('EmptySelection', `${owner} has no free face, edge or end.`, {
      hint: 'Only elements have sides, and a closed shell has no free edge. mdpa_inspect counts the elements.',
    });
  }
  if (selector) {
    const isSelected = maskOf(mesh.nodes.ids.length, selectNodes(mesh, selector));
    sides = sides.flatMap(({ cell, connectivity }) => {
      const rows = rowsWithin(connectivity, cell.nodeCount, isSelected);
      return rows.length > 0
        ? { cell, connectivity: takeRows(connectivity, rows, cell.nodeCount) }
        : [];
    });
    if (sides.length === 0) {
      throw new WorkbenchError(
        'EmptySelection',
        'No free side has all its nodes in the selection.',
        {
          hint: 'Try the selector with mdpa_select_nodes, or widen its tolerance.',
        },
      );
    }
  }
  const name =
    typeof condition_name === 'string'
      ? condition_name
      : nameByNodeCount(condition_name, 'condition_name');
  const { property_id: propertyId, reuse_existing: reuse } = options;
  const added = addConditions(mesh, sides, { name, part, propertyId, reuse });
  const inside = element_part
    ? countInside(sides, freeSides(mesh, sides[0].cell.dimension + 1))
    : 0;
  const shared = `${inside} of the sides lie inside the mesh, between ${element_part} and other elements.`;
  return {
    mesh: added.mesh,
    result: {
      conditions_created: added.created,
      condition_ids: added.ids,
      part,
      conditions_reused: added.reused,
      conditions_doubled: added.doubled,
    },
    notes: inside > 0 ? [...added.notes, shared] : added.notes,
  };
}
