import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { CaseServices } from '../cases/cases';
import { analysisTypeOfCase } from '../cases/description';
import type { InspectedCase } from '../cases/inspect-case';
import type { FoundKratos } from '../kratos/install';
import { nowSeconds } from '../platform/clock';
import type { Actor } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { writeStoredJson } from '../platform/stored-json';
import { VERSION } from '../platform/version';
import { WORKBENCH_RESULTS_FOLDER } from '../results/index-schema';
import type { DesignPlan } from './design/schema';
import type { Execution } from './execution';
import { NOT_STARTED, type JobFiles, type JobManifest, type JobMeta } from './job-files';
import { mpiCommand, type MpiLaunch } from './mpi';
import { queueRequest, queueWarnings } from './queue';
import type { ExternalInputs } from './reproduce/external-inputs';
import { planSnapshot, writeSnapshot } from './snapshot';
import type { Staleness } from './staleness';
import type { FileTasks } from '../platform/file-tasks';

export interface JobPlan extends Execution {
  inspected: InspectedCase;
  kratos: FoundKratos;
  actor: Actor;
  isolate: boolean;
  script: string | null;
  threads: number;
  mpi?: MpiLaunch;
  design?: DesignPlan;
  warnings: string[];
  external_inputs?: ExternalInputs | null;
  /** A study stages and hashes the inputs of its variants itself. */
  variant?: {
    extra: { study_id: string; variant_index: number };
    hashes: Record<string, string>;
    external: Record<string, string>;
  };
}

export type PreparationServices = Pick<CaseServices, 'paths' | 'home'> & {
  compute: Compute<FileTasks>;
  staleness: Staleness;
};

const RECORDED_VARIABLE = /^(KRATOS_(?!WORKBENCH_TOKEN)|OMP_|PYTHONPATH$|LD_LIBRARY_PATH$)/;

export function recordedEnvironment(): Record<string, string> {
  const recorded = Object.entries(process.env).filter(([name]) => RECORDED_VARIABLE.test(name));
  return Object.fromEntries(recorded.map(([name, value = '']) => [name, value]));
}

/** The inputs by their name in the manifest, where the solver is going to read them. */
async function stageInputs(plan: JobPlan, files: JobFiles, { paths, home }: PreparationServices) {
  const { inspected } = plan;
  if (plan.variant) return { folder: files.snapshot, names: [], external: plan.variant.external };
  if (plan.isolate) {
    const snapshot = await planSnapshot(inspected, paths, home, plan.external_inputs ?? {});
    await writeSnapshot(snapshot, [files.snapshot, files.execution]);
    const names = [...snapshot.copies.keys()];
    return { folder: files.snapshot, names, external: snapshot.externalInputs };
  }
  const named = inspected.references
    .filter(({ kind, file }) => kind !== 'output' && existsSync(file))
    .map(({ file }) => path.relative(inspected.case_dir, file));
  const names = [inspected.parameters_file, ...named, ...(plan.script ? [plan.script] : [])];
  return { folder: inspected.case_dir, names: [...new Set(names)], external: {} };
}

/** Fills a job's folder. meta.json comes last, so a folder without one is no job. */
export async function prepareJob(plan: JobPlan, files: JobFiles, services: PreparationServices) {
  const { inspected, kratos, isolate, script } = plan;
  const job_id = path.basename(files.folder);
  const created_at = nowSeconds();
  const runFolder = isolate ? files.execution : inspected.case_dir;
  const resultsFolder = path.join(runFolder, WORKBENCH_RESULTS_FOLDER, job_id);

  await mkdir(files.folder, { recursive: true });
  if (!plan.variant) await services.staleness.record(files.folder, inspected, script);
  const inputs = await stageInputs(plan, files, services);
  const [hashes] = await Promise.all([
    services.compute.run('hashFiles', {
      files: inputs.names.map((name) => path.join(inputs.folder, name)),
    }),
    mkdir(services.paths.resolve(resultsFolder), { recursive: true }),
    writeFile(files.log, ''),
    writeFile(files.events, ''),
  ]);

  const { mpi } = plan;
  const python = kratos.facts.python_executable;
  const queue = queueRequest(services.home, plan.threads * (mpi?.ranks ?? 1), plan);
  const manifest: JobManifest = {
    version: 1,
    job_id,
    created_at,
    workbench_version: VERSION,
    original_case_dir: inspected.case_dir,
    execution_case_dir: runFolder,
    parameters_file: inspected.parameters_file,
    isolate,
    script,
    entry: inspected.entry ?? null,
    omp_threads: plan.threads,
    queue,
    mpi,
    design: plan.design,
    executor: plan.executor,
    slurm: plan.slurm,
    command: mpi
      ? mpiCommand(mpi, python, files.manifest)
      : [python, '-m', 'kratos_workbench', 'solve', files.manifest],
    kratos_version: kratos.facts.version,
    kratos_fingerprint: kratos.build.fingerprint,
    environment: recordedEnvironment(),
    input_hashes:
      plan.variant?.hashes ??
      Object.fromEntries(inputs.names.map((name, index) => [name, hashes[index]])),
    external_inputs: inputs.external,
    results_dir: resultsFolder,
    events_file: files.events,
    log_file: files.log,
  };
  const meta: JobMeta = {
    version: 1,
    job_id,
    state: 'queued',
    actor: plan.actor,
    case_dir: runFolder,
    source_case_dir: inspected.case_dir,
    parameters_file: inspected.parameters_file,
    script,
    isolated: isolate,
    executor: plan.executor,
    analysis_type: analysisTypeOfCase(inspected),
    warnings: [...plan.warnings, ...queueWarnings(queue)],
    extra: {
      original_case_dir: inspected.case_dir,
      execution_case_dir: runFolder,
      snapshot_dir: isolate ? files.snapshot : null,
      results_dir: resultsFolder,
      omp_threads: plan.threads,
      ...(mpi && { mpi_ranks: mpi.ranks, mpi_launcher: mpi.launcher }),
      ...(plan.design?.adapt && { adapt_output: plan.design.adapt.output }),
      manifest: files.manifest,
      ...plan.variant?.extra,
    },
    created_at,
    ...NOT_STARTED,
  };
  await writeStoredJson(files.manifest, manifest, { fsync: false });
  await writeStoredJson(files.meta, meta, { fsync: false });
  return meta;
}
