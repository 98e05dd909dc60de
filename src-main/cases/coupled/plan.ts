import { writeFile } from 'node:fs/promises';
import type { Actor } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import type { JsonObject } from '../../platform/json';
import { settingsFile, settingsTextWithUnits } from '../case-settings';
import type { CaseServices } from '../cases';
import { formatKratosJson } from '../format-json';
import type { UnitSystem } from '../schema';
import type { CoupledTasks, PlacedGrid } from './tasks';

/** A case's files by name, before any is written. */
export interface CasePlan {
  documents: JsonObject;
  grids: Record<string, PlacedGrid>;
  warnings: string[];
}

export interface Destination {
  directory: string;
  units: UnitSystem | null;
  overwrite: boolean;
}

/** One undoable edit. Gives the files written. */
export async function writePlan(
  plan: CasePlan,
  { directory, units, overwrite }: Destination,
  { paths, files, compute }: Omit<CaseServices, 'compute'> & { compute: Compute<CoupledTasks> },
  actor: Actor,
): Promise<string[]> {
  const texts = [
    ...Object.entries(plan.documents).map(([name, document]) => [name, formatKratosJson(document)]),
    [settingsFile(directory), await settingsTextWithUnits(directory, units)],
  ];
  const grids = Object.entries(plan.grids);
  const created = [...texts, ...grids].map(([name]) => paths.resolve(name, directory));
  for (const file of created) {
    await (overwrite ? files.markRead(actor, file) : files.refuseIfUnknown(actor, file));
  }
  await files.writeAll(actor, created, async (drafts) => {
    await Promise.all(texts.map(([, text], index) => writeFile(drafts[index], text)));
    for (const [index, [, grid]] of grids.entries()) {
      await compute.run('createPlacedGrid', { ...grid, file: drafts[texts.length + index] });
    }
  });
  return created;
}
