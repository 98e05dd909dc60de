import { CELL_TYPES, type CellType } from '../cell-types';
import { nodesOfCell, type Cells } from '../cells';
import { accumulate } from '../columns';

/** Which cells touch each node: those of node n lie from `starts[n]` up to `starts[n + 1]`. */
function cellsByNode({ types, offsets, connectivity }: Cells, nodeCount: number) {
  const starts = new Uint32Array(nodeCount + 1);
  for (let i = 0; i < connectivity.length; i++) starts[connectivity[i] + 1]++;
  accumulate(starts);
  const next = starts.slice();
  const touching = new Uint32Array(connectivity.length);
  for (let cell = 0; cell < types.length; cell++) {
    for (let i = offsets[cell]; i < offsets[cell + 1]; i++)
      touching[next[connectivity[i]]++] = cell;
  }
  return { starts, touching };
}

/** Whether the places in a cell's row make up the cell itself, or lie on one face or edge. */
function isOnBoundary(parent: CellType, places: number[], dimension: number): boolean {
  if (dimension === 0 || dimension === parent.dimension) return true;
  const sides = dimension === 1 ? parent.edges : parent.faces.map((face) => face.nodes);
  return sides.some((side) => places.every((place) => side.includes(place)));
}

/** Indices of the conditions that are no element, and no element's face, edge or node. */
export function conditionsWithoutParent(
  conditions: Cells,
  elements: Cells,
  nodeCount: number,
): number[] {
  const { starts, touching } = cellsByNode(elements, nodeCount);
  const orphans = [];
  for (let index = 0; index < conditions.types.length; index++) {
    const nodes = [...nodesOfCell(conditions, index)];
    const { dimension } = CELL_TYPES[conditions.types[index]];
    const hasParent = touching.subarray(starts[nodes[0]], starts[nodes[0] + 1]).some((element) => {
      const row = nodesOfCell(elements, element);
      const places = nodes.map((node) => row.indexOf(node));
      return (
        !places.includes(-1) && isOnBoundary(CELL_TYPES[elements.types[element]], places, dimension)
      );
    });
    if (!hasParent) orphans.push(index);
  }
  return orphans;
}
