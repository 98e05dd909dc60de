import type { Vector3 } from '../../platform/arrays';
import type { CellType } from '../cell-types';

/** Six times the signed volume of the tetrahedron on four nodes. */
export function tripleProduct(xyz: Float64Array, apex: number, a: number, b: number, c: number) {
  const x = xyz[3 * apex];
  const y = xyz[3 * apex + 1];
  const z = xyz[3 * apex + 2];
  const ay = xyz[3 * a + 1] - y;
  const az = xyz[3 * a + 2] - z;
  const by = xyz[3 * b + 1] - y;
  const bz = xyz[3 * b + 2] - z;
  const cy = xyz[3 * c + 1] - y;
  const cz = xyz[3 * c + 2] - z;
  return (
    (xyz[3 * a] - x) * (by * cz - bz * cy) +
    (xyz[3 * b] - x) * (cy * az - cz * ay) +
    (xyz[3 * c] - x) * (ay * bz - az * by)
  );
}

/** Adds to `sum` the normal of a triangle, with the length of twice its area. */
export function addNormal(sum: Float64Array, xyz: Float64Array, a: number, b: number, c: number) {
  const ux = xyz[3 * b] - xyz[3 * a];
  const uy = xyz[3 * b + 1] - xyz[3 * a + 1];
  const uz = xyz[3 * b + 2] - xyz[3 * a + 2];
  const vx = xyz[3 * c] - xyz[3 * a];
  const vy = xyz[3 * c + 1] - xyz[3 * a + 1];
  const vz = xyz[3 * c + 2] - xyz[3 * a + 2];
  sum[0] += uy * vz - uz * vy;
  sum[1] += uz * vx - ux * vz;
  sum[2] += ux * vy - uy * vx;
}

/** Sets `area` to the area vector of the surface cell whose nodes start at `start`. */
export function areaVector(
  area: Float64Array,
  xyz: Float64Array,
  cell: CellType,
  nodes: Uint32Array,
  start: number,
): void {
  const { triangles } = cell;
  area[0] = area[1] = area[2] = 0;
  for (let i = 0; i < triangles.length; i += 3) {
    addNormal(
      area,
      xyz,
      nodes[start + triangles[i]],
      nodes[start + triangles[i + 1]],
      nodes[start + triangles[i + 2]],
    );
  }
  for (let axis = 0; axis < 3; axis++) area[axis] /= 2;
}

/** Along a line, or out of a surface cell. Its norm is the length or the area. */
export function cellDirection(
  xyz: Float64Array,
  cell: CellType,
  nodes: Uint32Array,
  start: number,
) {
  const direction = new Float64Array(3);
  if (cell.dimension === 1) {
    const [from, to] = [nodes[start], nodes[start + 1]];
    return direction.map((_, axis) => xyz[3 * to + axis] - xyz[3 * from + axis]);
  }
  areaVector(direction, xyz, cell, nodes, start);
  return direction;
}

/** The mean of `count` nodes, from `start` on. */
export function meanOfNodes(xyz: Float64Array, nodes: Uint32Array, start: number, count: number) {
  const mean: Vector3 = [0, 0, 0];
  for (let i = start; i < start + count; i++) {
    for (let axis = 0; axis < 3; axis++) mean[axis] += xyz[3 * nodes[i] + axis] / count;
  }
  return mean;
}

/** The volume within a solid's flat-faceted faces; negative if it is inside out. */
export function signedVolume(xyz: Float64Array, cell: CellType, nodes: Uint32Array, start: number) {
  if (cell.nodeCount === 4) {
    return (
      tripleProduct(xyz, nodes[start], nodes[start + 1], nodes[start + 2], nodes[start + 3]) / 6
    );
  }
  let sum = 0;
  for (const face of cell.faces) {
    const { triangles } = face.cell;
    for (let i = 0; i < triangles.length; i += 3) {
      const a = nodes[start + face.nodes[triangles[i]]];
      const b = nodes[start + face.nodes[triangles[i + 1]]];
      const c = nodes[start + face.nodes[triangles[i + 2]]];
      sum += tripleProduct(xyz, nodes[start], a, b, c);
    }
  }
  return sum / 6;
}

/** The longest side of the box around a cell: the scale against which its size is nothing. */
export function cellExtent(
  xyz: Float64Array,
  cell: CellType,
  nodes: Uint32Array,
  start: number,
  axes = [0, 1, 2],
) {
  let extent = 0;
  for (const axis of axes) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < cell.nodeCount; i++) {
      const value = xyz[3 * nodes[start + i] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    extent = Math.max(extent, high - low);
  }
  return extent;
}
