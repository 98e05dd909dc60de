import type { Vector3 } from '../../platform/arrays';

export const dot = (a: Vector3, b: Vector3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const byAxis = (of: (axis: number) => number): Vector3 => [of(0), of(1), of(2)];

export const scaled = (a: Vector3, factor: number) => byAxis((axis) => factor * a[axis]);

/** a + factor b */
export const plus = (a: Vector3, b: Vector3, factor = 1) =>
  byAxis((axis) => a[axis] + factor * b[axis]);

export const lengthOf = (a: Vector3) => Math.hypot(...a);

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}
