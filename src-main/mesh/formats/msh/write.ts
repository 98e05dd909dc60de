import { CELLS } from '../../cell-types';
import { sequence } from '../../columns';
import { cellCount, splitBySets } from '../../import/labelled-cells';
import { boundsOf } from '../../query/bounds';
import type { RawBlock } from '../../raw-mesh';
import { pointText, type ExportedMesh } from '../exported';
import { GMSH_CELLS } from './cell-codes';

/** Each becomes an entity. A part's loose nodes become points, since groups hold only cells. */
function entityBlocks({ blocks, parts }: ExportedMesh): RawBlock[] {
  let lastTag = 0;
  for (const { tags } of blocks) for (const tag of tags) lastTag = Math.max(lastTag, tag);
  const groupsByNode = new Map<number, string[]>();
  for (const { name, loose } of parts) {
    // A part holds whatever its children hold.
    const holders = name.split('.').map((_, depth, names) => names.slice(0, depth + 1).join('.'));
    for (const node of loose) {
      groupsByNode.set(node, [...new Set([...(groupsByNode.get(node) ?? []), ...holders])]);
    }
  }
  const points = [...groupsByNode].map(([node, groups]) => {
    const ids = sequence(1, ++lastTag);
    return { cell: CELLS.point, connectivity: Uint32Array.of(node), ids, groups };
  });
  const cells = blocks.flatMap((block) => splitBySets({ ...block, ids: block.tags }, block.sets));
  return [...cells, ...points].toSorted((a, b) => a.cell.dimension - b.cell.dimension);
}

function* groupLines(mesh: ExportedMesh, blocks: RawBlock[]): Generator<string> {
  const tags = new Map(mesh.parts.map(({ name }, index) => [name, index + 1]));
  const names = new Set(
    blocks.flatMap(({ cell, groups }) =>
      groups.map((name) => `${cell.dimension} ${tags.get(name)} "${name}"`),
    ),
  );
  yield* ['$PhysicalNames', `${names.size}`, ...names, '$EndPhysicalNames', '$Entities'];
  const countOf = (dimension: number) =>
    blocks.filter(({ cell }) => cell.dimension === dimension).length;
  yield [0, 1, 2, 3].map(countOf).join(' ');
  const { min, max } = boundsOf(mesh.nodes.coordinates);
  for (const [index, { cell, groups, connectivity }] of blocks.entries()) {
    const listed = [groups.length, ...groups.map((name) => tags.get(name))];
    const fields =
      cell.dimension === 0
        ? [pointText(mesh.nodes, connectivity[0]), ...listed]
        : [...min, ...max, ...listed, 0];
    yield [index + 1, ...fields].join(' ');
  }
  yield '$EndEntities';
}

function totals(blockCount: number, tagLists: Uint32Array[]): string {
  let [count, lowest, highest] = [0, Infinity, 0];
  for (const tags of tagLists) {
    count += tags.length;
    for (const tag of tags) [lowest, highest] = [Math.min(lowest, tag), Math.max(highest, tag)];
  }
  return `${blockCount} ${count} ${lowest} ${highest}`;
}

/** Format 4.1 as text, with the parts as physical groups. */
export function* mshLines(mesh: ExportedMesh): Generator<string> {
  const { ids } = mesh.nodes;
  const blocks = entityBlocks(mesh);
  yield* ['$MeshFormat', '4.1 0 8', '$EndMeshFormat'];
  yield* groupLines(mesh, blocks);
  const owner = `${blocks[blocks.length - 1].cell.dimension} ${blocks.length}`;
  yield* ['$Nodes', totals(1, [ids]), `${owner} 0 ${ids.length}`];
  for (const id of ids) yield `${id}`;
  for (let node = 0; node < ids.length; node++) yield pointText(mesh.nodes, node);
  const tagLists = blocks.flatMap((block) => block.ids ?? []);
  yield* ['$EndNodes', '$Elements', totals(blocks.length, tagLists)];
  for (const [index, block] of blocks.entries()) {
    const { cell, connectivity } = block;
    const type = [...GMSH_CELLS.values()].find((known) => known.cell === cell);
    if (!type) throw new Error(`Gmsh has no cell of ${cell.nodeCount} nodes.`);
    const places = type.order.map((_, place) => type.order.indexOf(place));
    yield `${cell.dimension} ${index + 1} ${type.code} ${cellCount(block)}`;
    for (const [row, tag] of tagLists[index].entries()) {
      let text = `${tag}`;
      for (const place of places) text += ` ${ids[connectivity[row * cell.nodeCount + place]]}`;
      yield text;
    }
  }
  yield '$EndElements';
}
