import { keyOf, type MshReading } from './reading';

const BATCH_ROWS = 4096;

function readTags(reading: MshReading): number[] {
  const { input } = reading;
  return Array.from({ length: reading.claim(input.size(), 1, 'tags') }, () => input.int());
}

function readEntities(reading: MshReading): void {
  const { input } = reading;
  const counts = [0, 1, 2, 3].map(() => reading.claim(input.size(), 5, 'entities'));
  counts.forEach((count, dimension) => {
    for (let i = 0; i < count; i++) {
      input.beginRow();
      const tag = input.int();
      input.skipDoubles(dimension === 0 ? 3 : 6);
      const groups = new Set(readTags(reading).map((group) => keyOf(dimension, group)));
      if (dimension > 0) readTags(reading);
      input.endRow('an entity');
      reading.entityGroups.set(keyOf(dimension, tag), [...groups]);
    }
  });
}

/** Nodes and elements both come in blocks, one for each entity, under a line of totals. */
function readBlocks(reading: MshReading, what: string, readBlock: () => number): void {
  const { input } = reading;
  const blockCount = reading.claim(input.size(), 4, `blocks of ${what}`);
  const total = reading.claim(input.size(), 2, what);
  // The lowest and highest tag.
  input.size();
  input.size();
  let found = 0;
  for (let block = 0; block < blockCount; block++) found += readBlock();
  if (found !== total) throw input.error(`the file claims ${total} ${what}, but holds ${found}.`);
}

function readNodeBlock(reading: MshReading): number {
  const { input } = reading;
  const [dimension, , isParametric] = [input.int(), input.int(), input.int()];
  if (dimension < 0 || dimension > 3) throw input.error(`${dimension} is not a dimension.`);
  const count = reading.claim(input.size(), 4, 'nodes');
  for (let i = 0; i < count; i++) reading.addNodeId(input.size());
  for (let i = 0; i < count; i++) {
    input.beginRow();
    for (let axis = 0; axis < 3; axis++) reading.coordinates.push(input.double());
    input.skipDoubles(isParametric ? dimension : 0);
    input.endRow('a node');
  }
  return count;
}

function groupsOfEntity({ entityGroups, input }: MshReading, dimension: number, tag: number) {
  const groups = entityGroups.get(keyOf(dimension, tag));
  if (groups || entityGroups.size === 0) return groups ?? [];
  throw input.error(`$Entities lacks the entity ${tag} of dimension ${dimension}.`);
}

function readElementBlock(reading: MshReading): number {
  const { input, nodeIndex } = reading;
  const [dimension, entityTag] = [input.int(), input.int()];
  const { cell, nodeCount, order } = reading.cellOfCode(input.int());
  const width = 1 + nodeCount;
  const count = reading.claim(input.size(), width, 'elements');
  if (count === 0) return 0;
  const groups = groupsOfEntity(reading, dimension, entityTag);
  const bin = reading.cells.bin(cell, entityTag, () => ({ groups, entityTag }));
  const batch = new Uint32Array(Math.min(count, BATCH_ROWS) * width);
  for (let done = 0; done < count; done += BATCH_ROWS) {
    const rowCount = Math.min(BATCH_ROWS, count - done);
    input.rows(width, batch.subarray(0, rowCount * width));
    const ids = bin.ids.extend(rowCount);
    const nodes = bin.connectivity.extend(rowCount * order.length);
    for (let row = 0, to = 0; row < rowCount; row++) {
      ids[row] = batch[row * width];
      for (let i = 0; i < order.length; i++) nodes[to++] = batch[row * width + 1 + order[i]];
    }
    const known = nodeIndex.translate(nodes);
    if (known === nodes.length) continue;
    const row = Math.floor(known / order.length);
    throw reading.undefinedNode(ids[row], nodes[known], rowCount - 1 - row);
  }
  return count;
}

export const VERSION_4: Record<string, (reading: MshReading) => void> = {
  $Entities: readEntities,
  $Nodes: (reading) => readBlocks(reading, 'nodes', () => readNodeBlock(reading)),
  $Elements: (reading) => readBlocks(reading, 'elements', () => readElementBlock(reading)),
  $PartitionedEntities: ({ text }) => {
    throw text.error(
      'the mesh is partitioned.',
      'Save it without partitions (Mesh > Unpartition in Gmsh). Kratos makes its own.',
    );
  },
};
