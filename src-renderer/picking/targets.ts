// What a click would select.
import type { MeshPick, MeshSurface, SelectionKind, Surface, Vector3 } from '../client/types';
import type { Pixel } from '../viewer/camera-controls';
import { REACH_PIXELS } from '../viewer/picking';
import { SHAPES, type PieceHit, type Sight } from '../viewer/sight';
import { add, scale, subtract } from '../viewer/vectors';

export interface Target {
  piece: number;
  pick: MeshPick;
  /** Drawn nodes of the triangles, lines or points that show it. */
  outlines: number[][];
}

/** No cell is drawn with more triangles than this, and those of one cell lie together. */
const MOST_TRIANGLES = 48;

export function cellOf(
  surface: Surface,
  { shape, index }: Pick<PieceHit, 'shape' | 'index'>,
): number {
  return surface[SHAPES[shape].owners][index];
}

/** The primitives round the one that was hit that share all of its labels. */
function alike(sight: Sight, hit: PieceHit, ...labels: Uint32Array[]): number[][] {
  const first = Math.max(0, hit.index - MOST_TRIANGLES);
  return [...labels[0].subarray(first, hit.index + MOST_TRIANGLES).keys()]
    .map((place) => first + place)
    .filter((index) => labels.every((label) => label[index] === label[hit.index]))
    .map((index) => sight.nodesOf({ ...hit, index }));
}

export function nearestOnLine(sight: Sight, piece: number, ends: number[], { x, y }: Pixel) {
  const [from, to] = ends.map((node) => sight.project(piece, node));
  const along = subtract(to, from);
  const share =
    ((x - from[0]) * along[0] + (y - from[1]) * along[1]) / (along[0] ** 2 + along[1] ** 2);
  const point: Vector3 = add(from, scale(along, Math.min(Math.max(share || 0, 0), 1)));
  return { ends, point, distance: Math.hypot(point[0] - x, point[1] - y) };
}

/** An outline edge within reach wins over the mesh's other edges. */
function edgeAt(sight: Sight, surface: Surface, hit: PieceHit, pixel: Pixel): number[] | undefined {
  const { piece, shape } = hit;
  if (shape !== 'triangles') return shape === 'lines' ? sight.nodesOf(hit) : undefined;
  const within = (pairs: Uint32Array, reach: number) =>
    sight
      .around(piece, pairs, 2, pixel, reach)
      .map((edge) => nearestOnLine(sight, piece, [pairs[2 * edge], pairs[2 * edge + 1]], pixel))
      .filter(({ distance }) => distance <= reach)
      .toSorted((a, b) => a.distance - b.distance)
      .find(({ point }) => sight.sees(point))?.ends;
  return within(surface.outline, REACH_PIXELS) ?? within(surface.edges, REACH_PIXELS / 2);
}

/** `kind` is that of the item itself or, where a selection grows, of its seed. */
export function targetOf(
  sight: Sight,
  surface: MeshSurface,
  hit: PieceHit,
  pixel: Pixel,
  kind: SelectionKind,
): Target | null {
  const { piece, node, shape } = hit;
  const named = (nodes: number[]) => ({
    node_lists: [nodes.map((each) => surface.node_ids[each])],
  });
  if (kind === 'nodes')
    return { piece, pick: { ids: [surface.node_ids[node]] }, outlines: [[node]] };
  if (kind === 'elements') {
    const pick = { ids: [surface.cell_ids[cellOf(surface, hit)]] };
    return { piece, pick, outlines: alike(sight, hit, surface[SHAPES[shape].owners]) };
  }
  if (kind === 'faces') {
    if (shape !== 'triangles') return null;
    const outlines = alike(sight, hit, surface.triangle_cells, surface.triangle_sides);
    return { piece, pick: named(sight.nodesOf(hit)), outlines };
  }
  const ends = edgeAt(sight, surface, hit, pixel);
  return ends ? { piece, pick: named(ends), outlines: [ends] } : null;
}
