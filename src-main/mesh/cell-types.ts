export type CellFamily =
  | 'point'
  | 'line'
  | 'triangle'
  | 'quadrilateral'
  | 'tetrahedron'
  | 'hexahedron'
  | 'prism'
  | 'pyramid';

/** A face of a solid: a surface cell on some of the solid's nodes, with its normal outward. */
export interface CellFace {
  cell: CellType;
  nodes: readonly number[];
}

/** All numbers in the lists are places in a cell's row of nodes, in Kratos order. */
export interface CellType {
  /** Its place in CELL_TYPES, so that a column of bytes can hold the types of many cells. */
  code: number;
  family: CellFamily;
  dimension: number;
  nodeCount: number;
  cornerCount: number;
  /** Each edge as the chain of its nodes, from corner to corner. */
  edges: readonly (readonly number[])[];
  /** Of a solid. */
  faces: readonly CellFace[];
  /** Of a surface cell: triangles that cover it, three places each. */
  triangles: readonly number[];
  vtkType: number;
  /** `vtk[i] = kratos[vtkOrder[i]]`; absent where the two orders agree. */
  vtkOrder?: readonly number[];
}

interface Topology {
  dimension: number;
  cornerCount: number;
  /** In the order in which Kratos numbers the nodes on them. */
  edges: number[][];
  faces: number[][];
}

// prettier-ignore
const TOPOLOGIES: Record<CellFamily, Topology> = {
  point: { dimension: 0, cornerCount: 1, edges: [], faces: [] },
  line: { dimension: 1, cornerCount: 2, edges: [[0, 1]], faces: [] },
  triangle: { dimension: 2, cornerCount: 3, edges: [[0, 1], [1, 2], [2, 0]], faces: [] },
  quadrilateral: { dimension: 2, cornerCount: 4, edges: [[0, 1], [1, 2], [2, 3], [3, 0]], faces: [] },
  tetrahedron: {
    dimension: 3,
    cornerCount: 4,
    edges: [[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]],
    faces: [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]],
  },
  hexahedron: {
    dimension: 3,
    cornerCount: 8,
    edges: [
      [0, 1], [1, 2], [2, 3], [3, 0], [0, 4], [1, 5], [2, 6], [3, 7], [4, 5], [5, 6], [6, 7], [7, 4],
    ],
    faces: [[0, 3, 2, 1], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7]],
  },
  prism: {
    dimension: 3,
    cornerCount: 6,
    edges: [[0, 1], [1, 2], [2, 0], [0, 3], [1, 4], [2, 5], [3, 4], [4, 5], [5, 3]],
    faces: [[0, 2, 1], [3, 4, 5], [0, 1, 4, 3], [1, 2, 5, 4], [2, 0, 3, 5]],
  },
  pyramid: {
    dimension: 3,
    cornerCount: 5,
    edges: [[0, 1], [1, 2], [2, 3], [3, 0], [0, 4], [1, 4], [2, 4], [3, 4]],
    faces: [[0, 3, 2, 1], [0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]],
  },
};

const cellTypes: CellType[] = [];
export const CELL_TYPES: readonly CellType[] = cellTypes;

export function findCellType(dimension: number, nodeCount: number): CellType | undefined {
  return cellTypes.find((cell) => cell.dimension === dimension && cell.nodeCount === nodeCount);
}

export function describeCell(cell: CellType): string {
  return cell.dimension === 0 ? 'point' : `${cell.nodeCount}-node ${cell.family}`;
}

const range = (start: number, count: number) => Array.from({ length: count }, (_, i) => start + i);

function faceOn(corners: number[], edges: number[][], centre: number[]): CellFace {
  const middles = corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const ends = (edge: number[]) => edge.includes(from) && edge.includes(to);
    return edges.filter(ends).flatMap((edge) => edge.slice(1, -1));
  });
  const nodes = [...corners, ...middles, ...centre];
  const cell = findCellType(2, nodes.length);
  if (!cell) throw new Error('Surface cells must be defined before solids.');
  return { cell, nodes };
}

interface Details {
  /** Nodes on each edge, between its corners. */
  perEdge?: number;
  /** The node at the centre of the first face; those of the others follow it. */
  firstFaceCentre?: number;
  triangles?: number[];
  vtkOrder?: number[];
}

function define(family: CellFamily, nodeCount: number, vtkType: number, details: Details = {}) {
  const { perEdge = 0, firstFaceCentre, triangles = [], vtkOrder } = details;
  const topology = TOPOLOGIES[family];
  const { dimension, cornerCount } = topology;
  const edges = topology.edges.map(([from, to], i) => [
    from,
    ...range(cornerCount + i * perEdge, perEdge),
    to,
  ]);
  const faces = topology.faces.map((corners, i) =>
    faceOn(corners, edges, firstFaceCentre ? [firstFaceCentre + i] : []),
  );
  const code = cellTypes.length;
  const cell: CellType = {
    code,
    family,
    dimension,
    nodeCount,
    cornerCount,
    edges,
    faces,
    triangles,
    vtkType,
    vtkOrder,
  };
  cellTypes.push(cell);
  return cell;
}

/** Triangles from an inner node to each stretch of a closed rim. */
function fan(centre: number, rim: number[]): number[] {
  return rim.flatMap((node, i) => [centre, node, rim[(i + 1) % rim.length]]);
}

const HEXAHEDRON_20_TO_VTK = [...range(0, 12), ...range(16, 4), ...range(12, 4)];

export const CELLS = {
  point: define('point', 1, 1),
  line2: define('line', 2, 3),
  line3: define('line', 3, 21, { perEdge: 1 }),
  line4: define('line', 4, 68, { perEdge: 2 }),
  line5: define('line', 5, 68, { perEdge: 3 }),
  triangle3: define('triangle', 3, 5, { triangles: [0, 1, 2] }),
  triangle6: define('triangle', 6, 22, {
    perEdge: 1,
    triangles: [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5],
  }),
  triangle10: define('triangle', 10, 69, {
    perEdge: 2,
    triangles: fan(9, [0, 3, 4, 1, 5, 6, 2, 7, 8]),
  }),
  triangle15: define('triangle', 15, 69, {
    perEdge: 3,
    triangles: [
      0, 3, 11, 3, 4, 12, 4, 5, 13, 5, 1, 6, 3, 12, 11, 4, 13, 12, 5, 6, 13, 11, 12, 10, 12, 13, 14,
      13, 6, 7, 12, 14, 10, 13, 7, 14, 10, 14, 9, 14, 7, 8, 14, 8, 9, 9, 8, 2,
    ],
  }),
  quadrilateral4: define('quadrilateral', 4, 9, { triangles: [0, 1, 2, 0, 2, 3] }),
  quadrilateral8: define('quadrilateral', 8, 23, {
    perEdge: 1,
    triangles: [0, 4, 7, 4, 1, 5, 5, 2, 6, 6, 3, 7, 4, 5, 6, 4, 6, 7],
  }),
  quadrilateral9: define('quadrilateral', 9, 28, {
    perEdge: 1,
    triangles: fan(8, [0, 4, 1, 5, 2, 6, 3, 7]),
  }),
  tetrahedron4: define('tetrahedron', 4, 10),
  tetrahedron10: define('tetrahedron', 10, 24, { perEdge: 1 }),
  hexahedron8: define('hexahedron', 8, 12),
  hexahedron20: define('hexahedron', 20, 25, { perEdge: 1, vtkOrder: HEXAHEDRON_20_TO_VTK }),
  hexahedron27: define('hexahedron', 27, 29, {
    perEdge: 1,
    firstFaceCentre: 20,
    vtkOrder: [...HEXAHEDRON_20_TO_VTK, 24, 22, 21, 23, 20, 25, 26],
  }),
  prism6: define('prism', 6, 13),
  prism15: define('prism', 15, 26, {
    perEdge: 1,
    vtkOrder: [...range(0, 9), ...range(12, 3), ...range(9, 3)],
  }),
  pyramid5: define('pyramid', 5, 14),
  pyramid13: define('pyramid', 13, 27, { perEdge: 1 }),
} as const;
