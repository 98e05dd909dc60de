import type { Bounds, MeshSurface } from '../client/types';
import { boundsOf } from './vectors';

/** The box around what is drawn of a part, in true coordinates. Null if nothing of it is. */
export function partBounds(surface: MeshSurface, name: string): Bounds | null {
  const part = surface.parts.find((each) => each.name === name);
  if (!part) return null;
  const cells = new Set(part.cells);
  const ofCells = (nodes: Uint32Array, owners: Uint32Array, corners: number) =>
    nodes.filter((_, place) => cells.has(owners[Math.floor(place / corners)]));
  const nodes = new Set([
    ...part.triangles,
    ...part.lines,
    ...part.points,
    ...ofCells(surface.triangles, surface.triangle_cells, 3),
    ...ofCells(surface.lines, surface.line_cells, 2),
    ...ofCells(surface.vertices, surface.vertex_cells, 1),
  ]);
  if (nodes.size === 0) return null;
  const own = surface.positions.filter((_, place) => nodes.has(Math.floor(place / 3)));
  return boundsOf(own, surface.origin);
}
