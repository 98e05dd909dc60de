import type { CellType } from '../cell-types';
import { concatenate, IndexColumn } from '../columns';
import type { RawBlock } from '../raw-mesh';

export type Membership = Pick<RawBlock, 'groups' | 'entityTag'>;

/** Sorts cells, as they come, into a block for each cell type and label. */
export class BlockSorter {
  private readonly bins = new Map<string, ReturnType<BlockSorter['newBin']>>();

  /** Rows go into the bin's columns. `ids` may stay empty. */
  bin(cell: CellType, label: string | number, membership: () => Membership) {
    const key = `${cell.code} ${label}`;
    const bin = this.bins.get(key) ?? this.newBin(cell, membership());
    this.bins.set(key, bin);
    return bin;
  }

  blocks(): RawBlock[] {
    return [...this.bins.values()].map(({ ids, connectivity, ...block }) => ({
      ...block,
      connectivity: connectivity.toArray(),
      ids: ids.length > 0 ? ids.toArray() : undefined,
    }));
  }

  private newBin(cell: CellType, membership: Membership) {
    return { cell, ...membership, ids: new IndexColumn(), connectivity: new IndexColumn() };
  }
}

export const cellCount = ({ cell, connectivity }: Pick<RawBlock, 'cell' | 'connectivity'>) =>
  connectivity.length / cell.nodeCount;

/** A block for each label; rows whose label is negative are left out. */
function splitByLabel(
  { cell, connectivity, ids }: Pick<RawBlock, 'cell' | 'connectivity' | 'ids'>,
  labels: ArrayLike<number>,
  membershipOf: (label: number) => Membership,
): RawBlock[] {
  const sorter = new BlockSorter();
  for (let start = 0, end = 0; start < labels.length; start = end) {
    const label = labels[start];
    for (end = start + 1; end < labels.length && labels[end] === label;) end++;
    if (label < 0) continue;
    const bin = sorter.bin(cell, label, () => membershipOf(label));
    const rows = connectivity.subarray(start * cell.nodeCount, end * cell.nodeCount);
    bin.connectivity.extend(rows.length).set(rows);
    if (ids) bin.ids.extend(end - start).set(ids.subarray(start, end));
  }
  return sorter.blocks();
}

/** For each row, the first row that has the same nodes in any order. */
function firstTwins(connectivity: Uint32Array, width: number): Uint32Array {
  const twins = new Uint32Array(connectivity.length / width);
  const mask = 2 ** Math.ceil(Math.log2(2 * twins.length + 1)) - 1;
  const table = new Uint32Array(mask + 1);
  const hasSameNodes = (row: number, other: number) => {
    for (let i = row * width; i < (row + 1) * width; i++) {
      let k = 0;
      while (k < width && connectivity[other * width + k] !== connectivity[i]) k++;
      if (k === width) return false;
    }
    return true;
  };
  for (let row = 0; row < twins.length; row++) {
    let hash = 0;
    for (let i = row * width; i < (row + 1) * width; i++) {
      const mixed = Math.imul(connectivity[i] + 1, 0x9e3779b1);
      hash = (hash + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
    }
    let slot = (hash ^ (hash >>> 16)) & mask;
    while (table[slot] > 0 && !hasSameNodes(row, table[slot] - 1)) slot = (slot + 1) & mask;
    table[slot] ||= row + 1;
    twins[row] = table[slot] - 1;
  }
  return twins;
}

function mergeOfOneType(blocks: RawBlock[]): RawBlock[] {
  if (new Set(blocks.map(({ groups }) => groups.join('\n'))).size === 1) return blocks;
  const { cell } = blocks[0];
  const connectivity = concatenate(blocks.map((block) => block.connectivity));
  const twins = firstTwins(connectivity, cell.nodeCount);
  const memberships = blocks.map(({ groups, entityTag }): Membership => ({ groups, entityTag }));
  const labels = new Int32Array(twins.length);
  let row = 0;
  blocks.forEach((block, own) => {
    const first = row;
    const joined = new Map<number, number>();
    for (; row < first + cellCount(block); row++) {
      labels[row] = twins[row] < first ? -1 : own;
      if (twins[row] >= first) continue;
      const earlier = labels[twins[row]];
      const label = joined.get(earlier) ?? memberships.length;
      memberships[label] ??= {
        ...memberships[earlier],
        groups: [...new Set([...memberships[earlier].groups, ...block.groups])],
      };
      joined.set(earlier, label);
      labels[twins[row]] = label;
    }
  });
  const ids = concatenate(blocks.flatMap((block) => block.ids ?? []));
  const all = { cell, connectivity, ids: ids.length === twins.length ? ids : undefined };
  return splitByLabel(all, labels, (label) => memberships[label]);
}

export function byCellType<Block extends { cell: CellType }>(blocks: Block[]): Block[][] {
  const types = new Set(blocks.map(({ cell }) => cell));
  return [...types].map((type) => blocks.filter(({ cell }) => cell === type));
}

/** Some formats put a cell in several groups by repeating it, which would double its stiffness. */
export function mergeRepeatedCells(blocks: RawBlock[]): RawBlock[] {
  return byCellType(blocks).flatMap(mergeOfOneType);
}

/** Named rows of a block. They may overlap. */
export type CellSets = Iterable<readonly [name: string, rows: ArrayLike<number>]>;

/** A block for each combination of sets. */
export function splitBySets(
  cells: Pick<RawBlock, 'cell' | 'connectivity' | 'ids'>,
  sets: CellSets,
): RawBlock[] {
  const labels = new Uint32Array(cellCount(cells));
  const groups: string[][] = [[]];
  for (const [name, rows] of sets) {
    const firstNew = groups.length;
    const joined = new Map<number, number>();
    for (let i = 0; i < rows.length; i++) {
      const label = labels[rows[i]];
      if (label >= firstNew) continue;
      const next = joined.get(label) ?? groups.push([...groups[label], name]) - 1;
      joined.set(label, next);
      labels[rows[i]] = next;
    }
  }
  return splitByLabel(cells, labels, (label) => ({ groups: groups[label] }));
}
