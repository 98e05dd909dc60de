import { sequence } from '../columns';

const LEAF_SIZE = 8;
/** A weight below this is round-off, and the point lies on the opposite side. */
const NO_WEIGHT = 1e-9;

interface Branch {
  /** The low corner, then the high one. */
  box: number[];
  rows: Uint32Array;
  halves: Branch[];
}

/** Finds the simplex nearest to a point. Its simplices are points, lines, triangles or tetrahedra. */
export class Locator {
  /** Of the last search: the simplex, how far off it is, and the weight of each of its nodes. */
  row = 0;
  distance = Infinity;
  readonly weights: Float64Array;
  private readonly trial = new Float64Array(4);
  private readonly edges = new Float64Array(3);
  private readonly system = new Float64Array(12);
  private readonly root: Branch;

  constructor(
    private readonly xyz: Float64Array,
    private readonly connectivity: Uint32Array,
    private readonly corners: number,
  ) {
    this.weights = new Float64Array(corners);
    this.root = this.branch(sequence(connectivity.length / corners));
  }

  static ofPoints(xyz: Float64Array): Locator {
    return new Locator(xyz, sequence(xyz.length / 3), 1);
  }

  /** The nodes of the simplex last found. */
  get nodes(): Uint32Array {
    return this.connectivity.subarray(this.row * this.corners, (this.row + 1) * this.corners);
  }

  find(point: ArrayLike<number>): number {
    this.distance = Infinity;
    this.search(this.root, point);
    return this.row;
  }

  private branch(rows: Uint32Array): Branch {
    const { xyz, connectivity, corners } = this;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (const row of rows) {
      for (let i = row * corners; i < (row + 1) * corners; i++) {
        for (let axis = 0; axis < 3; axis++) {
          box[axis] = Math.min(box[axis], xyz[3 * connectivity[i] + axis]);
          box[axis + 3] = Math.max(box[axis + 3], xyz[3 * connectivity[i] + axis]);
        }
      }
    }
    if (rows.length <= LEAF_SIZE) return { box, rows, halves: [] };
    const spans = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
    const axis = spans.indexOf(Math.max(...spans));
    let low = 0;
    rows.forEach((row, place) => {
      if (xyz[3 * connectivity[row * corners] + axis] >= box[axis] + spans[axis] / 2) return;
      rows[place] = rows[low];
      rows[low++] = row;
    });
    const cut = low === 0 || low === rows.length ? rows.length >> 1 : low;
    const halves = [this.branch(rows.subarray(0, cut)), this.branch(rows.subarray(cut))];
    return { box, rows, halves };
  }

  private search({ rows, halves }: Branch, point: ArrayLike<number>): void {
    if (halves.length === 0) {
      for (const row of rows) this.consider(row, point);
      return;
    }
    const gaps = [gapTo(halves[0].box, point), gapTo(halves[1].box, point)];
    const near = gaps[0] <= gaps[1] ? 0 : 1;
    if (gaps[near] < this.distance) this.search(halves[near], point);
    if (gaps[1 - near] < this.distance) this.search(halves[1 - near], point);
  }

  private consider(row: number, point: ArrayLike<number>): void {
    const { xyz, connectivity, corners, trial } = this;
    this.project(row, point);
    let total = 0;
    for (let i = 0; i < corners; i++) total += trial[i] = trial[i] > NO_WEIGHT ? trial[i] : 0;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      let offset = 0;
      for (let i = 0; i < corners; i++) {
        offset += trial[i] * (xyz[3 * connectivity[row * corners + i] + axis] - point[axis]);
      }
      squared += (offset / total) ** 2;
    }
    if (!(Math.sqrt(squared) < this.distance)) return;
    this.distance = Math.sqrt(squared);
    this.row = row;
    for (let i = 0; i < corners; i++) this.weights[i] = trial[i] / total;
  }

  /** Sets `trial` to the barycentric weights of the point's projection on the simplex's space. */
  private project(row: number, point: ArrayLike<number>): void {
    const { xyz, connectivity, corners, edges, system, trial } = this;
    const size = corners - 1;
    const origin = 3 * connectivity[row * corners];
    system.fill(0);
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < size; i++) {
        edges[i] = xyz[3 * connectivity[row * corners + i + 1] + axis] - xyz[origin + axis];
      }
      for (let i = 0; i < size; i++) {
        for (let k = 0; k < size; k++) system[4 * i + k] += edges[i] * edges[k];
        system[4 * i + 3] += edges[i] * (point[axis] - xyz[origin + axis]);
      }
    }
    solveInPlace(system, size);
    trial[0] = 1;
    for (let i = 0; i < size; i++) trial[0] -= trial[i + 1] = system[4 * i + 3];
  }
}

/** For positive definite equations in rows of four. The last column becomes the solution. */
export function solveInPlace(system: Float64Array, size: number): void {
  for (let pivot = 0; pivot < size; pivot++) {
    for (let i = 0; i < size; i++) {
      const factor = i === pivot ? 0 : system[4 * i + pivot] / system[5 * pivot];
      for (let k = 0; k < 4; k++) system[4 * i + k] -= factor * system[4 * pivot + k];
    }
  }
  for (let i = 0; i < size; i++) system[4 * i + 3] /= system[5 * i];
}

function gapTo(box: number[], point: ArrayLike<number>): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    squared += Math.max(0, box[axis] - point[axis], point[axis] - box[axis + 3]) ** 2;
  }
  return Math.sqrt(squared);
}
