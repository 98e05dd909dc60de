import { CELL_TYPES, describeCell, type CellType } from '../../mesh/cell-types';
import type { Cells } from '../../mesh/cells';
import { integrationPoints } from '../../mesh/quadrature';
import { orderOf, shapeDerivatives, shapeValues } from '../../mesh/shape-functions';
import { WorkbenchError } from '../../platform/errors';

/** Some of a set of cells: elements, conditions or boundary sides. */
export interface Region {
  cells: Cells;
  indices: Uint32Array;
}

function tabulate(cell: CellType) {
  if (orderOf(cell) > 2) {
    throw new WorkbenchError('Unsupported', `Cannot integrate over a ${describeCell(cell)}.`, {
      hint: 'Linear and quadratic cells can be integrated.',
    });
  }
  return integrationPoints(cell).map(({ point, weight }) => ({
    weight,
    shape: shapeValues(cell, point),
    slopes: shapeDerivatives(cell, point),
  }));
}

/** One integration point. A walk reuses the one object, so keep nothing of it. */
export class CellPoint {
  index = 0;
  dimension = 0;
  /** The length, area or volume that the point stands for. */
  size = 0;
  /** Of a surface, or of a line in the xy plane: the normal, as long as `size`. */
  readonly normal = new Float64Array(3);
  shape: Float64Array = new Float64Array(0);
  private readonly tangents = new Float64Array(9);

  constructor(
    private readonly xyz: Float64Array,
    private readonly cells: Cells,
  ) {}

  /** The node that has the weight `shape[place]`. */
  node(place: number): number {
    return this.cells.connectivity[this.cells.offsets[this.index] + place];
  }

  interpolate(values: Float64Array, components = 1, component = 0, weights = this.shape): number {
    const { connectivity, offsets } = this.cells;
    const start = offsets[this.index];
    let sum = 0;
    for (let i = 0; i < weights.length; i++) {
      sum += weights[i] * values[components * connectivity[start + i] + component];
    }
    return sum;
  }

  coordinate(axis: number): number {
    return this.interpolate(this.xyz, 3, axis);
  }

  moveTo(index: number, { weight, shape, slopes }: ReturnType<typeof tabulate>[number]): void {
    const { tangents: t, normal } = this;
    this.index = index;
    this.shape = shape;
    this.dimension = slopes.length;
    for (let i = 0; i < 3 * slopes.length; i++) {
      t[i] = this.interpolate(this.xyz, 3, i % 3, slopes[Math.floor(i / 3)]);
    }
    if (slopes.length === 1) t.fill(0, 3, 5).fill(1, 5, 6);
    const x = (normal[0] = weight * (t[1] * t[5] - t[2] * t[4]));
    const y = (normal[1] = weight * (t[2] * t[3] - t[0] * t[5]));
    const z = (normal[2] = weight * (t[0] * t[4] - t[1] * t[3]));
    if (slopes.length === 3) this.size = Math.abs(x * t[6] + y * t[7] + z * t[8]);
    else if (slopes.length === 2) this.size = Math.sqrt(x * x + y * y + z * z);
    else this.size = slopes.length === 1 ? weight * Math.hypot(t[0], t[1], t[2]) : 1;
  }
}

const rules: ReturnType<typeof tabulate>[] = [];

export function forEachPoint(
  xyz: Float64Array,
  { cells, indices }: Region,
  visit: (point: CellPoint) => void,
): void {
  const point = new CellPoint(xyz, cells);
  for (const index of indices) {
    const type = cells.types[index];
    for (const entry of (rules[type] ??= tabulate(CELL_TYPES[type]))) {
      point.moveTo(index, entry);
      visit(point);
    }
  }
}
