import type { CellType } from '../cell-types';
import { accumulate, IndexColumn, NumberColumn } from '../columns';
import { areaVector } from './measure';

export const SHARP_ANGLE_COSINE = Math.cos((35 * Math.PI) / 180);

/** Collects the rims of faces, and gives each stretch once. */
export class SurfaceEdges {
  private readonly from = new IndexColumn();
  private readonly to = new IndexColumn();
  private readonly faces = new IndexColumn();
  private readonly normals = new NumberColumn();
  private readonly area = new Float64Array(3);

  constructor(private readonly coordinates: Float64Array) {}

  addFace(cell: CellType, nodes: Uint32Array, start: number): void {
    const face = this.normals.length / 3;
    const { area } = this;
    areaVector(area, this.coordinates, cell, nodes, start);
    const size = Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) this.normals.push(area[axis] / size);
    for (const chain of cell.edges) {
      for (let i = 1; i < chain.length; i++) {
        this.from.push(nodes[start + chain[i - 1]]);
        this.to.push(nodes[start + chain[i]]);
        this.faces.push(face);
      }
    }
  }

  /** Pairs of node indices: all edges, and those that are free, sharp or shared by many faces. */
  finish(): { edges: Uint32Array; outline: Uint32Array } {
    const nodeCount = this.coordinates.length / 3;
    const { starts, stretches } = this.groupByLowerNode(nodeCount);
    const edges = new IndexColumn();
    const outline = new IndexColumn();
    // By higher node, within one group.
    const uses = new Uint32Array(nodeCount);
    const lastUse = new Uint32Array(nodeCount);
    for (let low = 0; low < nodeCount; low++) {
      for (let i = starts[low]; i < starts[low + 1]; i++) {
        const high = this.higherNode(stretches[i]);
        uses[high]++;
        lastUse[high] = stretches[i];
      }
      for (let i = starts[low]; i < starts[low + 1]; i++) {
        const high = this.higherNode(stretches[i]);
        if (uses[high] === 0) continue;
        edges.push(low);
        edges.push(high);
        if (uses[high] !== 2 || this.isSharp(stretches[i], lastUse[high])) {
          outline.push(low);
          outline.push(high);
        }
        uses[high] = 0;
      }
    }
    return { edges: edges.toArray(), outline: outline.toArray() };
  }

  private higherNode(stretch: number): number {
    return Math.max(this.from.values[stretch], this.to.values[stretch]);
  }

  private groupByLowerNode(nodeCount: number) {
    const from = this.from.toArray();
    const to = this.to.toArray();
    const starts = new Uint32Array(nodeCount + 1);
    for (let i = 0; i < from.length; i++) starts[Math.min(from[i], to[i]) + 1]++;
    accumulate(starts);
    const next = starts.slice();
    const stretches = new Uint32Array(from.length);
    for (let i = 0; i < from.length; i++) stretches[next[Math.min(from[i], to[i])]++] = i;
    return { starts, stretches };
  }

  private isSharp(one: number, other: number): boolean {
    const normals = this.normals.values;
    const a = 3 * this.faces.values[one];
    const b = 3 * this.faces.values[other];
    const cosine =
      normals[a] * normals[b] + normals[a + 1] * normals[b + 1] + normals[a + 2] * normals[b + 2];
    // Neighbours that run along their edge in the same direction face opposite ways.
    const isFlipped = this.from.values[one] === this.from.values[other];
    return (isFlipped ? -cosine : cosine) < SHARP_ANGLE_COSINE;
  }
}
