// Quadratic faces and edges, cut finely. Each added point is a weighted sum of drawn nodes, so one
// subdivision serves the positions, the displacements and every field of every step.
import { CELL_TYPES, CELLS, type CellType } from '../mesh/cell-types';
import type { Cells } from '../mesh/cells';
import { IndexColumn, NumberColumn } from '../mesh/columns';
import { latticeOf, type Lattice } from '../mesh/query/lattice';
import { orderOf } from '../mesh/shape-functions';
import { NOT_DRAWN, type buildSurface } from './surface';
import type { CurvedSurface, Surface } from './surface-schema';

const MOST_CURVED_TRIANGLES = 60_000;
/** Powers of two, whose weights single precision holds exactly. */
const DIVISIONS = [8, 4];
const NEGLIGIBLE_WEIGHT = 1e-9;

class Subdivision {
  readonly starts = new IndexColumn();
  readonly nodes = new IndexColumn();
  readonly weights = new NumberColumn();
  private readonly lattices = new Map<CellType, Lattice>();
  private readonly nodeCount: number;
  /** By node in the middle of an edge: the two ends of that edge. */
  private readonly ends: Uint32Array;

  constructor(
    private readonly surface: Surface,
    private readonly divisions: number,
  ) {
    this.nodeCount = surface.positions.length / 3;
    this.ends = new Uint32Array(2 * this.nodeCount).fill(NOT_DRAWN);
    this.starts.push(0);
  }

  private lattice(cell: CellType): Lattice {
    const lattice = this.lattices.get(cell) ?? latticeOf(cell, this.divisions);
    this.lattices.set(cell, lattice);
    return lattice;
  }

  private addPoint(nodes: number[], weights: Float64Array): number {
    const used = [...weights.keys()].filter((i) => Math.abs(weights[i]) > NEGLIGIBLE_WEIGHT);
    if (used.length === 1) return nodes[used[0]];
    for (const place of used) {
      this.nodes.push(nodes[place]);
      this.weights.push(weights[place]);
    }
    this.starts.push(this.nodes.length);
    return this.nodeCount + this.starts.length - 2;
  }

  noteEdge([from, middle, to]: number[]) {
    this.ends.set([from, to], 2 * middle);
  }

  /** The triangles of the face whose own begin at `first`. */
  cutFace(face: CellType, first: number): number[] {
    const corners = [
      ...this.surface.triangles.subarray(3 * first, 3 * first + face.triangles.length),
    ];
    if (orderOf(face) !== 2) return corners;
    const nodes: number[] = [];
    face.triangles.forEach((place, i) => (nodes[place] = corners[i]));
    for (const chain of face.edges) this.noteEdge(chain.map((place) => nodes[place]));
    const { weights, triangles } = this.lattice(face);
    const points = weights.map((each) => this.addPoint(nodes, each));
    return triangles.map((place) => points[place]);
  }

  /** The chain of points along half of a quadratic edge; any other stretch stays whole. */
  private cutStretch(one: number, other: number): number[] {
    const isMiddle = (node: number) => this.ends[2 * node] !== NOT_DRAWN;
    if (isMiddle(one) === isMiddle(other)) return [one, other];
    const [corner, middle] = isMiddle(one) ? [other, one] : [one, other];
    const [from, to] = this.ends.subarray(2 * middle, 2 * middle + 2);
    if (corner !== from && corner !== to) return [one, other];
    const nodes = [corner, corner === from ? to : from, middle];
    const half = this.lattice(CELLS.line3).weights.slice(0, this.divisions / 2 + 1);
    return half.map((weights) => this.addPoint(nodes, weights));
  }

  /** `sources` holds, for each new pair, the place of the pair that it is part of. */
  cutPairs(pairs: Uint32Array) {
    const [cut, sources] = [new IndexColumn(), new IndexColumn()];
    for (let pair = 0; pair < pairs.length / 2; pair++) {
      const chain = this.cutStretch(pairs[2 * pair], pairs[2 * pair + 1]);
      for (let i = 1; i < chain.length; i++) {
        cut.push(chain[i - 1]);
        cut.push(chain[i]);
        sources.push(pair);
      }
    }
    return { pairs: cut.toArray(), sources: sources.toArray() };
  }
}

/** Undefined without quadratic cells, and where they are so many that nobody would see the curves. */
export function curveSurface(
  { surface, drawing }: ReturnType<typeof buildSurface>,
  { types }: Cells,
): CurvedSurface | undefined {
  const { triangles, lines, triangleSides } = drawing;
  // Through its nodes, a quadratic edge is in two already.
  const countAt = (divisions: number) =>
    triangles.cells.length * (divisions / 2) ** 2 + lines.cells.length * (divisions / 2);
  const divisions = DIVISIONS.find((each) => countAt(each) <= MOST_CURVED_TRIANGLES);
  const isQuadratic = (cell: number) => orderOf(CELL_TYPES[types[cell]]) === 2;
  if (!divisions || !(triangles.cells.some(isQuadratic) || lines.cells.some(isQuadratic))) {
    return undefined;
  }

  const subdivision = new Subdivision(surface, divisions);
  const [corners, owners] = [new IndexColumn(), new IndexColumn()];
  for (let first = 0; first < triangles.cells.length;) {
    const cell = CELL_TYPES[types[triangles.cells[first]]];
    const face = cell.dimension === 3 ? cell.faces[triangleSides[first]].cell : cell;
    const cut = subdivision.cutFace(face, first);
    for (const corner of cut) corners.push(corner);
    for (let i = 0; i < cut.length; i += 3) owners.push(surface.triangle_cells[first]);
    first += face.triangles.length / 3;
  }
  for (let line = 0; line < lines.cells.length; line++) {
    if (!isQuadratic(lines.cells[line])) continue;
    const [from, middle, , to] = surface.lines.subarray(2 * line, 2 * line + 4);
    subdivision.noteEdge([from, middle, to]);
    line++;
  }
  const beams = subdivision.cutPairs(surface.lines);
  return {
    triangles: corners.toArray(),
    triangle_cells: owners.toArray(),
    lines: beams.pairs,
    line_cells: beams.sources.map((line) => surface.line_cells[line]),
    edges: subdivision.cutPairs(surface.edges).pairs,
    outline: subdivision.cutPairs(surface.outline).pairs,
    starts: subdivision.starts.toArray(),
    nodes: subdivision.nodes.toArray(),
    weights: Float32Array.from(subdivision.weights.toArray()),
  };
}
