import type { CellType } from '../../mesh/cell-types';
import { pointAt } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import type { Items } from './items';

const minus = (a: Vector3, b: Vector3): Vector3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Vector3, b: Vector3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector3, b: Vector3): Vector3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

// Corners are measured from the point that is asked about, so distances are from the origin.

function toSegment(a: Vector3, b: Vector3): number {
  const along = minus(b, a);
  const share = Math.min(Math.max(-dot(a, along) / dot(along, along) || 0, 0), 1);
  return Math.hypot(...a.map((start, axis) => start + share * along[axis]));
}

function toTriangle([a, b, c]: Vector3[]): number {
  const normal = cross(minus(b, a), minus(c, a));
  const isOver = [cross(a, b), cross(b, c), cross(c, a)].every((each) => dot(each, normal) > 0);
  if (isOver) return Math.abs(dot(a, normal)) / Math.hypot(...normal);
  return Math.min(toSegment(a, b), toSegment(b, c), toSegment(c, a));
}

function trianglesOf({ triangles }: CellType, points: Vector3[]): Vector3[][] {
  return Array.from({ length: triangles.length / 3 }, (_, i) =>
    triangles.slice(3 * i, 3 * i + 3).map((place) => points[place]),
  );
}

/** The solid angle of a closed surface is 4π from inside it, and 0 from outside. */
function encloses(triangles: Vector3[][]): boolean {
  let halfAngle = 0;
  for (const [a, b, c] of triangles) {
    const [la, lb, lc] = [a, b, c].map((corner) => Math.hypot(...corner));
    const below = la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb;
    halfAngle += Math.atan2(dot(a, cross(b, c)), below);
  }
  return Math.abs(halfAngle) > Math.PI;
}

function toCell(cell: CellType, points: Vector3[]): number {
  if (cell.dimension === 0) return Math.hypot(...points[0]);
  if (cell.dimension === 1) {
    const chain = cell.edges[0].map((place) => points[place]);
    return Math.min(...chain.slice(1).map((end, i) => toSegment(chain[i], end)));
  }
  if (cell.dimension === 2) return Math.min(...trianglesOf(cell, points).map(toTriangle));
  const skin = cell.faces.flatMap((face) =>
    trianglesOf(
      face.cell,
      face.nodes.map((place) => points[place]),
    ),
  );
  return encloses(skin) ? 0 : Math.min(...skin.map(toTriangle));
}

function toBoxOf({ cells }: Items, item: number, xyz: Float64Array, point: Vector3): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = cells.offsets[item]; i < cells.offsets[item + 1]; i++) {
      const offset = xyz[3 * cells.connectivity[i] + axis] - point[axis];
      low = Math.min(low, offset);
      high = Math.max(high, offset);
    }
    squared += Math.max(low, -high, 0) ** 2;
  }
  return Math.sqrt(squared);
}

/** The nearest of the allowed items, in a list that is empty if there is none. */
export function nearestItem(
  items: Items,
  xyz: Float64Array,
  point: Vector3,
  isAllowed: (item: number) => boolean,
): number[] {
  let best = { distance: Infinity, items: [] as number[] };
  for (let item = 0; item < items.count; item++) {
    if (!isAllowed(item) || toBoxOf(items, item, xyz, point) >= best.distance) continue;
    const points = Array.from(items.nodesOf(item), (node) => minus(pointAt(xyz, node), point));
    const distance = toCell(items.typeOf(item), points);
    if (distance < best.distance) best = { distance, items: [item] };
  }
  return best.items;
}
