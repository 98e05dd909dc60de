import path from 'node:path';
import type { MeshServices } from '../../meshes/services';
import type { Progress } from '../../platform/progress';
import { buildMeshLevels } from '../mesh/levels';
import type { MeshSpecification } from '../specification';
import type { PlannedVariant } from '../study-files';
import { applyOverrides, findAxes, SETTINGS_NAME } from './axes';
import { combinations, type Sweep } from './combinations';
import type { FrozenBase } from './frozen-base';
import type { Changes } from './prepare-variant';

export interface VariantDesign extends Pick<PlannedVariant, 'overrides' | 'divisions' | 'mesh'> {
  /** A function, so that the texts of thousands of variants are never held at once. */
  changes(): Changes;
}

export interface Design {
  variants: VariantDesign[];
  warnings: string[];
}

export async function designSweep(sweep: Sweep, base: FrozenBase): Promise<Design> {
  const { axes, warnings } = await findAxes(sweep, base);
  const conditions = axes.filter(({ name }) => name === SETTINGS_NAME).map(({ at }) => +at[1]);
  const variants = combinations(sweep).map((overrides) => ({
    overrides,
    changes: () => ({
      texts: applyOverrides(axes, overrides),
      replacements: new Map<string, string>(),
      conditions,
    }),
  }));
  return { variants, warnings };
}

export async function designMeshLevels(
  specification: MeshSpecification,
  { inspected }: FrozenBase,
  folder: string,
  services: MeshServices,
  progress: Progress,
): Promise<Design> {
  const built = await buildMeshLevels(specification, inspected, folder, services, progress);
  const nameOf = (file: string) => path.relative(inspected.case_dir, file);
  const variants = built.levels.map(({ file, mesh, divisions, texts }) => ({
    overrides: [],
    divisions,
    mesh,
    changes: () => ({
      texts: new Map(Object.entries(texts).map(([edited, text]) => [nameOf(edited), text])),
      replacements: new Map([[nameOf(built.replaces), file]]),
      conditions: [],
    }),
  }));
  return { variants, warnings: built.warnings };
}
