import { IndexColumn } from '../columns';
import type { Grid } from '../grid';
import type { ClipPlane } from '../query/clip';

export const CELLS_IN_RUN = 12;
const MARGIN = 1.01;
/** Well above the rounding within which a node counts as on a plane. */
const SLACK = 1e-12;

/** Which cells a plane may cross. */
export interface Reach {
  /** No node of a cell is as far as this from its first. */
  ofCell: number;
  /** The runs of consecutive cells whose boxes the plane meets. */
  runs: Uint32Array;
}

interface Extents {
  ofCell: number;
  /** For each run, the middle and the half width along each axis. */
  boxes: Float64Array;
}

const known = new WeakMap<Grid, Extents>();

function squaredReach({ nodes, cells }: Grid, cell: number): number {
  const xyz = nodes.coordinates;
  const { offsets, connectivity } = cells;
  const a = 3 * connectivity[offsets[cell]];
  let longest = 0;
  for (let i = offsets[cell] + 1; i < offsets[cell + 1]; i++) {
    const b = 3 * connectivity[i];
    const x = xyz[b] - xyz[a];
    const y = xyz[b + 1] - xyz[a + 1];
    const z = xyz[b + 2] - xyz[a + 2];
    longest = Math.max(longest, x * x + y * y + z * z);
  }
  return longest;
}

function measureBox({ nodes, cells }: Grid, run: number, boxes: Float64Array): void {
  const xyz = nodes.coordinates;
  const { offsets, connectivity } = cells;
  const start = offsets[run * CELLS_IN_RUN];
  const end = offsets[Math.min(offsets.length - 1, (run + 1) * CELLS_IN_RUN)];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const value = xyz[3 * connectivity[i] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    const middle = low / 2 + high / 2;
    boxes[6 * run + axis] = middle;
    boxes[6 * run + 3 + axis] = MARGIN * (high / 2 - low / 2) + SLACK * Math.abs(middle);
  }
}

function measureExtents(grid: Grid): Extents {
  const count = grid.cells.offsets.length - 1;
  let longest = 0;
  for (let cell = 0; cell < count; cell++) longest = Math.max(longest, squaredReach(grid, cell));
  const boxes = new Float64Array(6 * Math.ceil(count / CELLS_IN_RUN));
  for (let run = 0; run < boxes.length / 6; run++) measureBox(grid, run, boxes);
  return { ofCell: MARGIN * Math.sqrt(longest), boxes };
}

function findRunsMet(
  boxes: Float64Array,
  x: number,
  y: number,
  z: number,
  offset: number,
  runs: IndexColumn,
): void {
  for (let at = 0, run = 0; at < boxes.length; at += 6, run++) {
    const depth = offset - boxes[at] * x - boxes[at + 1] * y - boxes[at + 2] * z;
    const width =
      boxes[at + 3] * Math.abs(x) + boxes[at + 4] * Math.abs(y) + boxes[at + 5] * Math.abs(z);
    // A box that is not finite is kept.
    if (!(Math.abs(depth) > width)) runs.push(run);
  }
}

/** The plane's normal must be of length 1. */
export function reachOf(grid: Grid, { point, normal: [x, y, z] }: ClipPlane): Reach {
  const extents = known.get(grid) ?? measureExtents(grid);
  known.set(grid, extents);
  const runs = new IndexColumn();
  findRunsMet(extents.boxes, x, y, z, point[0] * x + point[1] * y + point[2] * z, runs);
  return { ofCell: extents.ofCell, runs: runs.toArray() };
}
