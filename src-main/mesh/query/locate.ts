import { CELL_TYPES } from '../cell-types';
import { nodesOfCell, type Cells } from '../cells';
import type { Field, Grid } from '../grid';
import { orderOf } from '../shape-functions';
import { WorkbenchError } from '../../platform/errors';
import { boundsOf, distanceBetween } from './bounds';
import { CellBoxes } from './locate-boxes';
import { placeInCell, type PlaceInCell } from './locate-in-cell';
import { cellExtent } from './measure';

export interface Location extends PlaceInCell {
  cell: number;
  /** The indices of the nodes that `weights` belong to. */
  nodes: Uint32Array;
}

/** Shares of a cell's size. A point this near is in the cell, and the search ends. */
const ROUND_OFF = 1e-10;
/** Coordinates of legacy files have seven digits, so a point on the boundary may just miss it. */
const SINGLE_PRECISION = 5e-7;
/** The facets of a shell or a beam cut the corners of the shape that a user measures on. */
const OFF_SURFACE = 0.02;

/** Finds the cell that has a point. Where several kinds of cell do, that of most dimensions. */
class CellLocator {
  private readonly boxes: CellBoxes;
  private readonly slack: number;
  private readonly spaceDimension: number;

  constructor(
    private readonly xyz: Float64Array,
    private readonly cells: Cells,
  ) {
    const { min, max } = boundsOf(xyz);
    const farthest = Math.max(...[...min, ...max].map(Math.abs));
    this.slack = SINGLE_PRECISION * Math.min(farthest, 100 * distanceBetween(min, max));
    this.spaceDimension = max.filter((high, axis) => high > min[axis]).length;
    this.boxes = new CellBoxes(xyz, cells, (type) => this.reachOf(type));
  }

  /** Undefined outside the mesh. `near` is a cell to try first, such as the last one on a path. */
  locate(point: ArrayLike<number>, near?: number): Location | undefined {
    const { cells } = this;
    const dimensionOf = (cell: number) => CELL_TYPES[cells.types[cell]].dimension;
    const candidates = this.boxes
      .around(point, this.slack)
      .filter((cell) => dimensionOf(cell) > 0)
      .sort((a, b) => dimensionOf(b) - dimensionOf(a) || Number(b === near) - Number(a === near));
    let best: Location | undefined;
    for (const cell of candidates) {
      const type = CELL_TYPES[cells.types[cell]];
      const found = this.tryCell(cell, point);
      const size = cellExtent(this.xyz, type, cells.connectivity, cells.offsets[cell]);
      if (found.distance <= ROUND_OFF * size) return found;
      const isWithinReach = found.distance <= this.slack + this.reachOf(type.code) * size;
      if (isWithinReach && found.distance < (best?.distance ?? Infinity)) best = found;
    }
    return best;
  }

  private reachOf(type: number): number {
    return CELL_TYPES[type].dimension < this.spaceDimension ? OFF_SURFACE : 0;
  }

  private tryCell(cell: number, point: ArrayLike<number>): Location {
    const type = CELL_TYPES[this.cells.types[cell]];
    if (orderOf(type) > 2) {
      throw new WorkbenchError('Unsupported', 'Cells above second order cannot be interpolated.', {
        hint: 'Probe the nearest node, without interpolate.',
      });
    }
    const nodes = nodesOfCell(this.cells, cell);
    const offsets = new Float64Array(3 * nodes.length);
    for (let i = 0; i < offsets.length; i++)
      offsets[i] = this.xyz[3 * nodes[(i / 3) | 0] + (i % 3)] - point[i % 3];
    return { cell, nodes, ...placeInCell(type, offsets) };
  }
}

const locators = new WeakMap<Cells, CellLocator>();

export function locatorOf({ nodes, cells }: Pick<Grid, 'nodes' | 'cells'>): CellLocator {
  const locator = locators.get(cells) ?? new CellLocator(nodes.coordinates, cells);
  locators.set(cells, locator);
  return locator;
}

/** A field's components at a location. Cell data is constant in its cell. */
export function valueAt({ association, components, values }: Field, at: Location): number[] {
  return Array.from({ length: components }, (_, k) => {
    if (association === 'cell') return values[at.cell * components + k];
    let sum = 0;
    for (let i = 0; i < at.nodes.length; i++)
      sum += at.weights[i] * values[at.nodes[i] * components + k];
    return sum;
  });
}
