// A placement is three rows of four: an affine map.

export const scaling = (factor: number) => [factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, factor, 0];

function cofactor(matrix: number[], row: number, column: number): number {
  const at = (down: number, right: number) =>
    matrix[4 * ((row + down) % 3) + ((column + right) % 3)];
  return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
}

export function determinant(matrix: number[]): number {
  return [0, 1, 2].reduce((sum, column) => sum + matrix[column] * cofactor(matrix, 0, column), 0);
}

/** By how much lengths grow; the mean, if that depends on the direction. */
export const scaleOf = (matrix: number[]) => Math.cbrt(Math.abs(determinant(matrix)));

/** Whether it scales alike in all directions. */
export function keepsShape(matrix: number[]): boolean {
  const squares = matrix.reduce((sum, value, i) => (i % 4 === 3 ? sum : sum + value ** 2), 0);
  return Math.abs(squares / (3 * scaleOf(matrix) ** 2) - 1) < 1e-14;
}

export function inverse(matrix: number[]): number[] {
  return [0, 1, 2].flatMap((row) => {
    const [x, y, z] = [0, 1, 2].map(
      (column) => cofactor(matrix, column, row) / determinant(matrix),
    );
    return [x, y, z, -(x * matrix[3] + y * matrix[7] + z * matrix[11])];
  });
}

export function place(matrix: number[], points: Float64Array): Float64Array {
  const placed = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const row = 4 * axis;
      const turned =
        matrix[row] * points[i] + matrix[row + 1] * points[i + 1] + matrix[row + 2] * points[i + 2];
      placed[i + axis] = turned + matrix[row + 3];
    }
  }
  return placed;
}
