// Makes a new job from an earlier one's snapshot and manifest.
import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { FoundKratos } from '../../kratos/install';
import { nowSeconds } from '../../platform/clock';
import type { Actor } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { FileTasks } from '../../platform/file-tasks';
import { isObject } from '../../platform/json';
import { readStoredJson, writeStoredJson } from '../../platform/stored-json';
import { VERSION } from '../../platform/version';
import { refinerCommand } from '../design/adaptation-plan';
import { INPUT_RECORD_FILE, readInputRecord, type InputRecord } from '../input-record';
import type { Job } from '../job';
import { NOT_STARTED, type JobFiles, type JobManifest, type JobMeta } from '../job-files';
import { recordedEnvironment } from '../prepare';
import { checkExecution } from '../slurm/request';
import { queueRequest } from '../queue';
import { writeSnapshot, type Snapshot } from '../snapshot';

// Of `extra`, what tells how a job runs. The rest tells whom the first one belonged to.
const INHERITED_EXTRA =
  /^(original_case_dir|execution_case_dir|snapshot_dir|results_dir|manifest|omp_threads|mpi_.*|resume_.*|overrides|adapt_output)$/;
const RUN_AFRESH = 'run_simulation with isolate: true runs the case as it is now.';

const manifestSchema = z.custom<JobManifest>(
  (value) => isObject(value) && value.version === 1 && isObject(value.input_hashes),
);

export interface Replay {
  source: Job;
  manifest: JobManifest;
  snapshot: Snapshot;
  /** A study's variant has none. */
  record?: InputRecord;
  extra: Record<string, unknown>;
  warnings: string[];
}

export function cannotReplay(type: string, message: string, hint = RUN_AFRESH): WorkbenchError {
  return new WorkbenchError(type, message, { status: 409, hint });
}

async function changedInputs(folder: string, manifest: JobManifest, compute: Compute<FileTasks>) {
  const names = Object.keys(manifest.input_hashes);
  const missing = names.filter((name) => !existsSync(path.join(folder, name)));
  if (missing.length > 0) return missing;
  const files = names.map((name) => path.join(folder, name));
  const hashes = await compute.run('hashFiles', { files });
  return names.filter((name, index) => hashes[index] !== manifest.input_hashes[name]);
}

/** Refuses unless the job's inputs and Kratos are the very ones that it ran with. */
export async function planReplay(
  source: Job,
  kratos: FoundKratos,
  compute: Compute<FileTasks>,
): Promise<Replay> {
  const { files, meta } = source;
  if (!meta.isolated) {
    const message = `Job ${meta.job_id} ran in its case's folder, so its inputs were not kept.`;
    throw cannotReplay('NotIsolated', message);
  }
  const manifest = await readStoredJson(files.manifest, manifestSchema);
  if (!manifest) throw cannotReplay('InputsChanged', `${files.manifest} is gone.`);
  if (manifest.kratos_fingerprint !== kratos.build.fingerprint) {
    const builds = `${manifest.kratos_version}; this is ${kratos.facts.version}`;
    const message = `Job ${meta.job_id} ran with another build of Kratos (${builds}).`;
    throw cannotReplay('BuildChanged', message);
  }
  const changed = await changedInputs(files.snapshot, manifest, compute);
  if (changed.length > 0) {
    const names = changed.slice(0, 10).join(', ');
    throw cannotReplay('InputsChanged', `In ${files.snapshot}, ${names} changed or went missing.`);
  }
  const entries = await readdir(files.snapshot, { recursive: true, withFileTypes: true });
  const folders = entries
    .filter((entry) => entry.isDirectory())
    .map(({ parentPath, name }) => path.relative(files.snapshot, path.join(parentPath, name)));
  const names = Object.keys(manifest.input_hashes);
  const snapshot: Snapshot = {
    folders,
    copies: new Map(names.map((name) => [name, path.join(files.snapshot, name)])),
    rewritten: new Map(),
    externalInputs: manifest.external_inputs,
  };
  const extra = Object.entries(meta.extra).filter(([key]) => INHERITED_EXTRA.test(key));
  const { executor, slurm, mpi, omp_threads } = manifest;
  await checkExecution({ executor, slurm, mpi_ranks: mpi?.ranks }, omp_threads);
  const record = await readInputRecord(files.folder);
  return {
    source,
    manifest,
    snapshot,
    record,
    extra: Object.fromEntries(extra),
    warnings: meta.warnings,
  };
}

/** Fills the new job's folder. meta.json comes last, so a folder without one is no job. */
export async function prepareReplay(
  replay: Replay,
  files: JobFiles,
  actor: Actor,
  compute: Compute<FileTasks>,
  origin: Record<string, string>,
): Promise<JobMeta> {
  const { source, snapshot, record } = replay;
  const job_id = path.basename(files.folder);
  // Every path that is a job's own has its id in it.
  const moved = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value).replaceAll(source.meta.job_id, job_id));

  await writeSnapshot(snapshot, [files.snapshot, files.execution]);
  const names = [...snapshot.copies.keys()];
  const hashes = await compute.run('hashFiles', {
    files: names.map((name) => path.join(files.snapshot, name)),
  });
  const cores = replay.manifest.omp_threads * (replay.manifest.mpi?.ranks ?? 1);
  const created_at = nowSeconds();
  const manifest: JobManifest = {
    ...moved(replay.manifest),
    created_at,
    workbench_version: VERSION,
    queue: queueRequest(path.resolve(files.folder, '../..'), cores, replay.manifest),
    environment: recordedEnvironment(),
    input_hashes: Object.fromEntries(names.map((name, index) => [name, hashes[index]])),
  };
  // The app may have moved since.
  if (manifest.design?.adapt) manifest.design.adapt.refiner = refinerCommand();
  const { source_case_dir, parameters_file, script, executor, analysis_type } = source.meta;
  const meta: JobMeta = {
    version: 1,
    job_id,
    state: 'queued',
    actor,
    case_dir: files.execution,
    source_case_dir,
    parameters_file,
    script,
    isolated: true,
    executor,
    analysis_type,
    warnings: replay.warnings,
    extra: { ...moved(replay.extra), ...origin },
    created_at,
    ...NOT_STARTED,
  };
  if (record)
    await writeStoredJson(path.join(files.folder, INPUT_RECORD_FILE), record, { fsync: false });
  await mkdir(manifest.results_dir, { recursive: true });
  await Promise.all([writeFile(files.log, ''), writeFile(files.events, '')]);
  await writeStoredJson(files.manifest, manifest, { fsync: false });
  await writeStoredJson(files.meta, meta, { fsync: false });
  return meta;
}
