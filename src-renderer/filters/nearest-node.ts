import type { FilterSurface, Surface } from '../client/types';

/** The mesh's node that a drawn point stands for. A filter's points lie between nodes. */
export function nearestNode(surface: Surface | FilterSurface, point: number) {
  return 'nearest_node_ids' in surface
    ? { id: surface.nearest_node_ids[point], index: surface.nearest_node_indices[point] }
    : { id: surface.node_ids[point], index: surface.node_indices[point] };
}
