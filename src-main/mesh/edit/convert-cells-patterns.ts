// How one cell is divided, told in the coordinates of its reference cell.
import { CELL_TYPES, CELLS, findCellType, type CellFamily, type CellType } from '../cell-types';
import { pointAt } from '../query/bounds';
import { addNormal } from '../query/measure';
import { referenceCoordinates } from '../reference-cell';
import { cornerCell, orderOf, shapeValues } from '../shape-functions';

/** The corners of one child. Each lies at the mean of some of the parent's corners. */
export type Piece = number[][];

/** A way to divide the cells of one type. */
export interface Pattern {
  /** The node numbers that the children of one cell list. */
  cellNodes: number;
  variantOf(nodes: Uint32Array, start: number): number;
  /** `points` are those of the child's nodes. */
  childrenOf(variant: number): { cell: CellType; points: number[][] }[];
}

/** `0 01 02` is corner 0, the middle of corners 0 and 1, and the middle of 0 and 2. */
const pieces = (...rows: string[]): Piece[] =>
  rows.map((row) => row.split(' ').map((word) => word.split('').map(Number)));

function blend(points: number[][], weights: ArrayLike<number>): number[] {
  return [0, 1, 2].map((axis) => points.reduce((sum, at, i) => sum + weights[i] * at[axis], 0));
}

export function referencePoints(cell: CellType): number[][] {
  const coordinates = referenceCoordinates(cell);
  return Array.from({ length: cell.nodeCount }, (_, node) => pointAt(coordinates, node));
}

function childOn(parent: CellType, piece: Piece, cell: CellType) {
  const nodes = referencePoints(parent);
  const corners = piece.map((among) =>
    blend(
      among.map((corner) => nodes[corner]),
      among.map(() => 1 / among.length),
    ),
  );
  const place = (point: number[]) => blend(corners, shapeValues(cornerCell(cell), point));
  // Exact sixteenths, so that equal points compare equal.
  const points = referencePoints(cell).map((at) => place(at).map((x) => Math.round(16 * x) / 16));
  return { cell, points };
}

/** The cell of a family with nodes on its edges, and with `isFull` on its faces too. */
export function quadraticCell(family: CellFamily, isFull: boolean): CellType {
  const cells = CELL_TYPES.filter((cell) => cell.family === family && orderOf(cell) === 2);
  return cells.at(isFull ? -1 : 0) ?? CELLS.point;
}

export function pattern(
  parent: CellType,
  piecesOf: (variant: number) => Piece[],
  variantOf: Pattern['variantOf'] = () => 0,
): Pattern {
  const cellOf = ({ length }: Piece) => {
    if (length === parent.cornerCount) return parent;
    const simplex = findCellType(parent.dimension, length) ?? parent;
    return orderOf(parent) === 1 ? simplex : quadraticCell(simplex.family, false);
  };
  const childrenOf = (variant: number) =>
    piecesOf(variant).map((piece) => childOn(parent, piece, cellOf(piece)));
  const cellNodes = childrenOf(0).reduce((sum, { cell }) => sum + cell.nodeCount, 0);
  return { cellNodes, variantOf, childrenOf };
}

export function reordering(target: CellType): Pattern {
  const children = [{ cell: target, points: referencePoints(target) }];
  return { cellNodes: target.nodeCount, variantOf: () => 0, childrenOf: () => children };
}

function squaredDistance(xyz: Float64Array, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (xyz[3 * a + axis] - xyz[3 * b + axis]) ** 2;
  return sum;
}

/** Between its four tips a tetrahedron has an octahedron, cut around one of its three diagonals. */
const TETRAHEDRON_CORES = [
  pieces('01 23 02 03', '01 23 03 13', '01 23 13 12', '01 23 12 02'),
  pieces('02 13 03 01', '02 13 01 12', '02 13 12 23', '02 13 23 03'),
  pieces('03 12 01 02', '03 12 02 23', '03 12 23 13', '03 12 13 01'),
];

/** The shortest diagonal keeps the cells from getting worse with each refinement. */
function shortestDiagonal(xyz: Float64Array, nodes: Uint32Array, start: number): number {
  let shortest = 0;
  let longestPair = 0;
  for (let other = 1; other < 4; other++) {
    // A diagonal is the shorter, the longer the two edges that it joins.
    const pair =
      squaredDistance(xyz, nodes[start], nodes[start + other]) +
      squaredDistance(xyz, nodes[start + (other % 3) + 1], nodes[start + ((other + 1) % 3) + 1]);
    if (pair <= longestPair) continue;
    longestPair = pair;
    shortest = other - 1;
  }
  return shortest;
}

/** The cell shrunk by half towards each of its corners. */
function towardsCorners({ cornerCount }: CellType): Piece[] {
  const corners = Array.from({ length: cornerCount }, (_, corner) => corner);
  return corners.map((towards) => corners.map((corner) => [towards, corner]));
}

// prettier-ignore
const CORES: Partial<Record<CellFamily, Piece[]>> = {
  triangle: pieces('01 12 20'),
  prism: pieces('01 12 20 04 15 23', '04 15 23 34 45 53'),
  pyramid: pieces('04 34 24 14 02', '01 02 04 14', '12 02 14 24', '23 02 24 34', '30 02 34 04'),
};

export function refinement(cell: CellType, xyz: Float64Array): Pattern {
  if (cell.family !== 'tetrahedron') {
    return pattern(cell, () => [...towardsCorners(cell), ...(CORES[cell.family] ?? [])]);
  }
  return pattern(
    cell,
    (diagonal) => [...towardsCorners(cell), ...TETRAHEDRON_CORES[diagonal]],
    (nodes, start) => shortestDiagonal(xyz, nodes, start),
  );
}

/** The triangles of a face; a quadrilateral is cut from its first corner (0) or its second (1). */
function halves([a, b, c, d]: readonly number[], cornerCount: number, diagonal: number) {
  if (cornerCount === 3) return [[a, b, c]];
  // prettier-ignore
  return diagonal === 0 ? [[a, b, c], [a, c, d]] : [[a, b, d], [b, c, d]];
}

const QUADRILATERAL = [0, 1, 2, 3];
const atCorners = (corners: number[]): Piece => corners.map((corner) => [corner]);

function lowestOf(nodes: Uint32Array, start: number, places: readonly number[], count: number) {
  let lowest = 0;
  for (let i = 1; i < count; i++) {
    if (nodes[start + places[i]] < nodes[start + places[lowest]]) lowest = i;
  }
  return lowest;
}

const normals = [new Float64Array(3), new Float64Array(3)];

/** The length of the diagonal from a to c, squared; infinite if it does not run inside. */
function diagonalCost(xyz: Float64Array, a: number, b: number, c: number, d: number): number {
  const [one, other] = normals;
  addNormal(one.fill(0), xyz, a, b, c);
  addNormal(other.fill(0), xyz, a, c, d);
  const agreement = one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
  return agreement > 0 ? squaredDistance(xyz, a, c) : Infinity;
}

/** Along the shorter diagonal if there are coordinates; otherwise, or at a tie, from the lowest node. */
export function triangulation(cell: CellType, xyz?: Float64Array): Pattern {
  const TIE = 1 - 1e-6;
  return pattern(
    cell,
    (diagonal) => halves(QUADRILATERAL, 4, diagonal).map(atCorners),
    (nodes, start) => {
      const [a, b, c, d] = [nodes[start], nodes[start + 1], nodes[start + 2], nodes[start + 3]];
      const first = xyz ? diagonalCost(xyz, a, b, c, d) : 0;
      const second = xyz ? diagonalCost(xyz, b, c, d, a) : 0;
      if (first < TIE * second) return 0;
      return second < TIE * first ? 1 : lowestOf(nodes, start, QUADRILATERAL, 4) % 2;
    },
  );
}

const SOLID_CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * Joins the lowest node to the triangles of each face away from it. Every quadrilateral is thus cut
 * from its own lowest node, so neighbours agree on any mesh. A variant is the place of that apex,
 * and above it a bit for the diagonal of each face.
 */
export function tetrahedralization(cell: CellType): Pattern {
  const { faces, cornerCount } = cell;
  const piecesOf = (variant: number) => {
    const apex = variant % 8;
    return faces.flatMap(({ nodes, cell: face }, i) => {
      if (nodes.includes(apex)) return [];
      const triangles = halves(nodes, face.cornerCount, (variant >> (3 + i)) & 1);
      return triangles.map((triangle) => atCorners([apex, ...triangle]));
    });
  };
  return pattern(cell, piecesOf, (nodes, start) => {
    let variant = lowestOf(nodes, start, SOLID_CORNERS, cornerCount);
    for (let i = 0; i < faces.length; i++) {
      if (faces[i].cell.cornerCount === 3) continue;
      variant |= (lowestOf(nodes, start, faces[i].nodes, 4) % 2) << (3 + i);
    }
    return variant;
  });
}
