import { CELLS, type CellFamily, type CellType } from '../cell-types';

const MIRRORED_CORNERS: Record<CellFamily, number[]> = {
  point: [0],
  line: [1, 0],
  triangle: [0, 2, 1],
  quadrilateral: [0, 3, 2, 1],
  tetrahedron: [0, 2, 1, 3],
  hexahedron: [0, 3, 2, 1, 4, 7, 6, 5],
  prism: [0, 2, 1, 3, 5, 4],
  pyramid: [0, 3, 2, 1, 4],
};

/** For each place in the flipped row, the place that its node comes from. */
function flippedOrder(cell: CellType): number[] {
  const corners = MIRRORED_CORNERS[cell.family];
  const order = Array.from({ length: cell.nodeCount }, (_, place) => corners[place] ?? place);
  const chains = cell.edges.flatMap((chain) => [chain, chain.toReversed()]);
  for (const chain of cell.edges) {
    const last = chain.length - 1;
    const [from, to] = [corners[chain[0]], corners[chain[last]]];
    for (const source of chains.filter((other) => other[0] === from && other[last] === to)) {
      chain.forEach((place, i) => (order[place] = source[i]));
    }
  }
  const centred = cell.faces.map((face) => face.nodes).filter((nodes) => nodes.length === 9);
  for (const face of centred) {
    const mirrored = face.slice(0, 4).map((corner) => corners[corner]);
    for (const source of centred.filter((other) => mirrored.every((at) => other.includes(at)))) {
      order[face[8]] = source[8];
    }
  }
  if (cell === CELLS.triangle15) [order[13], order[14]] = [14, 13];
  return order;
}

/** A new connectivity, with the given rows (or all) turned inside out. Twice gives the original. */
export function flipCells(
  cell: CellType,
  connectivity: Uint32Array,
  rows?: ArrayLike<number>,
): Uint32Array {
  const { nodeCount } = cell;
  const order = flippedOrder(cell);
  const flipped = connectivity.slice();
  const count = rows?.length ?? connectivity.length / nodeCount;
  for (let i = 0; i < count; i++) {
    const start = (rows ? rows[i] : i) * nodeCount;
    for (let k = 0; k < nodeCount; k++) flipped[start + k] = connectivity[start + order[k]];
  }
  return flipped;
}
