import { cellsOfBlocks } from '../../mesh/cells';
import { accumulate, concatenate, IndexColumn } from '../../mesh/columns';
import type { Mesh } from '../../mesh/model';
import { DisjointSets } from './disjoint-sets';
import { hasRotations } from './element-kinds';
import { remember } from './mesh-questions';

// Comparing all the elements at a node with more would take too long, so they count as joined.
const MAX_AT_NODE = 500;

/** Lists items by their labels. Items labelled below zero are left out. */
export function groupBy(items: Uint32Array, labelOf: (item: number) => number) {
  const groups = new Map<number, IndexColumn>();
  for (const item of items) {
    const label = labelOf(item);
    if (label < 0) continue;
    let group = groups.get(label);
    if (!group) groups.set(label, (group = new IndexColumn(8)));
    group.push(item);
  }
  return new Map([...groups].map(([label, group]) => [label, group.toArray()]));
}

function findPieces(mesh: Mesh, dimension: number) {
  const { offsets, connectivity, ids } = cellsOfBlocks(mesh.elements);
  const perElement = (value: (block: Mesh['elements'][number]) => number) =>
    concatenate(mesh.elements.map((block) => new Uint32Array(block.ids.length).fill(value(block))));
  const corners = perElement(({ cell }) => cell.cornerCount);
  const turns = perElement((block) => Number(hasRotations(block)));

  const starts = new Uint32Array(mesh.nodes.ids.length + 1);
  for (let element = 0; element < ids.length; element++) {
    for (let i = 0; i < corners[element]; i++) starts[connectivity[offsets[element] + i] + 1]++;
  }
  accumulate(starts);
  const ends = starts.slice();
  const earlier = new Uint32Array(starts[starts.length - 1]);
  const sets = new DisjointSets(ids.length);
  const lastSeenBy = new Int32Array(ids.length).fill(-1);
  const shared = new Uint8Array(ids.length);
  for (let element = 0; element < ids.length; element++) {
    for (let i = 0; i < corners[element]; i++) {
      const node = connectivity[offsets[element] + i];
      const isCrowded = starts[node + 1] - starts[node] > MAX_AT_NODE;
      for (let slot = ends[node] - 1; slot >= starts[node]; slot--) {
        const other = earlier[slot];
        shared[other] = lastSeenBy[other] === element ? shared[other] + 1 : 1;
        lastSeenBy[other] = element;
        const isRigid = shared[other] === dimension || (turns[element] && turns[other]);
        if (isRigid || isCrowded) sets.join(element, other);
        if (isCrowded) break;
      }
      earlier[ends[node]++] = element;
    }
  }
  return ids.map((_, element) => sets.find(element));
}

/**
 * For each element, the first of those that it cannot move against without strain: they share a
 * face (an edge in 2D), or a node that carries rotations.
 */
export function piecesOf(mesh: Mesh, dimension: number): Uint32Array {
  return remember(mesh, ['pieces', dimension], () => findPieces(mesh, dimension));
}
