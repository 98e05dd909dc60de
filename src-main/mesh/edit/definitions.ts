import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { Entry, Mesh, Part } from '../model';
import { findPart, partsByPath } from '../query/parts';
import { declareProperties } from './append';
import { listIds } from './members';
import { checkVariableName } from './names';
import { replacePart } from './parts';
import { givenNames, refuseEdit } from './refuse';
import { describeEntries, withEntries, type GivenValue } from './values';

type Values = Record<string, GivenValue> | null;

function requireAny(options: object): void {
  if (givenNames(options).length > 0) return;
  refuseEdit('There is nothing to change.', `Give ${Object.keys(options).join(' or ')}.`);
}

function requireDefined(noun: string, defined: { id: number }[], ids: number[]): Uint32Array {
  const known = new Set(defined.map(({ id }) => id));
  const missing = ids.filter((id) => !known.has(id));
  if (missing.length === 0) return Uint32Array.from(new Set(ids));
  throw new WorkbenchError('UnknownId', `The mesh has no ${noun} ${listIds(missing)}.`, {
    status: 404,
    hint: `It has ${known.size > 0 ? listIds([...known]) : 'none'}.`,
  });
}

function without(entries: Entry[], variables: string[], owner: string): Entry[] {
  const known = entries.map(({ variable }) => variable);
  const missing = variables.find((variable) => !known.includes(variable));
  if (missing !== undefined) {
    refuseEdit(`${owner} has no ${missing}.`, alternativesHint(missing, known, 'variables'));
  }
  return entries.filter(({ variable }) => !variables.includes(variable));
}

interface PropertiesChange {
  property_id?: number | null;
  values?: Values;
  remove?: string[] | null;
  model_part_data?: Values;
}

export function setProperties(mesh: Mesh, options: PropertiesChange) {
  const { property_id: id, values, remove, model_part_data } = options;
  requireAny({ property_id: id, values, remove, model_part_data });
  if (typeof id !== 'number' && (values || remove)) {
    refuseEdit('values and remove need a property_id.', 'mdpa_inspect lists properties_ids.');
  }
  const declared = declareProperties(mesh, typeof id === 'number' ? [id] : []);
  const properties = declared.properties.map((one) => {
    if (one.id !== id) return one;
    const kept = without(one.entries, remove ?? [], `Properties ${id}`);
    return { ...one, entries: withEntries(kept, values ?? {}) };
  });
  const changed = { ...mesh, properties, data: withEntries(mesh.data, model_part_data ?? {}) };
  return { mesh: changed, result: describeDefinitions(changed) };
}

export function describeDefinitions({ properties, data }: Mesh) {
  return {
    properties: Object.fromEntries(properties.map((one) => [one.id, describeEntries(one.entries)])),
    model_part_data: describeEntries(data),
  };
}

interface NewTable {
  table_id: number;
  x_variable: string;
  y_variable: string;
  rows: number[][];
}

export function setTable(mesh: Mesh, { table_id: id, x_variable, y_variable, rows }: NewTable) {
  checkVariableName(x_variable);
  checkVariableName(y_variable);
  const unsorted = rows.findIndex(([x], i) => i > 0 && x <= rows[i - 1][0]);
  if (unsorted >= 0) {
    refuseEdit(`x does not rise at rows[${unsorted}].`, 'Sort the rows, and give each x once.');
  }
  const table = { id, xName: x_variable, yName: y_variable, rows: Float64Array.from(rows.flat()) };
  const place = mesh.tables.findIndex((old) => old.id === id);
  const tables = place < 0 ? [...mesh.tables, table] : mesh.tables.with(place, table);
  return { mesh: { ...mesh, tables }, result: { table: id, rows: rows.length } };
}

export function deleteTable(mesh: Mesh, { table_id: id }: { table_id: number }) {
  requireDefined('table', mesh.tables, [id]);
  const users = partsByPath(mesh.parts).filter(([, part]) => part.tableIds.includes(id));
  if (users.length > 0) {
    refuseEdit(
      `Table ${id} is in use by ${users.map(([path]) => path).join(', ')}.`,
      'Take it out of their tables with mdpa_set_sub_model_part_data first.',
    );
  }
  const tables = mesh.tables.filter((table) => table.id !== id);
  return { mesh: { ...mesh, tables }, result: { deleted: id } };
}

export function describePartData({ data, tableIds, propertyIds }: Part) {
  return { data: describeEntries(data), tables: [...tableIds], properties: [...propertyIds] };
}

interface PartData {
  name: string;
  data?: Values;
  tables?: number[] | null;
  properties?: number[] | null;
}

export function setPartData(mesh: Mesh, { name, data, tables, properties }: PartData) {
  requireAny({ data, tables, properties });
  const old = findPart(mesh, name);
  const part = {
    ...old,
    ...(data && { data: withEntries([], data) }),
    ...(tables && { tableIds: requireDefined('table', mesh.tables, tables) }),
    ...(properties && { propertyIds: requireDefined('Properties', mesh.properties, properties) }),
  };
  return { mesh: replacePart(mesh, old, part), result: { part: name, ...describePartData(part) } };
}
