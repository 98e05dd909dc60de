import { writeFile } from 'node:fs/promises';
import { CELLS } from '../mesh/cell-types';
import { cellsOfBlocks } from '../mesh/cells';
import { keepOnly } from '../mesh/edit/keep';
import { rowsWhere } from '../mesh/edit/rows';
import { writeMdpa } from '../mesh/formats/mdpa/write';
import { structuredMesh, type StructuredMeshOptions } from '../mesh/generate/structured';
import { WorkbenchError } from '../platform/errors';
import { editTask, meshFiles, oncePerRevision } from './mesh-files';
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

const summaryOf = oncePerRevision(({ mesh, hasBom }) => summarizeMesh(mesh, hasBom));

/** These run in the compute process. */
export const meshTasks = {
  async inspectMesh({ file }: OfFile): Promise<MeshSummary> {
    return summaryOf(await meshFiles.read(file), file);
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

  dropPointConditions: editTask((mesh) => {
    const { types } = cellsOfBlocks(mesh.conditions);
    const conditions = rowsWhere(types.length, (row) => types[row] !== CELLS.point.code);
    return { mesh: keepOnly(mesh, { conditions }), result: {} };
  }),

  async listMeshNodes({ file, ...query }: OfFile & NodeQuery) {
    return listNodes((await meshFiles.read(file)).mesh, query);
  },

  async meshSurface({ file, ...filter }: OfFile & SurfaceFilter) {
    return meshSurface((await meshFiles.read(file)).mesh, filter);
  },
};

export type MeshTasks = typeof meshTasks;
