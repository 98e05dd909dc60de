// A quadrilateral is split about its centre, and a solid about its own. Neighbours then agree on
// their common face however their nodes are numbered, so that cuts have no cracks.
import { CELL_TYPES, CELLS, type CellType } from '../cell-types';
import type { Cells } from '../cells';
import { IndexColumn } from '../columns';
import { NodeSets } from '../node-sets';
import type { Primitives } from '../query/drawing';
import { CORNER_PLACES } from '../query/sides';
import { FACE_SLOTS } from '../query/skin';
import { referenceCoordinates } from '../reference-cell';
import { shapeValues } from '../shape-functions';
import { BlendBuilder, type Blend } from './blend';
import { SimplexCollector } from './figure';

export interface Subdivision {
  blend: Blend;
  /** By dimension. A tetrahedron's last corner is its cell's centre, unless it is a whole cell. */
  simplices: Primitives[];
  /** For each triangle, bit i tells that its side from corner i on is an edge of its cell. */
  rims: Uint32Array;
  /** The same for the triangle that each tetrahedron stands on, or WHOLE_CELL. */
  baseRims: Uint32Array;
}

export const WHOLE_CELL = 8;

function needsCentre(cell: CellType): boolean {
  if (cell.dimension === 3) return cell !== CELLS.tetrahedron4;
  return cell === CELLS.quadrilateral4 || cell === CELLS.quadrilateral8;
}

function centreWeights(cell: CellType): Float64Array {
  const corners = referenceCoordinates(cell).subarray(0, 3 * cell.cornerCount);
  const centre = [0, 0, 0];
  corners.forEach((value, i) => (centre[i % 3] += value / cell.cornerCount));
  return shapeValues(cell, centre);
}

/** The place after the last node stands for the centre. */
function patternOf(cell: CellType) {
  const stretches = cell.edges.flatMap((chain) => chain.slice(1).map((to, i) => [chain[i], to]));
  const isFan = cell.dimension === 2 && needsCentre(cell);
  const triangles = isFan ? stretches.flatMap((ends) => [...ends, cell.nodeCount]) : cell.triangles;
  const rims = Array.from({ length: triangles.length / 3 }, () => 0);
  triangles.forEach((from, i) => {
    const to = triangles[i % 3 === 2 ? i - 2 : i + 1];
    const isRim = stretches.some((ends) => ends.includes(from) && ends.includes(to));
    if (isRim) rims[Math.floor(i / 3)] |= 1 << (i % 3);
  });
  return { stretches, triangles, rims, centre: needsCentre(cell) ? centreWeights(cell) : null };
}

const PATTERNS = CELL_TYPES.map(patternOf);
const MOST_NODES = Math.max(...CELL_TYPES.map((cell) => cell.nodeCount));

class Subdivider {
  readonly points = new BlendBuilder();
  readonly simplices = new SimplexCollector();
  readonly rims = new IndexColumn();
  readonly baseRims = new IndexColumn();
  /** Holds point + 1, so that a fresh one is empty. */
  private readonly pointOfNode: Uint32Array;
  private readonly quadrilaterals = new NodeSets();
  private readonly faceCentres = new IndexColumn();
  private readonly faceNodes = new Uint32Array(MOST_NODES);
  private readonly facePoints = new Uint32Array(MOST_NODES);

  constructor(
    private readonly cells: Cells,
    nodeCount: number,
  ) {
    this.pointOfNode = new Uint32Array(nodeCount);
  }

  private pointAt(place: number): number {
    return this.pointOf(this.cells.connectivity[place]);
  }

  private pointOf(node: number): number {
    return (this.pointOfNode[node] ||= this.points.copy(node) + 1) - 1;
  }

  private loadSurface(cell: CellType, nodes: Uint32Array, start: number) {
    const pattern = PATTERNS[cell.code];
    for (let i = 0; i < cell.nodeCount; i++) this.facePoints[i] = this.pointOf(nodes[start + i]);
    if (!pattern.centre) return pattern;
    const face = this.quadrilaterals.add(nodes, start, CORNER_PLACES[cell.code]);
    if (face === this.faceCentres.length) {
      this.faceCentres.push(this.points.mix(nodes, start, pattern.centre));
    }
    this.facePoints[cell.nodeCount] = this.faceCentres.values[face];
    return pattern;
  }

  private loadFace(index: number, side: number) {
    const { types, offsets, connectivity } = this.cells;
    const { cell, nodes } = CELL_TYPES[types[index]].faces[side];
    for (let i = 0; i < nodes.length; i++) {
      this.faceNodes[i] = connectivity[offsets[index] + nodes[i]];
    }
    return this.loadSurface(cell, this.faceNodes, 0);
  }

  private addTriangles(index: number, { triangles, rims }: (typeof PATTERNS)[number]) {
    const at = this.facePoints;
    for (let i = 0; i < triangles.length; i += 3) {
      const a = at[triangles[i]];
      if (this.simplices.triangle(index, a, at[triangles[i + 1]], at[triangles[i + 2]])) {
        this.rims.push(rims[i / 3]);
      }
    }
  }

  private addSolid(index: number, cell: CellType, start: number) {
    const weights = PATTERNS[cell.code].centre;
    if (!weights) {
      const a = this.pointAt(start);
      const b = this.pointAt(start + 1);
      this.simplices.tetrahedron(index, a, b, this.pointAt(start + 2), this.pointAt(start + 3));
      this.baseRims.push(WHOLE_CELL);
      return;
    }
    const centre = this.points.mix(this.cells.connectivity, start, weights);
    const at = this.facePoints;
    for (let side = 0; side < cell.faces.length; side++) {
      const { triangles, rims } = this.loadFace(index, side);
      for (let i = 0; i < triangles.length; i += 3) {
        const a = at[triangles[i]];
        this.simplices.tetrahedron(index, a, at[triangles[i + 2]], at[triangles[i + 1]], centre);
        this.baseRims.push(rims[i / 3]);
      }
    }
  }

  addFaces(codes: Uint32Array) {
    for (let i = 0; i < codes.length; i++) {
      const index = Math.floor(codes[i] / FACE_SLOTS);
      this.addTriangles(index, this.loadFace(index, codes[i] % FACE_SLOTS));
    }
  }

  addCells(indices: Uint32Array) {
    for (let i = 0; i < indices.length; i++) this.addCell(indices[i]);
  }

  private addCell(index: number) {
    const { types, offsets, connectivity } = this.cells;
    const cell = CELL_TYPES[types[index]];
    const start = offsets[index];
    if (cell.dimension === 3) this.addSolid(index, cell, start);
    else if (cell.dimension === 2) {
      this.addTriangles(index, this.loadSurface(cell, connectivity, start));
    } else if (cell.dimension === 1) {
      for (const [from, to] of PATTERNS[cell.code].stretches) {
        this.simplices.line(index, this.pointAt(start + from), this.pointAt(start + to));
      }
    } else {
      for (let i = start; i < offsets[index + 1]; i++)
        this.simplices.vertex(index, this.pointAt(i));
    }
  }
}

/** Breaks some cells, and some faces of solids coded with FACE_SLOTS, into linear simplices. */
export function subdivide(
  cells: Cells,
  nodeCount: number,
  indices: Uint32Array,
  faces: Uint32Array = new Uint32Array(),
): Subdivision {
  const subdivider = new Subdivider(cells, nodeCount);
  subdivider.addCells(indices);
  subdivider.addFaces(faces);
  const { points, simplices, rims, baseRims } = subdivider;
  return {
    blend: points.finish(),
    simplices: simplices.finish(),
    rims: rims.toArray(),
    baseRims: baseRims.toArray(),
  };
}
