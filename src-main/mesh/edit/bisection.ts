// Conforming local refinement of triangles and tetrahedra. Some edges are halved, and every cell
// splits at them from the longest to the shortest, so neighbours divide a shared side alike.
import type { CellType } from '../cell-types';
import type { Mesh } from '../model';
import type { CellRows } from '../query/sides';
import { pattern, type Pattern, type Piece } from './convert-cells-patterns';

export interface LocalRefinement {
  /** Ids. All edges of these elements are halved. */
  elements: number[];
  /** Also all edges on the boundary that the CAD gave. */
  surface?: boolean;
}

type Pair = [number, number];

const TRIANGLES_OF_TETRAHEDRON = [
  [0, 1, 2],
  [0, 1, 3],
  [0, 2, 3],
  [1, 2, 3],
];

export const isSimplex = (cell: CellType) => cell.cornerCount === cell.dimension + 1;

const cornersOf = (cell: CellType) => Array.from({ length: cell.cornerCount }, (_, i) => i);
const pairsOf = (corners: number[]) =>
  corners.flatMap((a, i) => corners.slice(i + 1).map((b): Pair => [a, b]));

/** An edge is one number, made of the indices of its ends. */
class HalvedEdges {
  private readonly halved = new Set<number>();
  private readonly nodeCount: number;

  constructor(private readonly xyz: Float64Array) {
    this.nodeCount = xyz.length / 3;
  }

  edge(nodes: Uint32Array, start: number, [i, j]: Pair): number {
    const [a, b] = [nodes[start + i], nodes[start + j]];
    return Math.min(a, b) * this.nodeCount + Math.max(a, b);
  }

  has = (edge: number): boolean => this.halved.has(edge);

  longestFirst = (a: number, b: number): number =>
    this.squaredLength(b) - this.squaredLength(a) || a - b;

  halveCells({ cell, connectivity }: CellRows, isChosen: (row: number) => boolean): void {
    const pairs = pairsOf(cornersOf(cell));
    for (let row = 0, start = 0; start < connectivity.length; row++, start += cell.nodeCount) {
      if (!isChosen(row)) continue;
      for (const pair of pairs) this.halved.add(this.edge(connectivity, start, pair));
    }
  }

  /** A triangle that splits at all splits at its longest edge, which keeps its angles open. */
  spread(blocks: CellRows[]): void {
    for (let before = -1; before < this.halved.size;) {
      before = this.halved.size;
      for (const block of blocks) this.spreadIn(block);
    }
  }

  private spreadIn({ cell, connectivity }: CellRows): void {
    const sides = (cell.dimension === 3 ? TRIANGLES_OF_TETRAHEDRON : [cornersOf(cell)]).map(
      pairsOf,
    );
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      for (const pairs of sides) {
        const edges = pairs.map((pair) => this.edge(connectivity, start, pair));
        if (edges.some(this.has)) this.halved.add(edges.sort(this.longestFirst)[0]);
      }
    }
  }

  private squaredLength(edge: number): number {
    const [a, b] = [Math.floor(edge / this.nodeCount), edge % this.nodeCount];
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      sum += (this.xyz[3 * a + axis] - this.xyz[3 * b + axis]) ** 2;
    }
    return sum;
  }
}

/** Each half keeps the order of the corners, and so their orientation. */
function halves(piece: Piece, pair: Pair): Piece[] {
  const places = pair.map((end) => piece.findIndex((at) => at.length === 1 && at[0] === end));
  return places.includes(-1) ? [piece] : places.map((place) => piece.with(place, pair));
}

function bisection(cell: CellType, edges: HalvedEdges): Pattern {
  const pairs = pairsOf(cornersOf(cell));
  const whole: Piece = cornersOf(cell).map((corner) => [corner]);
  const variants = new Map([['', 0]]);
  const cuts: Pair[][] = [[]];
  const piecesOf = (variant: number) =>
    cuts[variant].reduce((pieces, pair) => pieces.flatMap((one) => halves(one, pair)), [whole]);
  return pattern(cell, piecesOf, (nodes, start) => {
    const edgeOf = (pair: Pair) => edges.edge(nodes, start, pair);
    const halved = pairs
      .filter((pair) => edges.has(edgeOf(pair)))
      .sort((a, b) => edges.longestFirst(edgeOf(a), edgeOf(b)));
    const name = halved.join();
    const variant = variants.get(name) ?? cuts.push(halved) - 1;
    variants.set(name, variant);
    return variant;
  });
}

/** The pattern for each type of cell, in a mesh of simplices. */
export function bisectionPatterns(mesh: Mesh, { elements, surface }: LocalRefinement) {
  const edges = new HalvedEdges(mesh.nodes.coordinates);
  const chosen = new Set(elements);
  const body = mesh.elements.filter(({ cell }) => cell.dimension > 1);
  for (const block of body) edges.halveCells(block, (row) => chosen.has(block.ids[row]));
  const dimension = Math.max(...body.map(({ cell }) => cell.dimension));
  for (const block of (surface && mesh.cad?.cells) || []) {
    edges.halveCells(block, () => block.cell.dimension < dimension);
  }
  edges.spread(body);
  return (cell: CellType) => (cell.dimension > 0 ? bisection(cell, edges) : undefined);
}
