// Questions about a mesh. Each is answered once for each of its revisions.
import { LRUCache } from 'lru-cache';
import { sequence } from '../../mesh/columns';
import { countOf } from '../../mesh/edit/members';
import { maskOf } from '../../mesh/edit/rows';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { boundsOf } from '../../mesh/query/bounds';
import { findPart, membersOf, partsByPath } from '../../mesh/query/parts';
import { MEGABYTE, sizeInMemory } from '../../meshes/file-cache';
import type { Problem } from '../schema';

export type Kind = 'nodes' | 'elements' | 'conditions';

const MAX_IDS = 20;
const BUDGET = 128 * MEGABYTE;
const answers = new WeakMap<Mesh, LRUCache<string, { value: unknown }>>();

export function remember<Answer>(mesh: Mesh, question: unknown[], answer: () => Answer): Answer {
  const known =
    answers.get(mesh) ??
    new LRUCache({
      maxSize: BUDGET,
      sizeCalculation: (one) => Math.min(BUDGET, sizeInMemory(one)),
    });
  answers.set(mesh, known);
  const key = JSON.stringify(question);
  const entry = known.get(key) ?? { value: answer() };
  if (!known.has(key)) known.set(key, entry);
  return entry.value as Answer;
}

export function hasPart(mesh: Mesh, path: string): boolean {
  const paths = remember(
    mesh,
    ['parts'],
    () => new Set(partsByPath(mesh.parts).map(([one]) => one)),
  );
  return path === '' || paths.has(path);
}

/** Ascending indices. The empty path is the whole mesh. */
export function members(mesh: Mesh, path: string, kind: Kind): Uint32Array {
  return remember(mesh, ['members', path, kind], () =>
    path === '' ? sequence(countOf(mesh, kind)) : membersOf(findPart(mesh, path), kind),
  );
}

export function memberMask(mesh: Mesh, paths: string[], kind: Kind): Uint8Array {
  const [first, ...others] = paths.map((path) => members(mesh, path, kind));
  const mask = maskOf(countOf(mesh, kind), first ?? new Uint32Array());
  for (const indices of others) for (const index of indices) mask[index] = 1;
  return mask;
}

/** Splits ascending indices by block, as rows of that block. */
export function byBlock(blocks: EntityBlock[], indices: Uint32Array) {
  let [first, next] = [0, 0];
  return blocks.flatMap((block) => {
    const [start, from] = [first, next];
    first += block.ids.length;
    while (next < indices.length && indices[next] < first) next++;
    const rows = indices.slice(from, next).map((index) => index - start);
    return rows.length > 0 ? [{ block, rows }] : [];
  });
}

export function blocksIn(mesh: Mesh, path: string, kind: 'elements' | 'conditions') {
  const places = remember(mesh, ['blocks', path, kind], () =>
    byBlock(mesh[kind], members(mesh, path, kind)).map(({ block }) => mesh[kind].indexOf(block)),
  );
  return places.map((place) => mesh[kind][place]);
}

export function nodeMaskOf(mesh: Mesh, blocks: EntityBlock[]): Uint8Array {
  const mask = new Uint8Array(mesh.nodes.ids.length);
  for (const { connectivity } of blocks) {
    for (let i = 0; i < connectivity.length; i++) mask[connectivity[i]] = 1;
  }
  return mask;
}

export function extentsOf(mesh: Mesh): number[] {
  return remember(mesh, ['extents'], () => {
    const { min, max } = boundsOf(mesh.nodes.coordinates);
    return max.map((end, axis) => end - min[axis]);
  });
}

/** The first few of ascending indices, as a problem carries them. */
export function meshIds(mesh: Mesh, kind: Kind, indices: Uint32Array): Problem['mesh_ids'] {
  const first = indices.subarray(0, MAX_IDS);
  if (kind === 'nodes') return { kind, ids: Array.from(first, (node) => mesh.nodes.ids[node]) };
  const ids = byBlock(mesh[kind], first).flatMap(({ block, rows }) =>
    Array.from(rows, (row) => block.ids[row]),
  );
  return { kind, ids };
}

export function tally(mesh: Mesh, kind: Kind, indices: Uint32Array) {
  return { count: indices.length, mesh_ids: meshIds(mesh, kind, indices) };
}
