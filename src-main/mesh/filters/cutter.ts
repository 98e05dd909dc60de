// Cuts simplices where a level that is linear in each of them passes zero. Above zero is "inside".
import { IndexColumn } from '../columns';
import type { Primitives } from '../query/drawing';
import { BlendBuilder } from './blend';
import { SimplexCollector } from './figure';
import { WHOLE_CELL } from './subdivide';

/**
 * By the set of a tetrahedron's corners that are inside, the edges that the cut crosses: pairs of an
 * inner and an outer corner, in the order that makes the cut face outward.
 */
// prettier-ignore
const CROSSED_EDGES = [
  [], [0, 1, 0, 2, 0, 3], [1, 0, 1, 3, 1, 2], [0, 2, 0, 3, 1, 3, 1, 2],
  [2, 0, 2, 1, 2, 3], [0, 3, 0, 1, 2, 1, 2, 3], [1, 0, 1, 3, 2, 3, 2, 0], [0, 3, 1, 3, 2, 3],
  [3, 0, 3, 2, 3, 1], [0, 1, 0, 2, 3, 2, 3, 1], [1, 2, 1, 0, 3, 0, 3, 2], [0, 2, 3, 2, 1, 2],
  [2, 0, 2, 1, 3, 1, 3, 0], [0, 1, 2, 1, 3, 1], [1, 0, 3, 0, 2, 0], [],
];

const ONLY_CENTRE_INSIDE = 8;

export class Cutter {
  readonly points = new BlendBuilder();
  readonly simplices = new SimplexCollector();
  readonly edges = new IndexColumn();
  // The new points on the edges from each old point, as linked lists that hold number + 1.
  private readonly latest: Uint32Array;
  private readonly earlier = new IndexColumn();
  private readonly otherEnds = new IndexColumn();
  private readonly polygon = new Uint32Array(4);

  constructor(private readonly levels: Float64Array) {
    this.latest = new Uint32Array(levels.length);
  }

  /** The zero between two old points, or the old point itself if it is given twice. */
  private pointBetween(inner: number, outer: number): number {
    const { levels, latest, points } = this;
    const other = levels[outer] === 0 ? outer : inner;
    for (let link = latest[outer]; link > 0; link = this.earlier.values[link - 1]) {
      if (this.otherEnds.values[link - 1] === other) return link - 1;
    }
    this.earlier.push(latest[outer]);
    this.otherEnds.push(other);
    latest[outer] = this.earlier.length;
    if (other === outer) return points.copy(outer);
    const share = levels[outer] / (levels[outer] - levels[inner]);
    points.add(outer, 1 - share);
    points.add(inner, share);
    return points.endPoint();
  }

  private addEdge(from: number, to: number) {
    this.edges.push(from);
    this.edges.push(to);
  }

  private addPolygon(cell: number, size: number) {
    const { polygon } = this;
    for (let i = 2; i < size; i++) {
      this.simplices.triangle(cell, polygon[0], polygon[i - 1], polygon[i]);
    }
  }

  cutTetrahedra({ nodes, cells }: Primitives, baseRims: Uint32Array): void {
    const { levels, polygon } = this;
    for (let index = 0; index < cells.length; index++) {
      const start = 4 * index;
      let inside = 0;
      for (let i = 0; i < 4; i++) if (levels[nodes[start + i]] > 0) inside |= 1 << i;
      const crossed = CROSSED_EDGES[inside];
      const size = crossed.length / 2;
      const isPart = baseRims[index] !== WHOLE_CELL;
      let offFace = 0;
      for (let i = 0; i < size; i++) {
        const outer = nodes[start + crossed[2 * i + 1]];
        polygon[i] = this.pointBetween(nodes[start + crossed[2 * i]], outer);
        const nearsCentre = crossed[2 * i + 1] === 3 || (crossed[2 * i] === 3 && levels[outer] < 0);
        if (isPart && nearsCentre) offFace |= 1 << i;
      }
      this.addPolygon(cells[index], size);
      // A cut that lies in a face must not show how that face was split.
      const liesInFace = isPart && inside === ONLY_CENTRE_INSIDE && offFace === 0;
      for (let i = 0; i < size; i++) {
        const next = (i + 1) % size;
        const isOnFace = (offFace & ((1 << i) | (1 << next))) === 0;
        if (liesInFace && (baseRims[index] & (1 << i)) === 0) continue;
        // The neighbour runs along the same edge the other way.
        if (isOnFace && polygon[i] < polygon[next]) this.addEdge(polygon[i], polygon[next]);
      }
    }
  }

  /** Null unless one end is inside and the other is not. */
  private crossing(a: number, b: number): number | null {
    const isInside = this.levels[a] > 0;
    if (isInside === this.levels[b] > 0) return null;
    return isInside ? this.pointBetween(a, b) : this.pointBetween(b, a);
  }

  cutTriangles({ nodes, cells }: Primitives): void {
    for (let index = 0; index < cells.length; index++) {
      let size = 0;
      for (let i = 0; i < 3; i++) {
        const point = this.crossing(nodes[3 * index + i], nodes[3 * index + ((i + 1) % 3)]);
        if (point !== null) this.polygon[size++] = point;
      }
      if (size > 0) this.simplices.line(cells[index], this.polygon[0], this.polygon[1]);
    }
  }

  cutLines({ nodes, cells }: Primitives): void {
    for (let index = 0; index < cells.length; index++) {
      const point = this.crossing(nodes[2 * index], nodes[2 * index + 1]);
      if (point !== null) this.simplices.vertex(cells[index], point);
    }
  }

  /** The ends of what is inside of a stretch; null if none of it is. */
  private insideOf(a: number, b: number): [number, number] | null {
    const { levels } = this;
    if (levels[a] <= 0 && levels[b] <= 0) return null;
    return [
      this.pointBetween(levels[a] > 0 ? a : b, a),
      this.pointBetween(levels[b] > 0 ? b : a, b),
    ];
  }

  keepTriangles({ nodes, cells }: Primitives, rims: Uint32Array): void {
    for (let index = 0; index < cells.length; index++) {
      let size = 0;
      for (let i = 0; i < 3; i++) {
        const to = nodes[3 * index + ((i + 1) % 3)];
        const ends = this.insideOf(nodes[3 * index + i], to);
        if (!ends) continue;
        this.polygon[size++] = ends[0];
        if (this.levels[to] <= 0) this.polygon[size++] = ends[1];
        if (rims[index] & (1 << i)) this.addEdge(ends[0], ends[1]);
      }
      this.addPolygon(cells[index], size);
    }
  }

  keepLines({ nodes, cells }: Primitives): void {
    for (let index = 0; index < cells.length; index++) {
      const ends = this.insideOf(nodes[2 * index], nodes[2 * index + 1]);
      if (ends) this.simplices.line(cells[index], ends[0], ends[1]);
    }
  }

  keepVertices({ nodes, cells }: Primitives): void {
    nodes.forEach((node, index) => {
      if (this.levels[node] > 0) this.simplices.vertex(cells[index], this.pointBetween(node, node));
    });
  }
}
