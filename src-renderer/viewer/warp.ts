import type { Surface, SurfaceField, Vector3 } from '../client/types';
import { add, scale } from './vectors';

export const WARP_VARIABLE = 'DISPLACEMENT';

const VISIBLE_SHARE = 0.1;
/** A deformation of this share of the model's size can be seen as it is. */
const TRUE_SCALE_SHARE = 0.01;

function roundDown(value: number): number {
  const exponent = Math.floor(Math.log10(value));
  const leading = [5, 2].find((digit) => digit * 10 ** exponent <= value) ?? 1;
  return Number(`${leading}e${exponent}`);
}

/** A round factor that makes the deformation plain. A mode shape has no true scale to keep. */
export function automaticWarp(modelSize: number, peak: number, isModeShape: boolean): number {
  const factor = (VISIBLE_SHARE * modelSize) / peak;
  if (!Number.isFinite(factor) || factor <= 0) return 1;
  if (!isModeShape && peak >= TRUE_SCALE_SHARE * modelSize) return 1;
  return roundDown(factor);
}

/** A node without a finite displacement stays where it is. */
export function placeNodes(
  positions: Float32Array,
  offset: Vector3,
  displacement?: SurfaceField,
  factor = 0,
): Float32Array {
  const placed = positions.map((position, i) => position + offset[i % 3]);
  if (!displacement || factor === 0) return placed;
  const { values, components } = displacement;
  for (let node = 0; node < positions.length / 3; node++) {
    for (let axis = 0; axis < Math.min(components, 3); axis++) {
      const shift = Math.fround(factor * values[node * components + axis]);
      if (Number.isFinite(shift)) placed[node * 3 + axis] += shift;
    }
  }
  return placed;
}

/** The mean over a drawn cell's drawn nodes; null if the cell is not drawn. */
export function meanOverCell(
  surface: Surface,
  cell: number,
  field: { values: ArrayLike<number>; components: number },
): Vector3 | null {
  const nodes = new Set([
    ...surface.triangles.filter((_, i) => surface.triangle_cells[Math.floor(i / 3)] === cell),
    ...surface.lines.filter((_, i) => surface.line_cells[Math.floor(i / 2)] === cell),
    ...surface.vertices.filter((_, i) => surface.vertex_cells[i] === cell),
  ]);
  if (nodes.size === 0) return null;
  const { values, components } = field;
  const mean = (axis: number) =>
    axis < components
      ? [...nodes].reduce((sum, node) => sum + values[node * components + axis], 0) / nodes.size
      : 0;
  return [mean(0), mean(1), mean(2)];
}

export function cellCenter(surface: Surface, cell: number): Vector3 | null {
  const center = meanOverCell(surface, cell, { values: surface.positions, components: 3 });
  return center && add(center, surface.origin);
}

/** Of a drawn node. */
export function displacementAt({ values, components }: SurfaceField, node: number): Vector3 {
  const [x, y = 0, z = 0] = values.subarray(node * components, (node + 1) * components);
  return [x, y, z];
}

/** Where a point is drawn. Without a finite displacement it stays where it is. */
export function warpPoint(point: Vector3, displacement: Vector3 | null, factor: number): Vector3 {
  const shift = scale(displacement ?? [0, 0, 0], factor);
  return shift.every(Number.isFinite) ? add(point, shift) : point;
}
