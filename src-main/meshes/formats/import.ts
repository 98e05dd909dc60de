import path from 'node:path';
import type { PrepareOptions } from '../../mesh/import/prepare';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import { formatOf } from './file-formats';
import { hasOwnReader, type MeshSource } from './read-source';
import type { FormatTasks } from './tasks';

/** A path, or a path with the name that messages and the choice of format go by. */
export type SourceFile = string | { file: string; name: string };

/** Lets meshio turn the file into plain arrays first, unless we read its format ourselves. */
async function withReadable<Result>(
  { home, paths, tools, compute }: MeshServices,
  given: SourceFile,
  namedFormat: string | null | undefined,
  progress: Progress,
  use: (source: MeshSource) => Promise<Result>,
): Promise<Result> {
  const { file, name } = typeof given === 'string' ? { file: given, name: given } : given;
  const format = formatOf(name, namedFormat);
  const source = { file, name, format, policy: { roots: paths.roots, home } };
  progress.report(`Reading ${path.basename(name)}`);
  if (hasOwnReader(format)) return use(source);
  await compute.client<FormatTasks>().run('checkForeignFile', source, progress);
  return withScratchFolder(home, async (folder) => {
    const call = { file, name, file_format: format, folder };
    await tools.run({ module: 'meshio_read', function: 'unpack', arguments: call }, progress);
    return use({ ...source, unpacked: folder });
  });
}

export function importMeshFile(
  services: MeshServices,
  given: SourceFile,
  { file_format, ...options }: PrepareOptions & { file_format?: string | null },
  destination: Destination,
  progress: Progress,
) {
  const compute = services.compute.client<FormatTasks>();
  return withReadable(services, given, file_format, progress, (source) =>
    compute.run('importMesh', { source, options, destination }, progress),
  );
}

export function previewMeshFile(services: MeshServices, given: SourceFile, progress: Progress) {
  const compute = services.compute.client<FormatTasks>();
  return withReadable(services, given, undefined, progress, (source) =>
    compute.run('previewMeshSource', source, progress),
  );
}
