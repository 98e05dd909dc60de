import type { Grid } from '../grid';

export const CELLS_IN_RUN = 12;
const MARGIN = 1.01;

/** No node of a cell, or of a run of consecutive cells, is as far as this from its first. */
export interface Reach {
  ofCell: number;
  ofRuns: Float64Array;
  firstNodes: Uint32Array;
}

const known = new WeakMap<Grid, Reach>();

function squaredReach({ nodes, cells }: Grid, startCell: number, endCell: number): number {
  const xyz = nodes.coordinates;
  const { offsets, connectivity } = cells;
  const a = 3 * connectivity[offsets[startCell]];
  let longest = 0;
  for (let i = offsets[startCell] + 1; i < offsets[endCell]; i++) {
    const b = 3 * connectivity[i];
    const x = xyz[b] - xyz[a];
    const y = xyz[b + 1] - xyz[a + 1];
    const z = xyz[b + 2] - xyz[a + 2];
    longest = Math.max(longest, x * x + y * y + z * z);
  }
  return longest;
}

function measureReach(grid: Grid): Reach {
  const { offsets, connectivity } = grid.cells;
  const count = offsets.length - 1;
  let longest = 0;
  for (let cell = 0; cell < count; cell++) {
    longest = Math.max(longest, squaredReach(grid, cell, cell + 1));
  }
  const ofRuns = new Float64Array(Math.ceil(count / CELLS_IN_RUN));
  const firstNodes = new Uint32Array(ofRuns.length);
  for (let start = 0, run = 0; start < count; start += CELLS_IN_RUN, run++) {
    const end = Math.min(count, start + CELLS_IN_RUN);
    ofRuns[run] = MARGIN * Math.sqrt(squaredReach(grid, start, end));
    firstNodes[run] = connectivity[offsets[start]];
  }
  return { ofCell: MARGIN * Math.sqrt(longest), ofRuns, firstNodes };
}

export function reachOf(grid: Grid): Reach {
  const reach = known.get(grid) ?? measureReach(grid);
  known.set(grid, reach);
  return reach;
}
