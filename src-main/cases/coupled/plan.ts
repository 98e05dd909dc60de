import { writeFile } from 'node:fs/promises';
import type { Actor } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import type { JsonObject } from '../../platform/json';
import type { UnitSystem } from '../../platform/unit-systems';
import { settingsFile, settingsTextWithUnits } from '../case-settings';
import type { CaseServices } from '../cases';
import { formatKratosJson } from '../format-json';
import { claimFiles, writeTemplateMesh } from '../templates/create-project';
import type { renderTemplate } from '../templates/render';
import type { CoupledTasks, PlacedGrid } from './tasks';

export type Rendered = ReturnType<typeof renderTemplate>;

/** A case's files by name, before any is written. */
export interface CasePlan {
  documents: JsonObject;
  meshes: Record<string, PlacedGrid | { demoOf: Rendered }>;
  /** What its values imply, if they do. */
  units: UnitSystem | null;
  warnings: string[];
}

export interface Destination {
  directory: string;
  units?: UnitSystem;
  overwrite: boolean;
}

/** One undoable edit. Gives the files written. */
export async function writePlan(
  plan: CasePlan,
  { directory, units, overwrite }: Destination,
  services: CaseServices,
  compute: Compute<CoupledTasks>,
  actor: Actor,
): Promise<string[]> {
  const texts = [
    ...Object.entries(plan.documents).map(([name, document]) => [name, formatKratosJson(document)]),
    [settingsFile(directory), await settingsTextWithUnits(directory, units ?? plan.units)],
  ];
  const meshes = Object.entries(plan.meshes);
  const created = [...texts, ...meshes].map(([name]) => services.paths.resolve(name, directory));
  await claimFiles(services, actor, created, overwrite);
  await services.files.writeAll(actor, created, async (drafts) => {
    await Promise.all(texts.map(([, text], index) => writeFile(drafts[index], text)));
    for (const [index, [, mesh]] of meshes.entries()) {
      const file = drafts[texts.length + index];
      if ('demoOf' in mesh) await writeTemplateMesh(services, mesh.demoOf, 'demo', file);
      else await compute.run('createPlacedGrid', { ...mesh, file });
    }
  });
  return created;
}
