import type { CellType } from '../cell-types';
import { sequence } from '../columns';

// Formats number the nodes between corners in many ways, and meshio does not convert them all.
// The geometry tells the order: the right one puts each node nearest to its ideal place.

const SAMPLED_CELLS = 200;

/** For each place after the corners, the corners that it lies between. */
function cornersAround({ edges, faces, cornerCount, nodeCount }: CellType): number[][] {
  const around = Array.from({ length: nodeCount }, () => [...sequence(cornerCount)]);
  for (const [from, middle, to] of edges) around[middle] = [from, to];
  for (const { nodes } of faces) if (nodes.length === 9) around[nodes[8]] = nodes.slice(0, 4);
  return around.slice(cornerCount);
}

/** Squared distances, since a shift that curved cells give to all nodes then changes no choice. */
function costs(xyz: Float64Array, cell: CellType, connectivity: Uint32Array): Float64Array[] {
  const step = Math.ceil(connectivity.length / cell.nodeCount / SAMPLED_CELLS) * cell.nodeCount;
  return cornersAround(cell).map((corners) => {
    const cost = new Float64Array(cell.nodeCount);
    for (let start = 0; start < connectivity.length; start += step) {
      for (let axis = 0; axis < 3; axis++) {
        const at = (place: number) => xyz[3 * connectivity[start + place] + axis];
        const ideal = corners.reduce((sum, corner) => sum + at(corner), 0) / corners.length;
        for (let place = 0; place < cost.length; place++) cost[place] += (at(place) - ideal) ** 2;
      }
    }
    return cost;
  });
}

/** Gives each place in turn the nearest node that is left. */
function nearestOrder(table: Float64Array[], { cornerCount, nodeCount }: CellType): number[] {
  const order = [...sequence(cornerCount)];
  for (const cost of table) {
    const left = [...sequence(nodeCount)].filter((place) => !order.includes(place));
    order.push(left.reduce((best, place) => (cost[place] < cost[best] ? place : best)));
  }
  return order;
}

/** Swaps pairs for as long as that helps, and gives the cost that remains. */
function improve(order: number[], table: Float64Array[]): number {
  const first = order.length - table.length;
  const cost = (place: number, other: number) => table[place - first][order[other]];
  for (let isBetter = true; isBetter;) {
    isBetter = false;
    for (let a = first; a < order.length; a++) {
      for (let b = a + 1; b < order.length; b++) {
        if (!(cost(a, b) + cost(b, a) < cost(a, a) + cost(b, b))) continue;
        [order[a], order[b]] = [order[b], order[a]];
        isBetter = true;
      }
    }
  }
  return table.reduce((sum, _, i) => sum + cost(first + i, first + i), 0);
}

/** The rows in Kratos order, given that their corners are. */
export function orderMiddleNodes(xyz: Float64Array, cell: CellType, connectivity: Uint32Array) {
  const { cornerCount, nodeCount } = cell;
  if (nodeCount - cornerCount < 2) return connectivity;
  const table = costs(xyz, cell, connectivity);
  const [given, nearest] = [[...sequence(nodeCount)], nearestOrder(table, cell)];
  const order = improve(nearest, table) < improve(given, table) ? nearest : given;
  return connectivity.map((_, i) => connectivity[i - (i % nodeCount) + order[i % nodeCount]]);
}
