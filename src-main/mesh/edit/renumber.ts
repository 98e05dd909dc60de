import { sortedUnique } from '../columns';
import { IdIndex } from '../id-index';
import { ENTITY_KINDS, MEMBER_KINDS, type MemberKind, type Mesh } from '../model';
import { countOf, idsOf, refuseHighId } from './members';

/** Everything else refers to members by index, and so follows by itself. */
export function mapIds(mesh: Mesh, mapFor: (kind: MemberKind) => (id: number) => number): Mesh {
  const mapBlocks = <Block extends { ids: Uint32Array }>(kind: MemberKind, blocks: Block[]) => {
    const map = mapFor(kind);
    return blocks.map((block) => ({ ...block, ids: block.ids.map(map) }));
  };
  const [nodes] = mapBlocks('nodes', [mesh.nodes]);
  const mapped = { ...mesh, nodes, constraints: mapBlocks('constraints', mesh.constraints) };
  for (const kind of ENTITY_KINDS) mapped[kind] = mapBlocks(kind, mesh[kind]);
  return mapped;
}

/** Closes the gaps between the ids of each kind, and keeps their order. */
export function renumber(mesh: Mesh, { start }: { start: number }) {
  const renumbered = mapIds(mesh, (kind) => {
    refuseHighId(kind, start + countOf(mesh, kind) - 1);
    const ranks = IdIndex.of(sortedUnique(idsOf(mesh, kind)));
    return (id) => start + ranks.indexOf(id);
  });
  const [nodes, elements, conditions, geometries, constraints] = MEMBER_KINDS.map((kind) => {
    const count = countOf(mesh, kind);
    return count > 0 ? { first: start, last: start + count - 1 } : {};
  });
  const changed = MEMBER_KINDS.filter((kind) => {
    const ids = idsOf(renumbered, kind);
    return idsOf(mesh, kind).some((id, index) => id !== ids[index]);
  });
  const note = `The ids of ${changed.join(', ')} have changed. Other files that name them have not.`;
  const result = { nodes, elements, conditions, geometries, constraints };
  return { mesh: renumbered, result, notes: changed.length > 0 ? [note] : [] };
}
