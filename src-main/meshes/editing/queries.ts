import { gather, sequence, sortedUnique } from '../../mesh/columns';
import { describeDefinitions, describePartData } from '../../mesh/edit/definitions';
import { idsOf } from '../../mesh/edit/members';
import { takeRows } from '../../mesh/edit/rows';
import { IdIndex } from '../../mesh/id-index';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { boundsOf } from '../../mesh/query/bounds';
import { findPart, membersOf, partsByPath } from '../../mesh/query/parts';
import { PLURAL, type EntityChoice } from '../../mesh/select/choose';
import { selectNodes, type Selector } from '../../mesh/select/selector';
import { describePage } from '../../platform/arguments';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import { summarizeMesh } from '../summary';

interface Page {
  offset: number;
  limit: number;
}

/** Finds the block and row of an entity's index. */
function locate(blocks: EntityBlock[], index: number) {
  let place = 0;
  let row = index;
  while (row >= blocks[place].ids.length) row -= blocks[place++].ids.length;
  return { block: blocks[place], row };
}

function ofType(blocks: EntityBlock[], type: string, count: number): Uint8Array {
  const known = [...new Set(blocks.map(({ name }) => name))];
  if (!known.includes(type)) {
    throw new WorkbenchError('UnknownType', `Nothing of this kind has the type ${type}.`, {
      status: 404,
      hint: alternativesHint(type, known, 'types'),
    });
  }
  const mask = new Uint8Array(count);
  let end = 0;
  for (const { name, ids } of blocks) mask.fill(Number(name === type), end, (end += ids.length));
  return mask;
}

/** One page, in id order, of the entities that pass every filter. */
export function listEntities(
  mesh: Mesh,
  query: EntityChoice & Page & { entity_type?: string | null },
) {
  const { sub_model_part: part, entity_type: type, offset, limit } = query;
  const kind = PLURAL[query.kind];
  const ids = idsOf(mesh, kind);
  let members =
    typeof part === 'string' ? membersOf(findPart(mesh, part), kind) : sequence(ids.length);
  if (typeof type === 'string') {
    const matches = ofType(mesh[kind], type, ids.length);
    members = members.filter((index) => matches[index]);
  }
  let chosen = sortedUnique(gather(ids, members));
  const missing = new Set(query.ids);
  if (query.ids) chosen = chosen.filter((id) => missing.delete(id));

  const index = IdIndex.of(ids);
  const entities = Array.from(chosen.subarray(offset, offset + limit), (id) => {
    const { block, row } = locate(mesh[kind], index.indexOf(id));
    const nodes = takeRows(block.connectivity, Uint32Array.of(row), block.cell.nodeCount);
    const property_id = block.propertyIds.at(row) ?? null;
    return { id, type: block.name, nodes: [...gather(mesh.nodes.ids, nodes)], property_id };
  });
  const page = describePage(chosen.length, offset, limit);
  return { kind: query.kind, ...page, entities, missing_ids: [...missing] };
}

export function listSelected(
  mesh: Mesh,
  { selector, offset, limit }: Page & { selector: Selector },
) {
  const nodes = selectNodes(mesh, selector);
  const ids = sortedUnique(gather(mesh.nodes.ids, nodes));
  return {
    ...describePage(ids.length, offset, limit),
    node_ids: [...ids.subarray(offset, offset + limit)],
    bounding_box: ids.length > 0 ? boundsOf(takeRows(mesh.nodes.coordinates, nodes, 3)) : null,
  };
}

export function listDataBlocks(mesh: Mesh) {
  const summary = summarizeMesh(mesh, false);
  const tables = mesh.tables.map(({ id, xName, yName, rows }) => {
    return [id, { x_variable: xName, y_variable: yName, rows: rows.length / 2 }] as const;
  });
  const parts = partsByPath(mesh.parts)
    .filter(([, part]) => part.data.length + part.tableIds.length + part.propertyIds.length > 0)
    .map(([path, part]) => [path, describePartData(part)] as const);
  return {
    ...describeDefinitions(mesh),
    tables: Object.fromEntries(tables),
    elemental_data: summary.elemental_data_by_variable,
    conditional_data: summary.conditional_data_by_variable,
    scalar_nodal_data: summary.scalar_nodal_data_by_variable,
    vector_nodal_data: summary.vector_nodal_data_by_variable,
    nodal_flags: summary.nodal_flags_by_variable,
    sub_model_part_data: Object.fromEntries(parts),
    skipped_blocks: [],
  };
}
