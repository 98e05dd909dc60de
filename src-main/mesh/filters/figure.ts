import { IndexColumn } from '../columns';
import type { Primitives } from '../query/drawing';
import type { Blend } from './blend';

/** What a filter makes of a mesh: simplices on new points, each within one cell of the mesh. */
export interface Figure {
  /** From the mesh's nodes to the points. */
  blend: Blend;
  coordinates: Float64Array;
  /** By dimension: points, lines, triangles and tetrahedra. */
  simplices: Primitives[];
  /** Where the mesh's cells meet on the triangles, in pairs of points. */
  edges: Uint32Array;
}

export class SimplexCollector {
  private readonly columns = [0, 1, 2, 3].map(() => ({
    nodes: new IndexColumn(),
    cells: new IndexColumn(),
  }));

  vertex(cell: number, a: number): void {
    this.columns[0].cells.push(cell);
    this.columns[0].nodes.push(a);
  }

  line(cell: number, a: number, b: number): void {
    if (a === b) return;
    const { nodes, cells } = this.columns[1];
    cells.push(cell);
    nodes.push(a);
    nodes.push(b);
  }

  /** False if two corners are one point, which makes no triangle. */
  triangle(cell: number, a: number, b: number, c: number): boolean {
    if (a === b || b === c || c === a) return false;
    const { nodes, cells } = this.columns[2];
    cells.push(cell);
    nodes.push(a);
    nodes.push(b);
    nodes.push(c);
    return true;
  }

  tetrahedron(cell: number, a: number, b: number, c: number, d: number): void {
    const { nodes, cells } = this.columns[3];
    cells.push(cell);
    nodes.push(a);
    nodes.push(b);
    nodes.push(c);
    nodes.push(d);
  }

  finish(): Primitives[] {
    return this.columns.map(({ nodes, cells }) => ({
      nodes: nodes.toArray(),
      cells: cells.toArray(),
    }));
  }
}

/** The highest dimension of any simplex; -1 if there is none. */
export function dimensionOf(simplices: Primitives[]): number {
  return simplices.findLastIndex(({ cells }) => cells.length > 0);
}
