import path from 'node:path';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { MeshServices } from '../services';
import type { ExportRequest } from './export-task';
import { hasOwnReader } from './read-source';
import type { FormatTasks } from './tasks';

export function exportMeshFile(services: MeshServices, request: ExportRequest, progress: Progress) {
  const compute = services.compute.client<FormatTasks>();
  const { file, format } = request;
  progress.report(`Writing ${format}`);
  if (hasOwnReader(format)) return compute.run('exportMesh', request, progress);
  return withScratchFolder(services.home, async (folder) => {
    const source = path.join(folder, 'mesh.vtu');
    const exported = await compute.run('exportMesh', { ...request, file: source }, progress);
    const call = { source, file, file_format: format };
    await services.tools.run(
      { module: 'meshio_write', function: 'convert', arguments: call },
      progress,
    );
    return exported;
  });
}
