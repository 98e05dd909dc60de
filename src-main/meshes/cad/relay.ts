// Lays a layer of an old mesh onto the cells of a new one.
import { flipCells } from '../../mesh/edit/flip';
import { cellDirection, meanOfNodes, signedVolume } from '../../mesh/query/measure';
import { distanceBetween } from '../../mesh/query/bounds';
import type { CellRows } from '../../mesh/query/sides';
import type { Vector3 } from '../../platform/arrays';
import type { Layer } from './coverage';

export function centreOf(
  xyz: Float64Array,
  { cell, connectivity }: CellRows,
  row: number,
): Vector3 {
  return meanOfNodes(xyz, connectivity, row * cell.nodeCount, cell.cornerCount);
}

function directionOf(xyz: Float64Array, { cell, connectivity }: CellRows, row: number) {
  return cellDirection(xyz, cell, connectivity, row * cell.nodeCount);
}

function isReversed(oldXyz: Float64Array, layer: Layer, xyz: Float64Array, blocks: CellRows[]) {
  const [first] = blocks;
  if (first.cell.dimension === 0) return false;
  if (first.cell.dimension === 3) return signedVolume(xyz, first.cell, first.connectivity, 0) < 0;
  const target = centreOf(oldXyz, layer.block, layer.row);
  let nearest = { block: first, row: 0, distance: Infinity };
  for (const block of blocks) {
    for (let row = 0; row * block.cell.nodeCount < block.connectivity.length; row++) {
      const distance = distanceBetween(target, centreOf(xyz, block, row));
      if (distance < nearest.distance) nearest = { block, row, distance };
    }
  }
  const before = directionOf(oldXyz, layer.block, layer.row);
  const after = directionOf(xyz, nearest.block, nearest.row);
  return before.reduce((dot, value, axis) => dot + value * after[axis], 0) < 0;
}

/** The new cells of the layer's CAD entity, facing as the layer does: a pressure keeps its sign. */
export function facingLike(
  oldXyz: Float64Array,
  layer: Layer,
  xyz: Float64Array,
  blocks: CellRows[],
): CellRows[] {
  if (blocks.length === 0 || !isReversed(oldXyz, layer, xyz, blocks)) return blocks;
  return blocks.map(({ cell, connectivity }) => ({
    cell,
    connectivity: flipCells(cell, connectivity),
  }));
}
