import path from 'node:path';
import { WorkbenchError } from '../../platform/errors';
import type { Progress } from '../../platform/progress';
import type { MeshServices } from '../services';
import { Gmsh, type GmshOptions } from './gmsh';
import type { CadFile, Recipe } from './recipe';
import { keptPath } from './sources';
import type { CadTasks } from './tasks';

/** Our own copy comes last, since a script may include files that lie beside it. */
async function locate(
  { home, paths, compute }: MeshServices,
  source: CadFile,
  meshFile: string,
  progress: Progress,
) {
  const beside = path.join(path.dirname(meshFile), path.basename(source.name));
  const isAllowed = (file: string) => {
    try {
      return path.isAbsolute(file) && paths.allows(file);
    } catch {
      return false;
    }
  };
  const files = [...[source.path, beside].filter(isAllowed), keptPath(home, source)];
  const found = await compute
    .client<CadTasks>()
    .run('findCadCopy', { files, sha256: source.sha256 }, progress);
  if (found) return found;
  throw new WorkbenchError(
    'CadSourceNotFound',
    `${source.name}, from which this mesh was made, is gone or has changed.`,
    {
      status: 404,
      hint: `Put the unchanged file (sha256 ${source.sha256}) at ${beside}. For a changed file, import it anew.`,
    },
  );
}

/** Gmsh on the geometry that a mesh was made from. */
export async function reopen(
  services: MeshServices,
  { geometry, make_solids }: Recipe,
  request: GmshOptions & { path: string },
  progress: Progress,
): Promise<Gmsh> {
  const found =
    geometry.kind === 'file'
      ? { ...geometry, path: await locate(services, geometry, request.path, progress) }
      : geometry;
  return new Gmsh(services, { geometry: found, make_solids }, request, progress);
}
