// Joining the nodes of another mesh to those of the first, and what that may spoil.
import { cellsOfBlocks } from '../cells';
import { NOT_FOUND } from '../id-index';
import type { DataBlock, Mesh } from '../model';
import { nearestWithin } from '../query/coincident';
import { conditionsWithoutParent } from '../query/orphans';
import { defaultTolerance } from '../select/selector';
import { takeDataRows, valueStarts } from './data-rows';
import { takeEntities } from './keep';
import { counted } from './losses';
import { CONNECTED_KINDS, widthOf } from './members';
import { rowsWhere, rowsWithin, takeRows } from './rows';

/** `map` gives each node of the other mesh its index in the merged one; `added` are the new. */
export function matchNodes(first: Mesh, other: Mesh, tolerance?: number | null) {
  const ours = first.nodes.coordinates;
  const theirs = other.nodes.coordinates;
  const twins =
    typeof tolerance === 'number'
      ? nearestWithin(ours, theirs, tolerance)
      : new Int32Array(other.nodes.ids.length).fill(NOT_FOUND);
  const added = rowsWhere(twins.length, (node) => twins[node] === NOT_FOUND);
  const map = new Uint32Array(twins);
  added.forEach((node, i) => (map[node] = first.nodes.ids.length + i));
  const near = nearestWithin(ours, takeRows(theirs, added, 3), defaultTolerance(first));
  return { map, added, coincident: near.filter((twin) => twin !== NOT_FOUND).length };
}

/** How many cells and constraints have two nodes that become one. */
export function countCollapsed(other: Mesh, map: Uint32Array): number {
  const collapses = (nodes: Uint32Array, start: number, end: number) => {
    for (let i = start; i < end; i++) {
      for (let k = start; k < i; k++) {
        if (nodes[i] !== nodes[k] && map[nodes[i]] === map[nodes[k]]) return true;
      }
    }
    return false;
  };
  let count = 0;
  for (const block of CONNECTED_KINDS.flatMap((kind) => [...other[kind]])) {
    const width = widthOf(block);
    for (let start = 0; start < block.connectivity.length; start += width) {
      if (collapses(block.connectivity, start, start + width)) count++;
    }
  }
  return count;
}

/** Both meshes have the indices of the merged one. */
export function describeSeam(first: Mesh, other: Mesh, isShared: Uint8Array): string[] {
  const onSeam = (mesh: Mesh, kind: 'elements' | 'conditions') =>
    cellsOfBlocks(
      mesh[kind].map((block) =>
        takeEntities(block, rowsWithin(block.connectivity, block.cell.nodeCount, isShared)),
      ),
    );
  const elements = onSeam(other, 'elements');
  const apart = conditionsWithoutParent(elements, onSeam(first, 'elements'), isShared.length);
  const doubled = elements.ids.length - apart.length;
  const conditions =
    onSeam(first, 'conditions').ids.length + onSeam(other, 'conditions').ids.length;
  const notes = [];
  if (doubled > 0) {
    notes.push(`The meshes overlap in ${counted(doubled, 'elements')}, which Kratos counts twice.`);
  }
  if (conditions > 0) {
    const subject = `The joined nodes carry ${counted(conditions, 'conditions')}`;
    notes.push(`${subject}. Delete those that now lie inside the body.`);
  }
  return notes;
}

function* sharedRows(block: DataBlock, isShared: Uint8Array) {
  const starts = valueStarts(block);
  for (const row of rowsWhere(block.indices.length, (at) => isShared[block.indices[at]] === 1)) {
    const values = block.isFlag ? [] : block.values.subarray(starts[row], starts[row + 1]);
    const key = `${block.variable} ${block.indices[row]}`;
    yield { row, key, text: `${block.fixed[row]} ${values.join(' ')}` };
  }
}

/** Where both meshes give a joined node a value, the first's stands. */
export function mergeNodalData(first: Mesh, other: Mesh, isShared: Uint8Array) {
  const ours = new Map<string, string>();
  for (const block of first.nodalData) {
    for (const { key, text } of sharedRows(block, isShared)) ours.set(key, text);
  }
  const differing = new Set<string>();
  const theirs = other.nodalData.flatMap((block) => {
    const repeats = [...sharedRows(block, isShared)].filter(({ key }) => ours.has(key));
    if (repeats.some(({ key, text }) => ours.get(key) !== text)) differing.add(block.variable);
    const dropped = new Set(repeats.map(({ row }) => row));
    const rows = rowsWhere(block.indices.length, (row) => !dropped.has(row));
    return rows.length > 0 ? takeDataRows(block, rows) : [];
  });
  const notes = [...differing].map(
    (variable) => `${variable} differs between the meshes on joined nodes. The first's is kept.`,
  );
  return { nodalData: [...first.nodalData, ...theirs], notes };
}
