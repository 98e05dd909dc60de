// A variant's snapshot holds only its own files until it is its turn, so waiting costs no disk.
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { JobFiles, JobManifest } from '../jobs/job-files';
import { writeSnapshot } from '../jobs/snapshot';
import { releaseMark } from '../jobs/study-variant';
import type { KratosBuild } from '../kratos/build';
import type { Compute } from '../platform/compute-process';
import { WorkbenchError } from '../platform/errors';
import type { FileTasks } from '../platform/file-tasks';
import type { StudyFiles, StudyPlan } from './study-files';

type Hashes = Record<string, string>;

export async function verifyFiles(folder: string, hashes: Hashes, compute: Compute<FileTasks>) {
  for (const [name, expected] of Object.entries(hashes)) {
    const file = path.join(folder, name);
    const [found] = existsSync(file) ? await compute.run('hashFiles', { files: [file] }) : [];
    if (found === expected) continue;
    const message = `The study's frozen input ${file} ${found ? 'was changed' : 'is gone'}.`;
    throw new WorkbenchError('InputsChanged', message, {
      status: 409,
      hint: 'Put it back as it was, or cancel this study and start another.',
      details: { file },
    });
  }
}

export function verifyBuild(plan: StudyPlan, build: KratosBuild): void {
  if (build.fingerprint === plan.kratos_fingerprint && !build.hasChanged) return;
  throw new WorkbenchError('BuildChanged', 'Kratos has changed since the study began.', {
    status: 409,
    hint: 'Variants from two builds cannot be compared. Cancel this study and start another.',
  });
}

/** The hashes of the files in which a variant differs from the base. */
export async function ownHashes(plan: StudyPlan, job: JobFiles): Promise<Hashes> {
  const { input_hashes } = JSON.parse(await readFile(job.manifest, 'utf8')) as JobManifest;
  const own = Object.entries(input_hashes).filter(
    ([name, hash]) => plan.base_hashes[name] !== hash,
  );
  return Object.fromEntries(own);
}

/** Completes the snapshot and copies it for the solver. It can be repeated after a kill. */
export async function stageVariant(
  plan: StudyPlan,
  { base }: StudyFiles,
  job: JobFiles,
  compute: Compute<FileTasks>,
): Promise<void> {
  // A supervisor may be reading these files already.
  if (existsSync(releaseMark(job))) return;
  const own = await ownHashes(plan, job);
  await verifyFiles(base, plan.base_hashes, compute);
  await verifyFiles(job.snapshot, own, compute);

  const folders = (await readdir(base, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map((entry) => path.relative(base, path.join(entry.parentPath, entry.name)));
  const from = (folder: string, names: string[]) => {
    const copies = new Map(names.map((name) => [name, path.join(folder, name)]));
    return { folders, copies, rewritten: new Map<string, string>(), externalInputs: {} };
  };
  const shared = Object.keys(plan.base_hashes).filter((name) => !Object.hasOwn(own, name));
  await Promise.all([
    writeSnapshot(from(base, shared), [job.snapshot, job.execution]),
    writeSnapshot(from(job.snapshot, Object.keys(own)), [job.execution]),
  ]);
  await writeFile(releaseMark(job), '');
}
