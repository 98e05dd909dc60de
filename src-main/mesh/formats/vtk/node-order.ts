import { CELL_TYPES, type CellType } from '../../cell-types';
import { nodesOfCell, type Cells } from '../../cells';
import { distanceBetween, pointAt } from '../../query/bounds';

// Kratos' VtuOutput leaves some quadratic solids in Kratos order, while every other writer uses
// VTK's, and a file does not say which it has. The geometry does: a mid node lies near its edge.

const SAMPLED_CELLS = 16;

function toKratosOrder(row: Uint32Array, vtkOrder: readonly number[]): Uint32Array {
  const reordered = new Uint32Array(row.length);
  vtkOrder.forEach((place, i) => (reordered[place] = row[i]));
  return reordered;
}

function edgeLength(coordinates: Float64Array, cell: CellType, row: Uint32Array): number {
  let length = 0;
  for (const chain of cell.edges) {
    const [from, middle, to] = chain.map((place) => pointAt(coordinates, row[place]));
    length += distanceBetween(from, middle) + distanceBetween(middle, to);
  }
  return length;
}

/** Puts the cells into Kratos order, in place, whichever order they are in. */
export function normalizeNodeOrder(coordinates: Float64Array, cells: Cells): void {
  for (const cell of CELL_TYPES) {
    const { code, vtkOrder } = cell;
    if (!vtkOrder) continue;
    const next = (after: number) => cells.types.indexOf(code, after + 1);
    let savedLength = 0;
    for (let index = next(-1), n = 0; index >= 0 && n < SAMPLED_CELLS; index = next(index), n++) {
      const row = nodesOfCell(cells, index);
      savedLength += edgeLength(coordinates, cell, row);
      savedLength -= edgeLength(coordinates, cell, toKratosOrder(row, vtkOrder));
    }
    if (savedLength < 0) continue;
    for (let index = next(-1); index >= 0; index = next(index)) {
      const row = nodesOfCell(cells, index);
      row.set(toKratosOrder(row, vtkOrder));
    }
  }
}
