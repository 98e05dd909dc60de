import { gather, sequence, sortedUnique } from '../mesh/columns';
import { IdIndex } from '../mesh/id-index';
import type { Mesh } from '../mesh/model';
import { pointAt } from '../mesh/query/bounds';
import { findPart, membersOf } from '../mesh/query/parts';

export interface NodeQuery {
  part?: string;
  ids?: number[];
  offset: number;
  limit: number;
}

/** One page, in id order, of the nodes that are both in the part and among the ids. */
export function listNodes(mesh: Mesh, query: NodeQuery) {
  const { ids, coordinates } = mesh.nodes;
  const members =
    query.part === undefined
      ? sequence(ids.length)
      : membersOf(findPart(mesh, query.part), 'nodes');
  let chosen = sortedUnique(gather(ids, members));
  const missingIds = new Set(query.ids);
  if (query.ids) chosen = chosen.filter((id) => missingIds.delete(id));

  const index = IdIndex.of(ids);
  const nodes = Array.from(chosen.subarray(query.offset, query.offset + query.limit), (id) => {
    const [x, y, z] = pointAt(coordinates, index.indexOf(id));
    return { id, x, y, z };
  });
  return { count: chosen.length, nodes, missingIds: [...missingIds] };
}
