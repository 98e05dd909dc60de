import { CELLS, type CellType } from '../../cell-types';
import { sequence } from '../../columns';

export interface GmshCell {
  code: number;
  cell: CellType;
  /** In the file, which may be more than Kratos' cell has. */
  nodeCount: number;
  /** `kratos[i] = gmsh[order[i]]` */
  order: number[];
}

function define(code: number, cell: CellType, middles?: number[], nodeCount = cell.nodeCount) {
  const order = middles
    ? [...sequence(cell.cornerCount), ...middles]
    : [...sequence(cell.nodeCount)];
  return [code, { code, cell, nodeCount, order }] as const;
}

const HEXAHEDRON_EDGES = [8, 11, 13, 9, 10, 12, 14, 15, 16, 18, 19, 17];
const PRISM_EDGES = [6, 9, 7, 8, 10, 11, 12, 14, 13];
const PYRAMID_EDGES = [5, 8, 10, 6, 7, 9, 11, 12];

export const GMSH_CELLS = new Map<number, GmshCell>([
  define(15, CELLS.point),
  define(1, CELLS.line2),
  define(8, CELLS.line3),
  define(2, CELLS.triangle3),
  define(9, CELLS.triangle6),
  define(3, CELLS.quadrilateral4),
  define(16, CELLS.quadrilateral8),
  define(10, CELLS.quadrilateral9),
  define(4, CELLS.tetrahedron4),
  define(11, CELLS.tetrahedron10, [4, 5, 6, 7, 9, 8]),
  define(5, CELLS.hexahedron8),
  define(17, CELLS.hexahedron20, HEXAHEDRON_EDGES),
  define(12, CELLS.hexahedron27, [...HEXAHEDRON_EDGES, 20, 21, 23, 24, 22, 25, 26]),
  define(6, CELLS.prism6),
  define(18, CELLS.prism15, PRISM_EDGES),
  define(13, CELLS.prism15, PRISM_EDGES, 18),
  define(7, CELLS.pyramid5),
  define(19, CELLS.pyramid13, PYRAMID_EDGES),
  define(14, CELLS.pyramid13, PYRAMID_EDGES, 14),
]);
