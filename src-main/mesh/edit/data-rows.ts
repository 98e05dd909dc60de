import { NumberColumn } from '../columns';
import type { DataBlock } from '../model';
import { takeRows } from './rows';

/** Where each row's values start, and at last where they end. */
export function valueStarts({ sizes }: DataBlock): Uint32Array {
  const starts = new Uint32Array(sizes.length / 2 + 1);
  for (let row = 0; 2 * row < sizes.length; row++) {
    // A size that a value lacks counts as one.
    starts[row + 1] = starts[row] + Math.abs(sizes[2 * row] * sizes[2 * row + 1]);
  }
  return starts;
}

export function takeDataRows(block: DataBlock, rows: Uint32Array): DataBlock {
  const starts = valueStarts(block);
  const values = new NumberColumn(block.values.length);
  for (const row of block.isFlag ? [] : rows) {
    for (let i = starts[row]; i < starts[row + 1]; i++) values.push(block.values[i]);
  }
  return {
    ...block,
    indices: takeRows(block.indices, rows),
    fixed: takeRows(block.fixed, rows),
    sizes: takeRows(block.sizes, rows, 2),
    values: values.toArray(),
  };
}
