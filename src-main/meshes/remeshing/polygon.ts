import type { ShapeTypes } from '../../mesh/generate/shape';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import type { GeometryParams } from './geometry-schema';
import type { geometryTasks } from './geometry-tasks';

export interface PolygonRequest extends GeometryParams<'polygon'>, ShapeTypes {
  quads?: boolean;
  size_min?: number | null;
  timeout?: number;
}

/** Meshes a polygon with Gmsh and saves it. `readParams('polygon', …)` fills in the defaults. */
export function meshPolygon(
  { home, compute, tools }: MeshServices,
  request: PolygonRequest,
  destination: Destination,
  progress: Progress,
) {
  const tasks = compute.client<typeof geometryTasks>();
  return withScratchFolder(home, async (folder) => {
    const { loops, extent } = await tasks.run('checkPolygon', request, progress);
    const triangulate = (options: object) => {
      const outline = { folder, loops: loops.map(({ points }) => points), ...options };
      const call = { module: 'polygon', function: 'triangulate', arguments: outline };
      return tools.run({ ...call, timeoutSeconds: request.timeout }, progress);
    };
    const size = request.target_size ?? 2 * extent;
    const graded = Boolean(request.size_field || request.size_sources?.length);
    if (graded) {
      await triangulate({ size: 2 * extent });
      await tasks.run('samplePolygonSizes', { folder, request, largest: size }, progress);
    }
    const { refinements, smooth_iterations, quads = false, size_min } = request;
    await triangulate({ size, size_min, graded, refinements, smooth_iterations, quads });
    return tasks.run('savePolygon', { folder, request, loops, destination }, progress);
  });
}
