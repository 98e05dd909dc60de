import type { CellType } from '../cell-types';
import { integrationPoints, probePoints } from '../quadrature';
import { referenceCoordinates } from '../reference-cell';
import { cornerCell, orderOf, shapeDerivatives, shapeValues } from '../shape-functions';

const STRAIGHT_TOLERANCE = 1e-9;

function tabulate(cell: CellType, points: number[][]): Float64Array[][] {
  return points.map((point) => shapeDerivatives(cell, point));
}

function sizeRule(cell: CellType) {
  return integrationPoints(cell).map(({ point, weight }) => ({
    weight,
    slopes: shapeDerivatives(cell, point),
  }));
}

/** The map from the reference cell, for one cell of a type after another. */
export class CellMap {
  /** The nodes, measured from the first. */
  readonly xyz: Float64Array;
  /** Which way is positive: a surface cell's unit normal, or a line's unit direction. */
  readonly sense = new Float64Array(3);
  private readonly tangents = new Float64Array(9);
  /** Cells above second order count as straight. */
  private readonly cell: CellType;
  private readonly cornerWeights: Float64Array[];
  private readonly straightRule;
  private readonly curvedRule;
  private readonly straightProbes: Float64Array[][];
  private readonly curvedProbes: Float64Array[][];

  constructor(type: CellType) {
    const corners = cornerCell(type);
    const cell = orderOf(type) > 2 ? corners : type;
    const reference = referenceCoordinates(cell);
    const probes = cell === corners ? [] : probePoints(cell);
    this.cell = cell;
    this.xyz = new Float64Array(3 * cell.nodeCount);
    this.cornerWeights = Array.from({ length: cell.nodeCount }, (_, node) =>
      shapeValues(corners, reference.subarray(3 * node)),
    );
    this.straightRule = sizeRule(corners);
    this.curvedRule = sizeRule(cell);
    this.straightProbes = tabulate(corners, probes);
    this.curvedProbes = tabulate(cell, probes);
  }

  load(coordinates: Float64Array, nodes: Uint32Array, start: number): void {
    const { xyz } = this;
    const first = 3 * nodes[start];
    for (let i = 3, place = start + 1; i < xyz.length; i += 3, place++) {
      const at = 3 * nodes[place];
      xyz[i] = coordinates[at] - coordinates[first];
      xyz[i + 1] = coordinates[at + 1] - coordinates[first + 1];
      xyz[i + 2] = coordinates[at + 2] - coordinates[first + 2];
    }
  }

  /** Whether a node lies away from where the corners alone would put it. */
  isCurved(length: number): boolean {
    const { xyz, cell } = this;
    for (let node = cell.cornerCount; node < cell.nodeCount; node++) {
      const weights = this.cornerWeights[node];
      for (let axis = 0; axis < 3; axis++) {
        let offset = xyz[3 * node + axis];
        for (let i = 1; i < weights.length; i++) offset -= weights[i] * xyz[3 * i + axis];
        if (Math.abs(offset) > STRAIGHT_TOLERANCE * length) return true;
      }
    }
    return false;
  }

  /** Length, area or volume; negative where the cell runs against `sense` or is inside out. */
  size(isCurved: boolean): number {
    let sum = 0;
    const rule = isCurved ? this.curvedRule : this.straightRule;
    for (const { weight, slopes } of rule) {
      sum += weight * this.determinant(slopes);
    }
    return sum;
  }

  /** The least ratio of the Jacobian to that of the straight cell: negative where it folds over. */
  distortion(): number {
    let least = 1;
    for (let i = 0; i < this.curvedProbes.length; i++) {
      const straight = Math.abs(this.determinant(this.straightProbes[i]));
      const ratio = this.determinant(this.curvedProbes[i]) / straight;
      if (ratio < least) least = ratio;
    }
    return Math.max(least, -1);
  }

  private determinant(slopes: Float64Array[]): number {
    const { xyz, sense, tangents: t } = this;
    for (let axis = 0; axis < slopes.length; axis++) {
      const slope = slopes[axis];
      let x = 0;
      let y = 0;
      let z = 0;
      for (let node = 1; node < slope.length; node++) {
        x += slope[node] * xyz[3 * node];
        y += slope[node] * xyz[3 * node + 1];
        z += slope[node] * xyz[3 * node + 2];
      }
      t[3 * axis] = x;
      t[3 * axis + 1] = y;
      t[3 * axis + 2] = z;
    }
    const isLine = slopes.length === 1;
    const x = isLine ? t[0] : t[1] * t[5] - t[2] * t[4];
    const y = isLine ? t[1] : t[2] * t[3] - t[0] * t[5];
    const z = isLine ? t[2] : t[0] * t[4] - t[1] * t[3];
    if (slopes.length === 3) return x * t[6] + y * t[7] + z * t[8];
    const length = Math.sqrt(x * x + y * y + z * z);
    return x * sense[0] + y * sense[1] + z * sense[2] < 0 ? -length : length;
  }
}
