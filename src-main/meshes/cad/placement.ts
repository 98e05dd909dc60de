import { determinant } from '../../mesh/edit/transform';

function cofactor(matrix: number[], row: number, column: number): number {
  const at = (down: number, right: number) =>
    matrix[4 * ((row + down) % 3) + ((column + right) % 3)];
  return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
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
