import { writeFile } from 'node:fs/promises';
import { writeMdpa } from '../mesh/formats/mdpa/write';
import { structuredMesh, type StructuredMeshOptions } from '../mesh/generate/structured';
import { WorkbenchError } from '../platform/errors';
import { meshFiles } from './mesh-files';
import { meshSurface } from './mesh-surface';
import { listNodes, type NodeQuery } from './nodes';
import type { MeshProblem } from './problem-schema';
import { summarizeMesh } from './summary';
import type { MeshSummary } from './summary-schema';
import type { SurfaceFilter } from './surface-schema';
import { findProblems } from './validation';

interface OfFile {
  file: string;
}

function unreadable({ message, hint, details }: WorkbenchError, file: string): MeshProblem {
  const line = typeof details?.line === 'number' ? details.line : null;
  return { severity: 'error', code: 'unreadable', message, hint, file, line, count: 1, ids: [] };
}

/** These run in the compute process. */
export const meshTasks = {
  async inspectMesh({ file }: OfFile): Promise<MeshSummary> {
    const { mesh, hasBom } = await meshFiles.read(file);
    return summarizeMesh(mesh, hasBom);
  },

  async createStructuredMesh({
    file,
    ...options
  }: OfFile & StructuredMeshOptions): Promise<MeshSummary> {
    const mesh = structuredMesh(options);
    await writeFile(file, writeMdpa(mesh));
    return summarizeMesh(mesh, false);
  },

  /** A file that is no valid .mdpa gives one `unreadable` problem, not a failure. */
  async validateMesh({ file }: OfFile): Promise<{ problems: MeshProblem[] }> {
    try {
      return { problems: findProblems(await meshFiles.read(file), file) };
    } catch (error) {
      if (!(error instanceof WorkbenchError) || error.type !== 'InvalidMesh') throw error;
      return { problems: [unreadable(error, file)] };
    }
  },

  async listMeshNodes({ file, ...query }: OfFile & NodeQuery) {
    return listNodes((await meshFiles.read(file)).mesh, query);
  },

  async meshSurface({ file, ...filter }: OfFile & SurfaceFilter) {
    return meshSurface((await meshFiles.read(file)).mesh, filter);
  },
};

export type MeshTasks = typeof meshTasks;
