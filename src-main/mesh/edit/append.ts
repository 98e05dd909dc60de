import { sortedUnique } from '../columns';
import type { EntityBlock, EntityKind, Mesh } from '../model';
import { joinRows } from './rows';

/** Declares, without values, those of the property ids that the mesh lacks. */
export function declareProperties(mesh: Mesh, ids: Iterable<number>): Mesh {
  const missing = new Set(ids);
  for (const { id } of mesh.properties) missing.delete(id);
  const declared = [...missing].map((id) => ({ id, entries: [], tables: [] }));
  return { ...mesh, properties: [...mesh.properties, ...declared] };
}

/**
 * Adds entities after all others, so their indices start at the old `countOf(mesh, kind)`. Their
 * ids must be free: see `highestId`. Properties that they name are declared.
 */
export function appendEntities(mesh: Mesh, kind: EntityKind, blocks: EntityBlock[]): Mesh {
  const all = [...mesh[kind]];
  for (const block of blocks.filter(({ ids }) => ids.length > 0)) {
    const last = all.at(-1);
    if (last?.name !== block.name || last.cell !== block.cell) {
      all.push(block);
      continue;
    }
    all[all.length - 1] = {
      ...last,
      ids: joinRows(last.ids, block.ids),
      propertyIds: joinRows(last.propertyIds, block.propertyIds),
      connectivity: joinRows(last.connectivity, block.connectivity),
    };
  }
  const propertyIds = blocks.flatMap((block) => [...sortedUnique(block.propertyIds)]);
  return declareProperties({ ...mesh, [kind]: all }, propertyIds);
}
