import path from 'node:path';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import { reopen } from './reopen';
import type { RemeshArguments } from './schema';
import type { CadTasks } from './tasks';

export function remeshCad(
  services: MeshServices,
  request: RemeshArguments,
  destination: Destination,
  progress: Progress,
) {
  const tasks = services.compute.client<CadTasks>();
  return withScratchFolder(services.home, async (folder) => {
    const { recipe, runs } = await tasks.run(
      'listCadPoints',
      { source: request.path, folder },
      progress,
    );
    const gmsh = await reopen(services, recipe, request, progress);
    const description = await gmsh.describe();
    await gmsh.project(runs, folder);
    const { meshing, lost } = await tasks.run(
      'planCadRemesh',
      { request, description, folder },
      progress,
    );
    const meshed = path.join(folder, 'mesh.msh');
    const notes = await gmsh.mesh(description, meshing, meshed);
    progress.report('Carrying the parts over');
    const made = { source: request.path, description, meshing, meshed, lost, notes };
    return tasks.run('saveCadRemesh', { ...made, ...destination }, progress);
  });
}
