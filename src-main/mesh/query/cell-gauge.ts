import type { CellFamily, CellType } from '../cell-types';
import { sequence } from '../columns';
import { cornerCell } from '../shape-functions';
import { CellMap } from './jacobian';
import { areaVector, tripleProduct } from './measure';

/** Below this a scaled Jacobian is rounding, and the cell is flat. */
const FLAT = 1e-13;
const DEGREES = 180 / Math.PI;
const PLACES = sequence(8);

/** Each corner, then its neighbours in right-handed order. */
// prettier-ignore
const CORNERS: Partial<Record<CellFamily, number[]>> = {
  triangle: [0, 1, 2, 1, 2, 0, 2, 0, 1],
  quadrilateral: [0, 1, 3, 1, 2, 0, 2, 3, 1, 3, 0, 2],
  tetrahedron: [0, 1, 2, 3, 1, 2, 0, 3, 2, 0, 1, 3, 3, 0, 2, 1],
  hexahedron: [
    0, 1, 3, 4, 1, 2, 0, 5, 2, 3, 1, 6, 3, 0, 2, 7, 4, 7, 5, 0, 5, 4, 6, 1, 6, 5, 7, 2, 7, 6, 4, 3,
  ],
  prism: [0, 1, 2, 3, 1, 2, 0, 4, 2, 0, 1, 5, 3, 5, 4, 0, 4, 3, 5, 1, 5, 4, 3, 2],
  pyramid: [0, 1, 3, 4, 1, 2, 0, 4, 2, 3, 1, 4, 3, 0, 2, 4],
};

/** Makes the scaled Jacobian 1 for a cell whose edges are all alike. */
const SCALES: Partial<Record<CellFamily, number>> = {
  triangle: 2 / Math.sqrt(3),
  prism: 2 / Math.sqrt(3),
  tetrahedron: Math.SQRT2,
  pyramid: Math.SQRT2,
};

/** Measures the cells of one type, one after another, into its own fields. */
export class CellGauge {
  size = NaN;
  scaledJacobian = NaN;
  aspectRatio = NaN;
  minAngle = NaN;
  maxAngle = NaN;
  private readonly map: CellMap;
  private readonly straight: CellType;
  private readonly corners: Uint8Array;
  private readonly edges: Uint8Array;
  private readonly scale: number;
  /** Squared, at 8 times one corner plus the other. */
  private readonly lengths = new Float64Array(64);

  /** A plane cell must run anticlockwise about z; any other surface cell may face either way. */
  constructor(
    private readonly cell: CellType,
    private readonly isPlane: boolean,
  ) {
    this.map = new CellMap(cell);
    this.straight = cornerCell(cell);
    this.corners = Uint8Array.from(CORNERS[cell.family] ?? []);
    this.edges = Uint8Array.from(this.straight.edges.flat());
    this.scale = SCALES[cell.family] ?? 1;
  }

  measure(coordinates: Float64Array, nodes: Uint32Array, start: number): void {
    const { map, cell } = this;
    map.load(coordinates, nodes, start);
    const longest = this.measureEdges();
    if (cell.dimension < 3) this.findSense();
    const atCorners = cell.dimension === 1 ? Math.sign(longest) : this.cornerJacobian();
    const isCurved = cell !== this.straight && map.isCurved(longest);
    const scaled = isCurved && atCorners > 0 ? atCorners * map.distortion() : atCorners;
    this.scaledJacobian = Math.abs(scaled) > FLAT ? scaled : 0;
    const isSimple = cell.family === 'tetrahedron' && !isCurved;
    this.size = isSimple ? tripleProduct(map.xyz, 0, 1, 2, 3) / 6 : map.size(isCurved);
  }

  /** Of the cell last measured: between the edges of a surface cell, or the faces of a solid. */
  measureAngles(): void {
    const { corners } = this;
    const { dimension } = this.cell;
    if (dimension === 1) return;
    let highest = -1;
    let lowest = 1;
    for (let i = 0; i < corners.length; i += dimension + 1) {
      const ab = this.cosine(corners[i], corners[i + 1], corners[i + 2]);
      if (dimension === 2) {
        highest = Math.max(highest, ab);
        // Past a straight angle the cosine is mirrored below -1.
        const isReflex = this.turn(corners[i], corners[i + 1], corners[i + 2]) * this.size < 0;
        lowest = Math.min(lowest, isReflex ? -2 - ab : ab);
        continue;
      }
      const bc = this.cosine(corners[i], corners[i + 2], corners[i + 3]);
      const ca = this.cosine(corners[i], corners[i + 3], corners[i + 1]);
      const [a, b, c] = [dihedral(bc, ab, ca), dihedral(ca, ab, bc), dihedral(ab, bc, ca)];
      highest = Math.max(highest, a, b, c);
      lowest = Math.min(lowest, a, b, c);
    }
    this.minAngle = DEGREES * Math.acos(highest);
    this.maxAngle =
      lowest < -1 ? 360 - DEGREES * Math.acos(-2 - lowest) : DEGREES * Math.acos(lowest);
  }

  private measureEdges(): number {
    const { edges, lengths } = this;
    const { xyz } = this.map;
    let longest = 0;
    let shortest = Infinity;
    for (let i = 0; i < edges.length; i += 2) {
      const a = edges[i];
      const b = edges[i + 1];
      const x = xyz[3 * a] - xyz[3 * b];
      const y = xyz[3 * a + 1] - xyz[3 * b + 1];
      const z = xyz[3 * a + 2] - xyz[3 * b + 2];
      const squared = x * x + y * y + z * z;
      lengths[8 * a + b] = lengths[8 * b + a] = squared;
      if (squared > longest) longest = squared;
      if (squared < shortest) shortest = squared;
    }
    this.aspectRatio = shortest > 0 ? Math.sqrt(longest / shortest) : Infinity;
    return Math.sqrt(longest);
  }

  private findSense(): void {
    const { xyz, sense } = this.map;
    if (this.cell.dimension === 1) for (let axis = 0; axis < 3; axis++) sense[axis] = xyz[3 + axis];
    else if (this.isPlane) sense[2] = 1;
    else areaVector(sense, xyz, this.straight, PLACES, 0);
    const length = Math.sqrt(sense[0] ** 2 + sense[1] ** 2 + sense[2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) sense[axis] /= length;
  }

  private cornerJacobian(): number {
    const { corners, lengths } = this;
    const { dimension } = this.cell;
    let least = Infinity;
    for (let i = 0; i < corners.length; i += dimension + 1) {
      const at = corners[i];
      const a = corners[i + 1];
      const b = corners[i + 2];
      let squares = lengths[8 * at + a] * lengths[8 * at + b];
      if (dimension === 3) squares *= lengths[8 * at + corners[i + 3]];
      const spanned =
        dimension === 3
          ? tripleProduct(this.map.xyz, at, a, b, corners[i + 3])
          : this.turn(at, a, b);
      const scaled = squares > 0 ? spanned / Math.sqrt(squares) : 0;
      if (scaled < least) least = scaled;
    }
    return clamp(least * this.scale);
  }

  /** The cross product of two edges from a corner, along the cell's normal. */
  private turn(at: number, a: number, b: number): number {
    const { xyz, sense } = this.map;
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const one = (xyz[3 * a + u] - xyz[3 * at + u]) * (xyz[3 * b + v] - xyz[3 * at + v]);
      const other = (xyz[3 * a + v] - xyz[3 * at + v]) * (xyz[3 * b + u] - xyz[3 * at + u]);
      sum += sense[axis] * (one - other);
    }
    return sum;
  }

  private cosine(at: number, a: number, b: number): number {
    const { xyz } = this.map;
    let dot = 0;
    for (let axis = 0; axis < 3; axis++) {
      dot += (xyz[3 * a + axis] - xyz[3 * at + axis]) * (xyz[3 * b + axis] - xyz[3 * at + axis]);
    }
    const squares = this.lengths[8 * at + a] * this.lengths[8 * at + b];
    return squares > 0 ? clamp(dot / Math.sqrt(squares)) : 1;
  }
}

function clamp(value: number): number {
  return Math.max(-1, Math.min(1, value));
}

/** The spherical law of cosines: from the three angles at a corner to that between two faces. */
function dihedral(opposite: number, one: number, other: number): number {
  const sines = Math.sqrt((1 - one * one) * (1 - other * other));
  return sines > 0 ? clamp((opposite - one * other) / sines) : 1;
}
