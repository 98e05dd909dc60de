import type { Bounds, Vector3 } from '../../platform/arrays';

/** All zero where there is no point. */
export function boundsOf(coordinates: Float64Array): Bounds {
  const min: Vector3 = [0, 0, 0];
  const max: Vector3 = [0, 0, 0];
  for (let axis = 0; axis < 3 && coordinates.length > 0; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < coordinates.length; i += 3) {
      if (coordinates[i] < low) low = coordinates[i];
      if (coordinates[i] > high) high = coordinates[i];
    }
    min[axis] = low;
    max[axis] = high;
  }
  return { min, max };
}

export function distanceBetween(a: Vector3, b: Vector3): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function pointAt(coordinates: Float64Array, index: number): Vector3 {
  return [coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]];
}
