import { CELLS } from '../cell-types';
import type { Mesh } from '../model';
import { meshOfShape, refuseTooManyElements } from './shape';

export interface HeatSink {
  fins: number;
  /** Thickness and height. */
  fin: number[];
  gap: number;
  base: number;
  /** Across a fin, and along it. */
  divisions: number[];
}

type Band = { length: number; cells: number; isSolid: boolean };
type Corner = [column: number, row: number];

/** The grid lines through some bands, and for each cell whether its band is solid. */
function axisOf(bands: Band[]) {
  const cells = bands.flatMap((band) => Array.from({ length: band.cells }, () => band));
  const lines = [0];
  for (const band of cells) lines.push(lines[lines.length - 1] + band.length / band.cells);
  return { lines, isSolid: cells.map(({ isSolid }) => isSolid) };
}

/** A base with a comb of fins, in triangles. Its parts are `bottom`, `ends` and `cooled`. */
export function heatSink({ fins, fin, gap, base, divisions: [across, along] }: HeatSink): Mesh {
  refuseTooManyElements(6 * fins * across * (along + 2 * across));
  const halfGap = { length: gap / 2, cells: across, isSolid: false };
  const pitch = [halfGap, { length: fin[0], cells: across, isSolid: true }, halfGap];
  const x = axisOf(Array.from({ length: fins }, () => pitch).flat());
  const y = axisOf([
    { length: base, cells: 2 * across, isSolid: true },
    { length: fin[1], cells: along, isSolid: false },
  ]);
  const isInside = (column: number, row: number) =>
    column in x.isSolid && row in y.isSolid && (x.isSolid[column] || y.isSolid[row]);

  const coordinates: number[] = [];
  const nodes = new Map<string, number>();
  function nodeAt([column, row]: Corner): number {
    const key = `${column} ${row}`;
    const node = nodes.get(key) ?? coordinates.push(x.lines[column], y.lines[row], 0) / 3 - 1;
    nodes.set(key, node);
    return node;
  }

  const triangles: number[] = [];
  const sides = { bottom: [] as number[], ends: [] as number[], cooled: [] as number[] };
  for (const row of y.isSolid.keys()) {
    for (const column of x.isSolid.keys()) {
      if (!isInside(column, row)) continue;
      const corners: Corner[] = [
        [column, row],
        [column + 1, row],
        [column + 1, row + 1],
        [column, row + 1],
      ];
      const [a, b, c, d] = corners.map(nodeAt);
      triangles.push(a, b, c, a, c, d);
      const sideAt = (next: number) => (next in x.isSolid ? sides.cooled : sides.ends);
      if (row === 0) sides.bottom.push(a, b);
      if (!isInside(column + 1, row)) sideAt(column + 1).push(b, c);
      if (!isInside(column, row + 1)) sides.cooled.push(c, d);
      if (!isInside(column - 1, row)) sideAt(column - 1).push(d, a);
    }
  }
  const boundaries = Object.entries(sides).map(([part, edges]) => {
    return { parts: [part], cell: CELLS.line2, connectivity: Uint32Array.from(edges) };
  });
  const cells = { cell: CELLS.triangle3, connectivity: Uint32Array.from(triangles) };
  return meshOfShape({ ...cells, coordinates: Float64Array.from(coordinates), boundaries }, {});
}
