import { isDeepStrictEqual } from 'node:util';
import { concatenate, sortedUnique } from '../columns';
import type { Entry, Mesh, Part } from '../model';
import { withMembers } from './parts';

/** Equal definitions are shared. One that differs from its namesake gets a new id. */
function uniteById<Item extends { id: number }>(ours: Item[], theirs: Item[]) {
  const known = new Map(ours.map((item) => [item.id, item]));
  const newIds = new Map<number, number>();
  const all = [...ours];
  let last = [...ours, ...theirs].reduce((highest, { id }) => Math.max(highest, id), 0);
  for (const item of theirs) {
    const namesake = known.get(item.id);
    if (isDeepStrictEqual(namesake, item)) continue;
    if (namesake) newIds.set(item.id, ++last);
    all.push(namesake ? { ...item, id: last } : item);
  }
  return { all, newIds, follow: (ids: Uint32Array) => ids.map((id) => newIds.get(id) ?? id) };
}

/** Pairs up namesakes, and keeps the rest of both lists. */
function unite<Item>(
  ours: Item[],
  theirs: Item[],
  keyOf: (item: Item) => unknown,
  join: (our: Item, their: Item) => Item,
): Item[] {
  const left = new Map(theirs.map((item) => [keyOf(item), item]));
  const known = new Set(ours.map(keyOf));
  const joined = ours.map((our) => {
    const their = left.get(keyOf(our));
    return their ? join(our, their) : our;
  });
  return [...joined, ...theirs.filter((item) => !known.has(keyOf(item)))];
}

const union = (a: Uint32Array, b: Uint32Array) => sortedUnique(concatenate([a, b]));

/** Joins all but the members of two meshes whose indices no longer clash. */
export function mergeDefinitions(first: Mesh, other: Mesh) {
  const notes: string[] = [];
  const unitedParts: string[] = [];
  const properties = uniteById(first.properties, other.properties);
  const tables = uniteById(first.tables, other.tables);
  for (const [noun, { newIds }] of Object.entries({ Properties: properties, Table: tables })) {
    for (const [old, id] of newIds) {
      notes.push(`${noun} ${old} differs between the meshes, so the other's is now ${id}.`);
    }
  }

  const uniteEntries = (ours: Entry[], theirs: Entry[], owner: string) =>
    unite(
      ours,
      theirs,
      ({ variable }) => variable,
      (our, their) => {
        if (!isDeepStrictEqual(our, their)) {
          notes.push(
            `${our.variable} in ${owner} differs between the meshes. The first's is kept.`,
          );
        }
        return our;
      },
    );
  const followIds = (part: Part): Part => ({
    ...part,
    propertyIds: properties.follow(part.propertyIds),
    tableIds: tables.follow(part.tableIds),
    parts: part.parts.map(followIds),
  });
  const uniteParts = (ours: Part[], theirs: Part[], prefix: string): Part[] =>
    unite(
      ours,
      theirs,
      ({ name }) => name,
      (our, their) => {
        const path = prefix + our.name;
        unitedParts.push(path);
        return {
          ...withMembers(our, their),
          data: uniteEntries(our.data, their.data, `part ${path}`),
          propertyIds: union(our.propertyIds, their.propertyIds),
          tableIds: union(our.tableIds, their.tableIds),
          parts: uniteParts(our.parts, their.parts, `${path}.`),
        };
      },
    );

  const definitions = {
    properties: properties.all,
    tables: tables.all,
    data: uniteEntries(first.data, other.data, 'ModelPartData'),
    parts: uniteParts(first.parts, other.parts.map(followIds), ''),
    legacyMeshes: [...first.legacyMeshes, ...other.legacyMeshes],
    communicators: [...first.communicators, ...other.communicators],
  };
  if (first.communicators.length > 0 && other.communicators.length > 0) {
    notes.push('Both meshes have CommunicatorData. Both blocks are kept: partition the mesh anew.');
  }
  return { definitions, properties, tables, unitedParts, notes };
}
