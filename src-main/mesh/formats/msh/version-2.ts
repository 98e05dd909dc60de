import { NOT_FOUND } from '../../id-index';
import type { BlockSorter } from '../../import/labelled-cells';
import type { GmshCell } from './cell-codes';
import { keyOf, type MshReading } from './reading';

/** The count is text even in a binary file. */
function readCount(reading: MshReading, what: string): number {
  const count = reading.claim(reading.text.size(), 4, what);
  if (reading.isBinary) reading.passLineEnd();
  return count;
}

function readNodes(reading: MshReading, isParametric: boolean): void {
  const { input } = reading;
  for (let left = readCount(reading, 'nodes'); left > 0; left--) {
    input.beginRow();
    reading.addNodeId(input.size());
    for (let axis = 0; axis < 3; axis++) reading.coordinates.push(input.double());
    if (isParametric) {
      const [dimension] = [input.int(), input.int()];
      input.skipDoubles(dimension === 1 || dimension === 2 ? dimension : 0);
    }
    input.endRow('a node');
  }
}

/** Reads the tags and nodes of one element after another. */
function elementReader(reading: MshReading) {
  const { input, nodeIndex } = reading;
  const row = new Uint32Array(27);
  let last: { type: GmshCell; group: number; entityTag: number } | undefined;
  let bin: ReturnType<BlockSorter['bin']>;
  return (id: number, type: GmshCell, tagCount: number) => {
    const group = tagCount > 0 ? input.int() : 0;
    const entityTag = tagCount > 1 ? input.int() : 0;
    // The others are partitions.
    for (let tag = 2; tag < tagCount; tag++) input.int();
    for (let i = 0; i < type.nodeCount; i++) row[i] = input.size();
    input.endRow('an element of its type');
    if (last?.type !== type || last.group !== group || last.entityTag !== entityTag) {
      last = { type, group, entityTag };
      const groups = group === 0 ? [] : [keyOf(type.cell.dimension, group)];
      bin = reading.cells.bin(type.cell, `${group} ${entityTag}`, () => ({ groups, entityTag }));
    }
    bin.ids.push(id);
    for (let i = 0; i < type.order.length; i++) {
      const index = nodeIndex.indexOf(row[type.order[i]]);
      if (index === NOT_FOUND) throw reading.undefinedNode(id, row[type.order[i]]);
      bin.connectivity.push(index);
    }
  };
}

function readElements(reading: MshReading): void {
  const { input, isBinary } = reading;
  const readElement = elementReader(reading);
  for (let left = readCount(reading, 'elements'); left > 0;) {
    if (isBinary) {
      const [type, count, tagCount] = [reading.cellOfCode(input.int()), input.size(), input.size()];
      if (count > left) throw input.error(`a block claims ${count} of the last ${left} elements.`);
      for (let i = 0; i < count; i++) readElement(input.size(), type, tagCount);
      left -= count;
    } else {
      input.beginRow();
      readElement(input.size(), reading.cellOfCode(input.int()), input.size());
      left--;
    }
  }
}

export const VERSION_2: Record<string, (reading: MshReading) => void> = {
  $Nodes: (reading) => readNodes(reading, false),
  $ParametricNodes: (reading) => readNodes(reading, true),
  $Elements: readElements,
};
