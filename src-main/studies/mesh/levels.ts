import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { InspectedCase, InspectionServices } from '../../cases/inspect-case';
import type { Drafts } from '../../cases/loaded-case';
import type { MeshServices } from '../../meshes/services';
import type { MeshTasks } from '../../meshes/tasks';
import type { Progress } from '../../platform/progress';
import type { MeshLevel } from '../schema';
import type { MeshSpecification } from '../specification';
import { makeLevels, refuseLevels } from './forms';
import type { MeshStudyTasks } from './tasks';
import { textsKeepingTotals } from './totals';

export interface BuiltLevel {
  /** In the folder that was given. */
  file: string;
  mesh: MeshLevel;
  divisions?: number[];
  /** The other files of the case that differ on this level. */
  texts: Drafts;
}

export interface MeshLevels {
  /** The case's mesh, which each level's file replaces. */
  replaces: string;
  levels: BuiltLevel[];
  warnings: string[];
}

/** From coarse to fine. The case itself is not changed. */
export async function buildMeshLevels(
  specification: MeshSpecification,
  inspected: InspectedCase,
  folder: string,
  services: MeshServices,
  progress: Progress,
): Promise<MeshLevels> {
  const [base, ...others] = inspected.meshes;
  if (!base || others.length > 0) {
    refuseLevels(
      `A mesh study needs a case with one mesh, and this has ${inspected.meshes.length}.`,
      'For several, make the meshes yourself, and list them in a parameter study of input_filename.',
    );
  }
  await mkdir(folder, { recursive: true });
  const fileOf = (level: number | string) => path.join(folder, `level-${level}.mdpa`);
  const { count, notes } = await makeLevels(specification, { base, services, progress, fileOf });
  const compute = services.compute.client<MeshTasks & MeshStudyTasks>();
  const inspection: InspectionServices = { ...services, compute: services.compute.client() };
  const levels: BuiltLevel[] = [];
  for (let level = 0; level < count; level++) {
    const file = fileOf(level);
    const summary = await compute.run('inspectMesh', { file });
    const { element_size, order } = await compute.run('gaugeMeshLevel', { file });
    if (!(element_size < (levels.at(-1)?.mesh.element_size ?? Infinity))) {
      refuseLevels(
        `Level ${level} of the study is no finer than the one before it.`,
        'Make each size at most three quarters of the last, and smaller than the model.',
      );
    }
    levels.push({
      file,
      mesh: { ...summary, element_size, order },
      divisions: specification.divisions?.[level],
      texts: await textsKeepingTotals(inspected, file, inspection),
    });
  }
  return { replaces: base.file, levels, warnings: [...new Set(notes)] };
}
