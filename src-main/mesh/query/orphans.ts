import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { accumulate, gather } from '../columns';

/** Which cells touch each wanted node: those of node n lie from `starts[n]` up to `starts[n + 1]`. */
function cellsByNode({ types, offsets, connectivity }: Cells, isWanted: Uint8Array) {
  const starts = new Uint32Array(isWanted.length + 1);
  for (let i = 0; i < connectivity.length; i++) {
    if (isWanted[connectivity[i]]) starts[connectivity[i] + 1]++;
  }
  accumulate(starts);
  const next = starts.slice();
  const touching = new Uint32Array(starts[isWanted.length]);
  for (let cell = 0; cell < types.length; cell++) {
    for (let i = offsets[cell]; i < offsets[cell + 1]; i++) {
      if (isWanted[connectivity[i]]) touching[next[connectivity[i]]++] = cell;
    }
  }
  return { starts, touching };
}

const bitsOf = (places: readonly number[]) => places.reduce((bits, at) => bits | (1 << at), 0);

/** By cell type, and then by dimension, each side as a bit for each place in the row. */
const SIDE_BITS = CELL_TYPES.map(({ edges, faces }) => [
  [],
  edges.map(bitsOf),
  faces.map((face) => bitsOf(face.nodes)),
  [],
]);

/** Whether the condition makes up the element itself, or lies on one of its faces or edges. */
function liesOn(conditions: Cells, condition: number, elements: Cells, element: number): boolean {
  const start = elements.offsets[element];
  const end = elements.offsets[element + 1];
  let places = 0;
  for (let i = conditions.offsets[condition]; i < conditions.offsets[condition + 1]; i++) {
    let at = start;
    while (at < end && elements.connectivity[at] !== conditions.connectivity[i]) at++;
    if (at === end) return false;
    places |= 1 << (at - start);
  }
  const parent = elements.types[element];
  const { dimension } = CELL_TYPES[conditions.types[condition]];
  if (dimension === 0 || dimension === CELL_TYPES[parent].dimension) return true;
  return isWithinAny(places, SIDE_BITS[parent][dimension]);
}

function isWithinAny(places: number, sides: number[]): boolean {
  return sides.some((side) => (places & side) === places);
}

/** Indices of the conditions that are no element, and no element's face, edge or node. */
export function conditionsWithoutParent(
  conditions: Cells,
  elements: Cells,
  nodeCount: number,
): number[] {
  const firstNodes = gather(conditions.connectivity, conditions.offsets.subarray(0, -1));
  const isFirst = new Uint8Array(nodeCount);
  for (const node of firstNodes) isFirst[node] = 1;
  const { starts, touching } = cellsByNode(elements, isFirst);
  const orphans = [];
  for (let index = 0; index < firstNodes.length; index++) {
    const end = starts[firstNodes[index] + 1];
    let at = starts[firstNodes[index]];
    while (at < end && !liesOn(conditions, index, elements, touching[at])) at++;
    if (at === end) orphans.push(index);
  }
  return orphans;
}
