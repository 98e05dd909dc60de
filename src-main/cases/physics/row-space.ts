// Rows are of order one. A lever shorter than this share of a body holds nothing.
const TOLERANCE = 1e-8;

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function unitVector(size: number, axis: number): number[] {
  return Array.from({ length: size }, (_, i) => Number(i === axis));
}

/** The span of some rows, as an orthonormal basis. */
export class RowSpace {
  private readonly basis: number[][] = [];

  constructor(
    private readonly size: number,
    rows: number[][] = [],
  ) {
    for (const row of rows) this.add(row);
  }

  contains(row: number[]): boolean {
    return Math.hypot(...this.remainder(row)) < TOLERANCE;
  }

  add(row: number[]): void {
    if (this.basis.length === this.size) return;
    const rest = this.remainder(this.remainder(row));
    const length = Math.hypot(...rest);
    if (length >= TOLERANCE) this.basis.push(rest.map((value) => value / length));
  }

  /** An orthonormal basis of what is normal to every row. */
  nullSpace(): number[][] {
    const whole = new RowSpace(this.size);
    whole.basis.push(...this.basis);
    for (let axis = 0; axis < this.size; axis++) whole.add(unitVector(this.size, axis));
    return whole.basis.slice(this.basis.length);
  }

  private remainder(row: number[]): number[] {
    const rest = [...row];
    for (const vector of this.basis) {
      const share = dot(rest, vector);
      for (let i = 0; i < rest.length; i++) rest[i] -= share * vector[i];
    }
    return rest;
  }
}
