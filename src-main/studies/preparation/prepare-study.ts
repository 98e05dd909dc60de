import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { InspectedCase } from '../../cases/inspect-case';
import { jobFiles } from '../../jobs/job-files';
import type { Jobs } from '../../jobs/jobs';
import { prepareJob } from '../../jobs/prepare';
import type { Staleness } from '../../jobs/staleness';
import type { FoundKratos } from '../../kratos/install';
import { machineCores, threadsFor } from '../../kratos/threads';
import type { MeshServices } from '../../meshes/services';
import { nowSeconds, timestampedId } from '../../platform/clock';
import type { CommandContext } from '../../platform/command';
import { cancelled, toFailure, WorkbenchError } from '../../platform/errors';
import { writeStoredJson } from '../../platform/stored-json';
import type { StudyRequest } from '../request';
import type { PlannedVariant, StudyFiles, StudyPlan } from '../study-files';
import { designMeshLevels, designSweep, type VariantDesign } from './designs';
import { freezeBase, type FrozenBase } from './frozen-base';
import { buildVariant, type VariantServices } from './prepare-variant';

export interface StudyServices extends VariantServices {
  jobs: Jobs;
  staleness: Staleness;
  meshes: MeshServices;
}

export interface StudyOrder {
  request: StudyRequest;
  source: InspectedCase;
  kratos: FoundKratos;
  files: StudyFiles;
  context: CommandContext;
}

// Enough to hide the waits for files and for the compute process.
const BUILT_AT_ONCE = 8;
const MAX_WARNINGS = 20;
const MAX_LABEL_LENGTH = 200;

function newJobIds(count: number, jobs: Jobs): string[] {
  const ids = new Set<string>();
  while (ids.size < count) {
    const id = timestampedId();
    if (!jobs.find(id)) ids.add(id);
  }
  return [...ids];
}

function threadsOf({ omp_threads, executor, max_concurrency }: StudyRequest, nodes?: number) {
  const share = Math.max(1, Math.floor(machineCores() / max_concurrency));
  return omp_threads ?? (executor === 'slurm' ? 1 : Math.min(threadsFor(nodes), share));
}

/** The copies are gone after a refusal, so it speaks of the user's own files. */
function inSource<Value>(value: Value, copies: string[], { source }: StudyOrder): Value {
  const escaped = (folder: string) => JSON.stringify(folder).slice(1, -1);
  const swap = (text: string, copy: string) =>
    text.replaceAll(escaped(copy), () => escaped(source.case_dir));
  return JSON.parse(copies.reduce(swap, JSON.stringify(value))) as Value;
}

function refusalOf(error: unknown, variant: PlannedVariant, copies: string[], order: StudyOrder) {
  const { status, error: cause } = inSource(toFailure(error), copies, order);
  const { index, overrides } = variant;
  const label = overrides.map(({ pointer, value }) => `${pointer} = ${JSON.stringify(value)}`);
  const named = label.length > 0 ? ` (${label.join(', ').slice(0, MAX_LABEL_LENGTH)})` : '';
  return new WorkbenchError(cause.type, `Variant ${index}${named}: ${cause.message}`, {
    status,
    hint: `${cause.hint} No variant was started.`,
    details: { ...cause.details, variant: index, overrides },
  });
}

async function prepareVariant(
  variant: PlannedVariant,
  design: VariantDesign,
  base: FrozenBase,
  order: StudyOrder,
  services: StudyServices,
): Promise<string[]> {
  const { request, kratos, source } = order;
  const files = jobFiles(path.join(services.jobs.folder, variant.job_id));
  const copies = [base.location.case_dir, files.snapshot];
  try {
    const built = await buildVariant(base, design.changes(), files, request, services);
    const extra = { study_id: path.basename(order.files.folder), variant_index: variant.index };
    const warnings = inSource(built.warnings, copies, order);
    const plan = {
      inspected: { ...built.inspected, case_dir: source.case_dir },
      kratos,
      actor: order.context.actor,
      isolate: true,
      script: null,
      threads: threadsOf(request, built.inspected.nodeCount),
      executor: request.executor,
      slurm: request.slurm,
      warnings,
      variant: { extra, hashes: built.hashes, external: base.external },
    };
    const { paths, home } = services.drafting.services;
    services.jobs.addVariant(files, await prepareJob(plan, files, { ...services, paths, home }));
    return warnings;
  } catch (error) {
    throw refusalOf(error, variant, copies, order);
  }
}

/** Freezes the base, and makes a validated job of every variant. Nothing is launched. */
export async function prepareStudy(order: StudyOrder, services: StudyServices): Promise<StudyPlan> {
  const { request, source, kratos, files, context } = order;
  const base = await freezeBase(source, request, files.base, services.drafting, services.compute);
  const { specification } = request;
  const progress = {
    signal: context.signal,
    report: (note: string) => context.reportProgress(() => note),
  };
  const design =
    specification.kind === 'mesh'
      ? await designMeshLevels(specification, base, files.levels, services.meshes, progress)
      : await designSweep(specification, base);
  const job_ids = newJobIds(design.variants.length, services.jobs);
  await writeStoredJson(files.reservation, { version: 1, job_ids }, { fsync: false });
  const variants = design.variants.map(({ changes: _changes, ...stored }, index) => {
    return { index, job_id: job_ids[index], ...stored };
  });

  const warnings = new Set(design.warnings);
  for (let first = 0; first < variants.length; first += BUILT_AT_ONCE) {
    if (context.signal.aborted) throw cancelled();
    context.reportProgress(() => `Checking variant ${first + 1} of ${variants.length}`);
    // All must have settled before a refusal clears their folders away.
    const batch = await Promise.allSettled(
      variants
        .slice(first, first + BUILT_AT_ONCE)
        .map((one) => prepareVariant(one, design.variants[one.index], base, order, services)),
    );
    for (const result of batch) {
      if (result.status === 'rejected') throw result.reason;
      for (const warning of result.value) warnings.add(warning);
    }
  }
  await rm(files.levels, { recursive: true, force: true });
  return {
    version: 1,
    study_id: path.basename(files.folder),
    actor: context.actor,
    created_at: nowSeconds(),
    source_case_dir: source.case_dir,
    parameters_file: source.parameters_file,
    specification,
    responses: request.responses,
    max_concurrency: request.max_concurrency,
    executor: request.executor,
    slurm: request.slurm,
    warnings: [...warnings].slice(0, MAX_WARNINGS),
    kratos_version: kratos.facts.version,
    kratos_fingerprint: kratos.build.fingerprint,
    base_hashes: base.hashes,
    variants,
  };
}
