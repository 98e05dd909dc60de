import { concatenate } from './columns';
import type { EntityBlock } from './model';

/** Cells of mixed types in one set of columns: what queries work on, whatever the file format. */
export interface Cells {
  /** Each cell's place in CELL_TYPES. */
  types: Uint8Array;
  /** Where each cell starts in `connectivity`, and at last where that ends. */
  offsets: Uint32Array;
  /** Node indices, in Kratos order. A point cell of a result file may have several. */
  connectivity: Uint32Array;
  /** Empty if the file has none. */
  ids: Uint32Array;
}

export function cellsOfBlocks(blocks: readonly EntityBlock[]): Cells {
  const ids = concatenate(blocks.map((block) => block.ids));
  const types = new Uint8Array(ids.length);
  const offsets = new Uint32Array(ids.length + 1);
  let first = 0;
  for (const block of blocks) {
    const end = first + block.ids.length;
    const { code, nodeCount } = block.cell;
    types.fill(code, first, end);
    for (let i = first; i < end; i++) offsets[i + 1] = offsets[i] + nodeCount;
    first = end;
  }
  const connectivity = concatenate(blocks.map((block) => block.connectivity));
  return { types, offsets, connectivity, ids };
}

export function nodesOfCell(cells: Cells, index: number): Uint32Array {
  return cells.connectivity.subarray(cells.offsets[index], cells.offsets[index + 1]);
}
