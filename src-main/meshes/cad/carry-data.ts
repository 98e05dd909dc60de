import { concatenate, sortedUnique } from '../../mesh/columns';
import { takeDataRows, valueStarts } from '../../mesh/edit/data-rows';
import type { DataBlock } from '../../mesh/model';

/** A field that varies from row to row is not worth trying value by value. */
const MOST_VALUES = 1000;

/** Gives the new members for old ones, or nothing if these are not whole CAD entities. */
export type Carrier = (members: Uint32Array) => Uint32Array | undefined;

/** A block goes over if each of its values is set on whole CAD entities. */
export function carryData(block: DataBlock, carry: Carrier): DataBlock | undefined {
  const starts = valueStarts(block);
  const lastRows = new Map<number, number>();
  block.indices.forEach((index, row) => lastRows.set(index, row));
  const rowsByValue = new Map<string, number[]>();
  for (const row of lastRows.values()) {
    const value = block.isFlag
      ? ''
      : `${block.fixed.at(row)} ${block.values.subarray(starts[row], starts[row + 1]).join()}`;
    const rows = rowsByValue.get(value) ?? [];
    rowsByValue.set(value, rows);
    rows.push(row);
    if (rowsByValue.size > MOST_VALUES) return undefined;
  }
  const indices = [];
  const sourceRows = [];
  for (const rows of rowsByValue.values()) {
    const members = carry(sortedUnique(Uint32Array.from(rows, (row) => block.indices[row])));
    if (!members) return undefined;
    indices.push(members);
    sourceRows.push(new Uint32Array(members.length).fill(rows[0]));
  }
  return { ...takeDataRows(block, concatenate(sourceRows)), indices: concatenate(indices) };
}
