import { describeCell, type CellType } from '../cell-types';
import { sequence } from '../columns';
import { shapeOfName, shapeWithNodes } from '../entity-names';
import type { EntityBlock, EntityKind, Mesh } from '../model';
import { chooseEntities, PLURAL, type EntityChoice } from '../select/choose';
import { appendEntities, declareProperties } from './append';
import { keepOnly, takeEntities } from './keep';
import { describeLosses } from './losses';
import { allExcept, countOf, indicesOfIds } from './members';
import { checkTypeName } from './names';
import { newIds } from './new-ids';
import { addToOptionalPart } from './parts';
import { givenNames, refuseEdit, refuseUnused } from './refuse';
import { reindex } from './reindex';
import { maskOf, rowsWhere } from './rows';

const DEFAULT_PROPERTY_ID = 1;

function shapeOf(kind: EntityKind, name: string, nodeCount: number): CellType {
  checkTypeName(name);
  return (
    shapeOfName(kind, name) ??
    shapeWithNodes(kind, name, nodeCount) ??
    refuseEdit(`No cell of type ${name} has ${nodeCount} nodes.`, 'Check the type and the nodes.')
  );
}

function newProperties(before: Mesh, after: Mesh): string[] {
  const added = after.properties.slice(before.properties.length);
  return added.map(({ id }) => `Properties ${id} is new and holds no values.`);
}

interface NewEntities {
  kind: EntityChoice['kind'];
  entity_type: string;
  entities: { nodes: number[]; id?: number | null; property_id?: number | null }[];
  sub_model_part?: string | null;
}

export function addEntities(mesh: Mesh, options: NewEntities) {
  const { entity_type: name, entities } = options;
  const kind = PLURAL[options.kind];
  const cell = shapeOf(kind, name, entities[0].nodes.length);
  entities.forEach(({ nodes }, place) => {
    if (nodes.length === cell.nodeCount && new Set(nodes).size === nodes.length) return;
    refuseEdit(
      `entities[${place}] does not have ${cell.nodeCount} different nodes.`,
      `${name} is a ${describeCell(cell)}.`,
    );
  });
  const wantedIds = entities.map(({ id }) => id);
  const nodeIds = entities.flatMap(({ nodes }) => nodes);
  const propertyIds = entities.map(({ property_id }) => property_id ?? DEFAULT_PROPERTY_ID);
  const block = {
    name,
    cell,
    ids: newIds(mesh, kind, wantedIds),
    propertyIds: Uint32Array.from(kind === 'geometries' ? [] : propertyIds),
    connectivity: indicesOfIds(mesh, 'nodes', nodeIds),
  };
  const members = { [kind]: sequence(entities.length, countOf(mesh, kind)) };
  const grown = appendEntities(mesh, kind, [block]);
  const placed = addToOptionalPart(grown, options.sub_model_part, members);
  const notes = [...placed.notes, ...newProperties(mesh, grown)];
  return { mesh: placed.mesh, result: { ids: [...block.ids] }, notes };
}

export function deleteEntities(mesh: Mesh, choice: EntityChoice) {
  const kind = PLURAL[choice.kind];
  const chosen = chooseEntities(mesh, choice);
  const kept = keepOnly(mesh, { [kind]: allExcept(mesh, kind, chosen) });
  const notes = describeLosses(mesh, kept, { asked: kind });
  return { mesh: kept, result: { deleted: chosen.length }, notes };
}

/** Gives the chosen rows of each block a block of their own, with the new type. */
function retype(mesh: Mesh, kind: EntityKind, chosen: Uint8Array, name: string): Mesh {
  const map = new Uint32Array(chosen.length);
  const blocks: EntityBlock[] = [];
  let next = 0;
  for (const block of mesh[kind]) {
    const first = next;
    const isRetyped = (row: number) => chosen[first + row] === 1 && block.name !== name;
    const staying = rowsWhere(block.ids.length, (row) => !isRetyped(row));
    const leaving = rowsWhere(block.ids.length, isRetyped);
    for (const rows of [staying, leaving]) for (const row of rows) map[first + row] = next++;
    if (staying.length > 0) blocks.push(takeEntities(block, staying));
    if (leaving.length === 0) continue;
    const cell = shapeOf(kind, name, block.cell.nodeCount);
    if (cell !== block.cell) {
      refuseEdit(
        `${name} is a ${describeCell(cell)}, but ${block.name} is a ${describeCell(block.cell)}.`,
        'Name a type of the same shape. mdpa_convert_cells changes shapes.',
      );
    }
    blocks.push({ ...takeEntities(block, leaving), name });
  }
  return reindex({ ...mesh, [kind]: blocks }, { [kind]: map });
}

function assignProperties(mesh: Mesh, kind: EntityKind, chosen: Uint8Array, id: number): Mesh {
  let index = 0;
  const blocks = mesh[kind].map((block) => ({
    ...block,
    propertyIds: block.propertyIds.map((old) => (chosen[index++] ? id : old)),
  }));
  return declareProperties({ ...mesh, [kind]: blocks }, [id]);
}

interface EntityChange extends EntityChoice {
  property_id?: number | null;
  new_type?: string | null;
}

export function changeEntities(mesh: Mesh, { property_id, new_type, ...choice }: EntityChange) {
  const kind = PLURAL[choice.kind];
  if (kind === 'geometries') refuseUnused('A geometry', { property_id });
  if (givenNames({ property_id, new_type }).length === 0) {
    refuseEdit('There is nothing to change.', 'Give property_id, new_type or both.');
  }
  const indices = chooseEntities(mesh, choice);
  const chosen = maskOf(countOf(mesh, kind), indices);
  let changed = mesh;
  if (typeof property_id === 'number') changed = assignProperties(mesh, kind, chosen, property_id);
  if (typeof new_type === 'string') changed = retype(changed, kind, chosen, new_type);
  const notes = newProperties(mesh, changed);
  return { mesh: changed, result: { changed: indices.length }, notes };
}
