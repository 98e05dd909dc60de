// A parallel-projection camera as plain data, so that it can be stored, shared and tested.
import type { Bounds, Vector3 } from '../client/types';
import { add, centerOf, cross, diagonalOf, dot, normalize, scale, subtract } from './vectors';

export interface Orientation {
  /** Unit vectors: from the model to the eye, and up on the screen. */
  toEye: Vector3;
  up: Vector3;
}

export interface Camera extends Orientation {
  /** The point in the middle of the viewport. */
  focus: Vector3;
  pixelsPerUnit: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Named by the side of the model that faces the eye. */
export const VIEWS = {
  '+X': { toEye: [1, 0, 0], up: [0, 0, 1] },
  '−X': { toEye: [-1, 0, 0], up: [0, 0, 1] },
  '+Y': { toEye: [0, 1, 0], up: [0, 0, 1] },
  '−Y': { toEye: [0, -1, 0], up: [0, 0, 1] },
  '+Z': { toEye: [0, 0, 1], up: [0, 1, 0] },
  '−Z': { toEye: [0, 0, -1], up: [0, 1, 0] },
  Isometric: { toEye: normalize([1, -1, 1]), up: normalize([-1, 1, 2]) },
} satisfies Record<string, Orientation>;

export type ViewName = keyof typeof VIEWS;

/** Unlike the isometric view, it does not line up the corners of a symmetric model. */
export const THREE_QUARTER_VIEW: Orientation = {
  toEye: normalize([1, -2, 1]),
  up: normalize([-1, 2, 5]),
};

export const RADIANS_PER_PIXEL = 0.008;
const FILLED_SHARE = 0.84;
const FLATNESS = 1e-6;

export function rightOf({ toEye, up }: Orientation): Vector3 {
  return cross(up, toEye);
}

/** Face-on for a flat model, from a corner for any other. */
export function naturalView(bounds: Bounds): Orientation {
  const extents = subtract(bounds.max, bounds.min);
  const [flatX, flatY, flatZ] = extents.map((extent) => extent <= FLATNESS * diagonalOf(bounds));
  if (flatZ) return VIEWS['+Z'];
  if (flatY) return VIEWS['−Y'];
  return flatX ? VIEWS['+X'] : THREE_QUARTER_VIEW;
}

/** `reservedRight` is the width in pixels that the legend covers. */
export function fit(view: Orientation, bounds: Bounds, size: Size, reservedRight: number): Camera {
  const right = rightOf(view);
  const extents = subtract(bounds.max, bounds.min);
  const spanAlong = ([x, y, z]: Vector3) => dot(extents, [Math.abs(x), Math.abs(y), Math.abs(z)]);
  const reserved = Math.min(reservedRight, size.width / 2);
  const tightest = Math.min(
    (size.width - reserved) / spanAlong(right),
    size.height / spanAlong(view.up),
  );
  // A single point, or a line seen end-on, has no size to fit.
  const fallback = size.height / (diagonalOf(bounds) || 1);
  const pixelsPerUnit = FILLED_SHARE * (Number.isFinite(tightest) ? tightest : fallback);
  const focus = add(centerOf(bounds), scale(right, reserved / 2 / pixelsPerUnit));
  return { toEye: view.toEye, up: view.up, focus, pixelsPerUnit };
}

export function pan(camera: Camera, dx: number, dy: number): Camera {
  const shift = add(scale(rightOf(camera), -dx), scale(camera.up, dy));
  return { ...camera, focus: add(camera.focus, scale(shift, 1 / camera.pixelsPerUnit)) };
}

/** Keeps still the point that is `dx`, `dy` pixels from the middle. */
export function zoom(camera: Camera, factor: number, dx: number, dy: number): Camera {
  const centered = pan(camera, -dx, -dy);
  return pan({ ...centered, pixelsPerUnit: camera.pixelsPerUnit * factor }, dx, dy);
}

function rotate(vector: Vector3, axis: Vector3, angle: number): Vector3 {
  const along = scale(axis, dot(axis, vector) * (1 - Math.cos(angle)));
  const across = scale(cross(axis, vector), Math.sin(angle));
  return add(add(scale(vector, Math.cos(angle)), across), along);
}

/** Turns the model with the pointer, about a pivot that keeps its place on the screen. */
export function orbit(camera: Camera, pivot: Vector3, dx: number, dy: number): Camera {
  if (dx === 0 && dy === 0) return camera;
  const axis = normalize(add(scale(camera.up, dx), scale(rightOf(camera), dy)));
  const turn = (vector: Vector3) => rotate(vector, axis, -Math.hypot(dx, dy) * RADIANS_PER_PIXEL);
  return {
    toEye: normalize(turn(camera.toEye)),
    up: normalize(turn(camera.up)),
    focus: add(pivot, turn(subtract(camera.focus, pivot))),
    pixelsPerUnit: camera.pixelsPerUnit,
  };
}

/** Pixels from the top left corner, then nearness to the eye, in pixels too. */
export function project(camera: Camera, size: Size, point: Vector3): Vector3 {
  const offset = scale(subtract(point, camera.focus), camera.pixelsPerUnit);
  return [
    size.width / 2 + dot(offset, rightOf(camera)),
    size.height / 2 - dot(offset, camera.up),
    dot(offset, camera.toEye),
  ];
}
