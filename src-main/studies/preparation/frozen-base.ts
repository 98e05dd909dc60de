import path from 'node:path';
import type { CaseLocation } from '../../cases/case-folder';
import type { Cases } from '../../cases/cases';
import type { InspectedCase } from '../../cases/inspect-case';
import { refuseMpiStudy } from '../../jobs/mpi-refusals';
import { preflight } from '../../jobs/preflight';
import { planSnapshot, writeSnapshot } from '../../jobs/snapshot';
import type { Compute } from '../../platform/compute-process';
import type { FileTasks } from '../../platform/file-tasks';
import type { StudyRequest } from '../request';

/** The copy of a case that all variants start from. Later edits of the case do not reach it. */
export interface FrozenBase {
  source: CaseLocation;
  location: CaseLocation;
  inspected: InspectedCase;
  folders: string[];
  /** By path relative to the case. */
  hashes: Record<string, string>;
  external: Record<string, string>;
}

export async function hashesIn(folder: string, names: string[], compute: Compute<FileTasks>) {
  const files = names.map((name) => path.join(folder, name));
  const hashes = await compute.run('hashFiles', { files });
  return Object.fromEntries(names.map((name, index) => [name, hashes[index]]));
}

export async function freezeBase(
  source: InspectedCase,
  request: StudyRequest,
  folder: string,
  cases: Cases,
  compute: Compute<FileTasks>,
): Promise<FrozenBase> {
  refuseMpiStudy(source);
  // Only what nothing can excuse, since every variant may mend another fault of the base.
  await preflight(source, { hasScript: false, force: true }, cases);
  const { paths, home } = cases.services;
  const snapshot = await planSnapshot(source, paths, home, request.external_inputs ?? {});
  await writeSnapshot(snapshot, [folder]);
  const { parameters_file, parameters_files } = source;
  const location = { case_dir: folder, parameters_file, parameters_files };
  return {
    source,
    location,
    inspected: await cases.inspect(location, request),
    folders: snapshot.folders,
    hashes: await hashesIn(folder, [...snapshot.copies.keys()], compute),
    external: snapshot.externalInputs,
  };
}
