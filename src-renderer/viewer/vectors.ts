import type { Bounds, Vector3 } from '../client/types';

export function add(a: Vector3, b: Vector3): Vector3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function scale(a: Vector3, factor: number): Vector3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function subtract(a: Vector3, b: Vector3): Vector3 {
  return add(a, scale(b, -1));
}

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function normalize(a: Vector3): Vector3 {
  return scale(a, 1 / Math.hypot(...a));
}

export function centerOf({ min, max }: Bounds): Vector3 {
  return scale(add(min, max), 0.5);
}

export function diagonalOf({ min, max }: Bounds): number {
  return Math.hypot(...subtract(max, min));
}

export function unionOf(boxes: Bounds[]): Bounds {
  const low = (axis: number) => Math.min(...boxes.map((box) => box.min[axis]));
  const high = (axis: number) => Math.max(...boxes.map((box) => box.max[axis]));
  return { min: [low(0), low(1), low(2)], max: [high(0), high(1), high(2)] };
}

/** In true coordinates, of positions that are relative to `origin`. */
export function boundsOf(positions: Float32Array, origin: Vector3): Bounds {
  const min: Vector3 = [Infinity, Infinity, Infinity];
  const max: Vector3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    const axis = i % 3;
    if (positions[i] < min[axis]) min[axis] = positions[i];
    if (positions[i] > max[axis]) max[axis] = positions[i];
  }
  return { min: add(min, origin), max: add(max, origin) };
}
