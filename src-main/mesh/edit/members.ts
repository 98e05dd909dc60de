import { WorkbenchError } from '../../platform/errors';
import { concatenate } from '../columns';
import { IdIndex, NOT_FOUND } from '../id-index';
import { SINGULAR } from '../model';
import type { ConstraintBlock, EntityBlock, MemberKind, Mesh } from '../model';
import { maskOf, rowsWhere, rowsWithin } from './rows';

/** Kratos reads some ids as `int`. */
export const MAX_ID = 2 ** 31 - 1;
const MAX_NAMED_IDS = 10;

/** Indices, by kind. */
export type Members = Partial<Record<MemberKind, Uint32Array>>;

export const CONNECTED_KINDS = ['elements', 'conditions', 'geometries', 'constraints'] as const;
export type ConnectedKind = (typeof CONNECTED_KINDS)[number];

export function widthOf(block: EntityBlock | ConstraintBlock): number {
  return 'cell' in block ? block.cell.nodeCount : block.masterCount + 1;
}

export function idsOf(mesh: Mesh, kind: MemberKind): Uint32Array {
  return kind === 'nodes' ? mesh.nodes.ids : concatenate(mesh[kind].map((block) => block.ids));
}

export function countOf(mesh: Mesh, kind: MemberKind): number {
  const blocks = kind === 'nodes' ? [mesh.nodes] : mesh[kind];
  return blocks.reduce((sum, block) => sum + block.ids.length, 0);
}

/** 0 where there is none. */
export function highestId(mesh: Mesh, kind: MemberKind): number {
  return idsOf(mesh, kind).reduce((highest, id) => Math.max(highest, id), 0);
}

export function refuseHighId(kind: MemberKind, id: number): void {
  if (id <= MAX_ID) return;
  throw new WorkbenchError('InvalidId', `The ${SINGULAR[kind]} id ${id} is over ${MAX_ID}.`, {
    hint: 'Make the ids smaller with mdpa_renumber, from a low start.',
  });
}

export function listIds(ids: readonly number[] | Uint32Array): string {
  const more = ids.length > MAX_NAMED_IDS ? ` and ${ids.length - MAX_NAMED_IDS} more` : '';
  return ids.slice(0, MAX_NAMED_IDS).join(', ') + more;
}

/** The index of each id, in the order given. An id that the mesh lacks is refused. */
export function indicesOfIds(mesh: Mesh, kind: MemberKind, ids: readonly number[]): Uint32Array {
  const index = IdIndex.of(idsOf(mesh, kind));
  const missing = ids.filter((id) => index.indexOf(id) === NOT_FOUND);
  if (missing.length === 0) return Uint32Array.from(ids, (id) => index.indexOf(id));
  const lister = kind === 'nodes' ? 'mdpa_get_nodes' : 'mdpa_get_entities';
  throw new WorkbenchError('UnknownId', `The mesh has no ${SINGULAR[kind]} ${listIds(missing)}.`, {
    status: 404,
    hint: `${lister} lists the ids.`,
  });
}

/** Ascending indices of the nodes that the members are, or stand on. */
export function nodesOfMembers(mesh: Mesh, members: Members): Uint32Array {
  const used = maskOf(mesh.nodes.ids.length, members.nodes ?? new Uint32Array());
  for (const kind of CONNECTED_KINDS) {
    const indices = members[kind];
    if (!indices?.length) continue;
    const chosen = maskOf(countOf(mesh, kind), indices);
    let index = 0;
    for (const block of mesh[kind]) {
      const { connectivity } = block;
      const width = widthOf(block);
      for (let start = 0; start < connectivity.length; start += width) {
        if (!chosen[index++]) continue;
        for (let i = start; i < start + width; i++) used[connectivity[i]] = 1;
      }
    }
  }
  return rowsWhere(used.length, (node) => used[node] === 1);
}

/** Ascending indices of those of a kind whose nodes are all among `nodes`. */
export function membersWithin(mesh: Mesh, kind: ConnectedKind, nodes: Uint32Array): Uint32Array {
  const mask = maskOf(mesh.nodes.ids.length, nodes);
  let end = 0;
  return concatenate(
    mesh[kind].map((block) => {
      const first = end;
      end += block.ids.length;
      return rowsWithin(block.connectivity, widthOf(block), mask).map((row) => first + row);
    }),
  );
}

/** Ascending indices of all of a kind but the given ones. */
export function allExcept(mesh: Mesh, kind: MemberKind, indices: Uint32Array): Uint32Array {
  const excluded = maskOf(countOf(mesh, kind), indices);
  return rowsWhere(excluded.length, (index) => !excluded[index]);
}
