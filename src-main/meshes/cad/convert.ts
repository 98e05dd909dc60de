import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import { reopen } from './reopen';
import type { ConvertArguments } from './schema';
import type { CadTasks } from './tasks';

export function convertOntoCad(
  services: MeshServices,
  request: ConvertArguments,
  destination: Destination,
  progress: Progress,
) {
  const tasks = services.compute.client<CadTasks>();
  return withScratchFolder(services.home, async (folder) => {
    progress.report('Converting the cells');
    const step = await tasks.run('convertMeshCells', { request, folder, ...destination }, progress);
    if (step.saved) return step.saved;
    const path = request.original ?? request.path;
    const gmsh = await reopen(services, step.recipe, { ...request, path }, progress);
    await gmsh.project(step.runs, folder);
    return tasks.run('saveProjectedCells', { request, folder, ...destination }, progress);
  });
}
