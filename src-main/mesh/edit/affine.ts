import { refuseEdit } from './refuse';
import type { Affine } from './transform';

const AXES = [0, 1, 2];
const QUARTER_COSINES = [1, 0, -1, 0];

const padded = (vector: number[], rest = 0) => AXES.map((axis) => vector[axis] ?? rest);

/** The linear map with the given entries, applied about a point that stays. */
function about(point: number[], entry: (row: number, column: number) => number): Affine {
  const fixed = padded(point);
  return AXES.flatMap((row) => {
    const [a, b, c] = AXES.map((column) => entry(row, column));
    return [a, b, c, fixed[row] - (a * fixed[0] + b * fixed[1] + c * fixed[2])];
  });
}

/** Scaled so that its largest component is 1, which keeps axes and diagonals exact. */
function direction(vector: number[], name: string): number[] {
  const largest = Math.max(...vector.map(Math.abs));
  if (largest === 0) refuseEdit(`The ${name} is zero.`, 'Give a direction, such as [0, 0, 1].');
  return padded(vector).map((value) => value / largest);
}

function cosine(degrees: number): number {
  return degrees % 90 === 0
    ? QUARTER_COSINES[Math.abs(degrees / 90) % 4]
    : Math.cos((degrees * Math.PI) / 180);
}

export function translation(vector: number[]): Affine {
  const [x, y, z] = padded(vector);
  return [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z];
}

/** Right-handed. */
export function rotation(degrees: number, axis: number[], origin: number[]): Affine {
  const along = direction(axis, 'axis');
  const length = Math.hypot(...along);
  const unit = along.map((value) => value / length);
  const [cos, sin] = [cosine(degrees % 360), cosine((degrees % 360) - 90)];
  const cross = [
    [0, -unit[2], unit[1]],
    [unit[2], 0, -unit[0]],
    [-unit[1], unit[0], 0],
  ];
  return about(origin, (row, column) => {
    const parallel = unit[row] * unit[column];
    return parallel + cos * (Number(row === column) - parallel) + sin * cross[row][column];
  });
}

/** One factor is for every axis; two leave z alone. */
export function scaling(factors: number[], origin: number[]): Affine {
  if (factors.includes(0))
    refuseEdit('A factor of 0 would flatten the mesh.', 'Use 1 to keep an axis.');
  const byAxis = padded(factors, factors.length === 1 ? factors[0] : 1);
  return about(origin, (row, column) => (row === column ? byAxis[row] : 0));
}

export function mirroring(normal: number[], point: number[]): Affine {
  const n = direction(normal, 'normal');
  const square = n[0] * n[0] + n[1] * n[1] + n[2] * n[2];
  return about(point, (row, column) => Number(row === column) - (2 * n[row] * n[column]) / square);
}
