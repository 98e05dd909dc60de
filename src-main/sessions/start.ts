import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { CaseServices } from '../cases/cases';
import type { InspectedCase } from '../cases/inspect-case';
import { loadCase, type LoadedCase } from '../cases/loaded-case';
import { unsupportedKind } from '../cases/single-model';
import { planSnapshot, writeSnapshot } from '../jobs/snapshot';
import { WorkbenchError } from '../platform/errors';
import { RESULT_INDEX_FILE } from '../results/index-schema';
import { Blueprint } from './blueprint';
import type { SessionRecords } from './records';

export function refuseUnsupported(inspected: InspectedCase): void {
  const kind = inspected.parameters && unsupportedKind(inspected.parameters);
  if (!kind) return;
  throw new WorkbenchError('UnsupportedCase', `A session cannot step ${kind} cases.`, {
    hint: 'Run it as a job, with run_simulation.',
  });
}

/** Readies the folder where the solver is to run. */
export async function prepareBlueprint(
  inspected: InspectedCase,
  { folder, rewindFolder }: SessionRecords,
  isolate: boolean,
  { paths, home }: CaseServices,
): Promise<Blueprint> {
  let loaded: LoadedCase = inspected;
  if (isolate) {
    const case_dir = path.join(folder, 'execution');
    await writeSnapshot(await planSnapshot(inspected, paths, home), [case_dir]);
    loaded = await loadCase({ ...inspected, case_dir }, paths);
  } else {
    // The session's output replaces the files that an earlier job's index describes.
    await rm(path.join(inspected.case_dir, RESULT_INDEX_FILE), { force: true });
  }
  if (!loaded.parameters) {
    throw new WorkbenchError('InvalidJson', `${inspected.parameters_file} could not be copied.`, {
      hint: 'Keep the parameter file in the folder of its case.',
    });
  }
  return new Blueprint(loaded.parameters, loaded, rewindFolder);
}
