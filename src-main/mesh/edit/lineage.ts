// Where one node or entity becomes several, whatever referred to it refers to all of them.
import { WorkbenchError } from '../../platform/errors';
import { accumulate, concatenate, gather, IndexColumn, sortedUnique } from '../columns';
import { MEMBER_KINDS, type DataBlock, type MemberKind, type Mesh, type Part } from '../model';
import { takeDataRows } from './data-rows';
import { countOf, highestId, idsOf, refuseHighId, type ConnectedKind } from './members';

/** The node numbers in all rows of cells together. The file of such a mesh is still under 1 GB. */
const MAX_CELL_NODES = 50_000_000;

export function refuseLargeResult(cellNodes: number, hint: string): void {
  if (cellNodes <= MAX_CELL_NODES) return;
  const [needed, limit] = [cellNodes, MAX_CELL_NODES].map((count) => count.toLocaleString('en'));
  throw new WorkbenchError(
    'TooLarge',
    `The new cells would list ${needed} nodes in all, over the limit of ${limit}.`,
    { status: 413, hint },
  );
}

/** By kind, the old index that each new one comes from. A kind that is left out is unchanged. */
export type Lineage = Partial<Record<MemberKind, Uint32Array>>;

/** The first child keeps its parent's id, and the others follow the highest. */
export function inheritIds(old: Mesh, kind: MemberKind, parents: Uint32Array): Uint32Array {
  const ids = gather(idsOf(old, kind), parents);
  const isTaken = new Uint8Array(countOf(old, kind));
  let highest = highestId(old, kind);
  for (let i = 0; i < ids.length; i++) {
    if (isTaken[parents[i]]) ids[i] = ++highest;
    isTaken[parents[i]] = 1;
  }
  refuseHighId(kind, highest);
  return ids;
}

/** Gives ids to the blocks made of each old block; `rows` are their parents' rows in that block. */
export function numberChildren<Block>(
  old: Mesh,
  kind: ConnectedKind,
  made: { block: Block; rows: Uint32Array }[][],
) {
  let end = 0;
  const parents = concatenate(
    made.flatMap((children, i) => {
      const first = end;
      end += old[kind][i].ids.length;
      return children.map(({ rows }) => rows.map((row) => first + row));
    }),
  );
  const ids = inheritIds(old, kind, parents);
  let next = 0;
  const blocks = made
    .flat()
    .map(({ block, rows }) => ({ ...block, ids: ids.subarray(next, (next += rows.length)) }));
  return { blocks, parents };
}

/** Gives the children of some indices, each with the row of its parent among them. */
function childFinder(count: number, parents: Uint32Array) {
  const starts = new Uint32Array(count + 1);
  for (let i = 0; i < parents.length; i++) starts[parents[i] + 1]++;
  accumulate(starts);
  const next = starts.slice();
  const byParent = new Uint32Array(parents.length);
  for (let i = 0; i < parents.length; i++) byParent[next[parents[i]]++] = i;
  return (indices: Uint32Array) => {
    const children = new IndexColumn();
    const rows = new IndexColumn();
    for (let row = 0; row < indices.length; row++) {
      for (let i = starts[indices[row]]; i < starts[indices[row] + 1]; i++) {
        children.push(byParent[i]);
        rows.push(row);
      }
    }
    return { children: children.toArray(), rows: rows.toArray() };
  };
}

/** The old mesh, with its parts, lists and data handed down. The caller sets nodes and cells. */
export function handDown(old: Mesh, lineage: Lineage): Mesh {
  const finders = new Map(
    MEMBER_KINDS.map((kind) => [
      kind,
      lineage[kind] && childFinder(countOf(old, kind), lineage[kind]),
    ]),
  );
  const list = (kind: MemberKind, indices: Uint32Array) =>
    sortedUnique(finders.get(kind)?.(indices).children ?? indices);
  const data = (kind: MemberKind, blocks: DataBlock[]) =>
    blocks.map((block) => {
      const found = finders.get(kind)?.(block.indices);
      return found ? { ...takeDataRows(block, found.rows), indices: found.children } : block;
    });
  const inherit = (part: Part): Part => {
    const heir = { ...part, parts: part.parts.map(inherit) };
    for (const kind of MEMBER_KINDS) heir[kind] = list(kind, part[kind]);
    return heir;
  };
  return {
    ...old,
    nodalData: data('nodes', old.nodalData),
    elementalData: data('elements', old.elementalData),
    conditionalData: data('conditions', old.conditionalData),
    parts: old.parts.map(inherit),
    legacyMeshes: old.legacyMeshes.map((legacy) => ({
      ...legacy,
      nodes: list('nodes', legacy.nodes),
      elements: list('elements', legacy.elements),
      conditions: list('conditions', legacy.conditions),
    })),
    communicators: old.communicators.map((communicator) => ({
      ...communicator,
      lists: communicator.lists.map((one) => ({ ...one, nodes: list('nodes', one.nodes) })),
    })),
  };
}

/** Amounts at a node, not fields: more nodes with the same values would add to the total. */
export function isLumped(variable: string): boolean {
  return /^(?:POINT_|NODAL_|REACTION|FORCE|MOMENT(?!UM))/.test(variable);
}
