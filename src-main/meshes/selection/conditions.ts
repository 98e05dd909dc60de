// The conditions that stand on a selection: those that are there already, and new ones.
import { describeCell, type CellType } from '../../mesh/cell-types';
import { cellsOfBlocks } from '../../mesh/cells';
import { IndexColumn, sequence } from '../../mesh/columns';
import { appendEntities } from '../../mesh/edit/append';
import { highestId, refuseHighId } from '../../mesh/edit/members';
import { shapeOfName } from '../../mesh/entity-names';
import { defaultConditionName } from '../../mesh/type-names';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { facesAlike } from '../../mesh/query/sides';
import { WorkbenchError } from '../../platform/errors';
import { Items } from './items';
import type { Selected } from './resolve';
import { Selectables } from './selectables';

const GENERIC = /^(Point|Line|Surface)Condition/;
const LOAD = /Load/;

interface Draft {
  name: string;
  cell: CellType;
  propertyIds: IndexColumn;
  connectivity: IndexColumn;
}

function locate(blocks: EntityBlock[], index: number): { block: EntityBlock; row: number } {
  let row = index;
  for (const block of blocks) {
    if (row < block.ids.length) return { block, row };
    row -= block.ids.length;
  }
  throw new Error(`There is no entity at ${index}.`);
}

function checkedName(name: string, cell: CellType): string {
  if (/^[A-Za-z]\w*$/.test(name) && shapeOfName('conditions', name) === cell) return name;
  throw new WorkbenchError(
    'InvalidArguments',
    `${name} is no condition on a ${describeCell(cell)}.`,
    {
      hint: 'Leave condition_name out, and the type follows the elements.',
    },
  );
}

/** Null where the physics has no such condition: only structures are loaded at points and rims. */
function suitedName(mesh: Mesh, elementName: string, cell: CellType): string | null {
  const name = defaultConditionName(elementName, cell);
  if (!GENERIC.test(name)) return name;
  if (cell.dimension !== (Selectables.of(mesh).isPlane ? 1 : 2)) return null;
  return mesh.conditions.find((block) => block.cell === cell)?.name ?? name;
}

function toBlocks(drafts: Iterable<Draft>, firstId: number): EntityBlock[] {
  let nextId = firstId;
  return Array.from(drafts, ({ name, cell, propertyIds, connectivity }) => {
    const ids = sequence(propertyIds.length, nextId);
    nextId += ids.length;
    refuseHighId('conditions', nextId - 1);
    return {
      name,
      cell,
      ids,
      propertyIds: propertyIds.toArray(),
      connectivity: connectivity.toArray(),
    };
  });
}

/** `held` are the conditions that the part has already; those are reused before any other. */
export function placeConditions(
  mesh: Mesh,
  selected: Selected,
  held: Set<number>,
  given?: string | null,
) {
  const { kind, items, members } = selected;
  const all = Selectables.of(mesh);
  const existing = new Items(cellsOfBlocks(mesh.conditions), all.nodeCount);
  const nameOf = (condition: number) => locate(mesh.conditions, condition).block.name;
  const hasOutside = kind === 'faces' || (kind === 'edges' && all.isPlane);
  const drafts = new Map<string, Draft>();
  const reused = new IndexColumn();
  const types = new Set<string>();
  let inward = 0;
  for (const item of members) {
    const cell = items.typeOf(item);
    const nodes = items.nodesOf(item);
    const parent = kind === 'nodes' ? all.elements().at(nodes[0]).at(0) : items.parents[item];
    if (parent === undefined) continue;
    const { block, row } = locate(mesh.elements, parent);
    const name = given ? checkedName(given, cell) : suitedName(mesh, block.name, cell);
    if (name === null) continue;
    // A second condition on one side would double a load that is set on its nodes.
    const serves = (other: string) =>
      other === name || (LOAD.test(name) ? LOAD.test(other) : cell.dimension > 0);
    const twins = existing
      .holding(nodes)
      .filter((other) => existing.typeOf(other) === cell && serves(nameOf(other)));
    const twin = twins.find((other) => held.has(other)) ?? twins.at(0);
    types.add(twin === undefined ? name : nameOf(twin));
    if (twin !== undefined) {
      reused.push(twin);
      if (hasOutside && !facesAlike(cell, nodes, existing.nodesOf(twin))) inward++;
      continue;
    }
    const draft = drafts.get(name) ?? {
      name,
      cell,
      propertyIds: new IndexColumn(),
      connectivity: new IndexColumn(),
    };
    drafts.set(name, draft);
    draft.propertyIds.push(block.propertyIds[row]);
    draft.connectivity.extend(nodes.length).set(nodes);
  }
  const blocks = toBlocks(drafts.values(), highestId(mesh, 'conditions') + 1);
  const createdCount = blocks.reduce((sum, { ids }) => sum + ids.length, 0);
  return {
    mesh: appendEntities(mesh, 'conditions', blocks),
    created: sequence(createdCount, existing.count),
    reused: reused.toArray(),
    types: [...types],
    inward,
  };
}
